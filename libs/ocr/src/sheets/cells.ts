import type { GrayImage } from '#contracts';
import { blankImage, byteAt, quantile } from '../image/grid.js';
import { blurred, slopesOf } from './filters.js';

/** A small picture of an image, in which print is set apart from what it is printed on. */
export interface Cells {
  /** The brightness of the paper or the table, without the print. */
  ground: GrayImage;
  /** 255 where a cell holds print: thin, sharp strokes with plain paper around them. */
  print: GrayImage;
  slopes: GrayImage;
}

const CELLS_ON_LONG_SIDE = 360;
const SAMPLES = 4;
/** A stroke is darker than its paper by this share, and by this many grey levels. */
const STROKE = { share: 0.3, levels: 45 };
/** Wood grain and cloth have strokes too, but few plain cells among them. */
const PLAIN = { share: 0.13, slope: 8, reach: 4, least: 0.15 };
const PROBES = 32;
const PROBE_PATCH = 3;
/** Paper and table differ by at least this many grey levels where paper can be seen at all. */
const FAINTEST_PAPER = 9;

function patchMean({ data, width }: GrayImage, left: number, top: number): number {
  let sum = 0;
  for (let y = top; y < top + PROBE_PATCH; y++) {
    for (let x = left; x < left + PROBE_PATCH; x++) sum += data[y * width + x] as number;
  }
  return sum / PROBE_PATCH ** 2;
}

/** Whether the ground has one brightness nearly all over, as on an ordinary scan. It reads a few thousand pixels. */
export function isEven(image: GrayImage): boolean {
  const [stepX, stepY] = [(image.width - PROBE_PATCH) / PROBES, (image.height - PROBE_PATCH) / PROBES];
  const levels = Array.from({ length: PROBES * PROBES }, (_, probe) => {
    const [column, row] = [probe % PROBES, Math.floor(probe / PROBES)];
    return Math.max(
      ...[0.1, 0.5, 0.9].map((inset) =>
        patchMean(image, Math.floor((column + inset) * stepX), Math.floor((row + inset) * stepY)),
      ),
    );
  });
  return quantile(levels, 0.95) - quantile(levels, 0.1) < FAINTEST_PAPER;
}

export function cellsOf({ data, width, height }: GrayImage): Cells {
  const side = Math.max(1, Math.max(width, height) / CELLS_ON_LONG_SIDE);
  const [columns, rows] = [Math.ceil(width / side), Math.ceil(height / side)];
  const [ground, print, plain] = [blankImage(columns, rows), blankImage(columns, rows), blankImage(columns, rows)];
  const places = (pixels: number, cells: number): Uint32Array =>
    Uint32Array.from({ length: cells * SAMPLES }, (_, index) => ((index + 0.5) * pixels) / (cells * SAMPLES));
  const [xs, ys] = [places(width, columns), places(height, rows)];
  const samples = new Uint8Array(SAMPLES * SAMPLES);
  for (let cell = 0; cell < ground.data.length; cell++) {
    const column = (cell % columns) * SAMPLES;
    const row = Math.floor(cell / columns) * SAMPLES;
    let least = 255;
    let most = 0;
    let sum = 0;
    for (let down = 0; down < SAMPLES; down++) {
      const start = (ys[row + down] as number) * width;
      for (let across = 0; across < SAMPLES; across++) {
        const value = byteAt(data, start + (xs[column + across] as number));
        samples[down * SAMPLES + across] = value;
        if (value < least) least = value;
        if (value > most) most = value;
        sum += value;
      }
    }
    const isStroke = most - least > Math.max(STROKE.levels, STROKE.share * most);
    const isPlain = most - least <= PLAIN.share * most;
    ground.data[cell] = isPlain ? sum / samples.length : lighterHalf(samples, sum);
    print.data[cell] = isStroke ? 255 : 0;
    plain.data[cell] = isPlain ? 255 : 0;
  }
  const slopes = slopesOf(ground);
  dropGrain(print, plain, slopes);
  return { ground, slopes, print };
}

function dropGrain(strokes: GrayImage, plain: GrayImage, slopes: GrayImage): void {
  for (let cell = 0; cell < plain.data.length; cell++) {
    if (byteAt(slopes.data, cell) >= PLAIN.slope) plain.data[cell] = 0;
  }
  const plainness = blurred(plain, PLAIN.reach).data;
  for (let cell = 0; cell < plainness.length; cell++) {
    if (byteAt(plainness, cell) < 255 * PLAIN.least) strokes.data[cell] = 0;
  }
}

function lighterHalf(samples: Uint8Array, sum: number): number {
  let lightSum = 0;
  let lights = 0;
  for (let index = 0; index < samples.length; index++) {
    if (byteAt(samples, index) * samples.length < sum) continue;
    lightSum += byteAt(samples, index);
    lights++;
  }
  return lightSum / lights;
}
