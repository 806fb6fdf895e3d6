import { linesBefore } from '../features/neighbours.js';
import type { PrintedNumber, TextLine } from '../text/model.js';
import { mentions } from '../text/spans.js';
import type { Amount } from './amounts.js';

/** The tax at one rate. */
export interface TaxRow {
  line: TextLine;
  rate?: PrintedNumber;
  net?: Amount;
  tax: Amount;
  gross?: Amount;
  /** The rate, applied to the net or gross beside it, gives the tax. */
  isProven: boolean;
}

const HIGHEST_RATE = 30;
/** Rows of one breakdown have no more lines than this between them. */
const ROW_DISTANCE = 3;
const MOST_AMOUNTS_IN_ROW = 7;

/** Whether a tax is a rate of a base, in cents. Tax summed line by line may be a few cents off. */
export function isShareOf(tax: number, base: number, rate: number): boolean {
  return Math.abs((base * rate) / 100 - tax) <= 1.01 + Math.min(3, tax / 2000);
}

const USUAL_RATES = [
  2.1,
  2.5,
  2.6,
  3.8,
  5.5,
  7.7,
  8.1,
  13.5,
  25.5,
  ...Array.from({ length: 25 }, (_, index) => index + 3),
];

export const hasUsualRate = (tax: number, base: number): boolean =>
  USUAL_RATES.some((rate) => isShareOf(tax, base, rate));

function ratesOn(line: TextLine, lines: TextLine[]): PrintedNumber[] {
  const small = line.numbers.filter(({ value }) => value >= 0 && value <= HIGHEST_RATE);
  const percents = small.filter((number) => number.isPercent);
  const isUnderTax = [line, ...linesBefore(line, lines, 5)].some((near) => mentions(near, 'tax'));
  // With no word of tax, a percentage in a named row of a table may be of anything: work done, a commission.
  const isOfSomething =
    !isUnderTax &&
    line.cells.length > 4 &&
    line.terms.some(({ isStrange, start, end }) => isStrange && end - start > 4);
  if (percents.length > 0) return isOfSomething ? [] : percents;
  return isUnderTax ? small.filter(({ currencies }) => currencies.length === 0) : [];
}

function provenRow(line: TextLine, amounts: Amount[], rates: PrintedNumber[]): TaxRow | undefined {
  const pairs = rates.flatMap((rate) => {
    const others = amounts.filter(({ number }) => number !== rate);
    const usable = (tax: Amount, base: Amount): boolean =>
      base !== tax &&
      base.cents > 0 &&
      (tax.cents > 0 || rate.value === 0) &&
      !tax.roles.discount &&
      !tax.roles.charge &&
      !tax.roles.withheld &&
      !tax.concepts.has('earlyDiscount');
    return others.flatMap((tax) =>
      others.filter((base) => usable(tax, base)).map((base) => ({ rate, tax, base, others })),
    );
  });
  const onNet = pairs.find(({ rate, tax, base }) => isShareOf(tax.cents, base.cents, rate.value));
  const found = onNet ?? pairs.find(({ rate, tax, base }) => isShareOf(tax.cents, base.cents - tax.cents, rate.value));
  if (!found) return undefined;
  const { rate, tax, base, others } = found;
  const third = others.find(
    (one) => one !== base && one !== tax && Math.abs(one.cents - base.cents - (onNet ? tax.cents : -tax.cents)) <= 1,
  );
  return { line, rate, tax, net: onNet ? base : third, gross: onNet ? third : base, isProven: true };
}

/** A row of net, tax and gross whose rate is not printed, or was misread. */
function summedRow(line: TextLine, amounts: Amount[]): TaxRow | undefined {
  const [tax, net, gross, ...more] = amounts.filter(({ number }) => number.isMoney).sort((a, b) => a.cents - b.cents);
  const isOfTax = mentions(line, 'tax') && !mentions(line, 'total') && line.terms.length <= 4 && more.length === 0;
  const addsUp =
    tax &&
    net &&
    gross &&
    tax.cents > 0 &&
    tax.cents + net.cents === gross.cents &&
    tax.cents <= (net.cents * HIGHEST_RATE) / 100;
  return isOfTax && addsUp ? { line, net, tax, gross, isProven: false } : undefined;
}

