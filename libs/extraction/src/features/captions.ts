import { type Concepts, hasAny } from '../lexicon/concepts.js';
import type { Term } from '../lexicon/terms.js';
import type { Span, TextCell, TextLine } from '../text/model.js';
import { cellAt, cellOf, conceptsOf, intersects, overlapOf, spanOf } from '../text/spans.js';
import { areAligned, cellAbove, cellAfter, cellBefore, cellBelow, gapBetween, linesAfter } from './neighbours.js';

/** The words that say what a value is. */
export interface Caption {
  side: 'left' | 'above' | 'offset' | 'after';
  terms: Term[];
  concepts: Concepts;
  /** How many of its words the lexicon lacks. Many make it prose, or the label of something else. */
  strangers: number;
  span: Span;
}

const MOST_TERMS = 12;
const SEPARATOR = /[|;•·]| - |[,:] |\. (?=\p{Lu})/u;
/** In letter heights: a wider gap ends a label, and a label may stand this far above its value. */
const GAP_INSIDE_LABEL = 1.5;
const GAP_TO_LABEL_ABOVE = 2.6;

const isNoise = ({ concepts }: Term): boolean =>
  concepts.has('currencyMark') ||
  (concepts.size <= 3 && hasAny(concepts, ['filler', 'weak']) && !concepts.has('dated'));
const isTelling = (term: Term): boolean => term.concepts.size > 0 && !isNoise(term);

function captionOf(side: Caption['side'], line: TextLine, terms: Term[], more: Term[] = []): Caption | undefined {
  const words = [...more, ...terms].filter((term) => !isNoise(term));
  const [first, last] = [terms[0], terms.at(-1)];
  if (words.length === 0 || !first || !last) return undefined;
  const strangers = words.reduce(
    (sum, { isStrange, start, end }) => sum + (isStrange ? (end - start > 2 ? 1 : 0.3) : 0),
    0,
  );
  return { side, terms: words, concepts: conceptsOf(words), strangers, span: spanOf(line, first.start, last.end) };
}

function valuesOn(line: TextLine, passesAmounts: boolean): Span[] {
  const figures = passesAmounts ? [] : [...line.dates, ...line.numbers.filter((number) => number.isMoney)];
  // "GST (123456789 RT0001)" is still the label of a tax.
  const ids = line.taxIds.filter(({ end }) => !(passesAmounts && line.text[end] === ')'));
  return [...ids, ...line.ibans, ...line.ksefNumbers, ...figures];
}

/** Whether the point after a term shortens a word, as in "Tot." or "Conf. no.", and ends no sentence. */
function isShortened(term: Term, cell: TextCell): boolean {
  const isShort = /(?:^|[ .])\p{L}{1,5}$/u.test(cell.line.text.slice(term.start, term.end));
  return isShort && (isTelling(term) || (term.isStrange && term.start === cell.start));
}

