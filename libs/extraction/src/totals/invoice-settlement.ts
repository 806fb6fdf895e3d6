import type { Feature } from '../fields/choice.js';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { Amount } from './amounts.js';
import type { Ledger } from './ledger.js';
import { type Option, optionOf } from './options.js';
import { comesAfter, deductions, mayBeAskedFor, PAID_IN_PART, paymentsAfter } from './payments.js';
import { bestOf, NONE, type Settlement, WEIGHTS } from './settlement.js';

const CONFLICT_SHARE = 0.3;
/** A customer's account, gift card or credit may stand at zero while this invoice is open. */
const OTHER_BALANCES: Concept[] = ['account', 'card', 'refund', 'otherDocument'];
function withDue(ledger: Ledger, gross: Option, due: Option): Settlement {
  const isOwn = due.parts[0] === gross.parts[0];
  const label: Feature = [`due "${due.parts[0]?.label}"`, isOwn ? 0.01 : 0.6 * due.fit];
  const gap = gross.cents - due.cents;
  const { paid: payments, withheld: withholdings } = ledger.options;
  const overpayment = payments.find(({ cents }) => due.cents > 0 && cents === gross.cents + due.cents);
  if (overpayment) {
    const features: Feature[] = [label, ['paid − gross = what goes back', WEIGHTS.sum]];
    if (due.parts.every(({ number, concepts }) => number.value < 0 || concepts.has('refund')))
      return { due: { ...due, cents: -due.cents }, paid: overpayment, addsUp: true, features, proofs: 1 };
  }
  if (gap === 0) {
    // "To pay 100, paid 40": the payment has the last word.
    const isPaidSince = ({ cents, fit, parts }: Option): boolean =>
      cents > 0 && cents < gross.cents && fit >= PAID_IN_PART && comesAfter(parts[0], due.parts[0]);
    if (payments.some(isPaidSince)) return NONE;
    const paid = payments.find(({ cents }) => cents === 0);
    return {
      due,
      paid,
      addsUp: true,
      features: isOwn ? [label] : [label, ['due = gross', WEIGHTS.dueIsGross]],
      proofs: 0,
    };
  }
  const withheld = withholdings.find(({ cents }) => cents === gap || payments.some((one) => one.cents + cents === gap));
  const rest = gap - (withheld?.cents ?? 0);
  const isUnnamed = ({ cents, roles, concepts }: Amount): boolean =>
    cents === rest &&
    !roles.tax &&
    !roles.due &&
    !concepts.has('due') &&
    (roles.gross ?? 0) < 0.5 &&
    !((roles.net ?? 0) > 0.3) &&
    due.cents > 0;
  const unnamed = ledger.amounts.findLast(isUnnamed);
  const paid =
    payments.find(({ cents }) => cents === rest) ??
    (unnamed && optionOf(unnamed, 'paid')) ??
    deductions(ledger, gross, due, rest);
  if (paid || (withheld && rest === 0)) {
    return { due, paid, withheld, addsUp: true, features: [label, ['gross − paid = due', WEIGHTS.sum]], proofs: 1 };
  }
  // With no payment to explain it, a zero is the last word only if nothing is asked for after it.
  const isAskedLater = ledger.options.due.some(({ cents, parts }) => cents > 0 && comesAfter(parts[0], due.parts[0]));
  if (due.cents === 0) {
    const [zero] = due.parts;
    if (isAskedLater || (zero && hasAny(zero.concepts, OTHER_BALANCES))) return NONE;
    return { due, addsUp: true, isUnsure: zero?.isQualified, features: [label], proofs: 0 };
  }
  // It must outweigh reporting no amount due, and yet never speak for this gross total against another.
  const features: Feature[] = [
    [label[0], due.fit * CONFLICT_SHARE],
    ['gross − paid differs from due', WEIGHTS.conflict * CONFLICT_SHARE],
  ];
  return { due, paid: payments.find(({ fit }) => fit > 0.5), addsUp: false, features, proofs: 0 };
}

export function invoiceSettlement(ledger: Ledger, gross: Option): Settlement {
  // An advance printed before the total has been taken off it already.
  const total = ledger.amounts.find(({ cents, roles }) => cents === gross.cents && roles.gross) ?? gross.parts[0];
  const several = paymentsAfter(ledger, total);
  const paidOnly = (several ? [several] : ledger.options.paid)
    .filter(
      ({ cents, fit, parts }) =>
        cents <= gross.cents &&
        cents > 0 &&
        fit >= 0.6 &&
        parts[0] !== gross.parts[0] &&
        (cents === gross.cents || comesAfter(parts[0], total)),
    )
    .map((paid): Settlement => {
      const isWhole = paid.cents === gross.cents;
      const isAskedAgain = ledger.options.due.some(
        (due) =>
          due.cents === gross.cents &&
          due.fit >= PAID_IN_PART &&
          due.parts[0] !== gross.parts[0] &&
          comesAfter(due.parts[0], paid.parts[0]) &&
          !due.parts[0]?.concepts.has('total'),
      );
      return {
        paid,
        isContradicted: isAskedAgain,
        isUnsure: paid.parts.some(mayBeAskedFor),
        addsUp: true,
        features: [[`paid "${paid.parts[0]?.label}"`, isWhole ? 0.9 : 0.2]],
        proofs: isWhole ? 1 : 0,
      };
    });
  const settlement = bestOf([...ledger.options.due.map((due) => withDue(ledger, gross, due)), ...paidOnly]);
  return settlement === NONE
    ? unlabelledBalance(
        ledger.amounts.filter((amount) => comesAfter(amount, total)),
        gross,
      )
    : settlement;
}

/** Two amounts under the total that make it up are a deduction and what is left, whatever they are called. */
function unlabelledBalance(below: Amount[], gross: Option): Settlement {
  const [deducted, left] = below.filter(({ number }) => number.isMoney);
  if (!deducted || !left || deducted.cents === 0 || deducted.cents + left.cents !== gross.cents) return NONE;
  if (deducted.number.line === left.number.line || deducted.roles.tax || left.roles.tax) return NONE;
  const isSchedule = [deducted, left].every(({ number }) => number.line.dates.length > 0);
  if (isSchedule || deducted.concepts.has('earlyDiscount')) return NONE;
  const deduction = deducted.roles.withheld
    ? { withheld: optionOf(deducted, 'withheld') }
    : { paid: optionOf(deducted, 'paid') };
  const isNamed = Boolean(deducted.roles.withheld ?? deducted.roles.paid) && !deducted.roles.discount;
  return { ...deduction, due: optionOf(left, 'due'), addsUp: isNamed, features: [], proofs: 0 };
}
