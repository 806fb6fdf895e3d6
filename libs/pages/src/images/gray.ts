import type { Sharp } from 'sharp';
import type { GrayImage } from '#contracts';

/** The rows of a bitmap, `stride` bytes apart, with one channel or with at least three. */
export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
  stride: number;
  channels: number;
}

/** What each channel adds to a grey, in 256ths. */
const WEIGHTS = { rgb: [77, 150, 29], bgr: [29, 150, 77] } as const;

function mixRow(from: Uint8Array, channels: number, weights: readonly [number, number, number], to: Uint8Array): void {
  const [first, second, third] = weights;
  for (let x = 0, at = 0; x < to.length; x++, at += channels)
    to[x] = (first * (from[at] as number) + second * (from[at + 1] as number) + third * (from[at + 2] as number)) >> 8;
}

export function grayOf({ data, width, height, stride, channels }: Pixels, order: keyof typeof WEIGHTS): GrayImage {
  const gray = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = data.subarray(y * stride, y * stride + width * channels);
    if (channels === 1) gray.set(row, y * width);
    else mixRow(row, channels, WEIGHTS[order], gray.subarray(y * width, (y + 1) * width));
  }
  return { data: gray, width, height };
}

/** sharp's own way from colour to grey goes through linear light, and takes longer than decoding a JPEG. */
export async function decodeGray(image: Sharp): Promise<GrayImage> {
  const isGray = (await image.metadata()).space === 'b-w';
  const { data, info } = await image
    .toColourspace(isGray ? 'b-w' : 'srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  return channels === 1
    ? { data, width, height }
    : grayOf({ data, width, height, stride: width * channels, channels }, 'rgb');
}
