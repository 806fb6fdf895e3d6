import type { GrayImage } from '#contracts';
import { byteAt, byteQuantiles, clamp, intAt, invert, mapLevels } from '../image/grid.js';
import { Path, sampleAlong } from '../image/sample.js';
import type { Frame } from './frame.js';
import { type Line, lengthOf, middleAt } from './line.js';

const HEIGHT = 32;
/** The rows that hold the letters themselves, and not their neighbours or rules. */
const BODY = { top: 6, bottom: 26 };
/** In capital heights, as in training/ocr/lines.py. */
const MARGIN = { above: 0.24, below: 0.3, side: 0.25 };
/** Columns for each character. The recogniser learned on 10 to 15, and its time goes by width. */
const PITCH = 12;
const MAX_WIDTH = 8192;
/** The paper's level is taken anew for each block of this many columns. */
const BLOCK = 8;

/** How a line is cut out. Other cuts of the same line give other readings. */
export interface Cut {
  /** Over 1, more of the paper above and below is taken in. */
  zoom: number;
  stretch: number;
  /** Under 1 it darkens faint strokes, over 1 it thins bold ones. */
  gamma: number;
}

export const USUAL_CUT: Cut = { zoom: 1, stretch: 1, gamma: 1 };

/** A line, straightened, as light ink on black. */
export interface Strip extends GrayImage {
  /** Where in the frame the strip starts, and the frame's pixels in each of its columns. */
  left: number;
  step: number;
}

function straightened(frame: Frame, line: Line, cut: Cut): Strip {
  const rowStep = (line.capital * (1 + MARGIN.above + MARGIN.below) * cut.zoom) / HEIGHT;
  const length = lengthOf(line) + 2 * MARGIN.side * line.capital;
  const step = Math.max(line.pitch / PITCH / cut.stretch, length / MAX_WIDTH);
  const width = Math.max(16, Math.ceil(length / step / 4) * 4);
  const left = (line.left + line.right - width * step) / 2;
  const rise = (rowStep * (HEIGHT - 1) - line.capital * (MARGIN.below - MARGIN.above)) / 2;
  const top = new Path(width);
  for (let column = 0; column < width; column++) {
    const x = left + (column + 0.5) * step;
    const place = frame.toImage([x, middleAt(line, x) - rise]);
    top.set(column, place[0], place[1]);
  }
  const { image, cos, sin } = frame;
  const sampled = (aside: number): Uint8Array => {
    const data = new Uint8Array(width * HEIGHT);
    for (let row = 0; row < HEIGHT; row++) {
      const x = aside * step;
      const y = (row + aside) * rowStep;
      sampleAlong(image, top, [x * cos + y * sin, y * cos - x * sin], data, row * width);
    }
    return data;
  };
  // Where the strip is much smaller than the print, one sample would miss thin strokes.
  const data = Math.max(step, rowStep) > 1.6 ? blend(sampled(-0.25), sampled(0.25)) : sampled(0);
  return { data, width, height: HEIGHT, left, step };
}

function blend(values: Uint8Array, others: Uint8Array): Uint8Array {
  for (let index = 0; index < values.length; index++)
    values[index] = (byteAt(values, index) + byteAt(others, index)) >> 1;
  return values;
}

/** Turns greys into ink, against the paper beside them. This takes out shadows and tints. */
function liftInk({ data, width }: GrayImage): void {
  const blocks = new Uint8Array(Math.ceil(width / BLOCK));
  for (let column = 0; column < width; column++) {
    const block = (column / BLOCK) | 0;
    let lightest = byteAt(blocks, block);
    for (let index = BODY.top * width + column; index < BODY.bottom * width; index += width) {
      lightest = Math.max(lightest, byteAt(data, index));
    }
    blocks[block] = lightest;
  }
  const papers = blocks.map((level, block) => Math.max(16, blocks[block - 1] ?? 0, level, blocks[block + 1] ?? 0));
  // In 1024ths, as whole numbers are quicker.
  const shades = new Int32Array(width);
  for (let column = 0; column < width; column++) {
    const place = clamp((column + 0.5) / BLOCK - 0.5, 0, papers.length - 1.001);
    const block = Math.floor(place);
    shades[column] =
      (255 << 10) / (byteAt(papers, block) + (byteAt(papers, block + 1) - byteAt(papers, block)) * (place - block));
  }
  for (let index = 0; index < data.length; ) {
    for (let column = 0; column < width; column++, index++)
      data[index] = Math.max(0, 254 - (Math.imul(byteAt(data, index), intAt(shades, column)) >> 10));
  }
}

function stretchContrast({ data, width }: GrayImage, gamma: number): void {
  const levelAt = byteQuantiles(data.subarray(width * BODY.top, width * BODY.bottom), 3);
  const floor = levelAt(0.25);
  const range = Math.max(20, levelAt(0.997) - floor);
  const levels = new Uint8Array(256);
  for (let level = floor; level < 256; level++) {
    const share = Math.min(1, (level - floor) / range);
    levels[level] = 245 * (gamma === 1 ? share : share ** gamma);
  }
  mapLevels(data, levels, data);
}

export function stripOf(frame: Frame, line: Line, cut: Cut): Strip {
  const strip = straightened(frame, line, cut);
  if (line.inverted) invert(strip);
  liftInk(strip);
  stretchContrast(strip, cut.gamma);
  return strip;
}

/** Where in the frame the ink between two columns of a strip starts and ends. */
export function inkBetween(strip: Strip, from: number, to: number): { left: number; right: number } {
  const isInked = (column: number): boolean => {
    for (let row = BODY.top; row < BODY.bottom; row++)
      if (byteAt(strip.data, row * strip.width + column) > 70) return true;
    return false;
  };
  let first = Math.max(0, Math.floor(from));
  let last = Math.min(strip.width, Math.ceil(to)) - 1;
  while (first < last && !isInked(first)) first++;
  while (last > first && !isInked(last)) last--;
  return { left: strip.left + first * strip.step, right: strip.left + (last + 1) * strip.step };
}
