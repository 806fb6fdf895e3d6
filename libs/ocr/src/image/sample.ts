import type { GrayImage, Point } from '#contracts';
import { byteAt, clamp, intAt } from './grid.js';

/** Places are whole numbers of this fraction of a pixel, which is several times quicker than floats. */
const BITS = 8;
const FINE = 1 << BITS;

/** Places in an image, at which to sample it. */
export class Path {
  readonly xs: Int32Array;
  readonly ys: Int32Array;

  constructor(length: number) {
    this.xs = new Int32Array(length);
    this.ys = new Int32Array(length);
  }

  /** The first pixel reaches from 0 to 1. */
  set(index: number, x: number, y: number): void {
    this.xs[index] = (x - 0.5) * FINE;
    this.ys[index] = (y - 0.5) * FINE;
  }
}

const between = (from: number, to: number, place: number): number =>
  ((from << BITS) + Math.imul(to - from, place & (FINE - 1))) | 0;

/** Writes the bilinear values along a path, moved by `shift`, from `start` in `target`. Past the edge, the edge repeats. */
export function sampleAlong(image: GrayImage, { xs, ys }: Path, shift: Point, target: Uint8Array, start: number): void {
  const { data, width, height } = image;
  const shiftX = (shift[0] * FINE) | 0;
  const shiftY = (shift[1] * FINE) | 0;
  const lastX = ((width - 1) << BITS) - 1;
  const lastY = ((height - 1) << BITS) - 1;
  for (let step = 0; step < xs.length; step++) {
    const x = clamp((intAt(xs, step) + shiftX) | 0, 0, lastX);
    const y = clamp((intAt(ys, step) + shiftY) | 0, 0, lastY);
    const index = (Math.imul(y >> BITS, width) + (x >> BITS)) | 0;
    const upper = between(byteAt(data, index), byteAt(data, index + 1), x);
    const lower = between(byteAt(data, index + width), byteAt(data, index + width + 1), x);
    target[start + step] = (between(upper, lower, y) + (1 << (2 * BITS - 1))) >> (2 * BITS);
  }
}

const ORIGIN = new Path(1);
const ONE_VALUE = new Uint8Array(1);

/** The bilinear value at one point, where pixel centres are whole numbers. */
export function sampleAt(image: GrayImage, point: Point): number {
  sampleAlong(image, ORIGIN, point, ONE_VALUE, 0);
  return byteAt(ONE_VALUE, 0);
}
