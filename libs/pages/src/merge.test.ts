import { expect, test } from 'vitest';
import { mergeReading } from './index.js';
import { linesOf } from './layout/index.js';
import { pageOf } from './opened.js';

const word = (text, box, confidence = 0.9) => ({ text, box, confidence });
const total = word('123.00', [0.1, 0.1, 0.3, 0.12], 1);
const size = { width: 600, height: 800 };
const digital = pageOf(3, 'mixed', { ...size, words: [total, word('EUR', [0.4, 0.1, 0.5, 0.12], 1)] });

test('a scan is what OCR read, or blank', () => {
  const scan = pageOf(3, 'ocr', { ...size, words: [] });
  expect(mergeReading(scan, { ...size, words: [total], engine: 'x' })).toMatchObject({
    number: 3,
    method: 'ocr',
    engine: 'x',
    words: [total],
  });
  expect(mergeReading(scan, { ...size, words: [], blank: true }).method).toBe('blank');
});

test('the text layer wins where both read', () => {
  const page = mergeReading(digital, {
    ...size,
    words: [word('128.00', total.box), word('IBAN', [0.1, 0.9, 0.2, 0.92])],
  });
  expect([page.method, page.words.map(({ text }) => text)]).toEqual(['mixed', ['123.00', 'EUR', 'IBAN']]);
});

test('a stamp stays on top of the words that it covers, and a large amount stays in its row', () => {
  const rows = [0.5, 0.52, 0.54, 0.8].map((top) => word('printed', [0.1, top, 0.5, top + 0.02], 1));
  const words = [word('VOID', [0.2, 0.5, 0.4, 0.56]), word('9.00', [0.6, 0.79, 0.8, 0.83])];
  const page = mergeReading(pageOf(1, 'mixed', { ...size, words: rows }), { ...size, words });
  expect(linesOf(page).map(({ text }) => text)).toEqual(['printed', 'printed', 'printed', 'printed 9.00', 'VOID']);
});

test('a sideways picture does not turn a digital page', () => {
  const page = mergeReading(digital, {
    width: 800,
    height: 600,
    rotation: 90,
    words: [word('Acme', [0.1, 0.2, 0.3, 0.25])],
  });
  expect(page).toMatchObject(size);
  expect(page.words.at(-1)).toMatchObject({ box: [0.2, 0.7, 0.25, 0.9], angle: 270 });
});

test('a stamp turns with the scan under it', () => {
  const words = ['a', 'b', 'c'].map((text) => word(text, [0.1, 0.5, 0.2, 0.52]));
  const page = mergeReading(digital, { ...size, rotation: 180, words });
  expect(page.rotation).toBe(180);
  expect(page.words[0]).toMatchObject({ text: '123.00', box: [0.7, 0.88, 0.9, 0.9], angle: 180 });
});
