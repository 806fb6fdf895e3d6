import type { Conventions, DecimalMark } from './conventions.js';
import { currenciesOfMark } from './currency.js';
import { plain } from './text.js';

export interface NumberReading {
  value: number;
  /** The decimal mark that this reading implies, if the digits carry any separator that tells. */
  decimal?: DecimalMark;
  decimals: number;
}

export interface Amount {
  /** One, or two for "1,234". */
  readings: NumberReading[];
  /** What a symbol or code beside the digits can stand for. */
  currencies: string[];
}

const LONGEST = 48;
/** Whole digits, in groups of three, or in the Indian way (12,34,567). */
const WHOLE = /^(?:\d*|[1-9]\d{0,2}([ ',.])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})$/;
/** Most amounts have no sign, no currency and no thousands. */
const BARE = /^\d{1,15}(?:[.,]\d\d)?$/;
const PARTS = /^([^\d]*?)([.,]?\d(?:[\d ',.]*\d)?)([.,]-{1,2})?([^\d]*)$/;

function readWith(digits: string, decimal: DecimalMark): NumberReading | undefined {
  const at = digits.indexOf(decimal);
  const whole = at < 0 ? digits : digits.slice(0, at);
  const fraction = at < 0 ? '' : digits.slice(at + 1);
  if (!WHOLE.test(whole) || !/^\d*$/.test(fraction)) return undefined;
  const value = Number(`${whole.replace(/\D/g, '')}.${fraction}0`);
  return { value, decimals: fraction.length, ...(/[.,]/.test(digits) && { decimal }) };
}

function readDigits(digits: string): NumberReading[] {
  const marks: DecimalMark[] = /[.,]/.test(digits) ? ['.', ','] : ['.'];
  return marks.map((mark) => readWith(digits, mark)).filter((reading) => reading !== undefined);
}

/** The digits, sign and currency of a text that is one amount and nothing else. */
export function parseAmount(text: string): Amount | undefined {
  if (BARE.test(text)) return { readings: readDigits(text), currencies: [] };
  const parts = text.length <= LONGEST ? PARTS.exec(plain(text).trim()) : null;
  if (!parts) return undefined;
  let [, before = '', digits = '', , after = ''] = parts;
  if (/\p{L}$/u.test(before) && digits.startsWith('.')) digits = digits.slice(1);
  const isBracketed = before.includes('(') && after.includes(')');
  const isCredit = /\bcr\.?$/i.test(after);
  const isNegative = isBracketed || isCredit || before.includes('-') || after.includes('-');
  const marks = [before, after.replace(/\b[cd]r\.?$/i, '')].map((side) => side.replace(/[-+() ]/g, '')).filter(Boolean);
  const currencies = marks.map(currenciesOfMark).sort((a, b) => a.length - b.length);
  const readings = readDigits(digits).map((reading) =>
    isNegative ? { ...reading, value: 0 - reading.value } : reading,
  );
  if (readings.length === 0 || currencies[0]?.length === 0) return undefined;
  return { readings, currencies: currencies[0] ?? [] };
}

/** The readings that the conventions leave. They decide only what the digits leave open. */
export function readingsUnder(readings: NumberReading[], { decimal }: Conventions): NumberReading[] {
  return readings.length > 1 && decimal ? readings.filter((reading) => reading.decimal === decimal) : readings;
}

/** No value if the text is no amount; two if it is ambiguous and the conventions do not decide. */
export function readAmount(text: string, conventions: Conventions = {}): number[] {
  return readingsUnder(parseAmount(text)?.readings ?? [], conventions).map((reading) => reading.value);
}