/** The label before a value on its line. With `passesAmounts`, the label of a row of several amounts. */
export function leftCaption({ line, start }: Pick<Span, 'line' | 'start'>, passesAmounts = false): Caption | undefined {
  const barrier = valuesOn(line, passesAmounts).reduce(
    (last, { end }) => (end <= start ? Math.max(last, end) : last),
    0,
  );
  const terms: Term[] = [];
  let [isTold, hasWords] = [false, false];
  for (let index = line.terms.findLastIndex((term) => term.end <= start); index >= 0; index--) {
    const [term, next] = [line.terms[index] as Term, terms[0]];
    if (term.start < barrier || terms.length >= MOST_TERMS) break;
    const isMonth = line.dates.some((date) => intersects(date, term));
    if (isTold && next && line.dates.some((date) => date.start >= term.start && date.end <= next.start)) break;
    if (isMonth) continue;
    if (next && hasWords) {
      const between = line.text.slice(term.end, next.start);
      const [cell, nextCell] = [cellAt(line, term.start), cellAt(line, next.start)];
      const isApart =
        nextCell.left - cell.right > GAP_INSIDE_LABEL * cell.size || /\d/.test(between.replace(/[\d.,]+ ?%/, ''));
      const isBareNumber =
        terms.length === 1 && next.end - next.start === 1 && next.concepts.has('number') && !/\d/.test(between);
      const isQualifier =
        terms.every((one) => isNoise(one) || (one.concepts.size === 1 && hasAny(one.concepts, ['net', 'gross']))) &&
        !/\d/.test(between) &&
        !term.isStrange &&
        line.numbers.length === 1;
      if (cell !== nextCell && isApart && !isBareNumber && !isQualifier) break;
      const isAbbreviated = between.startsWith('.') && isShortened(term, cell);
      // A long legal label has commas of its own: "Date of issue, subject to section 106:".
      const isAside =
        /^[,.] /.test(between) &&
        line.text.slice(terms.at(-1)?.end, start).includes(':') &&
        terms.filter((one) => one.isStrange).length >= 2;
      if (isTold && !isAbbreviated && !isAside && !isBareNumber && SEPARATOR.test(between + line.text[next.start]))
        break;
      if (isTold && /\d[.,]\d\d(?! ?%|\d)/.test(between)) break;
    }
    terms.unshift(term);
    isTold ||= isTelling(term);
    hasWords ||= !isNoise(term);
  }
  return captionOf('left', line, terms);
}

const holdsValue = (cell: TextCell): boolean => /\d/.test(cell.text.replace(/[\d.,]+ ?%/g, ''));

/** The words of a heading that stand over a value, where one cell holds the headings of several columns. */
function termsOver(heading: TextCell, value: Span): Term[] {
  const cells = value.line.cells.filter((cell) => overlapOf(cell, heading) > 0);
  if (cells.length < 2) return heading.terms;
  const distance = (term: Term, cell: TextCell): number => -overlapOf(spanOf(heading.line, term.start, term.end), cell);
  const own = cellOf(value);
  return heading.terms.filter((term) => cells.every((cell) => distance(term, own) <= distance(term, cell)));
}

/** The label over a value. With `rows`, the heading of its column, that many rows of values further up. */
export function aboveCaption(value: Span, lines: TextLine[], rows = 0): Caption | undefined {
  const cell = cellOf(value);
  // "4471 / 12.06.2024" stands under one heading, "Number/Date".
  const { left, right } = /^\S+ \/ \S+$/.test(cell.text) ? cell : value;
  const extent = { left: left - cell.size, right: right + cell.size };
  let heading = cellAbove(value, lines, GAP_TO_LABEL_ABOVE + (rows > 0 ? 1.5 : 0), extent);
  for (let row = 0; heading && row < rows && heading.terms.every(isNoise); row++) {
    heading = cellAbove(heading, lines, GAP_TO_LABEL_ABOVE + 1.5, extent);
  }
  if (!heading || holdsValue(heading) || /: ?\S/.test(heading.text)) return undefined;
  const upper = cellAbove(heading, lines);
  const isStacked = upper && !holdsValue(upper) && gapBetween(upper, heading) < 0.5 && !upper.text.includes(':');
  const more = isStacked && upper.terms.length <= 3 && upper.terms.every((term) => !term.isStrange) ? upper.terms : [];
  return captionOf('above', heading.line, termsOver(heading, value), more);
}

