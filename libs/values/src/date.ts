import type { Conventions, DateOrder } from './conventions.js';
import { loadJson } from './data.js';
import { remembered } from './remembered.js';
import { fold, matchesOf, plain } from './text.js';

export interface DateReading {
  /** `YYYY-MM-DD`. */
  value: string;
  /** The order that this reading implies, where the date is all digits and ends with its year. */
  order?: DateOrder;
}

export interface DateMatch {
  start: number;
  end: number;
  /** Two for "03/04/2024"; none for a day and month without a year. */
  readings: DateReading[];
}

const MONTHS = new Map(
  Object.values(loadJson<Record<string, string[]>>(new URL('./months.json', import.meta.url))).flatMap((months) =>
    months.flatMap((names, index) => names.split(' ').map((name): [string, number] => [name, index + 1])),
  ),
);
const ROMAN_MONTHS = ['I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX', 'X', 'XI', 'XII'];
/** Two-digit years from here on are in the last century. */
const CENTURY_PIVOT = 70;

const DAY = String.raw`(?<![\d.,/])(?<day>\d{1,2})(?:st|nd|rd|th|er|º|°)?`;
/** Latin letters only: patterns with Unicode classes take milliseconds to compile. */
const LETTER = '[a-zà-öø-ž]';
const MONTH = String.raw`(?<month>${LETTER}{3,12})\.?`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d|'?\d\d(?![:.,]\d))(?!\d)`;
/** As in "Thu Mar 14 10:22:01 UTC 2024". */
const TIME = String.raw` \d\d:\d\d:\d\d(?: [A-Z]{3,4})?`;
const NAMED = [
  String.raw`${DAY}\.?[ /-]{0,3}(?:(?:de|of) )?${MONTH}(?:,?[ /-]{0,3}(?:del? )?${YEAR})?`,
  String.raw`(?<!${LETTER})${MONTH},?[ /-]{0,2}${DAY.replace('.,/', '')}(?!\d)(?:(?:${TIME})?(?: {0,2}[,.] {0,2}|[ /-])${YEAR})?`,
  String.raw`(?<!\d)(?<year>(?:19|20)\d\d)[ /-]${MONTH}[ /-](?<day>\d{1,2})(?!\d)`,
  String.raw`${DAY}[ .](?<month>[IVX]{1,4})[ .](?<year>(?:19|20)\d\d)(?!\d)`,
].map((source) => new RegExp(source, 'gi'));
const WORDS = new RegExp(String.raw`${LETTER}{3,}|\b[IVX]+\b`, 'gi');
const YEAR_FIRST = /(?<!\d[./-]?)((?:19|20)\d\d) ?([./-]) ?(\d{1,2}) ?\2 ?(\d{1,2})(?![./]?\d)/g;
const YEAR_LAST = /(?<!\d[./]?)(\d{1,2}) ?([./-]) ?(\d{1,2}) ?\2 ?((?:19|20)\d\d(?=\d\d:|\D|$)|\d\d(?![./-]?\d))/g;

function isoDate(year: string, month: number, day: number): string | undefined {
  const short = Number(year.replace("'", ''));
  const full = short >= 100 ? short : short + (short < CENTURY_PIVOT ? 2000 : 1900);
  const date = new Date(Date.UTC(full, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : undefined;
}

export const monthOf = remembered(
  (name): number | undefined => MONTHS.get(fold(name)) ?? (ROMAN_MONTHS.indexOf(name) + 1 || undefined),
);

function yearLastReadings([, first, separator, second, year = '']: RegExpExecArray): DateReading[] {
  const dayFirst = isoDate(year, Number(second), Number(first));
  const monthFirst = isoDate(year, Number(first), Number(second));
  if (dayFirst && dayFirst === monthFirst) return [{ value: dayFirst }];
  // Countries that put the month first do not write dates with points.
  if (separator === '.' && (dayFirst || year.length === 2)) return dayFirst ? [{ value: dayFirst }] : [];
  return [
    ...(dayFirst ? [{ value: dayFirst, order: 'dmy' as const }] : []),
    ...(monthFirst ? [{ value: monthFirst, order: 'mdy' as const }] : []),
  ];
}

function namedReadings({ groups }: RegExpExecArray): DateReading[] | undefined {
  const month = monthOf(groups?.month ?? '');
  const LEAP_YEAR = '2024';
  const value = month && isoDate(groups?.year ?? LEAP_YEAR, month, Number(groups?.day));
  if (!value) return undefined;
  return groups?.year ? [{ value }] : [];
}

/** Every date in a line of text, from left to right. */
export function findDates(line: string): DateMatch[] {
  const text = line.includes('年') ? plain(line).replace(/(?<=\d{4})年(\d{1,2})月/g, '-$1-') : plain(line);
  const found: DateMatch[] = [];
  const add = (match: RegExpExecArray, readings: DateReading[] | undefined): void => {
    if (readings) found.push({ start: match.index, end: match.index + match[0].length, readings });
  };
  for (const match of matchesOf(YEAR_FIRST, text)) {
    const value = isoDate(match[1] ?? '', Number(match[3]), Number(match[4]));
    if (value) add(match, [{ value }]);
  }
  for (const match of matchesOf(YEAR_LAST, text)) {
    const readings = yearLastReadings(match);
    if (readings.length > 0) add(match, readings);
  }
  if (text.match(WORDS)?.some(monthOf)) {
    for (const pattern of NAMED) {
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        const readings = namedReadings(match);
        add(match, readings);
        // What only looked like a date may end with the start of one: "no. 7 del 15 aprile".
        if (!readings) pattern.lastIndex = match.index + 1;
      }
    }
  }
  const completeness = ({ start, end, readings }: DateMatch): number => end - start + (readings.length > 0 ? 100 : 0);
  const kept: DateMatch[] = [];
  for (const match of found.sort((a, b) => a.start - b.start)) {
    const last = kept.at(-1);
    if (!last || last.end <= match.start) kept.push(match);
    else if (completeness(match) > completeness(last)) kept[kept.length - 1] = match;
  }
  return kept;
}

export function datesUnder(readings: DateReading[], { dateOrder }: Conventions): string[] {
  const left = readings.length > 1 && dateOrder ? readings.filter(({ order }) => order === dateOrder) : readings;
  return left.map(({ value }) => value);
}

/** The first whole date in a text: no value if there is none, two if it is ambiguous and the conventions do not decide. */
export function readDate(text: string, conventions: Conventions = {}): string[] {
  const dashed = text.trim().replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, '$1-$2-$3');
  return datesUnder(findDates(dashed).find(({ readings }) => readings.length > 0)?.readings ?? [], conventions);
}

/** How many days the second ISO date lies after the first. */
export function daysBetween(from: string, to: string): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / 86_400_000);
}
