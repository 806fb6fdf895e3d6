import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { Span, TextLine } from '../text/model.js';
import { cellOf, conceptsOf, overlapOf } from '../text/spans.js';
import { linesAfter, linesBefore } from './neighbours.js';

/** The concept in the title of each type of document. */
export const KINDS: Record<string, Concept> = {
  invoice: 'invoice',
  credit_note: 'creditNote',
  receipt: 'receipt',
  purchase_order: 'order',
  delivery_note: 'deliveryNote',
};
export const ALL_KINDS = Object.values(KINDS);

/** A cell that says little more than what kind of document this is. */
function titlesOn(line: TextLine): Span[] {
  return line.cells.filter(
    ({ terms }) =>
      terms.length <= 3 &&
      terms.some((term) => hasAny(term.concepts, Object.values(KINDS))) &&
      !hasAny(conceptsOf(terms), [
        'date',
        'number',
        'buyer',
        'total',
        'amount',
        'discount',
        'charge',
        'address',
        'related',
        'previous',
        'details',
      ]),
  );
}

/** With `anyColumn`, a title a few lines up counts wherever it stands across the page. */
export function isByTitle(span: Span, lines: TextLine[], anyColumn: boolean): boolean {
  const near = [...linesBefore(span.line, lines, anyColumn ? 3 : 2), ...linesAfter(span.line, lines, 1)]
    .flatMap(titlesOn)
    .filter(({ text }) => !/\d/.test(text));
  return titlesOn(span.line).length > 0 || near.some((title) => anyColumn || overlapOf(title, cellOf(span)) > -0.05);
}
