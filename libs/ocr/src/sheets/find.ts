import type { GrayImage, Point, Quad } from '#contracts';
import { cornersOf } from '../image/rect.js';
import { brightOutlines } from './bright.js';
import { type Cells, cellsOf, isEven } from './cells.js';
import { areaOf, centreOf, depthIn, fromTopLeft } from './polygons.js';
import { rimmedOutlines } from './rimmed.js';

const SMALLEST_IMAGE = 64;
/** In cells. The edges of paper and of the picture are sharp too, and are no print. */
const EDGE_WIDTH = 2.5;
const FRAME_WIDTH = 4;
const FEWEST_STROKES = 12;
/**
 * The share of the print that may lie outside the sheets. More means that they are panels of one page, or that a
 * sheet was missed; then the whole picture is read, so nothing is cut away.
 */
const STRAY_PRINT = { several: 0.03, single: 0.01 };
/** Cutting out a sheet that all but fills the picture gains nothing, and blurs it. */
const FILLS_PICTURE = 0.85;

/** Print has strokes on all sides of it, unlike the edge of a table or of a photo on a page. */
function isInPrint({ print: { data: strokes, width } }: Cells, cell: number): boolean {
  const hasStrokeAt = (step: number): boolean =>
    !!(strokes[cell - 2 * step] || strokes[cell + 2 * step] || strokes[cell - 3 * step] || strokes[cell + 3 * step]);
  return hasStrokeAt(1) && hasStrokeAt(width);
}

/** The picture itself, where it is a photo with the flat margins of a page around it. */
function frameOf({ slopes: { data, width, height } }: Cells): Point[] {
  const area = { left: width, top: height, right: 0, bottom: 0 };
  for (let row = 0; row < height; row++) {
    const cells = data.subarray(row * width, (row + 1) * width);
    const first = cells.findIndex(Boolean);
    if (first < 0) continue;
    area.left = Math.min(area.left, first);
    area.right = Math.max(area.right, cells.findLastIndex(Boolean) + 1);
    area.top = Math.min(area.top, row);
    area.bottom = row + 1;
  }
  return cornersOf(area);
}

/** The outlines that hold print, if together they hold nearly all of it. */
function printedOn(cells: Cells, outlines: Quad[]): Quad[] {
  if (outlines.length === 0) return [];
  const { width } = cells.ground;
  const counts = outlines.map(() => 0);
  const frame = frameOf(cells);
  let stray = 0;
  for (let cell = cells.print.data.indexOf(255); cell >= 0; cell = cells.print.data.indexOf(255, cell + 1)) {
    if (!isInPrint(cells, cell)) continue;
    const point: Point = [(cell % width) + 0.5, Math.floor(cell / width) + 0.5];
    const depths = outlines.map((outline) => depthIn(outline, point));
    const depth = Math.max(...depths);
    if (depth > EDGE_WIDTH) (counts[depths.indexOf(depth)] as number)++;
    else if (depth < -EDGE_WIDTH && (outlines.length === 1 || depthIn(frame, point) > FRAME_WIDTH)) stray++;
  }
  const sheets = outlines.filter((_, index) => (counts[index] ?? 0) >= FEWEST_STROKES);
  return stray <=
    STRAY_PRINT[sheets.length > 1 ? 'several' : 'single'] * counts.reduce((sum, count) => sum + count, stray)
    ? sheets
    : [];
}

/** Column by column from the left, and from the top within a column. */
function inReadingOrder(sheets: Quad[]): Quad[] {
  const rightOf = (quad: Quad): number => Math.max(...quad.map(([x]) => x));
  const columns: Quad[][] = [];
  for (const sheet of sheets.toSorted((a, b) => centreOf(a)[0] - centreOf(b)[0])) {
    const column = columns.at(-1);
    if (column?.[0] && centreOf(sheet)[0] < rightOf(column[0])) column.push(sheet);
    else columns.push([sheet]);
  }
  return columns.flatMap((column) => column.sort((a, b) => centreOf(a)[1] - centreOf(b)[1]));
}

function sheetsAmong(cells: Cells): Quad[] {
  let bright: Quad[] = [];
  for (const outlines of brightOutlines(cells)) {
    bright = printedOn(cells, outlines);
    if (bright.length > 0) break;
  }
  if (bright.length > 1) return bright;
  // One faint outline may as well be a page's shaded panel, and is too rough to straighten a sheet by.
  const rimmed = rimmedOutlines(cells)
    .filter((outlines) => outlines.length > 1)
    .map((outlines) => printedOn(cells, outlines))
    .reduce((most, sheets) => (sheets.length > most.length ? sheets : most), []);
  return rimmed.length > 1
    ? rimmed
    : bright.filter((sheet) => areaOf(sheet) < FILLS_PICTURE * cells.ground.data.length);
}

/** The pieces of printed paper that lie in a photo or on a scanner's bed. An ordinary scan has none. */
export function findSheets(image: GrayImage): Quad[] {
  if (Math.min(image.width, image.height) < SMALLEST_IMAGE || isEven(image)) return [];
  const cells = cellsOf(image);
  const { width, height } = cells.ground;
  return inReadingOrder(sheetsAmong(cells)).map(
    (sheet) => fromTopLeft(sheet).map(([x, y]) => [x / width, y / height]) as Quad,
  );
}
