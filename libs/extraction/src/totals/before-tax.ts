import type { TextLine } from '../text/model.js';
import type { Amount } from './amounts.js';
import { type Account, CLAIMS } from './contradictions.js';
import type { Ledger } from './ledger.js';
import { hasUsualRate, isShareOf } from './tax-lines.js';

/** How much better a label fits the net total than the gross total when it means the net one. */
const CALLED_NET = 0.3;

/** "Total excl. VAT", "£100.00 + VAT", or a total with "plus VAT" under it. */
function excludesTax({ concepts, number: { line, end } }: Amount, lines: TextLine[]): boolean {
  const isPlusTax = (one: TextLine | undefined, from: number): boolean =>
    one?.terms.some(
      (term, index) =>
        term.start >= from &&
        term.concepts.has('tax') &&
        (/\+ ?$/.test(one.text.slice(0, term.start)) || one.terms[index - 1]?.concepts.has('plus')),
    ) ?? false;
  return (concepts.has('excl') && concepts.has('tax')) || isPlusTax(line, end) || isPlusTax(lines[line.index + 1], 0);
}

/** Whether the chosen total is the sum before a tax or charge that comes on top of it: the true total was then not read. */
export function isBeforeTax(
  { options, rates, adjustments, isExempt, isUnbilled, lines }: Ledger,
  { gross, composition }: Account,
): boolean {
  if (composition.addsUp && composition.tax?.cents) return false;
  if (!isExempt && !isUnbilled && !composition.tax && gross.parts.every((total) => excludesTax(total, lines)))
    return true;
  const isOn = (tax: number, base: number): boolean =>
    rates.length > 0 ? rates.some(({ value }) => isShareOf(tax, base, value)) : hasUsualRate(tax, base);
  const isCalledNet = gross.parts.every(({ roles }) => (roles.net ?? 0) > gross.fit + CALLED_NET);
  const isBelow = ({ number }: Amount): boolean => number.line.index > (gross.parts[0]?.number.line.index ?? Infinity);
  const isOutside = ({ number }: Amount): boolean => !composition.listing?.lines.has(number.line);
  if (isCalledNet && adjustments.some(({ amount }) => isBelow(amount) && isOutside(amount) && amount.number.isMoney))
    return true;
  return options.tax.some(
    ({ cents, fit, parts }) =>
      cents > 0 &&
      fit >= CLAIMS.net &&
      cents !== gross.cents &&
      parts.every(
        ({ concepts, number }) =>
          number.isMoney && !concepts.has('incl') && !composition.listing?.lines.has(number.line),
      ) &&
      (isCalledNet
        ? !isOn(cents, gross.cents - cents) || parts.every(isBelow)
        : isOn(cents, gross.cents) && !isOn(cents, gross.cents - cents)),
  );
}
