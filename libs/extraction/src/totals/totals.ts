import { confidenceOf, type Feature, jointLegibility, scoreOf } from '../fields/choice.js';
import type { Amount } from './amounts.js';
import { isBeforeTax } from './before-tax.js';
import { bestComposition, type Composition } from './composition.js';
import { contradiction, isAlternative, laterTotal, rivalTotal } from './contradictions.js';
import { invoiceSettlement } from './invoice-settlement.js';
import type { Ledger } from './ledger.js';
import type { Option } from './options.js';
import type { Settlement } from './settlement.js';
import { roundingFeature, tillSettlement } from './till-settlement.js';

export interface Hypothesis {
  gross: Option;
  composition: Composition;
  settlement: Settlement;
  features: Feature[];
  score: number;
  proofs: number;
}

export interface Totals extends Hypothesis {
  confidence: number;
  rivals: Hypothesis[];
  /** An amount that is labelled as a total, and that the chosen totals do not account for. */
  unexplained?: Amount;
}

/** Confidence once one sum, or two independent sums, confirm the gross total. */
const PROVEN = [0.96, 0.99];
/** Below any sensible threshold: another amount claims to be the total. */
const CONTESTED = 0.6;
const UNEXPLAINED_COST = -1.5;
/** Where no sum can be done, one amount under two labels that both mean the total confirms it. */
const NAMES_TOTAL = 0.45;

function hypothesisOf(ledger: Ledger, gross: Option): Hypothesis & Pick<Totals, 'unexplained'> {
  const composition = bestComposition(ledger, gross);
  const settlement = bestSettlement(ledger, gross);
  const rounded = roundingFeature(ledger, gross);
  const account = { gross, composition, settlement };
  const unexplained = rivalTotal(ledger, account) ?? laterTotal(ledger, account);
  const features: Feature[] = [
    [`label "${gross.parts[0]?.label}"`, 1.5 * gross.fit],
    ...composition.features,
    ...settlement.features,
  ];
  if (rounded) features.push(rounded);
  if (gross.cents === 0) features.push(['zero', -2]);
  if (unexplained)
    features.push([`leaves "${unexplained.label}" ${unexplained.number.text} unexplained`, UNEXPLAINED_COST]);
  const sums =
    composition.proofs +
    settlement.proofs +
    (rounded && rounded[1] > 0 ? 1 : 0) +
    (composition.isTaxProven && !composition.net ? 1 : 0);
  const named = placesOf(ledger, gross.cents).filter(
    ({ roles, number }) => number.isMoney && (roles.gross ?? 0) >= NAMES_TOTAL,
  );
  const isRepeated = new Set(named.map(({ label }) => label)).size > 1;
  const proofs = sums || (isRepeated && !composition.net ? 1 : 0);
  return { gross, composition, settlement, features, score: scoreOf(features), proofs, unexplained };
}

/** The places where an amount is printed, whatever their labels. */
export const placesOf = (ledger: Ledger, cents: number): Amount[] =>
  ledger.amounts.filter((amount) => amount.cents === cents);

/** Chooses the totals that the labels and the document's arithmetic support together. Nothing is made up to fit. */
export function solveTotals(ledger: Ledger): Totals | undefined {
  const netOnly = ledger.isExempt
    ? ledger.options.net.filter(({ fit }) => fit >= 0.7).map((net) => ({ ...net, fit: 0.3 }))
    : [];
  const options = [
    ...netOnly.filter((net) => ledger.options.gross.every(({ cents, fit }) => cents !== net.cents || fit < net.fit)),
    ...ledger.options.gross,
  ];
  const ranked = options
    .filter(({ cents }, index) => options.findIndex((other) => other.cents === cents) === index)
    .map((gross) => hypothesisOf(ledger, gross))
    .filter(({ gross, proofs }) => gross.fit > 0 || proofs > 0)
    .sort((a, b) => b.score - a.score);
  const [best, ...rivals] = ranked;
  if (!best) return undefined;
  const margin = best.score - (rivals[0]?.score ?? -Infinity);
  const legibility = jointLegibility(placesOf(ledger, best.gross.cents).map(({ number }) => number));
  const proven = PROVEN[Math.min(best.proofs, PROVEN.length) - 1];
  const isLargest = ledger.amounts.every(
    ({ cents, number, concepts }) => cents <= best.gross.cents || !number.isMoney || concepts.has('capital'),
  );
  const isNamed =
    best.gross.fit >= 0.25 || best.proofs > 1 || (isLargest && (best.composition.listing?.items.length ?? 0) > 1);
  const sure =
    proven && isNamed
      ? proven * (confidenceOf(1, margin) / confidenceOf(1))
      : Math.min(confidenceOf(best.gross.fit, margin), legibility);
  const unexplained = best.unexplained ?? contradiction(ledger, best);
  const isContested =
    best.unexplained ||
    best.settlement.isContradicted ||
    best.composition.isContradicted ||
    isBeforeTax(ledger, best) ||
    rivals.some((rival) => isAlternative(best, rival));
  const isLoose = best.composition.isLoose && best.proofs < 2;
  return {
    ...best,
    unexplained,
    rivals,
    confidence: Math.min(sure, isContested ? CONTESTED : 1, isLoose ? legibility : 1),
  };
}

export function bestSettlement(ledger: Ledger, gross: Option): Settlement {
  const till = tillSettlement(ledger, gross);
  const hasChange = ledger.options.change.some(({ fit }) => fit > 0.5);
  return ledger.isReceipt || (hasChange && till.addsUp) ? till : invoiceSettlement(ledger, gross);
}