/** A label to the left that sits up to a line higher or lower than its value, and has no value of its own. */
export function offsetCaption(value: Span, lines: TextLine[]): Caption | undefined {
  const cell = cellOf(value);
  const own = cellBefore(cell);
  for (const line of [lines[value.line.index - 1], lines[value.line.index + 1]]) {
    const label = line?.page === value.line.page ? line.cells.findLast(({ left }) => left < value.left) : undefined;
    if (!label || holdsValue(label) || (cellAfter(label)?.left ?? Infinity) < value.right) continue;
    const isHigher = label.line.index < value.line.index;
    const gap = isHigher ? gapBetween(label, cell) : gapBetween(cell, label);
    // A label in two lines, or in two languages, has its value beside the first unless it ends there with a colon.
    const isStacked = own !== undefined && !holdsValue(own) && areAligned(own, label) && overlapOf(own, label) > 0;
    const isAlone = label.line.cells.length === 1 && value.line.terms.every(isNoise);
    const fits = isStacked
      ? gap < 0.8 && isHigher === ((own.text.endsWith(':') || own.text.startsWith('/')) && !label.text.endsWith(':'))
      : gap < (isHigher ? (isAlone ? 1 : 0.5) : 0);
    // In a column beside the table, a label has its date under it.
    const under = fits && !isStacked ? cellBelow(label, linesAfter(label.line, lines), 1) : undefined;
    const isTaken = under !== undefined && under !== cell && under.line.dates.some((date) => cellOf(date) === under);
    if (fits && !isTaken) return captionOf('offset', label.line, label.terms, isStacked ? own.terms : []);
  }
  return undefined;
}

/** The few words that end an amount's cell: "£860.00 subtotal", "includes £9.00 VAT". `before` is its label, if any. */
export function captionAfter(amount: Span, before: Caption | undefined): Caption | undefined {
  const cell = cellOf(amount);
  const terms = cell.terms.filter(({ start }) => start >= amount.end);
  const isLast = !amount.line.numbers.some(({ isMoney, start }) => isMoney && start >= amount.end && start < cell.end);
  const isLabel = isLast && terms.length <= 3 && terms.every((term) => !term.isStrange) && !cell.text.endsWith(':');
  const qualifies = !before || before.terms.every(({ concepts }) => concepts.has('incl'));
  return isLabel && qualifies ? captionOf('after', amount.line, terms, before?.terms) : undefined;
}

/** A form may print its labels under the values; the first value of such a stack has nothing over it. */
export function captionBelow(value: Span, lines: TextLine[]): Caption | undefined {
  const label = cellBelow(value, linesAfter(value.line, lines), 1);
  if (!label || holdsValue(label) || label.text.includes(':') || holdsValue(cellAfter(label) ?? label))
    return undefined;
  const over = cellAbove(cellOf(value), lines);
  const earlier = over && !holdsValue(over) ? cellAbove(over, lines) : undefined;
  const isLabelled = over && hasAny(conceptsOf(over.terms), ['date', 'deadline', 'issue']);
  const isUnder = !isLabelled || (earlier && holdsValue(earlier) && captionBelow(earlier, lines));
  return isUnder ? captionOf('after', label.line, label.terms) : undefined;
}

/** The labels that may belong to a value, the likeliest first. A label in the value's own cell shuts out the others. */
export function captionsOf(value: Span, lines: TextLine[]): Caption[] {
  const cell = cellOf(value);
  const left = leftCaption(value);
  const isInline = left !== undefined && left.span.end > cell.start;
  if (isInline && (left.concepts.size > 0 || left.strangers > 1 || left.span.line.text[left.span.end] === ':'))
    return [left];
  // One unknown word before the value, such as a weekday or a place, is no label.
  if (isInline) return [left, ...captionsOf(cell, lines)];
  const others = [aboveCaption(value, lines), offsetCaption(value, lines)];
  const hasOwnValue = left && /\d/.test(value.line.text.slice(left.span.end, cell.start));
  // A cell that starts with a figure, or ends in a reference such as "PO 5521/B", is the value of its own column.
  const isValue = left !== undefined && /^\S*\d|\d{3}[/-]?\p{L}{1,3}$/u.test(cellAt(value.line, left.span.start).text);
  return [hasOwnValue || isValue ? undefined : left, ...others].filter((caption) => caption !== undefined);
}
