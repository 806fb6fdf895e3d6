import { aboveCaption, captionAfter, leftCaption, offsetCaption } from '../features/captions.js';
import { centsOf } from '../items/items.js';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { PrintedNumber, Span, TextLine } from '../text/model.js';
import { cellOf, conceptsOf, intersects, spanOf } from '../text/spans.js';
import { hasRole, type Roles, rolesInRow, rolesOf } from './roles.js';

/** An amount outside the item rows, with how well its label fits each role. */
export interface Amount {
  number: PrintedNumber;
  /** Without its sign, which printers use freely. */
  cents: number;
  label: string;
  concepts: ReadonlySet<Concept>;
  roles: Roles;
  /** The currency that its label or its column's heading names. */
  mark?: Span;
  /** Its label is the heading of its column. */
  isByColumn?: boolean;
  /** Its label has a word that the lexicon lacks, which may change what it means. */
  isQualified?: boolean;
}

/** What is left of a label's weight for a whole number, for an amount inside a sentence, and for one in an item row. */
const BARE_SHARE = 0.8;
const BARE_AMONG_CENTS_SHARE = 0.45;
const PROSE_SHARE = 0.6;
const ITEM_SHARE = 0.3;
const ROWS_UNDER_HEADING = 8;
/** In words: a longer text beside an amount that has a heading over it is small print, not its label. */
const LONGEST_LABEL = 6;

