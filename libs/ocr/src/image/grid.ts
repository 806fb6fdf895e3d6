import type { GrayImage } from '#contracts';

export function blankImage(width: number, height: number): GrayImage {
  return { data: new Uint8Array(width * height), width, height };
}

/** Every image gets one shape and one kind of array, since a loop over pixels slows down for each that it has met. */
export function plainImage({ data, width, height }: GrayImage): GrayImage {
  return { data: new Uint8Array(data.buffer, data.byteOffset, data.length), width, height };
}

/** Reads at an index that the caller knows to be inside. One function for all kinds of array would be several times slower. */
export const byteAt = (values: Uint8Array, index: number): number => values[index] as number;
export const intAt = (values: Int32Array, index: number): number => values[index] as number;
export const floatAt = (values: Float32Array, index: number): number => values[index] as number;

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function quantile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.round((values.length - 1) * share)] ?? 0;
}

/** Counts every `step`th byte, and gives a function from a share to its quantile. */
export function byteQuantiles(values: Uint8Array, step = 1): (share: number) => number {
  const counts = new Int32Array(256);
  for (let index = 0; index < values.length; index += step) (counts[byteAt(values, index)] as number)++;
  return (share) => {
    let left = (values.length / step) * share;
    for (let level = 0; level < 255; level++) {
      left -= intAt(counts, level);
      if (left < 0) return level;
    }
    return 255;
  };
}

/** Writes what `levels` makes of each of the bytes into `target`, which may be the bytes themselves. */
export function mapLevels(bytes: Uint8Array, levels: Uint8Array, target: Uint8Array): void {
  for (let index = 0; index < bytes.length; index++) target[index] = byteAt(levels, byteAt(bytes, index));
}

export function invert({ data }: GrayImage): void {
  for (let index = 0; index < data.length; index++) data[index] = 255 - byteAt(data, index);
}

export function cropped(image: GrayImage, left: number, top: number, width: number, height: number): GrayImage {
  const part = blankImage(width, height);
  for (let row = 0; row < height; row++) {
    const start = (top + row) * image.width + left;
    part.data.set(image.data.subarray(start, start + width), row * width);
  }
  return part;
}

export function thresholded({ data, width, height }: GrayImage, threshold: number): GrayImage {
  return { data: data.map((value) => (value < threshold ? 0 : 255)), width, height };
}
