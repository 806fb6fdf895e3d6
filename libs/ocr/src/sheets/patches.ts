import type { GrayImage, Point } from '#contracts';
import { pixelsIn, type Run, regionsOf } from '../image/regions.js';
import { hullOf } from './polygons.js';

/** A parking ticket among a dozen receipts still takes this share of the picture. */
export const SMALLEST_SHEET = 0.008;

/** Connected cells that are all at least so bright. */
export interface Patch {
  cells: number;
  /** Its area with the holes and bays of each row filled. */
  spanned: number;
  middle: Point;
  hull: Point[];
}

export function patchesAbove(image: GrayImage, level: number, fewestCells: number): Patch[] {
  return regionsOf(image, level)
    .filter((region) => pixelsIn(region) >= fewestCells)
    .map(patchOf);
}

function patchOf(region: Run[]): Patch {
  const spans: Run[] = [];
  for (const { row, left, right } of region) {
    const last = spans[spans.length - 1];
    if (last?.row === row) last.right = right;
    else spans.push({ row, left, right });
  }
  // Only the corners that stand out beyond the row above or below can lie on the hull.
  const corners: Point[] = [];
  let sides = 0;
  spans.forEach(({ row, left, right }, index) => {
    const above = index > 0 ? spans[index - 1] : undefined;
    const below = spans[index + 1];
    if (!above || left < above.left) corners.push([left, row]);
    if (!above || right > above.right) corners.push([right, row]);
    if (!below || left < below.left) corners.push([left, row + 1]);
    if (!below || right > below.right) corners.push([right, row + 1]);
    sides += left + right;
  });
  const middle: Point = [sides / spans.length / 2, (region[0] as Run).row + spans.length / 2];
  return { cells: pixelsIn(region), spanned: pixelsIn(spans), middle, hull: hullOf(corners) };
}
