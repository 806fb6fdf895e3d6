import type { Caption } from '../features/captions.js';
import { isByTitle } from '../features/titles.js';
import { hasAny } from '../lexicon/concepts.js';
import type { PrintedDate, Span, TextLine } from '../text/model.js';
import { cellOf, overlapOf } from '../text/spans.js';
import type { Sign } from './choice.js';
import { isLabel } from './date-labels.js';

export interface IssueContext {
  lines: TextLine[];
  isReceipt: boolean;
  /** The document prints one date, however often. */
  isOnly: boolean;
  /** All its dates but one are labelled, or are the ends of a period. */
  isOnlyUnclaimed: boolean;
  /** The first line of the items. */
  bodyStart: number;
  /** The lines on which a receipt prints a time of day. */
  times: TextLine[];
  number?: Span;
  /** The number of the invoice that a credit note corrects. */
  corrected?: Span;
}

export const TIME = /\d[:hH] ?\d\d/;
/** A label that fits less is that of a sale or a printing: its date stands in for a missing one, and is never sure. */
const STAND_IN = 0.35;
const STRONG_LABEL = 0.7;
const PROSE_WORDS = 10;
const AFTER_PLACE =
  /^\p{Lu}[^,:\d]{1,40}, ?(?:\p{L}{1,6}\.? ){0,2}$|^(?:\S+ ){0,5}(?:le|den|dnia|lì) (?:\p{L}{5,10},? )?$/iu;

/** A letter's "Paris, le 3 mai 2024", a till's date and time, or a date that stands alone. */
function unlabelledSigns(
  date: PrintedDate,
  captions: Caption[],
  { lines, isReceipt, isOnly, isOnlyUnclaimed, bodyStart, number }: IssueContext,
): Sign[] {
  const { line } = date;
  const cell = cellOf(date);
  const labels = captions.filter(isLabel);
  // A till prints its cashier or "paid" before the date and time of the sale.
  if (
    isReceipt &&
    TIME.test(line.text) &&
    !labels.some(({ concepts, side }) => side === 'left' && hasAny(concepts, ['deadline', 'due', 'period', 'previous']))
  ) {
    return [
      ['printed with a time of day', 0.6, true],
      ['the only date', 0.35, isOnly],
    ];
  }
  if (labels.some(({ side }) => side === 'left')) return [];
  const before = line.text.slice(cell.start, date.start);
  const isAlone =
    cell.text.length - date.text.length <= 4 && !/\p{Ll}{2} $/u.test(before) && !/ \p{Ll}{2,3}$/u.test(cell.text);
  const followsPlace = AFTER_PLACE.test(before) && cell.end - date.end <= 4;
  const isClaimed = labels.length > 0;
  const isInRow = line.numbers.filter(({ isMoney }) => isMoney).length > 1;
  const followsNumber = number?.line === line && date.start > number.end && date.start - number.end <= 4;
  return [
    ['straight after the number', 0.55, followsNumber && !isAlone],
    ['the only date without a label', 0.15, isOnlyUnclaimed && !isOnly && !isClaimed],
    ['after a place name', 0.65, followsPlace],
    ['stands alone', 0.4, isAlone && !followsPlace],
    ['the only date', isAlone || followsPlace ? 0.35 : 0.45, isOnly && !isClaimed],
    ['in the head', 0.1, isOnly && !isAlone && !followsPlace && line.index < Math.min(bodyStart, lines.length / 2)],
    ['near the top', 0.15, isAlone && (line.index < 15 || line.top < 0.4 * line.pageHeight)],
    ['beside the title', 0.25, isAlone && !isClaimed && isByTitle(date, lines, false)],
    [
      'in a column of something unknown',
      -0.25,
      !isOnly &&
        line.cells.length > 3 &&
        number?.line !== line &&
        captions.some(({ side, concepts }) => side === 'above' && concepts.size === 0),
    ],
    ['below the items', -0.25, (line.index > bodyStart || isInRow) && !isReceipt],
    [
      'under the number',
      0.15,
      isAlone && !isOnly && !isClaimed && number?.line.index === line.index - 1 && overlapOf(cellOf(number), cell) > 0,
    ],
    ['under the label of another date', -0.4, isClaimed],
  ];
}

/** In "credit for invoice 17 of 3 May", the date is that of the number before it. */
function isOfOtherNumber({ line, start }: PrintedDate, number: Span | undefined): boolean {
  const link = line.terms.findLast(({ end }) => end <= start);
  if (!number || !link?.concepts.has('dated') || start - link.end > 2) return false;
  const cited = /(?:^| )([^\s:]*\d[^\s:,]*) $/.exec(line.text.slice(0, link.start))?.[1];
  return cited !== undefined && !cited.includes(number.text) && !number.text.includes(cited);
}

/** What speaks for a date as the issue date, besides its label, which has the given weight. */
export function issueSigns(date: PrintedDate, captions: Caption[], weight: number, context: IssueContext): Sign[] {
  const { lines, isReceipt, isOnly, times, number, corrected } = context;
  const { line } = date;
  if (cellOf(date).terms.length > PROSE_WORDS && weight < STRONG_LABEL) return [['in running text', -0.3, true]];
  const isOfCorrected =
    corrected && cellOf(corrected) === cellOf(date) && corrected.end < date.start && number?.line !== line;
  if (isOfCorrected || (!isReceipt && isOfOtherNumber(date, number)))
    return [['the date of another number', -0.6, true]];
  const [label] = captions;
  const isOfRow =
    label?.side === 'above' && label.concepts.size === 1 && label.concepts.has('date') && number?.line !== line;
  if (isOfRow && !isReceipt && line.index > context.bodyStart && line.numbers.some(({ isMoney }) => isMoney))
    return [['in a row of a table', -0.5, true]];
  const isApart = times.length > 0 && times.every(({ index }) => Math.abs(index - line.index) > 1);
  const isByNumber = number?.line.page === line.page && Math.abs(number.line.index - line.index) <= 3;
  const isLater = line.page !== lines[0]?.page;
  if (weight >= STAND_IN) {
    return [
      ['the only date', 0.25, isOnly && !isApart],
      ['by the number', number?.line === line ? 0.22 : 0.12, isByNumber && !isOnly && !isApart],
      ['not on the first page', -0.2, isLater && !isByNumber && !isOnly],
      ['not by the time of sale', -0.3, isApart && !isOnly],
    ];
  }
  return [
    [
      'printed in the head',
      0.2,
      captions[0]?.concepts.has('printed') && weight > 0 && line.index < context.bodyStart && !isReceipt,
    ],
    ...(weight === 0 || isReceipt ? unlabelledSigns(date, captions, context) : []),
    ['not on the first page', -0.2, isLater],
    ['not by the time of sale', -0.3, isApart],
    ['the time of a copy', -0.45, isReceipt && !isOnly && captions[0]?.concepts.has('printed')],
  ];
}
