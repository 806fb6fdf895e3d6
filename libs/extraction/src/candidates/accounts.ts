import { ibanLength, isValidIban, looksLikeVatNumber, matchesOf, normaliseIban } from '#values';
import { cellBelow, linesAfter } from '../features/neighbours.js';
import type { PrintedCode, TextLine } from '../text/model.js';
import { cellAt, mentions, spanOf } from '../text/spans.js';
import { asDigits } from './lookalikes.js';

const IBAN_START = /(?<![A-Za-z0-9])(?:IBAN)?([A-Z]{2}) ?[\dOIl]{2}(?=(?:[ -]{0,2}[A-Z\d]){4})/g;
const POLISH_ACCOUNT = /(?<![\dA-Z]|\d[ -])\d\d(?:[ -]{0,2}\d){24}(?![ -]?\d)/g;
const KSEF_NUMBER = /(?<!\d)\d{10}-20\d{6}-[0-9A-F]{6}-?[0-9A-F]{6}-[0-9A-F]{2}\b/g;
/** What a mistyped IBAN looks like: groups of capitals and digits. */
const GROUPS = /^[A-Z]{2} ?\d\d[A-Z\d]*(?: [A-Z]{4}(?= \d))?(?: [A-Z]*\d[A-Z\d]*)*/;
const MASKED = /^[A-Z]{2} ?\d\d[A-Z\d ]{0,30}?(?:[*•#]{2}|X{4}|x{3}|\.{3}|…)/;
const SHORTEST_MISTYPED = 10;
const LONGEST_PRINTED = 60;

/** Where the given number of letters and digits ends, if a word ends there too. */
function endOfCharacters(text: string, count: number): number | undefined {
  const match = new RegExp(`^(?:[ .-]{0,2}[A-Za-z\\d]){${count}}(?![a-z\\d])`).exec(text);
  return match?.[0].length;
}

function ibanAt(line: TextLine, start: number, country: string): PrintedCode | undefined {
  const text = line.text.slice(start, start + LONGEST_PRINTED);
  const length = ibanLength(country);
  const end = length && endOfCharacters(text, length);
  const codeOf = (to: number, value: string, isValid: boolean): PrintedCode => ({
    ...spanOf(line, start, start + to),
    value,
    isValid,
  });
  if (end) {
    const BANK_CODE_END = 8;
    const printed = text.slice(0, end).replace(/[ .-]/g, '');
    const mended = (from: number): string =>
      country + asDigits(printed.slice(2, 4)) + printed.slice(4, from) + asDigits(printed.slice(from));
    const valid = [printed, mended(4), mended(BANK_CODE_END)].map(normaliseIban).find(isValidIban);
    if (valid) return codeOf(end, valid, true);
    if (
      /^[A-Z\d]+$/.test(printed) &&
      !printed.includes('XXXX') &&
      printed.replace(/\D/g, '').length >= printed.length / 2
    ) {
      const isWhole = !/^ \d/.test(text.slice(end)) && !/\d {1,2}[A-Z]{3,}\b/.test(text.slice(BANK_CODE_END, end));
      if (isWhole) return codeOf(end, printed, false);
    }
  }
  const groups = GROUPS.exec(text)?.[0] ?? '';
  // An account that is printed in part is the payer's own.
  if (MASKED.test(text)) return undefined;
  const value = normaliseIban(groups);
  const isAnnounced = /IBAN[^A-Z\d]{0,6}(?:N[or]\W{1,4})?$/i.test(line.text.slice(Math.max(0, start - 16), start));
  const isNearlyWhole =
    length !== undefined && Math.abs(value.length - length) <= 1 && mentions(line, 'account', 'bank');
  return (isAnnounced || isNearlyWhole) &&
    value.length >= SHORTEST_MISTYPED &&
    (isAnnounced || !looksLikeVatNumber(value))
    ? codeOf(groups.length, value, false)
    : undefined;
}

/** An IBAN that runs out of its cell and ends under it, or at the start of the next line. */
function wrappedIbanAt(line: TextLine, start: number, country: string, lines: TextLine[]): PrintedCode | undefined {
  const head = spanOf(line, start, cellAt(line, start).end);
  const missing = (ibanLength(country) ?? 0) - head.text.replaceAll(' ', '').length;
  if (missing <= 0 || GROUPS.exec(head.text)?.[0] !== head.text) return undefined;
  const below = linesAfter(line, lines);
  for (const cell of [cellBelow(head, below), below[0]?.cells[0]]) {
    const end = cell && /^[A-Z]*\d/.test(cell.text) ? endOfCharacters(cell.text, missing) : undefined;
    if (!cell || !end || /^ ?\d/.test(cell.text.slice(end))) continue;
    const rest = spanOf(cell.line, cell.start, cell.start + end);
    const value = normaliseIban(head.text + rest.text);
    if (isValidIban(value) || (/^[\d ]+$/.test(cell.text) && / \d{4} /.test(head.text)))
      return { ...head, rest, value, isValid: isValidIban(value) };
  }
  return undefined;
}

/** IBANs and Polish account numbers, those with wrong check digits too. */
export function findAccounts(line: TextLine, lines: TextLine[]): PrintedCode[] {
  const found: PrintedCode[] = [];
  for (const { 0: opening, 1: country = '', index } of matchesOf(IBAN_START, line.text)) {
    const start = index + (opening.startsWith('IBAN') ? 4 : 0);
    const iban =
      start >= (found.at(-1)?.end ?? 0)
        ? (wrappedIbanAt(line, start, country, lines) ?? ibanAt(line, start, country))
        : undefined;
    if (iban) found.push(iban);
  }
  for (const { 0: text, index } of matchesOf(POLISH_ACCOUNT, line.text)) {
    if (found.some(({ start, end }) => index >= start && index < end)) continue;
    const isValid = isValidIban(text);
    const isGrouped = /^\d\d(?: \d{4}){6}$|^\d\d \d{8}(?: \d{4}){4}$/.test(text.replaceAll('  ', ' '));
    if (isValid || isGrouped || mentions(line, 'account', 'iban', 'bank')) {
      found.push({ ...spanOf(line, index, index + text.length), value: normaliseIban(text), isValid });
    }
  }
  return found;
}

/** The last two characters of a KSeF number are the CRC-8 (polynomial 7) of what comes before them. */
function hasKsefChecksum(number: string): boolean {
  let crc = 0;
  for (const byte of Buffer.from(number.slice(0, -3))) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x80 ? 7 : 0)) & 0xff;
  }
  return crc === Number.parseInt(number.slice(-2), 16);
}

export function findKsefNumbers(line: TextLine): PrintedCode[] {
  return matchesOf(KSEF_NUMBER, line.text).map(({ 0: value, index }) => ({
    ...spanOf(line, index, index + value.length),
    value,
    isValid: hasKsefChecksum(value),
  }));
}
