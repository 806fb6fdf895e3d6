import type { Surface, Word } from '#contracts';
import { heightOf, type Line, median } from '#pages/layout';
import { type Conventions, plain, readingsUnder } from '#values';
import { findAccounts, findKsefNumbers } from '../candidates/accounts.js';
import { findPrintedDates } from '../candidates/dates.js';
import { findNumbers } from '../candidates/numbers.js';
import { findTaxIds } from '../candidates/tax-ids.js';
import { TermSpotter } from '../lexicon/terms.js';
import { inferConventions } from './conventions.js';
import { withoutCopies } from './copies.js';
import type { TextDocument, TextLine } from './model.js';
import { cleanLinesOf } from './scans.js';
import { intersects, spanOf, wordIndexAt } from './spans.js';

export type NumberedSurface = Surface & { number: number };

const medianHeight = (words: Word[]): number => median(words.map(heightOf));

/** No paper holds a longer line, and the work on a line grows faster than its length. */
const LONGEST_LINE = 1000;

function withinLimit(line: Line): Line[] {
  if (line.text.length <= LONGEST_LINE) return [line];
  let length = 0;
  const cells = line.cells.filter(({ text }) => {
    length += text.length + 1;
    return length <= LONGEST_LINE;
  });
  return cells.length > 0 ? [{ ...line, cells, words: cells.flatMap(({ words }) => words) }] : [];
}

function textLineOf(source: Line, page: NumberedSurface, index: number, spotter: TermSpotter): TextLine {
  const pageHeight = page.height / page.width;
  const line: TextLine = {
    index,
    page: page.number,
    pageHeight,
    text: '',
    words: source.words,
    offsets: [],
    top: source.box[1] * pageHeight,
    bottom: source.box[3] * pageHeight,
    size: medianHeight(source.words) * pageHeight,
    cells: [],
    terms: [],
    numbers: [],
    dates: [],
    taxIds: [],
    ibans: [],
    ksefNumbers: [],
  };
  const ranges = source.cells.map((cell) => {
    const start = line.text.length;
    for (const word of cell.words) {
      line.offsets.push(line.text.length);
      line.text += `${plain(word.text)} `;
    }
    line.text += ' ';
    return { cell, start, end: line.text.length - 2 };
  });
  line.text = line.text.trimEnd();
  line.terms = spotter.spot(line.text, (offset) => line.words[wordIndexAt(line, offset)]?.confidence ?? 1);
  line.cells = ranges.map(({ cell, start, end }) =>
    Object.assign(spanOf(line, start, end), {
      terms: line.terms.filter((term) => intersects(term, { start, end })),
      top: cell.box[1] * pageHeight,
      bottom: cell.box[3] * pageHeight,
      size: medianHeight(cell.words) * pageHeight,
    }),
  );
  return line;
}

/** Reads pages into lines and finds the typed candidates on them. `given` overrides the document's own conventions. */
export function readDocument(pages: NumberedSurface[], given: Conventions = {}): TextDocument {
  const spotter = new TermSpotter();
  const lines: TextLine[] = [];
  for (const page of withoutCopies(pages)) {
    for (const source of cleanLinesOf(page).flatMap(withinLimit))
      lines.push(textLineOf(source, page, lines.length, spotter));
  }
  const language = spotter.settle();
  for (const line of lines.filter(({ text }) => /\d/.test(text))) {
    line.ksefNumbers = findKsefNumbers(line);
    line.ibans = findAccounts(line, lines);
    line.dates = findPrintedDates(line);
    line.taxIds = findTaxIds(line, lines);
    line.numbers = findNumbers(line);
  }
  const conventions = { ...inferConventions(lines, language), ...given };
  for (const number of lines.flatMap((line) => line.numbers.filter(({ readings }) => readings.length > 1))) {
    number.readings = readingsUnder(number.readings, conventions);
    Object.assign(number, number.readings[0]);
  }
  return { lines, language, conventions };
}
