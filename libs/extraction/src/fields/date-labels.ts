import { type Caption, captionBelow, captionsOf, leftCaption } from '../features/captions.js';
import { type Rule, rule } from '../features/rules.js';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { PrintedDate, TextLine } from '../text/model.js';
import { cellOf } from '../text/spans.js';

// biome-ignore format: one list
const OTHER_DATES: Concept[] = [
  'due', 'deadline', 'related', 'previous', 'period', 'otherDocument', 'payment', 'paid', 'paidInFull', 'earlyDiscount',
  'directDebit',
];

const PAYMENTS: Concept[] = ['payment', 'paid', 'paidInFull'];

/** `citesInvoice`: it is a credit note that gives the number of an invoice besides its own. */
export function issueRule(type: string, citesInvoice: boolean): Rule {
  const own = type === 'purchase_order' ? 'order' : type === 'delivery_note' ? 'deliveryNote' : 'invoice';
  const foreign = (['order', 'deliveryNote'] as const).filter((kind) => kind !== own && type !== 'receipt');
  const plain = `!sale !delivery !printed${citesInvoice ? ' !invoice' : ''}`;
  // On a credit note, "invoice … of …" is the invoice that it corrects.
  const ofInvoice = type === 'credit_note' ? 0.3 : 0.9;
  return rule(
    {
      [`issue !account !printed${type === 'invoice' ? ' !receipt' : ''}`]: 1,
      // "Created" and "tax point" are often the day of issue, but do not overrule a plain "Date".
      'issue printed !account': 0.8,
      [`${own} issue`]: 1,
      issue: 0.55,
      [`${own} date`]: type === 'credit_note' ? (citesInvoice ? 0.38 : 0.8) : 1,
      'creditNote date': 1.1,
      'creditNote dated': 1,
      'receipt date': 1,
      'document date': 0.95,
      [`${own} dated`]: ofInvoice,
      'receipt dated': 0.9,
      [`date !number ${plain}`]: 0.75,
      [`date ${plain}`]: 0.6,
      [`number dated !${own}`]: 0.6,
      'date sale': type === 'receipt' ? 0.7 : 0.32,
      printed: 0.32,
    },
    // A receipt is issued when it is paid.
    [...OTHER_DATES.filter((one) => type !== 'receipt' || !PAYMENTS.includes(one)), ...foreign],
  );
}

/** A shop's invoice may print no date but that of the order or its payment. A person decides whether that will do. */
export const STANDS_IN = rule({ 'order date': 0.32, 'paid date': 0.32 }, ['due', 'deadline', 'previous']);

export const SALE = rule({ 'sale date': 1, 'delivery date': 0.9, sale: 0.5, delivery: 0.5 }, [
  'period',
  'related',
  'deadline',
]);
export const DUE = rule(
  {
    deadline: 0.9,
    'due date': 1,
    due: 0.85,
    'payment date !paid': 0.55,
    'payment transfer': 0.45,
    terms: 0.45,
    days: 0.45,
    directDebit: 0.5,
  },
  ['period', 'otherDocument', 'delivery', 'previous', 'paidInFull'],
);
const ANY_DATE: Concept[] = ['date', 'issue', 'sale', 'delivery', 'printed', 'order', 'deliveryNote', ...OTHER_DATES];

export const isLabel = ({ concepts, strangers }: Caption): boolean =>
  strangers < 3 && (hasAny(concepts, ANY_DATE) || (concepts.has('yours') && concepts.has('dated')));

/** In "Please pay £10 by 3 May", an amount stands between a date and its label. */
export function captionsOfDate(date: PrintedDate, lines: TextLine[]): Caption[] {
  const left = leftCaption(date);
  const below = left && isLabel(left) ? undefined : captionBelow(date, lines);
  if (below?.concepts.has('date')) return [below];
  const sentence = left ? undefined : leftCaption(date, true);
  const isNext =
    sentence && !date.line.dates.some((other) => other.start >= sentence.span.end && other.end <= date.start);
  return isNext && sentence.span.start >= cellOf(date).start ? [sentence] : captionsOf(date, lines);
}
