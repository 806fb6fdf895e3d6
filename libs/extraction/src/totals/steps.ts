// The discounts, charges and rounding that lead from one total to the next.

import { hasAny } from '../lexicon/concepts.js';
import type { Amount } from './amounts.js';
import type { Composition } from './composition.js';
import type { Adjustment, Ledger } from './ledger.js';
import { bridge, type Option } from './options.js';
import { hasUsualRate } from './tax-lines.js';

const LARGEST_ROUNDING = 100;
/** A role that fits less comes from a column's heading, not from the amount's own label. */
const UNNAMED = 0.35;

/** The rounding or withheld tax that closes a gap between net + tax and the gross total. */
export function closing(ledger: Ledger, gap: number): Pick<Composition, 'rounding' | 'withheld'> | undefined {
  if (gap === 0) return {};
  const rounding = ledger.options.rounding.find(
    ({ cents }) => cents < LARGEST_ROUNDING && cents > 0 && Math.abs(cents - Math.abs(gap)) <= 1,
  );
  if (rounding) return { rounding: { ...rounding, cents: Math.sign(gap) * rounding.cents } };
  const withheld = ledger.options.withheld.find(({ cents }) => Math.abs(cents + gap) <= 1);
  return withheld ? { withheld } : Math.abs(gap) <= 1 ? {} : undefined;
}

/** A rounding's printed sign cannot be relied on, so both are tried. */
export function signedRoundings({ options }: Ledger): Option[] {
  const small = options.rounding.filter(({ cents }) => cents > 0 && cents < LARGEST_ROUNDING);
  return small.flatMap((rounding) => [rounding, { ...rounding, cents: -rounding.cents }]);
}

/** The discounts, charges and rounding that are printed after a subtotal and lead from it to `base`. */
export function bridgeFrom(
  ledger: Ledger,
  subtotal: Option,
  base: number,
  unnamed: Adjustment[],
): Pick<Composition, 'adjustments' | 'rounding'> | undefined {
  const later = ledger.adjustments.filter(
    ({ amount }) => amount.number.line.index > (subtotal.parts[0]?.number.line.index ?? 0),
  );
  for (const rounding of [undefined, ...signedRoundings(ledger)]) {
    const adjustments = bridge(base - subtotal.cents - (rounding?.cents ?? 0), [...unnamed, ...later]);
    if (adjustments) return { adjustments, rounding };
  }
  return undefined;
}

/** The unnamed amounts between a subtotal and the total are charges or discounts, unless they may be the tax. */
export function unnamedBetween(
  { amounts }: Ledger,
  subtotal: Option,
  gross: Option,
  tax: Option | undefined,
): Adjustment[] {
  // What leads to an amount due may as well be a payment.
  if (gross.parts.some(({ concepts }) => concepts.has('due'))) return [];
  return amounts
    .filter(({ concepts }) => !hasAny(concepts, ['previous', 'carry', 'earlyDiscount', 'paid', 'payment']))
    .filter(
      (amount) => amount.number.isMoney && amount.cents > 0 && isBetween(amount, subtotal.parts[0], gross.parts[0]),
    )
    .filter(({ roles, label }) => label !== '' && Object.values(roles).every((fit) => fit < UNNAMED))
    .map((amount) => ({
      amount,
      signed: amount.number.value * (gross.parts[0]?.number.value ?? 1) < 0 ? -amount.cents : amount.cents,
    }))
    .filter(({ signed }) => signed < 0 || (tax ? tax.fit >= 0.5 : !hasUsualRate(signed, subtotal.cents)));
}

export function isBetween(amount: Amount | undefined, first: Amount | undefined, last: Amount | undefined): boolean {
  const [at, from, to] = [amount, first, last].map((one) => one?.number.line.index ?? Number.NaN) as [
    number,
    number,
    number,
  ];
  return from < at && at < to;
}
