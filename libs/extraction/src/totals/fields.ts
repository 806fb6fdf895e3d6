import { fieldIssue, type Issue } from '#contracts';
import { type Choice, certain, confidenceOf, IN_DOUBT, jointLegibility, type Scored } from '../fields/choice.js';
import type { Span, TextDocument } from '../text/model.js';
import type { Ledger } from './ledger.js';
import { type Option, sumOption } from './options.js';
import type { Role } from './roles.js';
import { hasOneMinus, signOf } from './sign.js';
import type { TaxRow } from './tax-lines.js';
import { taxStanding } from './tax-standing.js';
import { placesOf, type Totals } from './totals.js';

type AmountField =
  | 'total_gross'
  | 'total_net'
  | 'total_tax'
  | 'total_discount'
  | 'total_charges'
  | 'total_withheld'
  | 'rounding'
  | 'amount_paid'
  | 'amount_due';

export interface AmountFields {
  fields: Partial<Record<AmountField, Choice<number>>>;
  /** -1 where the document gives money back. */
  sign: 1 | -1;
  taxRows: TaxRow[];
  warnings: Issue[];
}

/** The breakdown that adds up to the tax total; of several, the one that tells most. */
function taxRowsOf({ taxRuns }: Ledger, tax: Option | undefined): TaxRow[] {
  const detail = (run: TaxRow[]): number => run.reduce((sum, row) => sum + (row.rate ? 2 : 0) + (row.net ? 1 : 0), 0);
  const matching = taxRuns.filter(
    (run) => Math.abs(run.reduce((sum, row) => sum + row.tax.cents, 0) - (tax?.cents ?? Number.NaN)) <= 1,
  );
  return matching.filter((run) => detail(run) > 1).sort((a, b) => detail(b) - detail(a))[0] ?? [];
}

export function amountFields(
  document: TextDocument,
  ledger: Ledger,
  totals: Totals | undefined,
  type: string,
  paidMark?: Span,
): AmountFields {
  if (!totals) return { fields: {}, sign: type === 'credit_note' ? -1 : 1, taxRows: [], warnings: [] };
  const { gross, composition, settlement, confidence } = totals;
  const sign = signOf(document, ledger, totals, type);
  const warnings: Issue[] = [];
  const scored = (option: Option, role: Role): Scored<number> => {
    const spans = option.parts.map(({ number }) => number);
    const legibility =
      spans.length > 1
        ? Math.min(...spans.map((span) => jointLegibility([span])))
        : jointLegibility(placesOf(ledger, option.cents).map(({ number }) => number));
    const label = `${role} "${option.parts.map((part) => part.label).join('" + "')}"`;
    // A dinar has three decimals.
    const printed = Math.abs(spans[0]?.value ?? 0);
    const size = option.parts.length === 1 && option.parts[0]?.cents === option.cents ? printed : option.cents / 100;
    return { value: sign * size || 0, spans, features: [[label, option.fit]], score: option.fit, legibility };
  };
  const field = (option: Option | undefined, role: Role, isProven: boolean): Choice<number> | undefined => {
    if (!option) return undefined;
    const own = scored(option, role);
    const rivals = ledger.options[role]
      .filter(
        ({ cents, parts }) =>
          cents !== option.cents && !(role === 'paid' && parts.every((part) => option.parts.includes(part))),
      )
      .map((rival) => scored(rival, role));
    const isContested = rivals.some(({ score, value }) => score > option.fit - 0.2 && value !== 0);
    const unproven = Math.min(confidenceOf(option.fit), own.legibility, isContested ? IN_DOUBT : 1);
    const proven = Math.min(Math.max(confidence, unproven), composition.isLoose ? own.legibility : 1);
    return { ...own, rivals, confidence: isProven ? proven : unproven };
  };
  const adjustments = (direction: 1 | -1): Option | undefined => {
    const parts = composition.adjustments
      .filter(({ signed }) => Math.sign(signed) === direction)
      .map(({ amount }) => amount);
    return parts.length > 0 ? sumOption(parts, 1) : undefined;
  };
  const fields: AmountFields['fields'] = {
    total_gross: {
      ...(field(gross, 'gross', true) as Choice<number>),
      features: totals.features,
      score: totals.score,
      confidence,
    },
    total_net: field(composition.net, 'net', composition.addsUp),
    total_tax: field(composition.tax, 'tax', composition.addsUp || composition.isTaxProven),
    total_discount: field(adjustments(-1), 'discount', true),
    total_charges: field(adjustments(1), 'charge', true),
    total_withheld: field(composition.withheld ?? settlement.withheld, 'withheld', true),
    rounding: field(composition.rounding, 'rounding', true),
    amount_paid: field(settlement.paid, 'paid', settlement.proofs > 0),
    amount_due: field(settlement.due, 'due', settlement.addsUp),
  };
  if (fields.total_gross && type === 'credit_note' && hasOneMinus(document, totals))
    fields.total_gross.confidence = Math.min(confidence, IN_DOUBT);
  const { amount_paid: paid, amount_due: due } = fields;
  const standing = taxStanding(ledger, totals);
  if (standing === 'stray') fields.total_tax = undefined;
  if (standing === 'doubtful' && fields.total_tax)
    fields.total_tax.confidence = Math.min(fields.total_tax.confidence, IN_DOUBT);
  const isUntaxed = composition.tax
    ? composition.tax.cents === 0 && ledger.options.tax.every(({ cents, fit }) => cents === 0 || fit < 0.5)
    : ledger.isExempt && ledger.options.tax.length === 0;
  if (isUntaxed && !fields.total_net && !fields.rounding && !fields.total_withheld && !ledger.isReceipt) {
    fields.total_net = certain(
      fields.total_gross?.value ?? 0,
      gross.parts.map(({ number }) => number),
      'the gross total, which bears no tax',
      confidence,
    );
  }
  const isOpen = !due || due.value === fields.total_gross?.value;
  if (paid && paid.value !== 0 && !due) {
    fields.amount_due = {
      ...paid,
      value: (sign * (gross.cents - (settlement.paid?.cents ?? 0))) / 100 || 0,
      rivals: [],
    };
  } else if (due && due.value === 0 && !paid && gross.cents > 0) {
    fields.amount_paid = { ...due, value: (sign * gross.cents) / 100, rivals: [] };
  } else if (paidMark && isOpen && !paid?.value && sign > 0) {
    const marked = (value: number): Choice<number> =>
      certain(value, [paidMark], 'marked as paid', Math.min(0.9, jointLegibility([paidMark])));
    Object.assign(fields, { amount_paid: marked(gross.cents / 100), amount_due: marked(0) });
    if (due)
      warnings.push(
        fieldIssue(
          'marked_paid',
          'amount_due',
          `The document asks for ${due.value} but is marked "${paidMark.text}", so nothing is due.`,
        ),
      );
  }
  if (settlement.isUnsure && fields.amount_due && !paidMark)
    fields.amount_due.confidence = Math.min(fields.amount_due.confidence, IN_DOUBT);
  return { fields, sign, taxRows: fields.total_tax ? taxRowsOf(ledger, composition.tax) : [], warnings };
}
