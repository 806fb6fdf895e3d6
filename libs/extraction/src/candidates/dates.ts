import { type DateMatch, findDates, matchesOf, readDate } from '#values';
import { hasAny } from '../lexicon/concepts.js';
import type { PrintedDate, TextLine } from '../text/model.js';
import { conceptsOf, intersects, spanOf } from '../text/spans.js';
import { withDigitsMended } from './lookalikes.js';

export const isScanned = (line: TextLine): boolean => line.words.some((word) => word.confidence < 1);

const readingsOf = (text: string): DateMatch['readings'] =>
  findDates(text.replace(/[ ,]/g, '/'))[0]?.readings ?? readDate(text).map((value) => ({ value }));

/** "20240314" and "14 03 2024" are dates only straight after a date's label. */
function compactDates(line: TextLine): DateMatch[] {
  return matchesOf(/(?<=[: ])(?:20\d{6}|\d\d?([ ,])\d\d?\1(?:19|20)\d\d)(?!\S)/g, line.text).flatMap(
    ({ 0: text, index }) => {
      const label = line.terms.filter(({ end }) => end <= index && !/\d/.test(line.text.slice(end, index))).slice(-3);
      const concepts = conceptsOf(label);
      const isLabelled = hasAny(concepts, ['date', 'deadline']) && !concepts.has('number');
      const readings = isLabelled ? readingsOf(text) : [];
      return readings.length > 0 ? [{ start: index, end: index + text.length, readings }] : [];
    },
  );
}

/** A description may end in a month, with the quantity in the next column: "Support September  15.00". */
const runsIntoFigure = (text: string, { start, end }: DateMatch): boolean =>
  /^\p{L}+\.? {2}\d\d?[.,]\d\d(?![\d.,])/u.test(text.slice(start, end + 4));

export function findPrintedDates(line: TextLine): PrintedDate[] {
  return [...findDates(isScanned(line) ? withDigitsMended(line.text) : line.text), ...compactDates(line)]
    .filter((date) => ![...line.ibans, ...line.ksefNumbers].some((code) => intersects(code, date)))
    .filter(({ start, end, readings }) => readings.length > 0 || !/ {2}/.test(line.text.slice(start, end)))
    .filter((date) => !runsIntoFigure(line.text, date))
    .map(({ start, end, readings }) => ({ ...spanOf(line, start, end), readings }));
}
