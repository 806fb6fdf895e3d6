import type { GrayImage } from '#contracts';
import { byteAt } from './grid.js';

/** In a reduced image, a scanner's noise stays under this step in grey, and the faintest readable print goes over it. */
const EDGE = 16;

/** Counts, from every other row, the pixels at which the grey changes sharply along a row. Print has many; bare or shaded paper has none. */
export function countEdges({ data, width }: GrayImage, enough = Infinity): number {
  let count = 0;
  for (let start = 0; start < data.length && count < enough; start += width * 2) {
    for (let index = start + 2; index < start + width; index++) {
      if (Math.abs(byteAt(data, index) - byteAt(data, index - 2)) > EDGE) count += 2;
    }
  }
  return count;
}
