import { currenciesOfMark, matchesOf, parseAmount } from '#values';
import type { PrintedNumber, TextLine } from '../text/model.js';
import { intersects, mentions, spanOf } from '../text/spans.js';
import { isScanned } from './dates.js';
import { withDigitsMended } from './lookalikes.js';

/** Digits with their separators; thousands, and the cents after a careless printer or OCR, may be a space away. */
const DIGITS =
  /(?:(?<!\d[.,]?)[1-9]\d{0,2}(?: \d{3})+(?!\d)|\d+|(?<![\p{L}\d.,)])\.(?=\d\d\b)\d+)(?:[.,']\d+)*(?: [.,] ?\d\d(?![\d.,]))?/gu;
const SCANNED_CENTS = /^[.,] \d\d(?![\d.,:/-]| ?%| \p{L}{4})/u;
/** A faint point is lost: "14 00" at the end of a cell. Only a sum can confirm such a reading. */
const CENTS_WITHOUT_POINT = /^ \d\d(?= {2}|$| [A-Z]{1,2}$)/;
const MARK_BEFORE = /([\p{L}\p{Sc}]{1,5}\.?)( {0,2})[-(]?$/u;
const MARK_AFTER = /^(?:[.,]-{1,2})?( {0,2})([\p{L}\p{Sc}]{1,7})/u;
/** The French "12€50". */
const EURO_FOR_COMMA = /(?<=\d)€(?=\d\d(?![\d.,]))/g;
const LONGEST_MARK = 10;

interface Sides {
  start: number;
  end: number;
  currencies: string[];
}

/** Widens the digits by a currency mark beside them. A mark in the next cell is noted, but is not part of the text. */
function withCurrency(text: string, start: number, end: number): Sides {
  const after = MARK_AFTER.exec(text.slice(end, end + LONGEST_MARK));
  const before = MARK_BEFORE.exec(text.slice(Math.max(0, start - LONGEST_MARK), start));
  const opensNext =
    after?.[1]?.length === 2 && /^ ?\d/.test(text.slice(end + after[0].length, end + after[0].length + 2));
  const isWordApart =
    before?.[2]?.length === 2 && /\p{L}{3}/u.test(before[1] ?? '') && !/[.,]\d/.test(text.slice(start, end));
  const [ahead, behind] = [
    isWordApart ? [] : currenciesOfMark(before?.[1] ?? ''),
    opensNext ? [] : currenciesOfMark(after?.[2] ?? ''),
  ];
  const [gapBefore, gapAfter] = [before?.[2]?.length ?? 0, after?.[1]?.length ?? 0];
  const isAhead = ahead.length > 0 && (behind.length === 0 || gapBefore <= gapAfter);
  const isBehind = behind.length > 0 && (!isAhead || (gapAfter < 2 && behind.length < ahead.length));
  return {
    start: isAhead && gapBefore < 2 ? start - (before?.[0].length ?? 0) : start,
    end: isBehind && gapAfter < 2 ? end + (after?.[0].length ?? 0) : end,
    currencies: isBehind ? behind : ahead,
  };
}

/** Widens an amount by its minus sign, brackets or "CR". A dash that only parts two things is no sign. */
function withSign(text: string, start: number, end: number): [number, number] {
  const [before, after] = [text.slice(Math.max(0, start - 4), start), text.slice(end, end + 5)];
  if (before.endsWith('(') && after.startsWith(')')) return [start - 1, end + 1];
  if (text.slice(start, end).includes('(') && after.startsWith(')')) return [start, end + 1];
  if (/(?:^|[ :(=…]|\.\.)-$/.test(before)) return [start - 1, end];
  if (/(?:^| {2}|: )- $/.test(before)) return [start - 2, end];
  return [start, end + (/^(?:[.,]-{1,2}|-(?![\p{L}\d-])| -(?: {2}|$)| ?CR\b)/u.exec(after)?.[0].length ?? 0)];
}

/** Whether digits belong to a code, time, range or word. */
function isPartOfSomething(line: TextLine, text: string, start: number, end: number, hasCents: boolean): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 2)];
  if (/^[-/:_]\d/.test(after) || /\d[-/:_]$/.test(before)) return true;
  if (hasCents || /^ ?x$/.test(before)) return false;
  const isUnit = line.terms.some((term) => term.start === end && term.concepts.has('unitName'));
  return /\p{L}[-/_]?$/u.test(before) || (/^\p{L}/u.test(after) && !isUnit);
}

function numberAt(line: TextLine, text: string, from: number, to: number): PrintedNumber | undefined {
  const digits = text
    .slice(from, to)
    .replace(/ ?([.,]) ?/g, '$1')
    .replace(/ (?=\d\d$)/, '.');
  // OCR takes a comma for a point and the other way round: "1.234.56" can only be 1234.56.
  const amount =
    parseAmount(digits) ?? (isScanned(line) ? parseAmount(digits.replace(/[.,](?=\d{3}[.,])/g, '')) : undefined);
  const first = amount?.readings[0];
  if (!amount || !first) return undefined;
  const isPercent = /^ {0,2}%/.test(text.slice(to, to + 3));
  const marked = isPercent ? { start: from, end: to, currencies: [] } : withCurrency(text, from, to);
  if (/^\p{L}+\d{7,}$/u.test(text.slice(marked.start, marked.end))) return undefined;
  const hasCents = first.decimals === 2;
  if (isPartOfSomething(line, text, marked.start, marked.end, hasCents || isPercent)) return undefined;
  const [start, end] = withSign(text, marked.start, marked.end);
  const signed = text.slice(start, from) + text.slice(to, end).replace(/^[.,]-+/, '');
  const isNegative = /-|CR$/.test(signed) || (/\(.*\)$/.test(signed) && (hasCents || marked.currencies.length > 0));
  const readings = amount.readings.map((one) => (isNegative ? { ...one, value: 0 - one.value } : one));
  const isMoney = !isPercent && (hasCents || marked.currencies.length > 0 || /^[.,]-/.test(text.slice(to, to + 2)));
  const { value, decimals } = readings[0] ?? first;
  return Object.assign(spanOf(line, start, end), {
    value,
    readings,
    decimals,
    currencies: line.text.slice(from, to).includes('€') ? ['EUR'] : marked.currencies,
    isPercent,
    isMoney,
  });
}

/** Every number that is not part of a date, account or id. */
export function findNumbers(line: TextLine): PrintedNumber[] {
  const scanned = isScanned(line);
  const text = (scanned ? withDigitsMended(line.text) : line.text).replace(EURO_FOR_COMMA, ',');
  const dates = line.dates.filter(({ readings }) => readings.length > 0);
  const taken = [...dates, ...line.taxIds, ...line.ibans, ...line.ksefNumbers];
  const numbers: PrintedNumber[] = [];
  let reached = 0;
  for (const { 0: digits, index: start } of matchesOf(DIGITS, text)) {
    if (start < reached) continue;
    const rest =
      scanned && !/[.,]\d\d$/.test(digits) ? text.slice(start + digits.length, start + digits.length + 12) : '';
    const isLone =
      scanned &&
      /^\d{1,4}$/.test(digits) &&
      !/\d[ .-]$|[+(]$/.test(text.slice(Math.max(0, start - 2), start)) &&
      !mentions(line, 'contact', 'number', 'date');
    const cents = SCANNED_CENTS.exec(rest) ?? (isLone ? CENTS_WITHOUT_POINT.exec(rest) : null);
    reached = start + digits.length + (cents ? cents[0].length : 0);
    if (taken.some((span) => intersects(span, { start, end: reached }))) continue;
    const whole = numberAt(line, text, start, reached);
    const space = digits.search(/ \d{3}/);
    const parts =
      space < 0 ? [] : [numberAt(line, text, start, start + space), numberAt(line, text, start + space + 1, reached)];
    const readParts = parts.filter((part) => part !== undefined);
    if (whole) numbers.push(readParts.length === 2 ? { ...whole, parts: readParts } : whole);
    else numbers.push(...readParts);
  }
  return numbers;
}
