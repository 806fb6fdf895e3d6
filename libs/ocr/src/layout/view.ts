import type { GrayImage, Point } from '#contracts';
import { quantile } from '../image/grid.js';
import { boundsOf, cornersOf, heightOf, type Rect } from '../image/rect.js';
import { turned } from '../image/resize.js';
import type { Finder } from '../models/model.js';
import type { Frame } from './frame.js';
import { type Line, lineOf } from './line.js';
import { CELL_WIDTH, MAPS, mapsOf } from './maps.js';
import { traceLines } from './trace.js';

/** A line needs one crossing as likely as this. */
const MIN_ODDS = 0.6;
/** Log-odds. Trying to decode costs a few milliseconds, and a missed payment code hides a conflict with the page. */
const MAYBE_CODE = -2;
/** In the finder's pixels: smaller areas are no barcode, and shorter ones no line. */
const MIN_CODE_AREA = 300;
const MIN_SIDEWAYS_LENGTH = 36;
const MIN_STACK_LENGTH = 8;

/** What the finder sees in an image that is turned one way. */
export interface View {
  frame: Frame;
  /** The image, not turned, as small as the finder saw it. */
  reduced: GrayImage;
  lines: Line[];
  /** Where barcodes seem to be, in pixels of the image. */
  codes: Rect[];
  /** Where lines seem to run up the frame, in pixels of the image. */
  stacks: Point[][];
  /** The total lengths, in the finder's pixels, of the lines that run across the frame and of those that run up it. */
  across: number;
  upwards: number;
  /** The usual slope of the text in degrees, and the heights of its small and its usual capitals in the finder's pixels. */
  tilt: number;
  smallCapital: number;
  usualCapital: number;
}

export async function viewOf(finder: Finder, frame: Frame, reduced: GrayImage): Promise<View> {
  const input = await turned(reduced, frame.rotation + frame.skew);
  const maps = await mapsOf(finder, input);
  const scales = [reduced.width / frame.image.width, reduced.height / frame.image.height];
  const [scaleX, scaleY] = (frame.rotation % 180 ? scales.reverse() : scales) as Point;
  const toFrame = ([x, y]: Point): Point => [(x - input.width / 2) / scaleX, (y - input.height / 2) / scaleY];
  const traces = traceLines(maps).filter((trace) => trace.some(({ odds }) => odds >= MIN_ODDS));
  const crossings = traces.filter((trace) => trace.length > 3).flat();
  const capitals = crossings.map(({ capital }) => capital);
  const stacks = maps.areas(MAPS.sideways, 0);
  return {
    frame,
    reduced,
    lines: traces.map((trace) => lineOf(trace, toFrame, scaleY)),
    codes: maps
      .areas(MAPS.code, MAYBE_CODE)
      .filter(({ pixels }) => pixels >= MIN_CODE_AREA)
      .map((area) => boundsOf(cornersOf(area).map((corner) => frame.toImage(toFrame(corner))))),
    across: crossings.length * CELL_WIDTH,
    stacks: stacks
      .filter((area) => heightOf(area) >= MIN_STACK_LENGTH)
      .map((area) => cornersOf(area).map((corner) => frame.toImage(toFrame(corner)))),
    upwards: stacks.map(heightOf).reduce((sum, length) => sum + (length >= MIN_SIDEWAYS_LENGTH ? length : 0), 0),
    tilt:
      (Math.atan(
        quantile(
          crossings.map(({ slope }) => slope),
          0.5,
        ),
      ) *
        180) /
      Math.PI,
    smallCapital: quantile(capitals, 0.2),
    usualCapital: quantile(capitals, 0.5),
  };
}
