import { payableTypes } from '#contracts';
import { type CorrectionState, correctionStates } from '../features/corrections.js';
import type { Listing } from '../items/items.js';
import type { PrintedNumber, TextDocument, TextLine } from '../text/model.js';
import { mentions } from '../text/spans.js';
import { type Amount, readAmounts } from './amounts.js';
import { inMainCurrency, termsOfColumnSums, withoutBackground } from './background.js';
import { withImpliedAmounts } from './implied.js';
import { breakdownOptions, distinct, type Option, optionsFor, sumOption } from './options.js';
import type { Role } from './roles.js';
import { readTaxRuns, type TaxRow } from './tax-lines.js';
import { grossOptions, instalments, unnamedTaxes } from './unlabelled.js';

export interface Adjustment {
  amount: Amount;
  signed: number;
}

/** All that the totals can be chosen from. */
export interface Ledger {
  lines: TextLine[];
  amounts: Amount[];
  options: Record<Role, Option[]>;
  adjustments: Adjustment[];
  taxRuns: TaxRow[][];
  rates: PrintedNumber[];
  listings: Listing[];
  isExempt: boolean;
  isReceipt: boolean;
  /** An order or a delivery note, which may well leave the tax out. */
  isUnbilled: boolean;
  /** An advance or final invoice, which bills a part of the order that it lists. */
  isInstalment: boolean;
  /** In cents: how far a correction's total after lies above its total before. */
  correctedBy: number;
}

/** One of several rows that are summed up is no total, whatever its column says. */
const BREAKDOWN_SHARE = 0.3;
const MOST_LINES = 600;
const TITLE_LINES = 25;

export function readLedger({ lines }: TextDocument, listings: Listing[], type: string): Ledger {
  const isReceipt = type === 'receipt';
  const rows = new Map(
    listings[0]?.hasHeading && !listings[0].isLenient ? listings[0].items.map((item) => [item.line, item]) : [],
  );
  const outside = lines.filter((line) => line.numbers.length > 0 && !rows.get(line)?.isProven);
  const kept: TextLine[] =
    outside.length > MOST_LINES
      ? outside.filter(
          (line, index) =>
            index < MOST_LINES / 2 || index >= outside.length - MOST_LINES / 2 || mentions(line, 'total', 'due'),
        )
      : outside;
  const states = correctionStates(lines);
  const isInstalment = lines.slice(0, TITLE_LINES).some((line) => mentions(line, 'instalment'));
  const all = inMainCurrency(
    readAmounts(kept, lines, (line) => rows.has(line)),
    listings,
  );
  const foreground = withoutBackground(all, lines, states, isInstalment);
  const amounts = isReceipt
    ? foreground
    : withImpliedAmounts(
        foreground,
        kept.filter((line) => !rows.has(line)),
        listings[0],
      );
  const largestIn = (state: CorrectionState): number =>
    all.reduce((most, { number, cents }) => (states[number.line.index] === state ? Math.max(most, cents) : most), 0);
  const taxRuns = readTaxRuns(
    amounts.filter(({ number }) => !rows.has(number.line)),
    lines,
  );
  const byRate = taxRuns
    .filter((run) => run.length > 1)
    .flat()
    .flatMap(({ net, tax, gross }) => [net, tax, gross]);
  for (const part of new Set([...byRate, ...termsOfColumnSums(amounts)])) {
    for (const role of ['net', 'tax', 'gross'] as const) if (part?.roles[role]) part.roles[role] *= BREAKDOWN_SHARE;
  }
  for (const { net, gross, isProven } of taxRuns.flat()) {
    for (const base of isProven ? [net, gross] : []) delete base?.roles.tax;
  }
  const of = (role: Role): Option[] => optionsFor(role, amounts);
  const withSum = (role: Role): Option[] => {
    const parts = amounts.filter(({ roles, cents }) => (roles[role] ?? 0) >= 0.4 && cents > 0);
    return parts.length > 1 ? [...of(role), sumOption(parts, 0.4)] : of(role);
  };
  const adjustments = amounts
    .filter(({ roles, cents }) => cents > 0 && (roles.discount || roles.charge))
    .map((amount) => ({ amount, signed: amount.roles.discount ? -amount.cents : amount.cents }));
  return {
    lines,
    amounts,
    options: {
      gross: grossOptions(amounts, taxRuns, isReceipt),
      net: distinct([...of('net'), ...breakdownOptions(taxRuns, 'net')]),
      tax: distinct([...of('tax'), ...breakdownOptions(taxRuns, 'tax'), ...unnamedTaxes(amounts)]),
      due: [...of('due'), ...instalments(amounts)],
      paid: withSum('paid'),
      tendered: withSum('tendered'),
      change: of('change'),
      rounding: of('rounding'),
      discount: of('discount'),
      charge: of('charge'),
      withheld: of('withheld'),
    },
    adjustments,
    taxRuns,
    rates: kept
      .filter((line) => mentions(line, 'tax'))
      .flatMap((line) => line.numbers.filter((number) => number.isPercent)),
    listings,
    isExempt: lines.some((line) => mentions(line, 'exempt', 'reverseCharge')),
    isReceipt,
    isUnbilled: !payableTypes.includes(type),
    isInstalment,
    correctedBy: largestIn('afterCorrection') - largestIn('beforeCorrection'),
  };
}
