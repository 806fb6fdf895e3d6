// Polygons run clockwise on the screen, where y points down.
import type { Point, Quad } from '#contracts';
import { boundsOf, cornersOf, heightOf, widthOf } from '../image/rect.js';

// These run for every cell of print, and indexing is several times quicker than destructuring.
const turn = (a: Point, b: Point, c: Point): number => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const around = (polygon: Point[], index: number): Point => polygon[(index + polygon.length) % polygon.length] as Point;

export const distanceOf = (a: Point, b: Point): number => Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);

export function sidesOf(polygon: Point[]): [Point, Point][] {
  return polygon.map((point, index) => [point, around(polygon, index + 1)]);
}

export function areaOf(polygon: Point[]): number {
  return sidesOf(polygon).reduce((sum, [from, to]) => sum + turn([0, 0], from, to), 0) / 2;
}

export function centreOf(polygon: Point[]): Point {
  const mean = (axis: 0 | 1): number => polygon.reduce((sum, point) => sum + point[axis], 0) / polygon.length;
  return [mean(0), mean(1)];
}

/** How far inside a convex polygon a point lies; negative outside. */
export function depthIn(polygon: Point[], point: Point): number {
  let depth = Number.POSITIVE_INFINITY;
  for (let index = 0; index < polygon.length; index++) {
    const from = around(polygon, index);
    const to = around(polygon, index + 1);
    depth = Math.min(depth, turn(from, to, point) / distanceOf(from, to));
  }
  return depth;
}

export function hullOf(points: Point[]): Point[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (ordered: Point[]): Point[] => {
    const chain: Point[] = [];
    for (const point of ordered) {
      while (chain.length > 1 && turn(around(chain, -2), around(chain, -1), point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.toReversed())];
}

/** The smallest rectangle around a hull lies along one of its sides. */
export function rectangleAround(hull: Point[]): Quad {
  let best: Quad | undefined;
  let least = Infinity;
  for (let index = 0; index < hull.length; index++) {
    const from = around(hull, index);
    const to = around(hull, index + 1);
    const dx = (to[0] - from[0]) / distanceOf(from, to);
    const dy = (to[1] - from[1]) / distanceOf(from, to);
    const bounds = boundsOf(hull.map((at): Point => [at[0] * dx + at[1] * dy, at[1] * dx - at[0] * dy]));
    if (widthOf(bounds) * heightOf(bounds) >= least) continue;
    least = widthOf(bounds) * heightOf(bounds);
    best = cornersOf(bounds).map((at) => [at[0] * dx - at[1] * dy, at[0] * dy + at[1] * dx]) as Quad;
  }
  return best as Quad;
}

/** Where the sides before and after the side at `index` meet, if they meet beyond it. */
function meetingPoint(polygon: Point[], index: number): Point | undefined {
  const [a, b, c, d] = [-1, 0, 1, 2].map((step) => around(polygon, index + step)) as Quad;
  const convergence = (b[0] - a[0]) * (d[1] - c[1]) - (b[1] - a[1]) * (d[0] - c[0]);
  if (convergence <= 0) return undefined;
  const reach = turn(b, c, d) / convergence;
  return [b[0] + reach * (b[0] - a[0]), b[1] + reach * (b[1] - a[1])];
}

/** Drops, one at a time, the side whose loss adds the least area. */
export function quadAround(hull: Point[]): Quad | undefined {
  let polygon = hull;
  while (polygon.length > 4) {
    const current = polygon;
    const [best] = sidesOf(current)
      .flatMap(([from, to], index) => {
        const point = meetingPoint(current, index);
        return point ? [{ from, to, point, added: Math.abs(turn(from, point, to)) }] : [];
      })
      .sort((a, b) => a.added - b.added);
    if (!best) return undefined;
    polygon = current.filter((point) => point !== best.to).map((point) => (point === best.from ? best.point : point));
  }
  return polygon.length === 4 ? (polygon as Quad) : undefined;
}

/** The same corners, starting with the side that runs most nearly from left to right. */
export function fromTopLeft(quad: Quad): Quad {
  const rightwards = sidesOf(quad).map(([from, to]) => (to[0] - from[0]) / distanceOf(from, to));
  const first = rightwards.indexOf(Math.max(...rightwards));
  return quad.map((_, index) => around(quad, first + index)) as Quad;
}

/** Points spread along a side; each is a function of how far inside the polygon to look. */
export function probesAlong([from, to]: [Point, Point], count: number): ((depth: number) => Point)[] {
  const length = distanceOf(from, to);
  const [inX, inY] = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
  return Array.from({ length: count }, (_, index) => {
    const share = (index + 0.5) / count;
    return (depth) => [
      from[0] + share * (to[0] - from[0]) + inX * depth,
      from[1] + share * (to[1] - from[1]) + inY * depth,
    ];
  });
}
