// Receipts on a white page show no edges, so they are told apart by the empty lanes between their words.
import type { Surface, Word } from '#contracts';
import { heightOf, median, roundBox, unionOf } from '#pages/layout';
import type { Cues, PartCues } from './model.js';
import { surfaceCues } from './surface.js';
import { rowsOf } from './text.js';

/** Lanes along axis 0 run down the page, and part columns; along axis 1 they run across it. */
type Axis = 0 | 1;

/** Words between two lanes, and the width of the lane before them, in letter heights. */
interface Strip {
  words: Word[];
  lane: number;
}

/** Receipts side by side may nearly touch; a receipt has wide gaps between its own lines. */
const NARROWEST_LANE: Record<Axis, number> = { 0: 1, 1: 3 };
const FAR_OFF = 5;
/** Receipts lie askew, so a lane may lean by these slopes. */
const LEANS: Record<Axis, number[]> = { 0: [0, 0.05, -0.05, 0.1, -0.1], 1: [0] };
/** Columns, the receipts stacked in one, and two small ones side by side there. */
const DEEPEST = 3;
const FEWEST = { words: 12, rows: 6, pricedRows: 2 };
/** A receipt names its shop before it names any price. */
const ROWS_BEFORE_PRICES = 2;
/** In letters. */
const WIDEST_TILL_ROLL = 64;

const isWorded = ({ text }: { text: string }): boolean => /\p{L}{4}/u.test(text);

function stripsOf({ words, width, height }: Surface, axis: Axis, lean: number): Strip[] {
  const letter = median(words.map(heightOf)) * height;
  const [along, across] = axis === 0 ? [width, height] : [height, width];
  const spans = words.map((word) => {
    const [left, top, right, bottom] = word.box;
    const [from, to, middle] = axis === 0 ? [left, right, (top + bottom) / 2] : [top, bottom, (left + right) / 2];
    return { word, from: from * along + lean * middle * across, to: to * along + lean * middle * across };
  });
  const strips: Strip[] = [];
  let reach = Number.NEGATIVE_INFINITY;
  for (const { word, from, to } of spans.sort((a, b) => a.from - b.from)) {
    const lane = (from - reach) / letter;
    if (lane >= NARROWEST_LANE[axis]) strips.push({ words: [word], lane });
    else strips.at(-1)?.words.push(word);
    reach = Math.max(reach, to);
  }
  return strips;
}

/** A column of prices has no words, and a column of names no prices; a receipt has both, under a head. */
function mayBeReceipt(surface: Surface): boolean {
  if (surface.words.length < FEWEST.words) return false;
  const rows = rowsOf(surface);

  const head = rows.slice(
    0,
    Math.max(
      0,
      rows.findIndex((row) => row.endsInAmount),
    ),
  );
  const priced = rows.filter((row) => row.endsInAmount && isWorded(row));
  return (
    rows.length >= FEWEST.rows &&
    head.filter(isWorded).length >= ROWS_BEFORE_PRICES &&
    priced.length >= FEWEST.pricedRows
  );
}

/** Strips that cannot stand alone join a neighbour, across the narrowest lanes first. */
function piecesOf(surface: Surface, strips: Strip[], axis: Axis): Surface[] {
  // A receipt too faint to show its prices must not vanish into its neighbour, so words that lie far off stay apart.
  const liesApart = ({ words, lane }: Strip, index: number): boolean =>
    axis === 0 &&
    Math.min(lane, strips[index + 1]?.lane ?? lane) >= FAR_OFF &&
    words.filter(isWorded).length >= FEWEST.rows;
  const pieces = strips.map((strip, index) => ({
    ...strip,
    stands: liesApart(strip, index) || mayBeReceipt({ ...surface, words: strip.words }),
  }));
  for (const piece of pieces.slice(1).sort((a, b) => a.lane - b.lane)) {
    const place = pieces.indexOf(piece);
    const before = pieces[place - 1];
    if (!before || (before.stands && piece.stands)) continue;
    before.words = [...before.words, ...piece.words];
    before.stands ||= piece.stands || mayBeReceipt({ ...surface, words: before.words });
    pieces.splice(place, 1);
  }
  return pieces.map(({ words }) => ({ ...surface, words }));
}

/** Below a gap, the same receipt may go on with its tax summary or its card slip. */
function isAnotherReceipt(upper: Cues, lower: Cues): boolean {
  if (upper.date === undefined || lower.date === undefined) return false;
  return (
    upper.date !== lower.date || (upper.total !== lower.total && lower.total !== undefined && !!lower.hasDateOnTop)
  );
}

function withoutTails(pieces: Surface[]): Surface[] {
  const kept: Surface[] = [];
  for (const piece of pieces) {
    const upper = kept.at(-1);
    if (!upper || isAnotherReceipt(surfaceCues(upper), surfaceCues(piece))) kept.push(piece);
    else kept[kept.length - 1] = { ...upper, words: [...upper.words, ...piece.words] };
  }
  return kept;
}

function cutAlong(surface: Surface, axis: Axis): Surface[] {
  const large = (strips: Strip[]): number => strips.filter(({ words }) => words.length >= FEWEST.words).length;
  const strips = LEANS[axis]
    .map((lean) => stripsOf(surface, axis, lean))
    .reduce((a, b) => (large(b) > large(a) ? b : a));
  if (large(strips) < 2) return [surface];
  const pieces = piecesOf(surface, strips, axis);
  return axis === 1 ? withoutTails(pieces) : pieces;
}

function divide(surface: Surface, depth: number): Surface[] {
  for (const axis of depth > 0 ? ([0, 1] as const) : []) {
    const pieces = cutAlong(surface, axis);
    if (pieces.length > 1) return pieces.flatMap((piece) => divide(piece, depth - 1));
  }
  return [surface];
}

/** The receipts on a surface, if it holds more than one. The columns of a bill are priced too, but come from no till. */
export function regionsOf(surface: Surface): PartCues[] | undefined {
  const pieces = divide(surface, DEEPEST);
  if (pieces.length < 2) return undefined;
  const parts = pieces.map((piece) => ({
    ...surfaceCues(piece),
    region: roundBox(unionOf(piece.words.map((word) => word.box))),
  }));
  const isFromTill = ({ lettersAcross, hasTime, hints, titles }: Cues): boolean =>
    lettersAcross <= WIDEST_TILL_ROLL && !!(hasTime || hints.till || titles.receipt);
  const tills = parts.filter(isFromTill).length;
  // One of the receipts may be too faint, or have a scrap beside it, to be known for one.
  return tills >= 2 ||
    (tills === 1 && parts.every(({ date, amounts }) => date !== undefined && amounts >= FEWEST.pricedRows))
    ? parts
    : undefined;
}
