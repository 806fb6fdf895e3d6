import type { PrintedNumber, TextLine } from '../text/model.js';
import { mentions, overlapOf } from '../text/spans.js';
import type { Column, ColumnRole } from './columns.js';
import { type Figures, readFigures } from './figures.js';
import { headerAt, isOtherHeader } from './headers.js';
import { kindOfRow, type Tally } from './row-kinds.js';

export interface Row extends Figures {
  line: TextLine;
  columns: Column[];
  /** The lines of its table's heading. */
  heading: TextLine[];
  /** Lines of text between the row before, or the heading, and this row. */
  before: TextLine[];
  /** Lines of text after the last row of a section. */
  after: TextLine[];
}

/** Rows that no heading or subtotal parts. */
export type Section = Row[];

export interface Manner {
  /** Without it, every line is read as under a heading that names no column. */
  hasHeading: boolean;
  /** Takes for a row a line that may be a row or a summary. */
  isLenient?: boolean;
}

const MOST_TEXT_LINES = 30;
/** In page widths: how far beside its heading a figure may stand. */
const COLUMN_SLACK = 0.03;

function isInColumns({ quantity, price }: Figures, columns: Column[]): boolean {
  const stands = (number: PrintedNumber | undefined, role: ColumnRole): boolean =>
    columns.some((column) => column.role === role && number && overlapOf(column, number) > -COLUMN_SLACK);
  return stands(quantity, 'quantity') || stands(price, 'price');
}

/** A single letter is part of a tax's code. */
const hasNoWords = ({ terms }: TextLine): boolean =>
  terms.every(({ concepts, start, end }) => concepts.has('currencyMark') || end - start === 1);

/** A table of tax rates may stand beside the totals, and its figures may multiply by chance. */
const endsInTotal = ({ terms }: TextLine): boolean =>
  terms.some(({ concepts }) => concepts.has('total')) && terms.every((term) => !term.isStrange);

const newTally = (): Tally => ({ count: 0, sum: 0, countsPieces: false });

/**
 * The rows under every heading of an item table. Columns are carried over to later pages. After a subtotal,
 * only a row that its own arithmetic proves goes on with the table, unless the manner is lenient.
 */
export function readSections(lines: TextLine[], { hasHeading, isLenient }: Manner): Section[] {
  const sections: Section[] = [];
  const lastSubtotal = lines.findLastIndex((line) => mentions(line, 'subtotal'));
  let table: Pick<Row, 'columns' | 'heading'> | undefined = hasHeading ? undefined : { columns: [], heading: [] };
  let [section, text, tally, isOpen]: [Section, TextLine[], Tally, boolean] = [[], [], newTally(), true];
  const close = (): void => {
    const last = section.at(-1);
    if (last) {
      last.after = text;
      sections.push(section);
    }
    [section, text, tally] = [[], [], newTally()];
  };
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as TextLine;
    const header = hasHeading ? headerAt(lines, index) : undefined;
    if (header) {
      text = text.filter((one) => one.index < header.first);
      close();
      table = { columns: header.columns, heading: lines.slice(header.first, header.last + 1) };
      [isOpen, index] = [true, header.last];
    }
    if (header || !table) continue;
    const figures = line.numbers.length > 0 ? readFigures(line, table.columns) : { isProven: false };
    const isOfOtherTable = isOpen
      ? section.length > 0 && isOtherHeader(line)
      : hasNoWords(line) && isOtherHeader(lines[index - 1] as TextLine);
    const found = isOfOtherTable ? 'summary' : kindOfRow(line, figures, table.columns, tally);
    const kind = found === 'either' ? (isLenient && figures.amount ? 'row' : 'summary') : found;
    if (kind === 'summary') {
      const isOfGroup = mentions(line, 'subtotal')
        ? index < lastSubtotal
        : mentions(line, 'total') && line.terms.some((term) => term.isStrange) && figures.amount?.value === tally.sum;
      close();
      isOpen = hasHeading ? isLenient === true && isOfGroup : sections.length === 0;
    } else if (
      kind === 'row' &&
      (isOpen || (figures.isProven && isInColumns(figures, table.columns) && !endsInTotal(line)))
    ) {
      section.push({ ...figures, ...table, line, before: text, after: [] });
      // In a table of amounts only, a sum worked out in one description does not make the other rows count pieces.
      const mayCount =
        table.columns.length === 0 || table.columns.some(({ role }) => role === 'quantity' || role === 'price');
      const countsPieces = tally.countsPieces || (mayCount && figures.quantity !== undefined);
      tally = { count: tally.count + 1, sum: tally.sum + (figures.amount?.value ?? 0), countsPieces, last: figures };
      [text, isOpen] = [[], true];
    } else if (kind === 'text' && text.length < MOST_TEXT_LINES) text.push(line);
  }
  close();
  return sections;
}
