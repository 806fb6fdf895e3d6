import { type Conventions, type DateOrder, type DecimalMark, datesUnder, daysBetween } from '#values';
import { lexicon } from '../lexicon/lexicon.js';
import { countriesIn, edgeLines } from './countries.js';
import type { PrintedDate, PrintedNumber, TextLine } from './model.js';
import { legibilityOf, mentions } from './spans.js';

const THREE_DECIMAL_CURRENCIES = ['BHD', 'JOD', 'KWD', 'OMR', 'TND'];
/** One misread digit must not decide how all the other dates are read. */
const LEGIBLE = 0.9;
const USUAL_TERMS_IN_DAYS = [7, 10, 14, 15, 21, 30, 45, 60, 90];

/** The one answer that at least two thirds of the votes give. */
function consensus<Answer>(votes: (Answer | undefined)[]): Answer | undefined {
  const cast = votes.filter((vote) => vote !== undefined);
  return [...new Set(cast)].find((answer) => 3 * cast.filter((vote) => vote === answer).length >= 2 * cast.length);
}

function decimalMarkOf(numbers: PrintedNumber[]): DecimalMark | undefined {
  const plain = numbers.filter(({ readings }) => readings.length === 1);
  const marksOf = (some: PrintedNumber[]): DecimalMark | undefined =>
    consensus(some.map(({ readings }) => readings[0]?.decimal));
  // Sums of money have no third decimal, so in "$1,234" the mark parts thousands.
  const priced = numbers.filter(
    ({ readings, currencies: [currency] }) =>
      readings.length > 1 && currency && !THREE_DECIMAL_CURRENCIES.includes(currency),
  );
  return (
    marksOf(plain.filter((number) => number.isMoney)) ??
    consensus(priced.map(({ readings }) => readings.find(({ decimals }) => decimals === 0)?.decimal)) ??
    marksOf(plain)
  );
}

/** The order under which a due date lies exactly a payment term after another date, if only one does. */
function orderByTerms(lines: TextLine[], terms: number[]): DateOrder | undefined {
  const MOST_DATES = 12;
  const dates = lines.flatMap((line) => line.dates).slice(0, MOST_DATES);
  // Two days in a row are a month apart when read the other way round, so not any two dates will do.
  const isDue = ({ line }: PrintedDate): boolean =>
    lines.some(
      (near) =>
        near.index <= line.index &&
        line.index - near.index <= 2 &&
        mentions(near, 'due', 'deadline', 'terms', 'payment'),
    );
  const dueDates = dates.filter(isDue);
  const fitting = (['dmy', 'mdy'] as const).filter((dateOrder) => {
    const values = dates.flatMap(({ readings }) => datesUnder(readings, { dateOrder }));
    const ends = dueDates.flatMap(({ readings }) => datesUnder(readings, { dateOrder }));
    return values.some((from) => ends.some((to) => terms.includes(daysBetween(from, to))));
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}

function orderByPlace(lines: TextLine[], decimal: DecimalMark | undefined): DateOrder | undefined {
  const numbers = lines.flatMap((line) => line.numbers);
  const isDayFirstMoney = ({ currencies }: PrintedNumber): boolean =>
    currencies.length > 0 && !currencies.some((code) => ['USD', 'CAD', 'PHP'].includes(code));
  const isEuropean = decimal === ',' || lines.some((line) => line.ibans.some(({ isValid }) => isValid));
  const votes = countriesIn(lines).flatMap(
    ({ dateOrder, currency }) => dateOrder ?? (currency === 'EUR' ? [] : 'either'),
  );
  // An account or a decimal comma does not help the word "VAT" to outvote an American address and dollars.
  const isAmerican = votes.includes('mdy') && numbers.some(({ currencies }) => currencies.includes('USD'));
  if ((isEuropean && !(isAmerican && votes.length > 1)) || numbers.some(isDayFirstMoney)) votes.push('dmy');
  const order = consensus(votes);
  return order === 'either' ? undefined : order;
}

/** A label may spell it out: "Date (MM/DD/YYYY)". */
function statedOrder(lines: TextLine[]): DateOrder | undefined {
  const ORDER = /\b(?:(mm[/.-]dd)|dd[/.-]mm)[/.-]yy/i;
  const stated = ORDER.exec(lines.find(({ text }) => ORDER.test(text))?.text ?? '');
  return stated ? (stated[1] ? 'mdy' : 'dmy') : undefined;
}

function dateOrderOf(lines: TextLine[], language: string | undefined, decimal?: DecimalMark): DateOrder | undefined {
  const dates = lines.flatMap((line) => line.dates);
  const shown = consensus(
    dates.map((date) =>
      date.readings.length === 1 && legibilityOf(date) > LEGIBLE ? date.readings[0]?.order : undefined,
    ),
  );
  const known = shown ?? statedOrder(lines) ?? lexicon().dateOrders.get(language ?? '');
  if (known || dates.every(({ readings }) => readings.length < 2)) return known;
  const edges = edgeLines(lines);
  const printedTerms = edges
    .filter((line) => mentions(line, 'days', 'terms', 'net'))
    .flatMap((line) => line.numbers.filter((number) => !number.isMoney && !number.isPercent && number.value > 1))
    .map((number) => number.value);
  return orderByTerms(edges, printedTerms) ?? orderByPlace(edges, decimal) ?? orderByTerms(edges, USUAL_TERMS_IN_DAYS);
}

/** How this one document writes numbers and dates, as far as it shows. */
export function inferConventions(lines: TextLine[], language: string | undefined): Conventions {
  const decimal = decimalMarkOf(lines.flatMap((line) => line.numbers));
  return { decimal, dateOrder: dateOrderOf(lines, language, decimal) };
}