/** The currency that ends a label, as in "Total in PLN:" or "Net (EUR)". */
function markEnding(line: TextLine, end: number): Span | undefined {
  const last = line.terms.findLast((term) => term.end <= end);
  const endsLabel = last?.concepts.has('currencyMark') && /\p{L} [([]?$/u.test(line.text.slice(0, last.start));
  return last && endsLabel ? spanOf(line, last.start, last.end) : undefined;
}

/** A remark with an amount of its own, between a row's label and its amount: "Total (incl. 20.00 VAT) 120.00". */
function bracketOn(line: TextLine): Span | undefined {
  const match =
    line.numbers.length > 1
      ? /(?<=\p{L}\.? )\((?=[^()]*\p{L}{3})[^()]*\d[.,]\d\d(?! ?%|\d)[^()]*\)(?=:? {2}.*\d)/u.exec(line.text)
      : null;
  return match ? spanOf(line, match.index, match.index + match[0].length) : undefined;
}

function amountOf(number: PrintedNumber, lines: TextLine[], share: number): Amount {
  const { line } = number;
  const cell = cellOf(number);
  // Two or three odd letters before an amount are a currency's sign that is unknown, or was misread.
  const [sign, ...words] = cell.terms;
  const hasOddMark =
    sign?.isStrange && words.length === 0 && sign.end <= number.start && number.start - cell.start <= 4;
  const bracket = bracketOn(line);
  const isInBracket = (one: PrintedNumber): boolean => bracket !== undefined && intersects(bracket, one);
  const outer = bracket && number.start >= bracket.end ? leftCaption(bracket, true) : undefined;
  const left = hasRole(outer) ? outer : leftCaption(hasOddMark ? cell : number, true);
  const isAside =
    left !== undefined &&
    left.span.end < cell.start &&
    cellOf(left.span).terms.length > (Object.keys(rolesOf(left, 1)).length > 0 ? LONGEST_LABEL : LONGEST_LABEL / 2) &&
    hasRole(aboveCaption(number, lines));
  // In "Total 39.95 (including 3.30 VAT)", the first label is not the second amount's.
  const after = captionAfter(number, isInBracket(number) ? undefined : (leftCaption(number) ?? left));
  const row = hasRole(after) ? after : isAside ? undefined : left;
  const nextLabel = line.terms.find(
    (term) =>
      term.start >= number.end &&
      !hasAny(term.concepts, ['currencyMark', 'filler', 'weak']) &&
      term.end - term.start > 2,
  );
  const siblings = line.numbers.filter(
    (other) =>
      other.isMoney &&
      (left !== outer || !isInBracket(other)) &&
      other.start > (row?.span.end ?? -1) &&
      other.end <= (nextLabel?.start ?? Infinity),
  );
  const isInline = row !== undefined && row.span.end > cell.start;
  const column = isInline ? undefined : aboveCaption(number, lines, number.isMoney ? ROWS_UNDER_HEADING : 0);
  const wordsAfter = cell.terms.filter((term) => term.start >= number.end && !term.concepts.has('currencyMark')).length;
  const weight = share * (wordsAfter > 3 ? PROSE_SHARE : 1);
  const scaled = (roles: Roles): Roles =>
    Object.fromEntries(Object.entries(roles).map(([role, fit]) => [role, fit * weight]));
  const cents = Math.abs(centsOf(number));
  const mark =
    markEnding(line, number.start) ??
    (column && hasRole(column) ? markEnding(column.span.line, column.span.end) : undefined);
  if (row && hasRole(row)) {
    const roles = siblings.length > 1 ? rolesInRow(number, row, siblings, column) : rolesOf(row, 1);
    return {
      number,
      cents,
      label: row.span.text,
      concepts: row.concepts,
      roles: scaled(roles),
      mark,
      isQualified: row.strangers >= 1,
    };
  }
  const isAtRate = siblings.length === 1 && line.numbers.some(({ isPercent }) => isPercent);
  // "Service 12.5%".
  if (isAtRate && row?.concepts.has('sale') && row.terms.length === 1)
    return { number, cents, label: row.span.text, concepts: row.concepts, roles: scaled({ charge: 0.6 }) };
  if (isAtRate && !row && number.value < 0)
    return { number, cents, label: '', concepts: new Set(), roles: { discount: 0.5 } };
  const isNamed =
    row !== undefined &&
    siblings.length < 2 &&
    (isInline || cell.left - row.span.right < 0.25 || line.index - (column?.span.line.index ?? 0) > 2) &&
    row.span.text.length > 3;
  const offset = isInline ? undefined : offsetCaption(number, lines);
  const caption = [offset, isNamed ? undefined : column].find(hasRole);
  const concepts = caption?.concepts ?? conceptsOf(row?.terms ?? []);
  return {
    number,
    cents,
    label: (caption ?? row)?.span.text ?? '',
    concepts,
    roles: caption ? scaled(rolesOf(caption, 0.9)) : {},
    mark,
    isByColumn: caption?.side === 'above',
  };
}

/** "412.50 kWh". */
function isMeasure({ line, end, currencies }: PrintedNumber): boolean {
  const unit = currencies.length === 0 ? line.terms.find(({ start }) => start === end + 1) : undefined;
  return (
    unit?.concepts.has('unitName') === true &&
    /^(?:k(?:g|m|Wh)\b|m[²³23])/i.test(line.text.slice(unit.start, unit.end + 1))
  );
}

/** "Total at $135/h … $3,037.50". */
const isRateBeforeAmount = ({ line, end }: PrintedNumber): boolean =>
  line.text[end] === '/' && line.numbers.some(({ isMoney, start }) => isMoney && start > end);

/** A whole number is an amount only where nothing follows it in its cell, and it is no code, nor a term such as "Net 30". */
function mayBeAmount(number: PrintedNumber): boolean {
  if (number.isPercent || isMeasure(number) || isRateBeforeAmount(number)) return false;
  if (!number.isMoney && /\bnet (?:[136][05]|45|90|7|14)\b/i.test(cellOf(number).text)) return false;
  const LONGEST_BARE = 11;
  return (
    number.isMoney ||
    (number.end === cellOf(number).end && number.text.length <= LONGEST_BARE && !/^0\d/.test(number.text))
  );
}

/** The amounts of the given lines. `isDoubtful` tells those that may be item rows, whose labels count for little. */
export function readAmounts(
  candidates: TextLine[],
  lines: TextLine[],
  isDoubtful: (line: TextLine) => boolean,
): Amount[] {
  const FEW = 3;
  const withCents = candidates
    .flatMap((line) => line.numbers)
    .filter(({ decimals, isPercent }) => decimals === 2 && !isPercent);
  const bareShare = withCents.length > FEW ? BARE_AMONG_CENTS_SHARE : BARE_SHARE;
  return candidates.flatMap((line) =>
    line.numbers
      .filter(mayBeAmount)
      .map((number) => amountOf(number, lines, (isDoubtful(line) ? ITEM_SHARE : 1) * (number.isMoney ? 1 : bareShare)))
      .filter(({ number, roles }) => number.isMoney || Object.keys(roles).length > 0),
  );
}
