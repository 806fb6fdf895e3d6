import { matchesOf, onceFor } from '#values';
import { hasAny } from '../lexicon/concepts.js';
import type { Span, TextCell, TextLine } from '../text/model.js';
import { cellOf, intersects, spanOf, termsIn } from '../text/spans.js';
import { isScanned } from './dates.js';

const LONGEST_REFERENCE = 50;
const SERIES = /(?:^|[ :#.])([A-Z]{1,5}(?:[/-][A-Z]{1,5})?(?: [/-])?) $/;
/** More of the same number: after a slash or dash between spaces, or digit groups up to the end of the cell. */
const CONTINUATION =
  /^(?:(?: ?\/ ?|- | -(?=\d))[\p{Lu}\d][\p{Lu}\d/-]*(?![\p{Ll}:]))+|^(?: (?:- )?[A-Z]{0,3}\d[A-Z\d/-]*){1,3}$|^ (?:[A-Z]|bis|ter)$/u;

/** After a label, all that is left of the cell may be: "2041 CD", "2024 MAR 041", "41 / a / 2024". */
const REST_OF_CODE = /^(?: (?:[/-]|[a-z]|[A-Z]{1,4}|[A-Z-]*\d[A-Z\d/-]*)){1,4}(?<![/-])$/;

/** Where the value starts in a word that a label is glued to, as in "No.:A-17" or "INV#17". */
function startAfterLabel(word: Span): number {
  const firstDigit = word.text.search(/\d/);
  if (firstDigit < 0) return word.start;
  const mark = Math.max(...[':', '#', '°', 'º', '№'].map((sign) => word.text.lastIndexOf(sign, firstDigit)));
  const label = termsIn(word).findLast(
    (term) =>
      term.end <= word.start + firstDigit &&
      (term.concepts.has('number') ||
        (term.concepts.size > 0 && /\p{Ll}\.\d/u.test(word.line.text.slice(term.end - 1, term.end + 2)))) &&
      (term.end - term.start > 1 || word.line.text[term.end] === '.'),
  );
  const isGlued = label && !/^[-/]/.test(word.line.text.slice(label.end));
  const from = Math.max(mark + 1, isGlued ? label.end - word.start : 0);
  return word.start + from + (/^[^\p{L}\d]*/u.exec(word.text.slice(from))?.[0].length ?? 0);
}

/** Whether "no.:" ends just before this place, so that all that follows is the number. */
function followsFullLabel(line: TextLine, start: number): boolean {
  const label = line.terms.findLast((term) => term.end <= start);
  return (
    label?.concepts.has('number') === true &&
    /^\.? ?: {1,2}$|^# {1,2}$/.test(
      line.text.slice(label.end - Number(line.text[label.start] === '#'), start).replace(/^#(?= ?:)/, ''),
    )
  );
}

/** After a full label, the number takes in a word in front of its digits: "Invoice no.: Acme 17", "Invoice no.: ID17". */
function startAfterFullLabel(cell: TextCell, word: Span): number | undefined {
  const { line } = cell;
  if (/^\p{L}/u.test(word.text) && followsFullLabel(line, word.start)) return word.start;
  const lead = cell.terms.find(({ end }) => end === word.start - 1);
  const isLead =
    lead && (lead.isStrange || lead.concepts.has('series')) && /^\d/.test(word.text) && word.end === cell.end;
  return isLead && followsFullLabel(line, lead.start) ? lead.start : undefined;
}

/** Takes in a series such as "FV" that stands a space before the digits, unless it is the label. */
function startWithSeries(cell: TextCell, start: number): number {
  const series = SERIES.exec(cell.line.text.slice(Math.max(cell.start, start - 16), start))?.[1];
  if (!series) return start;
  const from = start - series.length - 1;
  const labels = ['number', 'invoice', 'receipt', 'creditNote', 'order', 'document', 'reference'] as const;
  const isLabel = termsIn(spanOf(cell.line, from, start)).some(
    (term) => term.start < from || hasAny(term.concepts, labels),
  );
  const followsLabel = cell.terms.some((term) => term.end <= from && term.concepts.has('number'));
  return isLabel && !(followsLabel && /[:#] ?$/.test(cell.line.text.slice(0, from))) ? start : from;
}

/** A code of capitals counts only as the end of its cell, straight after "no.:". */
function isLettersOnly(word: Span): boolean {
  const { line, start, end, text } = word;
  if (!/^[A-Z]{2,}-?[A-Z]{3,}$/.test(text) || cellOf(word).end > end || !termsIn(word).at(-1)?.isStrange) return false;
  return followsFullLabel(line, start);
}

/** What follows a word in its cell, and is more of the same number. */
function continuationOf({ line, end }: Span, cell: TextCell): string {
  if (end === cell.end) return '';
  const rest = line.text.slice(end, cell.end);
  const known = cell.terms.filter((term) => term.start >= end && term.end - term.start > 1 && !term.isStrange);
  const isLabelled = cell.terms.some((term) => term.end < end && term.concepts.has('number'));
  if (isLabelled && known.length === 0 && REST_OF_CODE.test(rest) && !isScanned(line)) return rest;
  const more = CONTINUATION.exec(rest)?.[0] ?? '';
  const isOther =
    more.startsWith(' /') &&
    known.some(
      (term) => term.start < end + more.length && hasAny(term.concepts, ['order', 'greeting', 'page', 'paid']),
    );
  return isOther ? '' : more;
}

/** "(S)FS-12" and "2041(2)" keep both of their brackets. */
function withBrackets(span: Span): Span {
  const { line, start, end, text } = span;
  const from = line.text[start - 1] === '(' && /^[^(]*\)./.test(text) ? start - 1 : start;
  const to = line.text[end] === ')' && /\([^)]*$/.test(text) ? end + 1 : end;
  return from === start && to === end ? span : spanOf(line, from, to);
}

/** Words with a digit, which may be the number of a document. */
export const referencesOn = onceFor((line: TextLine): Span[] => {
  const taken = [...line.taxIds, ...line.ibans, ...line.ksefNumbers];
  const amounts = line.numbers.filter(
    (number) => number.isPercent || (number.currencies.length > 0 && !/^\p{L}+-?\d+$/u.test(number.text)),
  );
  const references: Span[] = [];
  for (const cell of line.cells.filter(({ text }) => /\d|[A-Z]{3}/.test(text))) {
    for (const { 0: text, index } of matchesOf(/[^\s|]+/g, cell.text)) {
      const word = spanOf(line, cell.start + index, cell.start + index + text.length);
      if (
        !(/\d/.test(text) || isLettersOnly(word)) ||
        text.length > LONGEST_REFERENCE ||
        word.start < (references.at(-1)?.end ?? 0)
      )
        continue;
      if (
        /@|[#*xX]{3}|\d:\d\d|\d,\d\d$|^www\./.test(text) ||
        [...taken, ...amounts].some((span) => intersects(span, word))
      )
        continue;
      const more = continuationOf(word, cell);
      const tail = { start: word.end, end: word.end + more.length };
      const isFree =
        !/[,;]$/.test(text) &&
        ![...line.dates.filter(({ start }) => start > word.start), ...taken].some((span) => intersects(span, tail));
      const trailing = /[.,;:)\]*"'”»-]*$/.exec(text)?.[0].length ?? 0;
      const end = more && isFree ? tail.end : word.end - trailing;
      const start = startAfterLabel(word);
      const first = startAfterFullLabel(cell, word) ?? (start === word.start ? startWithSeries(cell, start) : start);
      references.push(withBrackets(spanOf(line, first, end)));
    }
  }
  return references;
});
