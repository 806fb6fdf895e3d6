import { onceFor, remembered } from '#values';
import { type Caption, captionsOf, leftCaption } from '../features/captions.js';
import { type Rule, rule } from '../features/rules.js';
import { ALL_KINDS, KINDS } from '../features/titles.js';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { Term } from '../lexicon/terms.js';
import type { Span, TextLine } from '../text/model.js';
import { conceptsOf } from '../text/spans.js';

// biome-ignore format: one list
const OTHER_NUMBERS: Concept[] = [
  'otherDocument', 'related', 'previous', 'buyer', 'seller', 'shipTo', 'account', 'bank', 'iban', 'contact', 'taxId',
  'localTaxId', 'companyId', 'registry', 'page', 'street', 'code', 'position', 'card', 'total', 'amount', 'quantity',
  'period', 'days', 'address', 'deadline', 'count', 'price', 'terms', 'subtotal', 'discount', 'charge', 'net', 'gross',
];

/** A till calls its receipt an invoice, and a credit note's form often says "invoice number". */
export const ownNumberRule = remembered((type): Rule => {
  const own = KINDS[type];
  const cousins: Record<string, Record<string, number>> = {
    invoice: { receipt: 0.6, creditNote: 0.6 },
    credit_note: { invoice: 0.6 },
    receipt: { invoice: 1.25, order: 0.45 },
  };
  const kinds = own
    ? { ...cousins[type], [own]: 1 }
    : { invoice: 1, creditNote: 1.1, receipt: 0.8, order: 0.5, deliveryNote: 0.5 };
  const foreign = (['order', 'deliveryNote', 'delivery'] as const).filter((kind) => !(kind in kinds));
  const patterns = Object.entries(kinds).flatMap(([kind, weight]) => [
    [`${kind} number`, weight],
    [`${kind} reference !payment`, (kind === own || !own ? 0.8 : 0) * weight],
    [`${kind} !date !dated !payment !due !details !reference`, 0.75 * weight],
  ]);
  const unqualified = '!invoice !receipt !order !creditNote !deliveryNote !description !payment !tax !yours';
  return rule(
    {
      ...Object.fromEntries(patterns),
      'document number': 0.8,
      'document !date': 0.45,
      [`number !date ${unqualified}`]: 0.5,
      [`number ${unqualified}`]: 0.35,
      [`ours reference ${unqualified}`]: 0.33,
      [`reference ${unqualified}`]: 0.23,
    },
    [
      ...OTHER_NUMBERS,
      ...(type === 'receipt' ? [] : ['cheque' as const]),
      ...(type === 'delivery_note' ? ['order' as const] : foreign),
    ],
  );
});

export const ORDER = rule(
  { 'order number': 1, 'order reference': 0.9, 'order !date !dated': 0.7, 'yours reference': 0.45 },
  ['ours', 'total'],
);
export const CORRECTED = rule(
  {
    'related number': 1,
    'related !date': 0.9,
    'previous invoice !date': 0.8,
    'invoice reference': 0.9,
    'invoice !creditNote !date': 0.55,
  },
  ['order', 'otherDocument', 'total', 'amount'],
);

const ANY_NUMBER: Concept[] = ['number', 'date', 'reference', 'invoice', 'order', ...OTHER_NUMBERS];
export const isLabel = ({ concepts, strangers }: Caption): boolean => strangers < 1 && hasAny(concepts, ANY_NUMBER);

const isKind = (term: Term | undefined): boolean => term !== undefined && hasAny(term.concepts, ALL_KINDS);

/** "Customer no. 5 Invoice no. 17" is two labels, and a "customer invoice" is an invoice. */
function narrowed(caption: Caption): Caption {
  const { terms: all, span } = caption;
  const between = (a: Term, b: Term): string => span.line.text.slice(a.end, b.start);
  const start =
    caption.side === 'left'
      ? all.findLastIndex((term, index) => index > 0 && /\d/.test(between(all[index - 1] as Term, term)))
      : -1;
  const last =
    all.slice(start).some((term) => isKind(term) || term.concepts.has('otherDocument')) && start > 0
      ? all.slice(start)
      : all;
  const qualifiesKind = (term: Term, index: number): boolean =>
    hasAny(term.concepts, ['buyer', 'seller']) &&
    !span.line.text.slice(term.start, term.end).includes(' ') &&
    ((isKind(last[index + 1]) && between(term, last[index + 1] as Term) === ' ') ||
      (isKind(last[index - 1]) && between(last[index - 1] as Term, term) === ' ' && last.length === index + 2));
  // "Invoice / delivery note no." is the number of a document that is both.
  const isAlsoInvoice = (term: Term): boolean =>
    term.concepts.has('deliveryNote') && last.some(({ concepts }) => concepts.has('invoice')) && /[/&]/.test(span.text);
  const terms = last.filter((term, index) => !qualifiesKind(term, index) && !isAlsoInvoice(term));
  return terms.length === all.length
    ? caption
    : { ...caption, terms, concepts: conceptsOf(terms), strangers: terms.filter((term) => term.isStrange).length };
}

/** In "Credit note for invoice 17", whatever the words between them, the number is the invoice's. */
function withRelation(caption: Caption, type: string): Caption {
  const credit = caption.terms.find(({ concepts }) => concepts.has('creditNote'));
  const invoice = caption.terms.findLast(({ concepts }) => concepts.has('invoice'));
  const isLinked =
    caption.side === 'left' &&
    credit &&
    invoice &&
    /^(?: \p{L}+){1,3} $/u.test(caption.span.line.text.slice(credit.end, invoice.start));
  // So it is in "Concerns: invoice 17".
  const isIntroduced =
    type === 'credit_note' &&
    invoice &&
    !credit &&
    caption.side === 'left' &&
    leftCaption(caption.span)?.concepts.has('related');
  return isLinked || isIntroduced
    ? { ...caption, concepts: new Set<Concept>([...caption.concepts, 'related']) }
    : caption;
}

const ownCaptionsOf = onceFor((span: Span, lines: TextLine[]) => captionsOf(span, lines).map(narrowed));

/** In "Invoice of 3 May 2024, no. 17", a date stands between the number and the kind of its document. */
export function captionsOfNumber(span: Span, lines: TextLine[], type: string): Caption[] {
  const captions = ownCaptionsOf(span, lines).map((caption) => withRelation(caption, type));
  const [own] = captions;
  const date =
    own?.side === 'left' && own.terms.length === 1 && own.concepts.has('number')
      ? span.line.dates.find(({ end }) => end <= own.span.start && own.span.start - end <= 2)
      : undefined;
  const kind = date && leftCaption(date);
  if (!own || !kind?.concepts.has('dated')) return captions;
  const named = kind.terms.filter(({ concepts }) =>
    hasAny(concepts, [...ALL_KINDS, 'otherDocument', 'related', 'previous']),
  );
  return [{ ...own, concepts: conceptsOf([...named, ...own.terms]) }];
}

/** Whether a reference is labelled as something other than a document's own number: a customer's, a phone's, an order's. */
export function isLabelledAsOther(span: Span, lines: TextLine[], type: string): boolean {
  const caption = captionsOfNumber(span, lines, type).find(isLabel);
  return caption !== undefined && hasAny(caption.concepts, ownNumberRule(type).vetoes);
}
