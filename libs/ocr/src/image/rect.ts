import type { Point } from '#contracts';

/** In pixels. */
export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const widthOf = (rect: Rect): number => rect.right - rect.left;
export const heightOf = (rect: Rect): number => rect.bottom - rect.top;

export function boundsOf(points: Point[]): Rect {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const point of points) {
    bounds.left = Math.min(bounds.left, point[0]);
    bounds.top = Math.min(bounds.top, point[1]);
    bounds.right = Math.max(bounds.right, point[0]);
    bounds.bottom = Math.max(bounds.bottom, point[1]);
  }
  return bounds;
}

export function cornersOf({ left, top, right, bottom }: Rect): Point[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}
