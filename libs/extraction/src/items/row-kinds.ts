import { type Caption, leftCaption } from '../features/captions.js';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { PrintedNumber, TextLine } from '../text/model.js';
import { cellOf, conceptsOf, mentions, overlapOf } from '../text/spans.js';
import type { Column } from './columns.js';
import type { Figures } from './figures.js';

/**
 * An `aside` is a discount, a charge or a sum carried forward: the table goes on after it. A `summary` ends the table.
 * A line such as "Tax advice" or "Base plate" may be `either` a summary or a row, and only the sums can tell.
 */
export type RowKind = 'row' | 'summary' | 'either' | 'aside' | 'text';

/** The rows of a section so far. */
export interface Tally {
  count: number;
  sum: number;
  countsPieces: boolean;
  last?: Figures;
}

interface Subject extends Figures {
  line: TextLine;
  columns: Column[];
  tally: Tally;
  figure: PrintedNumber;
  caption?: Caption;
  /** Its label has at most one unknown word. */
  isTerse: boolean;
  /** Its position number follows that of the row before. */
  isNext: boolean;
}

// biome-ignore format: one list
const SUMMARY: Concept[] = [
  'total', 'subtotal', 'net', 'gross', 'tax', 'due', 'paid', 'base', 'rounding', 'change', 'tendered', 'refund',
  'withheld', 'beforeCorrection', 'afterCorrection', 'difference',
];
const OPENING_WORDS = 3;

const says = ({ caption }: Subject, concepts: Concept[]): boolean =>
  caption !== undefined && hasAny(caption.concepts, concepts);

/** Among rows that count pieces, a discount or a charge without a quantity is on the whole document. */
function isAdjustment(subject: Subject): boolean {
  const { line, tally, isTerse, isNext, quantity, position, price, caption, figure, columns } = subject;
  if (quantity || (isNext && tally.count > 0)) return false;
  if (!caption) return figure.value < 0 && tally.count > 0 && columns.length > 0;
  const isNamed = line.terms.some(
    (term, index) => hasAny(term.concepts, ['discount', 'charge']) && (index < OPENING_WORDS || isTerse),
  );
  return isNamed && (tally.countsPieces ? !position || !price : says(subject, ['discount']) && isTerse);
}

/** "Total" and figures, which may well multiply; or several labelled totals side by side. */
function isTotalsLine(subject: Subject): boolean {
  const { line, isProven } = subject;
  const isBare = line.terms.every((term) =>
    hasAny(term.concepts, ['total', 'subtotal', 'currencyMark', 'unitName', 'filler']),
  );
  const labels = line.cells.filter((cell) => cell.text.includes(':') && hasAny(conceptsOf(cell.terms), SUMMARY));
  return (isBare && says(subject, ['total'])) || (labels.length > 1 && !isProven);
}

/** A hotel posts each night's tax as a dated row of its own. */
const isPosting = ({ line, amount, columns: [first], caption }: Subject): boolean =>
  line.dates[0]?.start === 0 &&
  first?.concepts.has('date') === true &&
  amount?.isMoney === true &&
  caption?.concepts.has('tax') === true &&
  !caption.concepts.has('total');

function labelledKind(subject: Subject): RowKind | undefined {
  const { line, isTerse, isNext, quantity, price, caption, tally } = subject;
  const opensWithTotal = line.terms[0] !== undefined && hasAny(line.terms[0].concepts, ['total', 'subtotal']);
  if (isNext || !(opensWithTotal || (says(subject, SUMMARY) && isTerse && !(quantity && price)))) return undefined;
  const isVague = !opensWithTotal && (caption?.strangers ?? 0) >= 1 && !line.numbers.some(({ isPercent }) => isPercent);
  const isDeposit = tally.count === 0 && says(subject, ['partial']);
  return isVague || isDeposit ? 'either' : 'summary';
}

function unlabelledKind(subject: Subject): RowKind {
  const { amount, quantity, price, caption, columns, tally, isTerse } = subject;
  if (!amount) return 'text';
  const cell = cellOf(amount);
  const isUnitPrice = says(subject, ['price']) && isTerse && (caption?.span.end ?? 0) > cell.start;
  const isProse = columns.length > 0 && cell.terms.filter((term) => term.isStrange).length > 1;
  const isWhole =
    cell.text === amount.text &&
    columns.some((column) => overlapOf(column, amount) > 0) &&
    !tally.last?.amount?.isMoney;
  const isPlausible = amount.isMoney || (quantity && price) || (isWhole && (caption || tally.count > 0));
  if (isUnitPrice || isProse || !isPlausible) return 'text';
  return !caption && tally.count > 1 && Math.abs(tally.sum - amount.value) < 0.005 ? 'summary' : 'row';
}

export function kindOfRow(line: TextLine, figures: Figures, columns: Column[], tally: Tally): RowKind {
  const { amount, quantity, position, isProven } = figures;
  const figure = amount ?? line.numbers.findLast((number) => number.isMoney);
  if (!figure) {
    const isUnpriced = !columns.some(({ role }) => ['amount', 'gross', 'price'].includes(role));
    return isUnpriced && quantity && cellOf(quantity).terms.length <= 1 ? 'row' : 'text';
  }
  const caption = leftCaption(figure, true);
  const isTerse = (caption?.strangers ?? 0) < 2;
  const isNext = position?.value === (tally.last?.position?.value ?? 0) + 1;
  const subject = { line, columns, tally, figure, caption, isTerse, isNext, ...figures };
  if ((mentions(line, 'carry') && !isProven) || isAdjustment(subject)) return 'aside';
  if (isTotalsLine(subject)) return 'summary';
  if (isPosting(subject)) return 'row';
  if (isProven && (columns.length > 0 || !(says(subject, SUMMARY) && isTerse))) return 'row';
  return labelledKind(subject) ?? unlabelledKind(subject);
}
