import type { Feature } from '../fields/choice.js';
import { legibilityOf } from '../text/spans.js';
import type { Amount } from './amounts.js';
import type { Ledger } from './ledger.js';
import { type Option, optionOf } from './options.js';
import { bestOf, NONE, type Settlement, WEIGHTS } from './settlement.js';

const CLEAR = 0.95;
const NAMES_TOTAL = 0.6;
/** At a till: what was handed over, less the change, is the total. */
export function tillSettlement({ options, amounts }: Ledger, gross: Option): Settlement {
  const places = amounts.filter(({ cents }) => cents === gross.cents);
  const own = places.find(({ roles }) => !roles.tendered) ?? gross.parts[0];
  const paidWith = (option: Option, feature: Feature): Settlement => ({
    paid: { ...option, cents: gross.cents },
    addsUp: true,
    features: [feature],
    proofs: 1,
  });
  const changes = options.change.filter(({ cents }) => cents > 0);
  const withChange = changes.flatMap((change) => {
    const given =
      options.tendered.find(({ cents }) => cents === gross.cents + change.cents)?.parts ??
      amounts.filter(({ cents }) => cents === gross.cents + change.cents).slice(0, 1);
    return given.length > 0
      ? [
          paidWith({ cents: 0, fit: 1, parts: [...given, ...change.parts] }, [
            'handed over − change = gross',
            WEIGHTS.change,
          ]),
        ]
      : [];
  });
  const hasChange = changes.some(({ fit }) => fit > 0.5);
  const exact = amounts
    .filter((amount) => amount !== own && amount.cents === gross.cents && amount.roles.tendered && !hasChange)
    .map((amount) => paidWith(optionOf(amount, 'tendered'), [`paid "${amount.label}"`, WEIGHTS.tendered]));
  const split = options.tendered
    .filter(({ parts, cents }) => parts.length > 1 && cents === gross.cents)
    .map((option) => paidWith(option, ['the payments add up', WEIGHTS.tendered]));
  const settlement = bestOf([...withChange, ...exact, ...split]);
  const CASH_ROUNDING = 5;
  const isOtherTotal = ({ cents, roles }: Amount): boolean =>
    !roles.tendered &&
    !roles.change &&
    Math.abs(cents - gross.cents) > ((roles.gross ?? 0) >= NAMES_TOTAL ? 0 : CASH_ROUNDING) &&
    changes.some((change) => options.tendered.some((given) => given.cents - change.cents === cents));
  const isClear = ({ parts, fit }: Option): boolean =>
    fit >= 0.7 && parts.every(({ number }) => number.isMoney && legibilityOf(number) > CLEAR);
  const [given, change] = [options.tendered.filter(isClear), changes.find(isClear)];
  const isShort =
    given.length === 1 && change && Math.abs((given[0]?.cents ?? 0) - change.cents - gross.cents) > CASH_ROUNDING;
  // A discount under the total, whatever it is called, leaves what was paid.
  const isReduced = amounts.some(
    ({ number, cents, roles }) =>
      number.value < 0 &&
      !roles.tendered &&
      !roles.rounding &&
      cents > CASH_ROUNDING &&
      given.some((one) => one.cents === gross.cents - cents),
  );
  return settlement === NONE && (isShort || isReduced || amounts.some(isOtherTotal))
    ? { ...NONE, isContradicted: true, features: [['another amount was paid', -WEIGHTS.change]] }
    : settlement;
}

/** A till prints the sum, the rounding, and then the total: that speaks for the one, and against the other. */
export function roundingFeature({ options, amounts }: Ledger, gross: Option): Feature | undefined {
  for (const { cents, parts } of options.rounding.filter((rounding) => rounding.cents > 0)) {
    const isBefore = ({ number }: Amount): boolean => number.line.index < (parts[0]?.number.line.index ?? 0);
    const leadsTo = (sum: Amount, total: Amount): boolean =>
      isBefore(sum) &&
      !isBefore(total) &&
      (total.roles.gross ?? 0) >= 0.2 &&
      Math.abs(sum.cents - total.cents) === cents;
    const own = amounts.filter((amount) => amount.cents === gross.cents);
    if (own.some((total) => amounts.some((sum) => leadsTo(sum, total)))) return ['a sum, rounded', WEIGHTS.rounded];
    if (own.some((sum) => amounts.some((total) => leadsTo(sum, total)))) return ['before rounding', -WEIGHTS.rounded];
  }
  return undefined;
}
