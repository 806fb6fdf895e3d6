import { hasAny } from '../lexicon/concepts.js';
import type { PrintedNumber } from '../text/model.js';
import { cellOf, legibilityOf, mentions } from '../text/spans.js';
import type { Amount } from './amounts.js';
import type { Composition } from './composition.js';
import type { Ledger } from './ledger.js';
import type { Option } from './options.js';
import type { Settlement } from './settlement.js';
import { isShareOf } from './tax-lines.js';

export interface Account {
  gross: Option;
  composition: Composition;
  settlement: Settlement;
}

/** How well a label must fit to claim a role. */
export const CLAIMS = { gross: 0.6, invoiceTotal: 0.9, net: 0.5, provenNet: 0.8, tax: 0.85, due: 0.85 };
/** An amount that OCR doubts this much is no rival for the gross total; and this much, no contradiction. */
const LEGIBLE = 0.5;
const CLEAR = 0.95;
/** In lines. */
const TOTALS_BLOCK = 8;
/** An order this many times the total is more than that total and its shipping. */
const PART_OF_WHOLE = 2;
/** Tells the amounts that the chosen totals account for: their terms, and the steps between them. */
function accountedFor(ledger: Ledger, { gross, composition, settlement }: Account): (cents: number) => boolean {
  const { net, tax, listing, adjustments, subtotal } = composition;
  const base = gross.cents - (tax?.cents ?? 0);
  const steps = [
    0,
    adjustments.reduce((sum, { signed }) => sum + signed, 0),
    ...ledger.adjustments.map(({ signed }) => signed),
  ];
  const order = ledger.isInstalment ? ledger.listings[0] : undefined;
  const known = [
    ...steps.flatMap((step) => [gross.cents - step, base - step]),
    ...[net, tax, subtotal, settlement.due, settlement.paid].map((option) => option?.cents),
    ...[
      ...(settlement.due?.parts ?? []),
      ...(settlement.addsUp && !ledger.isReceipt ? (settlement.paid?.parts ?? []) : []),
    ].map(({ cents }) => cents),
    // A till rounds to five cents, and its change then tells the sum that was paid.
    ...(ledger.isReceipt && settlement.proofs > 0 && gross.cents % 5 === 0 ? [gross.cents - 1, gross.cents + 1] : []),
    ...[listing, order].flatMap((one) => [one?.sum, one?.grossSum]),
  ].filter((value) => value !== undefined);
  const roundings = [0, ...ledger.options.rounding.map(({ cents }) => cents)];
  return (cents) =>
    known.some((value) => roundings.some((rounding) => Math.abs(Math.abs(cents - Math.abs(value)) - rounding) <= 1));
}

/** "Of which labour: net 50.00, tax 10.00, gross 60.00". */
const isInProse = (number: PrintedNumber): boolean =>
  number.line.numbers.filter((one) => one.isMoney && cellOf(one) === cellOf(number)).length > 2;

/** An amount labelled as the total that is larger than the chosen one, or comes after it, and plays no part in its sums. */
export function rivalTotal(ledger: Ledger, account: Account): Amount | undefined {
  const { gross } = account;
  const isAccountedFor = accountedFor(ledger, account);
  const last = ledger.amounts.findLast(({ cents, roles }) => cents === gross.cents && roles.gross) ?? gross.parts[0];
  // Once what was paid and what is due confirm the total as well, a table after it is of something else.
  const isTaxed = account.composition.addsUp && Boolean(account.composition.tax?.cents) && gross.fit >= CLAIMS.gross;
  const isSettled = account.composition.addsUp && account.settlement.proofs > 0 && account.settlement.due !== undefined;
  return ledger.amounts.find(({ cents, roles, number, isByColumn, concepts }) => {
    // An invoice that proves itself may bill a part of a far larger order or contract.
    if (isTaxed && cents > PART_OF_WHOLE * gross.cents && hasAny(concepts, ['order', 'otherDocument'])) return false;
    const fit = roles.gross ?? 0;
    const isLater =
      number.line.index > (last?.number.line.index ?? 0) &&
      fit >= gross.fit &&
      cents > 0 &&
      !(isSettled && isByColumn) &&
      !isInProse(number);
    const isNamedBetter =
      !ledger.isReceipt && !isByColumn && cents > 0 && fit >= CLAIMS.invoiceTotal && gross.fit < CLAIMS.gross;
    const isRival =
      number.isMoney &&
      fit >= CLAIMS.gross &&
      (cents > gross.cents || isLater || isNamedBetter) &&
      legibilityOf(number) >= LEGIBLE;
    return isRival && !isAccountedFor(cents) && !(ledger.isReceipt && roles.tendered);
  });
}

