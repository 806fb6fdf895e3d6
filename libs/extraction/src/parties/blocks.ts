import { matchesOf } from '#values';
import { areAligned, cellAbove, cellBelow, gapBetween, linesAfter } from '../features/neighbours.js';
import type { Concept } from '../lexicon/concepts.js';
import type { Term } from '../lexicon/terms.js';
import type { Span, TextCell, TextLine } from '../text/model.js';
import { cellOf, hasConcept, spanOf, termsIn } from '../text/spans.js';

/** "75008 Paris", "00-950 Warszawa", "1234 AB Delft", "Austin, TX 78701", "London EC1A 1BB", "Pune - 411001". */
const POSTCODE =
  /(?:^|[ ,-])(?:\d{4,5}|\d\d-\d{3}|\d{3} \d\d),? (?:[A-Z]{2} )?\p{Lu}[\p{L}.]{2}|\p{L},? [A-Z]{2},? \d{4,5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]\b|\p{L}{3}(?:,| -)? \d{5,6}$/u;
const HOUSE_NUMBER =
  /^(?:No\.? ?|Lot )?\d{1,5}[A-Za-z]?(?:[-/]\d+)?,? \p{L}{2}|^\p{Lu}[\p{L}. '-]{3,40},? \d{1,4} ?[A-Za-z]?(?:[-/]\d+)?$/iu;
const BARE_DOMAIN = /^[a-z\d-]{4,}(?:\.co)?\.[a-z]{2,3}$/;
const PARTING = / ?[|•·∙▪●] ?| [-/*] |, /g;
// biome-ignore format: one list
export const LABELS: Concept[] = [
  'invoice', 'creditNote', 'receipt', 'order', 'deliveryNote', 'date', 'number', 'total', 'subtotal', 'due', 'page',
  'contact', 'taxId', 'localTaxId', 'companyId', 'registry', 'iban', 'account', 'greeting', 'terms', 'payment', 'deadline',
  'reference', 'amount', 'tax', 'quantity', 'price', 'description', 'address', 'details', 'currency', 'method', 'shipTo',
  'void',
];
const MOST_BLOCK_LINES = 9;
/** In letter heights: the lines of an address lie closer than this. */
const BLOCK_GAP = 1.5;

export const isOnline = ({ text }: Span): boolean =>
  /@|www\.|https?:|\.(?:com|org|net)\b/i.test(text) || BARE_DOMAIN.test(text);

export const isCareOf = ({ text }: Span): boolean =>
  /^(?:c\/o|care of|chez (?:sci|sarl|sas|m|mme|monsieur|madame))\b/i.test(text);

/** "Attn: Accounts" and "c/o Agent Ltd" say who opens the letter, not to whom it is written. */
export const isRouting = (cell: TextCell): boolean =>
  isCareOf(cell) || cell.terms[0]?.concepts.has('attention') === true;

export function hasPostcode(span: Span): boolean {
  return (
    /\d/.test(span.text) &&
    POSTCODE.test(span.text) &&
    !hasConcept(span, 'number', 'contact', 'registry', 'taxId', 'invoice', 'date', 'account', 'bank')
  );
}

export function isAddressLine(span: Span): boolean {
  if (hasPostcode(span)) return true;
  if (
    !/\d/.test(span.text) ||
    span.line.numbers.some((number) => number.isMoney && number.start >= span.start && number.end <= span.end)
  )
    return false;
  return (
    hasConcept(span, 'street') ||
    span.text.startsWith('C/') ||
    (span.line.index > 0 &&
      HOUSE_NUMBER.test(span.text) &&
      !hasConcept(span, 'legalForm', 'trade', 'buyer', 'seller', ...LABELS.filter((one) => one !== 'number')))
  );
}

/** A legal form that stands as a word of its own. Two letters can be anything, so they must end the name. */
export function hasLegalForm(span: Span): boolean {
  const terms = termsIn(span);
  const { text } = span.line;
  const isForm = ({ concepts, start, end }: Term, index: number): boolean =>
    concepts.has('legalForm') &&
    (start <= span.start || /[\p{L} ,.)]/u.test(text[start - 1] ?? '')) &&
    !/\d ?$/.test(end - start <= 2 ? text.slice(start - 2, start) : '') &&
    (end - start > 2 || index === terms.length - 1 || text[end] === '.');
  return terms.length > 1 && terms.some(isForm);
}

/** A company or a public body. It goes before the person or the department over it. "School Lane" is neither. */
export const isOrganisation = (span: Span): boolean =>
  hasLegalForm(span) || (hasConcept(span, 'institution') && !hasConcept(span, 'street') && termsIn(span).length > 1);

/** The parts of a one-line address: "Acme GmbH | Hauptstraße 1 | 12345 Berlin". */
export function segmentsOf(span: Span): Span[] {
  const segments: Span[] = [];
  let start = span.start;
  for (const { 0: parting, index } of matchesOf(PARTING, span.text)) {
    const next = span.line.terms.find((term) => term.start === span.start + index + parting.length);
    if (next?.concepts.has('legalForm') && parting === ', ') continue;
    segments.push(spanOf(span.line, start, span.start + index));
    start = span.start + index + parting.length;
  }
  return [...segments, spanOf(span.line, start, span.end)];
}

/** The cells that follow a cell down its column, with no more than a line's gap. */
export function blockUnder(top: TextCell, lines: TextLine[]): TextCell[] {
  const block: TextCell[] = [];
  for (let cell = top; block.length < MOST_BLOCK_LINES; ) {
    const next = cellBelow(cell, linesAfter(cell.line, lines), block.length === 0 ? BLOCK_GAP + 1 : BLOCK_GAP);
    if (
      !next ||
      !(areAligned(cell, next) || areAligned(top, next)) ||
      (block.length > 0 && next.terms.length === 1 && hasConcept(next, 'salutation'))
    )
      break;
    block.push(next);
    cell = next;
  }
  return block;
}

/** The cell that a cell continues, in a block. */
export function cellOver(span: Span, lines: TextLine[]): TextCell | undefined {
  const cell = cellOf(span);
  const above = cellAbove(cell, lines, BLOCK_GAP);
  return above && areAligned(above, cell) && gapBetween(above, cell) < 1.2 ? above : undefined;
}

/** The lines of the address that goes with a name: on its own line, or under it. */
export function addressOf(name: Span, lines: TextLine[]): Span[] {
  const cell = cellOf(name);
  const inline = segmentsOf(spanOf(name.line, name.end, cell.end)).filter(isAddressLine);
  // "Office lunch, 40 guests" has none.
  if (inline.some((one) => !/^\d+(?: \p{Ll}+)+$/u.test(one.text) || hasConcept(one, 'street'))) return inline;
  const block = blockUnder(cell, lines).flatMap((one) => {
    const colon = one.text.indexOf(': ');
    if (colon < 0) return [one];
    return hasConcept(spanOf(one.line, one.start, one.start + colon), 'address')
      ? [spanOf(one.line, one.start + colon + 2, one.end)]
      : [];
  });
  const first = block.findIndex(isAddressLine);
  const last = block.findIndex(hasPostcode);
  const MOST_LINES_BEFORE = 4;
  return first < 0 || first > MOST_LINES_BEFORE ? [] : block.slice(first, Math.max(first, last) + 1);
}
