import { legibilityOf, mentions } from '../text/spans.js';
import type { Ledger } from './ledger.js';
import type { Option } from './options.js';
import { hasUsualRate } from './tax-lines.js';
import type { Hypothesis } from './totals.js';

/** How well a label fits that names a tax, and one that names the tax total. */
const NAMES = { tax: 0.5, total: 0.85 };
const CLEAR = 0.95;

const isCalledTax = ({ parts }: Option): boolean =>
  parts.every(({ concepts, number }) => concepts.has('tax') || mentions(number.line, 'tax'));

/** Duties can double a price. What is not called a tax must stay within the usual rates, and be no total. */
export function mayBeTaxIn({ options }: Ledger, gross: Option, tax: Option): boolean {
  if (isCalledTax(tax)) return 2 * tax.cents <= gross.cents;
  return (
    4 * tax.cents <= gross.cents && !options.gross.some(({ cents, fit }) => cents === tax.cents && fit >= NAMES.total)
  );
}

const isPlainlyTax = ({ cents, fit, parts }: Option): boolean =>
  cents > 0 && fit >= NAMES.tax && parts.every(({ number }) => number.isMoney && legibilityOf(number) > CLEAR);

/**
 * Any two parts of a total add up to it, so a sum alone does not make one of them the tax: a label or a rate must.
 * A `stray` amount is no tax total at all.
 */
export function taxStanding(
  { lines, options }: Ledger,
  { gross, composition }: Hypothesis,
): 'sound' | 'doubtful' | 'stray' {
  const { tax, addsUp, isTaxProven, listing } = composition;
  if (!tax?.cents) return 'sound';
  const isNamed = isCalledTax(tax);
  const isAtUsualRate = hasUsualRate(tax.cents, gross.cents - tax.cents);
  if (!isNamed && tax.fit < NAMES.tax && options.tax.some((one) => isPlainlyTax(one) && one.cents > tax.cents))
    return 'doubtful';
  // "Markup 20%" is no tax, in a document that speaks of none. "California 7.25%" is one.
  const isAtWholeRate = tax.parts.every(
    ({ number }) =>
      legibilityOf(number) === 1 &&
      number.line.terms.some(
        ({ isStrange, concepts, start, end }) => (isStrange || concepts.has('trade')) && end - start > 3,
      ) &&
      number.line.numbers.some(({ isPercent, value }) => isPercent && Number.isInteger(value)),
  );
  if (!isNamed && isAtWholeRate && composition.net?.fit && !lines.some((line) => mentions(line, 'tax', 'taxId')))
    return 'doubtful';
  if (isTaxProven) return 'sound';
  if (addsUp) return tax.fit >= NAMES.tax || isAtUsualRate || (isNamed && composition.net?.fit) ? 'sound' : 'doubtful';
  if (tax.parts.some(({ number }) => !number.isMoney || listing?.lines.has(number.line))) return 'stray';
  return tax.fit >= NAMES.total || isAtUsualRate ? 'sound' : 'doubtful';
}