/** The total that the discounts, charges and tax printed under the chosen one lead to, whatever the two are called. */
export function laterTotal(
  { amounts, adjustments, isReceipt }: Ledger,
  { gross, composition, settlement }: Account,
): Amount | undefined {
  const from = gross.parts[0]?.number.line.index ?? Infinity;
  const below = amounts.filter(({ number }) => number.line.index > from && number.line.index <= from + TOTALS_BLOCK);
  const [added, next] = below;
  if (
    !isReceipt &&
    !settlement.due &&
    added &&
    next &&
    added.cents > 0 &&
    next.cents === gross.cents + added.cents &&
    next.number.line.index === from + 2 &&
    [added, next].every(
      ({ number }) =>
        number.isMoney && !mentions(number.line, 'condition', 'earlyDiscount', 'previous', 'paid', 'change'),
    )
  )
    return next;
  if (composition.addsUp && composition.tax?.cents) return undefined;
  let sum = gross.cents;
  for (const amount of below.filter(({ cents }) => cents > 0)) {
    const step =
      adjustments.find((one) => one.amount === amount)?.signed ??
      ((amount.roles.tax ?? 0) >= CLAIMS.net ? amount.cents : 0);
    if (step === 0)
      return sum !== gross.cents && amount.cents === sum && (amount.roles.gross ?? amount.roles.net)
        ? amount
        : undefined;
    sum += step;
  }
  return undefined;
}

/**
 * The best-labelled net total, tax total or amount due, where the sums only hold without it. The document then
 * contradicts itself, and choosing the amounts that happen to fit would hide that.
 */
export function contradiction(ledger: Ledger, account: Account): Amount | undefined {
  const { composition, settlement } = account;
  const isAccountedFor = accountedFor(ledger, account);
  const isSection = (cents: number): boolean =>
    ledger.listings.some(({ sum, hasHeading }) => hasHeading && Math.abs(sum) === cents);
  const isByRate = (amount: Amount): boolean =>
    ledger.taxRuns.some(
      (run) => run.length > 1 && run.some(({ net, tax }) => net?.cents === amount.cents || tax.cents === amount.cents),
    );
  // A sales tax may be on a part of the subtotal.
  const isTaxedPart = ({ concepts, cents }: Amount): boolean =>
    composition.addsUp &&
    concepts.has('base') &&
    cents < ((composition.subtotal ?? composition.net)?.cents ?? 0) &&
    ledger.rates.some(({ value }) => isShareOf(composition.tax?.cents ?? 0, cents, value));
  const chosen = { net: composition.net, tax: composition.tax, due: settlement.due };
  for (const role of ledger.isReceipt ? (['tax'] as const) : (['net', 'tax', 'due'] as const)) {
    const least = role === 'net' && composition.net && composition.addsUp ? CLAIMS.provenNet : CLAIMS[role];
    const claims = ledger.amounts.filter(({ roles }) => (roles[role] ?? 0) >= least);
    const best = claims.reduce<Amount | undefined>(
      (a, b) => ((b.roles[role] ?? 0) >= (a?.roles[role] ?? 0) ? b : a),
      undefined,
    );
    const isBetter =
      best && (best.roles[role] ?? 0) > (chosen[role]?.fit ?? 0) && best.number.isMoney && best.cents > 0;
    if (
      isBetter &&
      legibilityOf(best.number) >= CLEAR &&
      !isAccountedFor(best.cents) &&
      !isSection(best.cents) &&
      !composition.listing?.lines.has(best.number.line) &&
      !isByRate(best) &&
      !isTaxedPart(best)
    )
      return best;
  }
  return undefined;
}

/** Whether another total, as well labelled, follows from the same subtotal by other steps: the page then offers a choice. */
export function isAlternative({ gross, composition }: Account, other: Account): boolean {
  const { subtotal, adjustments } = other.composition;
  return (
    subtotal !== undefined &&
    subtotal.cents === composition.subtotal?.cents &&
    other.gross.fit >= Math.max(CLAIMS.gross, gross.fit) &&
    adjustments.some(({ amount }) => composition.adjustments.every((own) => own.amount.cents !== amount.cents))
  );
}
