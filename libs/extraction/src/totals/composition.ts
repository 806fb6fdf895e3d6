import { type Feature, scoreOf } from '../fields/choice.js';
import type { Listing } from '../items/items.js';
import { legibilityOf } from '../text/spans.js';
import type { Amount } from './amounts.js';
import type { Adjustment, Ledger } from './ledger.js';
import { matchByPlace, matchListing, matchSubtotal } from './matching.js';
import { type Option, optionOf } from './options.js';
import { bridgeFrom, closing, isBetween, signedRoundings, unnamedBetween } from './steps.js';
import { followsFromRates, hasUsualRate } from './tax-lines.js';
import { mayBeTaxIn } from './tax-standing.js';

/** How a gross total is made up. */
export interface Composition {
  net?: Option;
  /** The sum before discounts and charges. */
  subtotal?: Option;
  tax?: Option;
  /** Signed as it enters the sum. */
  rounding?: Option;
  withheld?: Option;
  listing?: Listing;
  adjustments: Adjustment[];
  addsUp: boolean;
  /** It adds up only to within a cent, which a misread last digit does too. */
  isLoose?: boolean;
  /** It adds up only without the rounding that is printed. */
  isContradicted?: boolean;
  isTaxProven: boolean;
  features: Feature[];
  /** How many independent sums confirm the gross total. */
  proofs: number;
}

/** An exact sum of three printed amounts rarely happens by chance, so it outweighs any one label. */
const WEIGHTS = {
  sum: 1.6,
  sumWithoutTax: 0.7,
  bridged: 1.2,
  furtherTerm: -0.25,
  rate: 0.5,
  lines: 1,
  oneLine: 0.4,
  conflict: -0.75,
  ignored: -0.4,
  receiptConflict: -1.5,
};
const USUAL_TERMS = 3;
const LEGIBLE = 0.9;
const isSame = (a: Option | undefined, b: Option): boolean => a?.parts.some((part) => b.parts.includes(part)) ?? false;

/** An invoice's one net total or subtotal, where it is none of the sums that the document shows. */
function ignoredNet({ options, listings, isReceipt }: Ledger, gross: Option, base: number): Option | undefined {
  const [only, ...others] = options.net.filter(
    ({ fit, parts }) => fit >= 0.5 && parts.every(({ number }) => legibilityOf(number) > LEGIBLE),
  );
  const sections = listings.filter(({ sum }) => sum !== listings[0]?.sum);
  const sums = [gross.cents, base, ...sections.map(({ sum }) => Math.abs(sum))];
  return !isReceipt && others.length === 0 && only && sums.every((sum) => Math.abs(sum - only.cents) > 1)
    ? only
    : undefined;
}

function compose(ledger: Ledger, gross: Option, net: Option | undefined, tax: Option | undefined): Composition {
  const base = gross.cents - (tax?.cents ?? 0);
  const features: Feature[] = [];
  const result: Composition = { net, tax, adjustments: [], addsUp: false, isTaxProven: false, features, proofs: 0 };
  const closed = net && closing(ledger, base - net.cents);
  // A till rounds to five cents without saying so.
  const isRounded =
    ledger.isReceipt &&
    tax?.cents &&
    gross.fit > 0 &&
    gross.cents % 5 === 0 &&
    Math.abs(base - (net?.cents ?? 0)) === 2;
  const isIncluded = tax?.parts.every(({ concepts }) => concepts.has('incl'));
  // A shop's prices hold their tax, whether or not the tax's label says so.
  const mayBeIncluded = isIncluded || (tax?.cents && hasUsualRate(tax.cents, base));
  const unnamed = net && !closed && !ledger.isReceipt ? unnamedBetween(ledger, net, gross, tax) : [];
  const bridgeOf = (subtotal: Option): ReturnType<typeof bridgeFrom> =>
    (isIncluded ? undefined : bridgeFrom(ledger, subtotal, base, unnamed)) ??
    (mayBeIncluded ? bridgeFrom(ledger, subtotal, gross.cents, unnamed) : undefined);
  const bridged = net && !closed ? (isRounded ? { adjustments: [] } : bridgeOf(net)) : undefined;
  if (net) features.push([`net "${net.parts[0]?.label}"`, net.fit]);
  if (tax) features.push([`tax "${tax.parts[0]?.label}"`, tax.fit]);
  if (closed) {
    const isTaxed = tax !== undefined && tax.cents > 0;
    const isTelling = !isSame(net, gross) && (tax !== undefined || !ledger.isReceipt);
    Object.assign(result, closed, { addsUp: true, proofs: isTelling && (isTaxed || net.fit >= 0.5) ? 1 : 0 });
    if (isTelling) features.push(['net + tax = gross', isTaxed ? WEIGHTS.sum : WEIGHTS.sumWithoutTax]);
  } else if (bridged) {
    // A subtotal before discounts and charges is not the net total.
    const printed = ledger.amounts.findLast(({ cents }) => cents === base && base !== gross.cents);
    Object.assign(result, {
      net: printed && optionOf(printed, 'net'),
      subtotal: net,
      ...bridged,
      addsUp: true,
      proofs: 1,
    });
    // Among many amounts, some add up by chance.
    const chance = WEIGHTS.furtherTerm * Math.max(0, bridged.adjustments.length - USUAL_TERMS);
    features.push(['subtotal, discounts, charges and tax = gross', WEIGHTS.bridged + chance]);
  } else if (net) {
    features.push(['net + tax differs from gross', ledger.isReceipt ? WEIGHTS.receiptConflict : WEIGHTS.conflict]);
  }
  const isTaxIgnored =
    !tax?.cents && ledger.options.tax.some(({ cents, fit }) => cents > 0 && fit >= 0.5 && 2 * cents <= gross.cents);
  if (isTaxIgnored && closed) features.push(['leaves a tax out', WEIGHTS.conflict]);
  const ignored = bridged || net?.fit ? undefined : ignoredNet(ledger, gross, base);
  if (ignored) features.push([`leaves "${ignored.parts[0]?.label}" out`, WEIGHTS.ignored]);
  const printedRounding = ledger.options.rounding.find(
    ({ cents, parts }) => cents > 0 && isBetween(parts[0], net?.parts[0], gross.parts[0]),
  );
  result.isContradicted = closed !== undefined && !closed.rounding && printedRounding !== undefined;
  if (result.isContradicted) features.push(['leaves the rounding out', WEIGHTS.receiptConflict]);
  result.isLoose =
    net !== undefined &&
    closed !== undefined &&
    base - net.cents !== (closed.rounding?.cents ?? 0) - (closed.withheld?.cents ?? 0);
  result.isTaxProven = tax !== undefined && followsFromRates(ledger, tax, closed ? net.cents : base);
  if (result.isTaxProven) features.push(['the tax follows from its rate', WEIGHTS.rate]);
  return result;
}

