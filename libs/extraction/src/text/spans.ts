import type { Box, Evidence, Word } from '#contracts';
import { roundBox, unionOf } from '#pages/layout';
import { type Concept, type Concepts, hasAny } from '../lexicon/concepts.js';
import type { Term } from '../lexicon/terms.js';
import type { Span, TextCell, TextLine } from './model.js';

export interface Extent {
  left: number;
  right: number;
}

const LEAST_SHARE = 0.4;

export function wordIndexAt({ offsets }: Pick<TextLine, 'offsets'>, offset: number): number {
  let low = 0;
  let high = offsets.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((offsets[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

function xAt(line: TextLine, offset: number): number {
  const index = wordIndexAt(line, offset);
  const { box, text } = line.words[index] as Word;
  return box[0] + (box[2] - box[0]) * Math.min(1, (offset - (line.offsets[index] ?? 0)) / (text.length || 1));
}

export function spanOf(line: TextLine, start: number, end: number): Span {
  return { line, start, end, left: xAt(line, start), right: xAt(line, end), text: line.text.slice(start, end) };
}

export function wordsOf({ line, start, end }: Span): Word[] {
  return line.words.slice(wordIndexAt(line, start), wordIndexAt(line, end - 1) + 1);
}

export function cellAt({ cells }: TextLine, offset: number): TextCell {
  let index = cells.length - 1;
  while (index > 0 && (cells[index] as TextCell).start > offset) index--;
  return cells[index] as TextCell;
}

export const cellOf = (span: Span): TextCell => cellAt(span.line, span.start);

export const overlapOf = (a: Extent, b: Extent): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

export const intersects = (a: Pick<Span, 'start' | 'end'>, b: Pick<Span, 'start' | 'end'>): boolean =>
  a.start < b.end && b.start < a.end;

export function termsIn(span: Span): Term[] {
  return span.line.terms.filter((term) => intersects(term, span));
}

export function conceptsOf(terms: Term[]): Concepts {
  if (terms.length === 1) return (terms[0] as Term).concepts;
  const concepts = new Set<Concept>();
  for (const term of terms) for (const concept of term.concepts) concepts.add(concept);
  return concepts;
}

export const mentions = (line: TextLine, ...concepts: Concept[]): boolean =>
  line.terms.some((term) => hasAny(term.concepts, concepts));

/** How likely its least sure word was read right: 1 on a text layer. Of a word it covers in part, it bears that part of the doubt. */
export function legibilityOf({ line, start, end }: Span): number {
  let least = 1;
  for (let index = wordIndexAt(line, start); index <= wordIndexAt(line, end - 1); index++) {
    const [{ text, confidence }, from] = [line.words[index] as Word, line.offsets[index] ?? 0];
    const covered = Math.min(end, from + text.length) - Math.max(start, from);
    if (confidence < 1) least = Math.min(least, confidence ** Math.max(LEAST_SHARE, covered / text.length));
  }
  return least;
}

export function boxOf(span: Span): Box {
  const [, top, , bottom] = unionOf(wordsOf(span).map((word) => word.box));
  return roundBox([span.left, top, span.right, bottom]);
}

/** Evidence for a value that is printed in one piece or several; the box covers those on the first piece's page. */
export function evidenceOf(spans: Span[], confidence: number, separator = ' '): Evidence {
  const page = spans[0]?.line.page ?? 1;
  return {
    page,
    box: unionOf(spans.filter((span) => span.line.page === page).map(boxOf)),
    text: spans.map((span) => span.text.replaceAll('  ', ' ')).join(separator),
    confidence: Math.round(confidence * 100) / 100,
    by: 'local',
  };
}

export const spanOfTerm = (line: TextLine, term: Term): Span => spanOf(line, term.start, term.end);

export const hasConcept = (span: Span, ...concepts: Concept[]): boolean =>
  span.line.terms.some((term) => intersects(term, span) && hasAny(term.concepts, concepts));
