import type { Box, Point, Quad, Rotation } from '#contracts';

export function unionOf(boxes: Iterable<Box>): Box {
  const union: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    union[0] = Math.min(union[0], box[0]);
    union[1] = Math.min(union[1], box[1]);
    union[2] = Math.max(union[2], box[2]);
    union[3] = Math.max(union[3], box[3]);
  }
  return union[0] === Infinity ? [0, 0, 0, 0] : union;
}

export function intersectionOf(a: Box, b: Box): Box | undefined {
  if (a[0] >= b[2] || b[0] >= a[2] || a[1] >= b[3] || b[1] >= a[3]) return undefined;
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export const areaOf = (box: Box): number => (box[2] - box[0]) * (box[3] - box[1]);

export const heightOf = ({ box }: { box: Box }): number => box[3] - box[1];

export const centreOf = (box: Box): Point => [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];

export const contains = (box: Box, [x, y]: Point): boolean => x >= box[0] && x <= box[2] && y >= box[1] && y <= box[3];

/** How much of `box`, from 0 to 1, lies inside `outer`. */
export function shareInside(box: Box, outer: Box): number {
  const common = intersectionOf(box, outer);
  return common ? areaOf(common) / areaOf(box) || 0 : 0;
}

export const cornersOf = ([left, top, right, bottom]: Box): Quad => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

export const boxAround = (points: Point[]): Box => unionOf(points.map(([x, y]): Box => [x, y, x, y]));

const roundShare = (share: number): number => Math.round(Math.min(1, Math.max(0, share)) * 1e4) / 1e4;

/** Keeps a box on the page, at four decimals: a tenth of a point on A4. */
export const roundBox = (box: Box): Box => [
  roundShare(box[0]),
  roundShare(box[1]),
  roundShare(box[2]),
  roundShare(box[3]),
];

/** Where a box lies once its page is turned clockwise. */
export function turnBox(box: Box, rotation: Rotation): Box {
  const [left, top, right, bottom] = box;
  if (rotation === 90) return [1 - bottom, left, 1 - top, right];
  if (rotation === 180) return [1 - right, 1 - bottom, 1 - left, 1 - top];
  if (rotation === 270) return [top, 1 - right, bottom, 1 - left];
  return box;
}

export const padded = (box: Box, margin: number): Box => [
  box[0] - margin,
  box[1] - margin,
  box[2] + margin,
  box[3] + margin,
];