/** The best account of a gross total from the net, the tax and the line items. */
export function bestComposition(ledger: Ledger, gross: Option): Composition {
  const taxes = ledger.options.tax.filter((tax) => !isSame(tax, gross) && mayBeTaxIn(ledger, gross, tax));
  const compositions = [undefined, ...taxes].flatMap((tax) => {
    const base = gross.cents - (tax?.cents ?? 0);
    const isBase = ({ cents, roles }: Amount): boolean =>
      !roles.change && !roles.tendered && closing(ledger, base - cents) !== undefined;
    const exact = tax?.cents
      ? (ledger.amounts.findLast((amount) => amount.cents === base && isBase(amount)) ??
        ledger.amounts.findLast((amount) => Math.abs(amount.cents - base) > 1 && isBase(amount)))
      : undefined;
    const mayBeUntaxed = (net: Option): boolean => net.fit >= 0.4 && (!isSame(net, gross) || ledger.isExempt);
    const labelled = ledger.options.net.filter(
      (net) =>
        !(tax && isSame(tax, net)) &&
        (net.cents !== gross.cents || (!tax?.cents ? mayBeUntaxed(net) : !isSame(net, gross))),
    );
    const nets =
      exact && labelled.every(({ cents }) => cents !== exact.cents) ? [...labelled, optionOf(exact, 'net')] : labelled;
    return [undefined, ...nets].map((net) => compose(ledger, gross, net, tax));
  });
  const best = compositions.reduce((a, b) => (scoreOf(b.features) > scoreOf(a.features) ? b : a));
  const roundings = best.net || best.rounding ? [best.rounding] : [undefined, ...signedRoundings(ledger)];
  for (const rounding of roundings) {
    const unrounded = gross.cents - (rounding?.cents ?? 0) + (best.withheld?.cents ?? 0);
    const targets = [...(best.net ? [best.net.cents] : []), unrounded - (best.tax?.cents ?? 0), unrounded];
    const matched =
      matchListing(ledger, [...new Set(targets)], gross) ??
      (best.addsUp && best.net ? matchByPlace(ledger, best.net) : undefined) ??
      matchSubtotal(ledger, best, gross);
    if (!matched) continue;
    const { items, hasHeading, sum, isLenient, lines: rows } = matched.listing;
    const isItem = ({ parts }: Option): boolean => parts.some(({ number }) => rows.has(number.line));
    const { net: nets, tax: taxes } = ledger.options;
    if (isLenient && !best.addsUp && [...nets, ...taxes].some(isItem)) {
      const options = {
        ...ledger.options,
        net: nets.filter((one) => !isItem(one)),
        tax: taxes.filter((one) => !isItem(one)),
      };
      return bestComposition({ ...ledger, options }, gross);
    }
    const isTelling = items.length > 1 || items[0]?.isProven || hasHeading;
    const lines = Math.abs(sum) + matched.adjustments.reduce((total, { signed }) => total + signed, 0);
    return {
      ...best,
      ...matched,
      rounding,
      isTaxProven: best.isTaxProven || (best.tax !== undefined && Math.abs(lines + best.tax.cents - unrounded) <= 1),
      features: [...best.features, ['the lines add up', isTelling ? WEIGHTS.lines : WEIGHTS.oneLine]],
      proofs: best.proofs + (best.addsUp || !best.net ? 1 : 0),
    };
  }
  return best;
}
