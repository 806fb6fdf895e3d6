import type { Caption } from '../features/captions.js';
import { isInOtherSection } from '../features/sections.js';
import { ALL_KINDS, isByTitle, KINDS } from '../features/titles.js';
import { hasAny } from '../lexicon/concepts.js';
import type { Term } from '../lexicon/terms.js';
import type { Span, TextLine } from '../text/model.js';
import { cellOf, intersects, mentions, termsIn } from '../text/spans.js';
import { applying, type Feature, type Sign } from './choice.js';
import { isLabel } from './reference-labels.js';

const SENTENCE_WORDS = 4;
const HEAD_LINES = 10;

const namesNumber = ({ concepts }: Term): boolean =>
  hasAny(concepts, ['number', 'reference', 'document', 'related', ...ALL_KINDS]);

export function shapeFeatures(span: Span, caption: Caption | undefined, captions: Caption[]): Feature[] {
  const { line, text } = span;
  const cell = cellOf(span);
  const isNumbered = caption?.concepts.has('number') && !caption.concepts.has('date');
  // "Faktura VAT 1/01/2024" is the first invoice of January.
  const followsKind =
    caption?.side === 'left' &&
    text.includes('/') &&
    hasAny(caption.concepts, ALL_KINDS) &&
    caption.span.end > cell.start;
  const namesKind = caption?.side === 'left' || hasAny(caption?.concepts ?? new Set(), [...ALL_KINDS, 'document']);
  const isCalledDate = captions[0]?.concepts.has('date') || captions[0]?.concepts.has('deadline');
  const isDate = line.dates.some((date) => intersects(date, span) && date.text.length + 2 >= text.length);
  const isFirst =
    caption?.side !== 'left'
      ? span.start - cell.start <= 2
      : !/\d/.test(line.text.slice(caption.terms.findLast(namesNumber)?.end ?? caption.span.end, span.start));
  const lastTerm = caption?.terms.at(-1);
  // "Faktura zbiorcza 17/2024".
  const isAdjective = followsKind && caption.terms.length === 2 && caption.span.start === cell.start;
  const wordsAfter = cell.terms.filter(
    (term) => term.start > span.end && !line.dates.some((date) => intersects(date, term)),
  );
  const isAfterWord =
    caption !== undefined &&
    (caption.span.line !== line || caption.span.end < cell.start) &&
    cell.terms.some((term) => term.end < span.start && term.end - term.start > 3);
  const startsText =
    wordsAfter[0] &&
    !hasAny(wordsAfter[0].concepts, ['dated', 'date', 'greeting', 'filler', 'weak', 'page']) &&
    !line.text.slice(span.end, cell.end).includes(':');
  const isAddress =
    cell.terms.some((term) => term.concepts.has('street') && !intersects(term, span)) &&
    !hasAny(caption?.concepts ?? new Set(), ALL_KINDS);
  const features: Sign[] = [
    ['reads as a date', ((isNumbered && namesKind) || followsKind) && !isCalledDate ? -0.1 : -1, isDate],
    ['reads as a year', -0.3, /^20[123]\d$/.test(text) && !isNumbered],
    ['reads as an amount', isNumbered ? -0.2 : -1, /^\d+\.\d\d$/.test(text)],
    ['not the first value after its label', -1, !isFirst],
    [
      'other words between it and its label',
      isAdjective ? -0.1 : -0.25,
      caption?.side === 'left' && lastTerm?.concepts.size === 0,
    ],
    ['after another word in its cell', -0.4, isAfterWord],
    ['followed by other words', caption?.side === 'left' ? -0.15 : -0.5, startsText],
    ['in a sentence', -0.3, wordsAfter.length >= SENTENCE_WORDS && /^[^:]*\p{Ll}\.$/u.test(cell.text)],
    ['in an address', -0.5, isAddress],
    ['very short', -0.15, text.length < 2 || (text.length < 3 && !isNumbered)],
  ];
  return applying(features);
}

const isDated = (line: TextLine | undefined): boolean =>
  line !== undefined &&
  line.dates.length > 0 &&
  mentions(line, 'date', 'issue') &&
  !mentions(line, 'order', 'delivery');

/** What speaks for a number besides its label, which has the given weight. */
export function placementSigns(
  span: Span,
  weight: number,
  captions: Caption[],
  lines: TextLine[],
  type: string,
): Sign[] {
  const { line, text } = span;
  const amounts = line.numbers.filter(({ isMoney, start }) => isMoney && start > span.end).length;
  const isFree = weight === 0 && !captions.some(isLabel);
  const isAlone =
    isFree && cellOf(span).text.length - text.length <= 2 && text.length > 3 && captions[0]?.side !== 'left';
  const isWeak =
    weight > 0 &&
    weight <= 0.5 &&
    captions.some(
      ({ concepts, strangers, side }) =>
        strangers < (side === 'above' ? 0.1 : 1) && hasAny(concepts, ['number', 'reference', 'document']),
    );
  const isTitled = (isWeak || isAlone) && isByTitle(span, lines, isWeak);
  const isByDate = isWeak && !isTitled && [-1, 0, 1].some((step) => isDated(lines[line.index + step]));
  const hasSeries =
    type === 'invoice' && termsIn(span)[0]?.concepts.has('series') && /^\p{Lu}+[ /-]?\d\S{3}/u.test(text);
  return [
    ['by the title', isAlone ? 0.45 : 0.3, isTitled],
    ['by the date', 0.175, isByDate && type !== 'receipt'],
    ['starts like an invoice number', isFree ? 0.42 : 0.2, hasSeries && (isFree || (weight > 0 && weight <= 0.5))],
    ['in the section of something else', -0.4, isInOtherSection(captions[0], lines, KINDS[type])],
    // A final invoice lists the earlier ones that it takes off.
    [
      'in a row of amounts',
      amounts > 1 ? -0.45 : -0.15,
      amounts > 0 && line.index > HEAD_LINES && weight > 0 && type !== 'receipt',
    ],
    ['not on the first page', -0.15, line.page !== lines[0]?.page],
    [
      'low on the page',
      -0.15,
      line.page === lines[0]?.page && line.top > 0.6 * line.pageHeight && type !== 'receipt' && !isTitled,
    ],
  ];
}
