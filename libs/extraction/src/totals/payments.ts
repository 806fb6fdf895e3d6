// The payments and advances that are printed under a total.
import { hasAny } from '../lexicon/concepts.js';
import { mentions } from '../text/spans.js';
import type { Amount } from './amounts.js';
import type { Ledger } from './ledger.js';
import { bridge, type Option, sumOption } from './options.js';

export const PAID_IN_PART = 0.8;
/** "Deposit due by 9 May" has not been paid. */
const isAskedFor = ({ roles, concepts }: Amount): boolean =>
  !roles.paid && (roles.due !== undefined || concepts.has('due'));

/** The amounts printed between the gross total and the amount due that make up the difference. */
export function deductions({ amounts }: Ledger, gross: Option, due: Option, gap: number): Option | undefined {
  const [from, to] = [gross, due].map(({ parts }) => parts[0]?.number.line.index ?? 0) as [number, number];
  const between = amounts
    .filter(({ number }) => number.isMoney && number.line.index > from && number.line.index < to)
    .filter((amount) => !amount.roles.charge && !isAskedFor(amount))
    .map((amount) => ({ amount, signed: amount.cents }));
  // An advance may be taken off as its net amount and its tax.
  const withTax = between.some(({ amount }) => mentions(amount.number.line, 'paid', 'instalment'));
  const terms = between.filter(({ amount }) => withTax || !amount.roles.tax);
  const parts = gap > 0 ? bridge(gap, terms)?.map(({ amount }) => amount) : undefined;
  return parts?.some(({ roles, number }) => !roles.tax || mentions(number.line, 'paid'))
    ? sumOption(parts, 0.4)
    : undefined;
}

export function comesAfter(amount: Amount | undefined, other: Amount | undefined): boolean {
  const [a, b] = [amount?.number, other?.number];
  return a !== undefined && b !== undefined && (a.line.index - b.line.index || a.start - b.start) > 0;
}

/** "50% deposit" and "Monthly advance" may be still to pay. */
export const mayBeAskedFor = ({ concepts, isQualified, number }: Amount): boolean =>
  concepts.has('partial') &&
  number.value > 0 &&
  (isQualified === true || number.line.numbers.some(({ isPercent }) => isPercent)) &&
  !number.line.terms.some(
    (term) => hasAny(term.concepts, ['paid', 'paidInFull', 'discount']) && !term.concepts.has('partial'),
  );

/** The sum of several payments under the total, unless one of them is that sum, or they are one printed twice. */
export function paymentsAfter({ amounts }: Ledger, total: Amount | undefined): Option | undefined {
  const isPayment = ({ roles, number, cents }: Amount): boolean =>
    cents > 0 && number.isMoney && (roles.paid ?? 0) >= (number.line.dates.length > 0 ? 0.4 : 0.6);
  const payments = amounts.filter((amount) => isPayment(amount) && comesAfter(amount, total));
  const distinct = [
    ...new Map(payments.map((one) => [`${one.cents} ${one.number.line.dates[0]?.text}`, one])).values(),
  ];
  const sum = sumOption(distinct, PAID_IN_PART);
  const isSummed = distinct.some(({ cents, concepts }) => concepts.has('total') || cents === total?.cents);
  return distinct.length > 1 && !isSummed && sum.cents <= (total?.cents ?? 0) ? sum : undefined;
}