function labelledRows(line: TextLine, amounts: Amount[], rates: PrintedNumber[]): TaxRow[] {
  const taxes = amounts.filter(({ roles }) => (roles.tax ?? 0) >= 0.5);
  return taxes.map((tax) => {
    const percents = rates.filter((rate) => rate.isPercent && (taxes.length === 1 || rate.start < tax.number.start));
    const beside = (role: 'net' | 'gross'): Amount | undefined =>
      taxes.length === 1
        ? amounts.find(
            (one) =>
              one !== tax &&
              (one.roles[role] ?? 0) >= 0.5 &&
              one.number.start - tax.number.end < 16 &&
              !/\p{L}{4}/u.test(
                line.text.slice(Math.min(one.number.end, tax.number.end), Math.max(one.number.start, tax.number.start)),
              ),
          )
        : undefined;
    return { line, rate: percents.at(-1), tax, net: beside('net'), gross: beside('gross'), isProven: false };
  });
}

/** A row that only sums the rows above it. */
function isSumOf(run: TaxRow[], row: TaxRow): boolean {
  const sum = run.reduce((total, { tax }) => total + tax.cents, 0);
  return (
    !row.rate &&
    ((sum === row.tax.cents && row.tax.label === run[0]?.tax.label) ||
      (sum === row.tax.cents && run.some(({ rate }) => rate)))
  );
}

/** Each run of neighbouring tax rows: a document may print its breakdown more than once. */
export function readTaxRuns(amounts: Amount[], lines: TextLine[]): TaxRow[][] {
  const byLine = new Map<TextLine, Amount[]>();
  for (const amount of amounts) {
    if (!byLine.get(amount.number.line)?.push(amount)) byLine.set(amount.number.line, [amount]);
  }
  const runs: TaxRow[][] = [];
  for (const [line, own] of byLine) {
    if (own.length > MOST_AMOUNTS_IN_ROW || mentions(line, 'beforeCorrection', 'afterCorrection')) continue;
    const rates = ratesOn(line, lines);
    const proven = provenRow(line, own, rates) ?? summedRow(line, own);
    for (const row of proven ? [proven] : labelledRows(line, own, rates)) {
      const run = runs.at(-1) ?? [];
      const last = run.at(-1);
      const isNear = last?.line.page === line.page && line.index - last.line.index <= ROW_DISTANCE;
      const isRepeat = run.some(
        ({ tax, isProven }) =>
          tax.cents === row.tax.cents && tax.cents > 0 && (isProven !== row.isProven || tax.label === row.tax.label),
      );
      if ((isNear && isSumOf(run, row)) || (!row.rate && row.tax.concepts.has('total'))) runs.push([]);
      else if (isNear && !isRepeat && (last.net === undefined) === (row.net === undefined)) run.push(row);
      else runs.push([row]);
    }
  }
  return runs.filter((run) => run.length > 0);
}

/** Whether a tax total follows from the printed rates. A breakdown must make up the whole base, or a row was missed. */
export function followsFromRates(
  { taxRuns, rates }: { taxRuns: TaxRow[][]; rates: PrintedNumber[] },
  tax: { cents: number; parts: Amount[] },
  base: number,
): boolean {
  const CASH_ROUNDING = 5;
  const rows = taxRuns.find((run) => run.reduce((sum, row) => sum + row.tax.cents, 0) === tax.cents) ?? [];
  const baseOf = ({ net, gross, tax: { cents }, rate }: TaxRow): number =>
    net?.cents ?? (gross ? gross.cents - cents : cents && (100 * cents) / (rate?.value ?? Number.NaN));
  // A base worked out from a rounded tax is only as exact as half a cent of that tax.
  const slack = rows.reduce(
    (sum, { isProven, rate }) => sum + (isProven || !rate?.value ? 0 : 50 / rate.value),
    CASH_ROUNDING,
  );
  const isWhole =
    rows.every(({ isProven, rate, net }) => isProven || (rate && !net)) &&
    Math.abs(rows.reduce((sum, row) => sum + baseOf(row), 0) - base) <= slack;
  const isOnOneBase = rows.every((row) => row.rate && isShareOf(row.tax.cents, base, row.rate.value));
  const own = tax.parts.flatMap(({ number }) => number.line.numbers.filter(({ isPercent }) => isPercent));
  return (
    tax.cents > 0 &&
    ((rows.length > 0 && (isWhole || isOnOneBase)) ||
      [...own, ...rates].some((rate) => isShareOf(tax.cents, base, rate.value)))
  );
}
