import { onceFor } from '#values';
import { hasAny } from '../lexicon/concepts.js';
import type { Span, TextLine } from '../text/model.js';
import { intersects, overlapOf, spanOf } from '../text/spans.js';
import { type Column, columnOf } from './columns.js';
import type { Row, Section } from './rows.js';

/** In letter heights: a wrapped line follows closer than this. */
const WRAP_GAP = 1.3;

const gap = (upper: TextLine, lower: TextLine): number =>
  upper.page === lower.page ? (lower.top - upper.bottom) / Math.max(upper.size, lower.size) : Infinity;

/** The stretches of a line's cells that are left when the row's figures are taken out. */
function stretchesOf(line: TextLine, figures: Span[]): Span[] {
  const cuts = figures.filter((figure) => figure.line === line).sort((a, b) => a.start - b.start);
  return line.cells
    .flatMap((cell) => {
      const inside = cuts.filter((cut) => intersects(cut, cell));
      const starts = [cell.start, ...inside.map((cut) => cut.end + 1)];
      return starts.map((start, index) =>
        spanOf(line, start, Math.max(start, inside[index] ? inside[index].start - 1 : cell.end)),
      );
    })
    .filter((span) => /\p{L}/u.test(span.text));
}

function isUnitOrMark({ line, start, end, text }: Span): boolean {
  const terms = line.terms.filter((term) => intersects(term, { start, end }));
  return (
    text.length <= 2 ||
    terms.every((term) => hasAny(term.concepts, ['unitName', 'currencyMark', 'tax', 'excl', 'incl']))
  );
}

function describes(span: Span, columns: Column[]): boolean {
  const own = columns.filter(({ role }) => role === 'description');
  const column = columnOf(span, columns);
  if (own.length === 0) return !column || ['other', 'code', 'position'].includes(column.role) || span.text.length > 12;
  // A left-aligned text under a centred heading may end before the heading starts.
  const isBefore = column?.role === 'position' && span.left >= column.right;
  return isBefore || column?.role === 'description' || own.some((one) => overlapOf(one, span) > 0);
}

function findTextOn(line: TextLine, row: Row): Span[] {
  const figures = [row.amount, row.gross, row.quantity, row.price, row.rate, row.position, unitOf(row)].filter(
    (one) => one !== undefined,
  );
  const all = stretchesOf(line, figures).filter((span) => !isUnitOrMark(span));
  const placed = all.filter((span) => describes(span, row.columns));
  const [first, second] = placed;
  const isCode =
    first && second && /^\S*\d\S*$/.test(first.text) && columnOf(first, row.columns) !== columnOf(second, row.columns);
  if (isCode) return placed.slice(1);
  return placed.length > 0 || line !== row.line
    ? placed
    : all.filter((span) => /\p{L}{3}/u.test(span.text) && span.left < (row.quantity ?? row.price ?? span).left);
}

const ownTextOf = onceFor((row: Row) => findTextOn(row.line, row));
const textOn = (line: TextLine, row: Row): Span[] => (line === row.line ? ownTextOf(row) : findTextOn(line, row));

/** How many of the lines between two rows belong to the upper one: up to the widest gap, if one stands out. */
function shareOfUpper(upper: Row, lower: Row, leansDown: boolean): number {
  const chain = [upper.line, ...lower.before, lower.line];
  const gaps = chain.slice(1).map((line, index) => gap(chain[index] as TextLine, line));
  const widest = Math.max(...gaps);
  const STANDS_OUT = 0.2;
  const at = leansDown
    ? gaps.findIndex((one) => one >= widest - STANDS_OUT)
    : gaps.findLastIndex((one) => one >= widest - STANDS_OUT);
  return at;
}

function runFrom(start: TextLine, lines: TextLine[], distance: (a: TextLine, b: TextLine) => number): TextLine[] {
  const end = lines.findIndex((line, index) => distance(lines[index - 1] ?? start, line) > WRAP_GAP);
  return end < 0 ? lines : lines.slice(0, end);
}

/** The lines above and below each row of a section that continue it. */
export function wrappedLines(section: Section): TextLine[][] {
  const first = section[0] as Row;
  const isBare = (row: Row): boolean => textOn(row.line, row).length === 0;
  const lead = first.before.at(-1);
  const startsAbove =
    lead !== undefined && (gap(lead, first.line) < 0.1 || (isBare(first) && gap(lead, first.line) < WRAP_GAP));
  const shares = section.map((row, index) =>
    index === 0 ? 0 : shareOfUpper(section[index - 1] as Row, row, startsAbove && isBare(row)),
  );
  return section.map((row, index) => {
    const next = section[index + 1];
    const mayStartAbove = startsAbove || isBare(row);
    const above = mayStartAbove ? row.before.slice(shares[index]).reverse() : [];
    const below = next ? next.before.slice(0, startsAbove || isBare(next) ? shares[index + 1] : undefined) : row.after;
    return [...runFrom(row.line, above, (a, b) => gap(b, a)).reverse(), ...runFrom(row.line, below, gap)];
  });
}

export function descriptionOf(row: Row, wrapped: TextLine[]): Span[] {
  // In a ledger of dated rows, a dated line is a row of its own, such as a payment.
  const isDated = ({ dates }: TextLine): boolean => dates[0]?.start === 0;
  return [...wrapped.filter((line) => !(isDated(line) && isDated(row.line))), row.line]
    .sort((a, b) => a.index - b.index)
    .flatMap((line) => textOn(line, row));
}

/** The unit beside the quantity, or in its own column. */
export const unitOf = onceFor(({ line, quantity, columns }: Row): Span | undefined => {
  const LONGEST_UNIT = 12;
  const inColumn = line.cells.find(
    (cell) => /^\p{L}/u.test(cell.text) && cell.text.length <= LONGEST_UNIT && columnOf(cell, columns)?.role === 'unit',
  );
  const words = line.cells.flatMap(({ terms: [first], start }) =>
    first?.start === start && first.concepts.has('unitName') ? [spanOf(line, start, first.end)] : [],
  );
  const leading = words.find((word) => columnOf(word, columns)?.role === 'unit');
  const beside =
    quantity?.line === line ? /^ ?(\p{L}[\p{L}.()/²³]{0,11})(?= {2}| \d|$)/u.exec(line.text.slice(quantity.end)) : null;
  const end = (quantity?.end ?? 0) + (beside?.[0].length ?? 0);
  return (
    inColumn ??
    leading ??
    (beside?.[1] && !/^x$/i.test(beside[1]) ? spanOf(line, end - beside[1].length, end) : undefined)
  );
});
