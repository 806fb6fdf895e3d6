import type { GrayImage } from '#contracts';
import { byteAt } from './grid.js';

/** Pixels side by side in one row, up to but without `right`. */
export interface Run {
  row: number;
  left: number;
  right: number;
}

interface LinkedRun extends Run {
  /** An earlier run of the same region; none in its first. */
  earlier: LinkedRun | undefined;
  region: Run[] | undefined;
}

function firstOf(run: LinkedRun): LinkedRun {
  let first = run;
  while (first.earlier) first = first.earlier;
  if (first !== run) run.earlier = first;
  return first;
}

function join(one: LinkedRun, other: LinkedRun): void {
  const a = firstOf(one);
  const b = firstOf(other);
  if (a === b) return;
  if (a.row < b.row || (a.row === b.row && a.left < b.left)) b.earlier = a;
  else a.earlier = b;
}

function runsIn({ data, width }: GrayImage, row: number, level: number): LinkedRun[] {
  const runs: LinkedRun[] = [];
  const start = row * width;
  for (let column = 0; column < width; column++) {
    if (byteAt(data, start + column) < level) continue;
    const left = column;
    while (column < width && byteAt(data, start + column) >= level) column++;
    runs.push({ row, left, right: column, earlier: undefined, region: undefined });
  }
  return runs;
}

/** The connected regions that are at least so bright, each as its runs in reading order. */
export function regionsOf(image: GrayImage, level: number): Run[][] {
  const all: LinkedRun[] = [];
  let above: LinkedRun[] = [];
  for (let row = 0; row < image.height; row++) {
    const runs = runsIn(image, row, Math.ceil(level));
    for (let upper = 0, lower = 0; upper < above.length && lower < runs.length; ) {
      const a = above[upper] as LinkedRun;
      const b = runs[lower] as LinkedRun;
      if (a.left < b.right && b.left < a.right) join(a, b);
      if (a.right < b.right) upper++;
      else lower++;
    }
    all.push(...runs);
    above = runs;
  }
  const regions: Run[][] = [];
  for (const run of all) {
    const first = firstOf(run);
    if (first.region) first.region.push(run);
    else regions.push(Object.assign(first, { region: [run] }).region);
  }
  return regions;
}

export const pixelsIn = (region: Run[]): number => region.reduce((sum, { left, right }) => sum + right - left, 0);
