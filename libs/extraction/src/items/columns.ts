import { type Concept, type Concepts, hasAny } from '../lexicon/concepts.js';
import type { Term } from '../lexicon/terms.js';
import type { Span, TextCell, TextLine } from '../text/model.js';
import { conceptsOf, type Extent, overlapOf, spanOf } from '../text/spans.js';

export type ColumnRole =
  | 'position'
  | 'code'
  | 'description'
  | 'quantity'
  | 'unit'
  | 'price'
  | 'discount'
  | 'tax'
  | 'amount'
  | 'gross'
  | 'other';

export interface Column extends Extent {
  role: ColumnRole;
  concepts: Concepts;
  /** A rate in the heading, as in "VAT 23%". */
  rate?: Span & { value: number };
}

// biome-ignore format: one list
const HEADS: Concept[] = [
  'position', 'code', 'description', 'quantity', 'price', 'amount', 'total', 'subtotal', 'discount', 'unit',
  'rate', 'date',
];
const BASES: Concept[] = ['net', 'gross'];
export const COLUMN_WORDS: Concept[] = [...HEADS, ...BASES, 'tax', 'name', 'number', 'reference', 'sale', 'count'];
/** Heads that stand together in one heading: "unit price", "total amount", "item code". */
// biome-ignore format: one list
const PARTNERS = [
  'price unit', 'price total', 'amount total', 'amount unit', 'amount discount', 'description description',
  'code description', 'quantity total', 'position total', 'amount position', 'discount rate', 'rate unit',
];

const headOf = ({ concepts }: Term): Concept | undefined => HEADS.find((head) => concepts.has(head));

function startsColumn(piece: Term[], term: Term, between: string): boolean {
  if (between === '' || /[/(&-]/.test(between)) return false;
  const heads = piece.flatMap((one) => headOf(one) ?? []);
  const head = headOf(term);
  if (head === 'unit' && heads.includes('quantity')) return true;
  if ((head === 'quantity' || head === 'description') && hasAny(conceptsOf(piece), ['tax', ...BASES])) return true;
  if (head)
    return (
      heads.some((other) => !PARTNERS.includes([head, other].sort().join(' '))) ||
      (heads.length > 0 && hasAny(conceptsOf(piece), BASES) && head !== 'unit' && head !== 'price')
    );
  const concepts = conceptsOf(piece);
  const isQualified = hasAny(concepts, [...BASES, 'tax']) && !hasAny(concepts, ['incl', 'excl']);
  return hasAny(term.concepts, [...BASES, 'tax']) && (isQualified || hasAny(concepts, ['description', 'quantity']));
}

interface Piece extends Extent {
  terms: Term[];
  line: TextLine;
  text: string;
}

/** Parts a cell that holds the headings of columns one space apart. */
function piecesOf(cell: TextCell): Piece[] {
  const groups: Term[][] = [[]];
  for (const term of cell.terms) {
    const piece = groups.at(-1) as Term[];
    const last = piece.at(-1);
    if (last && !last.concepts.has('filler') && startsColumn(piece, term, cell.line.text.slice(last.end, term.start)))
      groups.push([term]);
    else piece.push(term);
  }
  return groups.map((terms, index) => {
    const next = groups[index + 1]?.[0];
    return {
      ...spanOf(cell.line, index === 0 ? cell.start : (terms[0]?.start ?? 0), next ? next.start - 1 : cell.end),
      terms,
    };
  });
}

function roleOf(concepts: Concepts, text: string): ColumnRole {
  const has = (...some: Concept[]): boolean => hasAny(concepts, some);
  const isSum = has('total', 'subtotal');
  const isTaxed = has('gross') || (has('incl') && has('tax'));
  if (has('discount') && !has('price', 'net', 'total')) return 'discount';
  if (has('description') && !has('code', 'number', 'price', 'amount', 'total', 'date', 'quantity', 'reference'))
    return 'description';
  if (has('tax') && !has('incl', 'excl', 'net', 'gross', 'price', 'quantity')) return 'tax';
  if (has('quantity') && !has('price', 'rate')) return 'quantity';
  if (has('price') && !isSum && !has('amount')) return 'price';
  if (has('unit') && has('amount', 'net', 'gross', 'rate') && !isSum) return 'price';
  if (has('rate') && !has('amount')) return text.includes('%') ? 'tax' : 'price';
  if (isSum || has('amount', 'net', 'gross', 'base')) return isTaxed ? 'gross' : 'amount';
  if (has('code', 'reference') || (has('number') && has('description'))) return 'code';
  if (has('position', 'number')) return 'position';
  if (has('date', 'period')) return 'other';
  if (has('name', 'sale', 'details', 'count') && !has('unit')) return 'description';
  return has('unit') ? 'unit' : 'other';
}

/** The columns under a heading of several lines; `main` is the line with the most cells. */
export function columnsOf(lines: TextLine[], main: TextLine): Column[] {
  const groups = main.cells.flatMap(piecesOf).map((piece) => [piece]);
  for (const piece of lines.filter((line) => line !== main).flatMap((line) => line.cells.flatMap(piecesOf))) {
    const overlap = (group: Piece[]): number => Math.max(...group.map((other) => overlapOf(other, piece)));
    const best = groups.reduce((a, b) => (overlap(b) > overlap(a) ? b : a));
    if (overlap(best) > 0) best.push(piece);
    else groups.push([piece]);
  }
  const columns = groups.map((pieces): Column => {
    const concepts = conceptsOf(pieces.flatMap((piece) => piece.terms));
    const extent = {
      left: Math.min(...pieces.map(({ left }) => left)),
      right: Math.max(...pieces.map(({ right }) => right)),
    };
    const role = roleOf(concepts, pieces.map((piece) => piece.text).join(' '));
    const rate = lines
      .flatMap((line) => line.numbers)
      .find((number) => number.isPercent && overlapOf(number, extent) > 0);
    return { ...extent, concepts, role, ...(role === 'tax' && rate && { rate }) };
  });
  columns.sort((a, b) => a.left - b.left);
  // With no heading for the line's amount, the last price is it: "Item … Price", "Prix unitaire … Prix HT".
  const last = columns.findLast(({ role }) => role === 'price');
  if (last && !last.concepts.has('unit') && !columns.some(({ role }) => role === 'amount' || role === 'gross'))
    last.role = 'amount';
  const fees = columns.findLast(({ role, concepts }) => role === 'other' && concepts.has('charge'));
  if (fees && !columns.some(({ role }) => role === 'amount' || role === 'gross')) fees.role = 'amount';
  // "Number" before the price counts the pieces.
  const counted = columns.find(
    ({ role }, index) =>
      role === 'position' && columns[index - 1]?.role === 'description' && columns[index + 1]?.role === 'price',
  );
  if (counted && columns.every(({ role }) => role !== 'quantity')) counted.role = 'quantity';
  // In "Subtotal, Tax, Total" the last holds the tax.
  const roles = columns.map(({ role }) => role).filter((role) => ['amount', 'tax', 'discount', 'gross'].includes(role));
  if (/^(?:discount,)*amount(?:,tax)+,amount$/.test(roles.join()))
    (columns.findLast(({ role }) => role === 'amount') as Column).role = 'gross';
  return columns;
}

/** The column that a value stands in: the one it overlaps most, or else the nearest. */
export function columnOf<Some extends Extent>(value: Extent, columns: Some[]): Some | undefined {
  let best: Some | undefined;
  for (const column of columns) if (!best || overlapOf(column, value) > overlapOf(best, value)) best = column;
  return best;
}
