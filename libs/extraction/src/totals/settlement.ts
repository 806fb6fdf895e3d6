import { type Feature, scoreOf } from '../fields/choice.js';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import { legibilityOf, mentions } from '../text/spans.js';
import type { Amount } from './amounts.js';
import type { Ledger } from './ledger.js';
import { bridge, type Option, optionOf, sumOption } from './options.js';

/** What has been paid of a gross total, and what is left. */
export interface Settlement {
  paid?: Option;
  due?: Option;
  withheld?: Option;
  addsUp: boolean;
  /** What was handed over, less the change, is another amount; or the whole total is asked for after a payment. */
  isContradicted?: boolean;
  /** No sum confirms what is left to pay, and its label may mean something else. */
  isUnsure?: boolean;
  features: Feature[];
  proofs: number;
}

const WEIGHTS = { sum: 1.1, dueIsGross: 0.3, conflict: -0.5, change: 1.5, tendered: 0.7, rounded: 0.9 };
const CONFLICT_SHARE = 0.3;
const CLEAR = 0.95;
const PAID_IN_PART = 0.8;
const NAMES_TOTAL = 0.6;
/** A customer's account, gift card or credit may stand at zero while this invoice is open. */
const OTHER_BALANCES: Concept[] = ['account', 'card', 'refund', 'otherDocument'];
const NONE: Settlement = { addsUp: false, features: [], proofs: 0 };

const bestOf = (settlements: Settlement[]): Settlement =>
  settlements.reduce((a, b) => (scoreOf(b.features) > scoreOf(a.features) ? b : a), NONE);

/** "Deposit due by 9 May" has not been paid. */
const isAskedFor = ({ roles, concepts }: Amount): boolean =>
  !roles.paid && (roles.due !== undefined || concepts.has('due'));

/** The amounts printed between the gross total and the amount due that make up the difference. */
function deductions({ amounts }: Ledger, gross: Option, due: Option, gap: number): Option | undefined {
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

function comesAfter(amount: Amount | undefined, other: Amount | undefined): boolean {
  const [a, b] = [amount?.number, other?.number];
  return a !== undefined && b !== undefined && (a.line.index - b.line.index || a.start - b.start) > 0;
}

/** "50% deposit" and "Monthly advance" may be still to pay. */
const mayBeAskedFor = ({ concepts, isQualified, number }: Amount): boolean =>
  concepts.has('partial') &&
  number.value > 0 &&
  (isQualified === true || number.line.numbers.some(({ isPercent }) => isPercent)) &&
  !number.line.terms.some(
    (term) => hasAny(term.concepts, ['paid', 'paidInFull', 'discount']) && !term.concepts.has('partial'),
  );

/** The sum of several payments under the total, unless one of them is that sum, or they are one printed twice. */
function paymentsAfter({ amounts }: Ledger, total: Amount | undefined): Option | undefined {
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

function invoiceSettlement(ledger: Ledger, gross: Option): Settlement {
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

/** At a till: what was handed over, less the change, is the total. */
function tillSettlement({ options, amounts }: Ledger, gross: Option): Settlement {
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
  return settlement === NONE && (isShort || amounts.some(isOtherTotal))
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

export function bestSettlement(ledger: Ledger, gross: Option): Settlement {
  const till = tillSettlement(ledger, gross);
  const hasChange = ledger.options.change.some(({ fit }) => fit > 0.5);
  return ledger.isReceipt || (hasChange && till.addsUp) ? till : invoiceSettlement(ledger, gross);
}
