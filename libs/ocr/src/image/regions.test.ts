import { expect, test } from 'vitest';
import { pixelsIn, regionsOf } from './regions.js';

const imageOf = (...rows) => ({
  data: Uint8Array.from(rows.join(''), Number),
  width: rows[0].length,
  height: rows.length,
});

test('arms that meet further down are one region, and corners that touch are two', () => {
  const image = imageOf('9090900', '9090909', '9999909', '0000090');
  expect(regionsOf(image, 5).map(pixelsIn)).toEqual([11, 2, 1]);
});

test('a region holds only pixels that reach the level, and does not wrap round the edge', () => {
  expect(regionsOf(imageOf('045', '500'), 5)).toMatchObject([
    [{ row: 0, left: 2, right: 3 }],
    [{ row: 1, left: 0, right: 1 }],
  ]);
});
