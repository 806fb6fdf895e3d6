import type { Box, Evidence, Page } from '#contracts';
import { centreOf, contains, intersectionOf } from '#pages/layout';
import { referencesOn } from '../candidates/references.js';
import { cellAfter, cellBelow, linesAfter } from '../features/neighbours.js';
import { jointLegibility } from '../fields/choice.js';
import { isLabelledAsOther } from '../fields/reference-labels.js';
import { readDocument } from '../text/document.js';
import type { Span, TextLine } from '../text/model.js';
import { boxOf, cellAt, evidenceOf, spanOf } from '../text/spans.js';
import { type LabelMatch, spotLabels } from './spotting.js';

/** A value as printed. */
export interface Labelled {
  text: string;
  evidence: Evidence;
}

type Kind = 'text' | 'number' | 'date';

/** The confidence of a value in the cell of its label, beside that cell, and under it. */
const INLINE = 0.94;
const BESIDE = 0.92;
export const UNDER = 0.88;
/** A format asks for its fields one by one. */
const read = new WeakMap<Page[], TextLine[]>();

export function linesIn(pages: Page[]): TextLine[] {
  const lines = read.get(pages) ?? readDocument(pages).lines;
  read.set(pages, lines);
  return lines;
}

export const labelled = (spans: Span[], confidence: number): Labelled => {
  const evidence = evidenceOf(spans, Math.min(confidence, ...spans.map((span) => jointLegibility([span]))));
  return { text: evidence.text, evidence };
};

function valueIn(place: Span | undefined, kind: Kind): Span | undefined {
  if (!place || !/[\p{L}\d☐☑☒✓✔]/u.test(place.text) || place.text.endsWith(':')) return undefined;
  const { line } = place;
  const inside = <Value extends Span>(values: Value[]): Value[] =>
    values.filter(({ start, end }) => start < place.end && end > place.start);
  if (kind === 'date') return inside(line.dates)[0];
  if (kind === 'number') return inside(line.numbers).find(({ isPercent }) => !isPercent);
  // Text ends where the next label starts.
  const next = /(?: [|•] |[,;]? \p{Lu}[\p{L}.]{1,20}: )/u.exec(place.text);
  return spanOf(line, place.start, next ? place.start + next.index : place.end);
}

function valueUnder(label: LabelMatch, kind: Kind, lines: TextLine[]): Labelled | undefined {
  const { line } = label;
  const cell = cellAt(line, label.end - 1);
  const skipped = /^(?:[\s.:#°=)]|- )*/.exec(line.text.slice(label.end, cell.end))?.[0].length ?? 0;
  const [beside, under] = [cellAfter(cell), cellBelow(label, linesAfter(line, lines), 2.5)];
  const isHeadingRow =
    beside &&
    under &&
    !cell.text.endsWith(':') &&
    !/\d/.test(line.text) &&
    under.line.cells.length >= line.cells.length &&
    /\d/.test(under.line.text) &&
    line.cells.length > 2;
  const places: [Span | undefined, number][] = [
    [spanOf(line, label.end + skipped, cell.end), INLINE],
    [isHeadingRow ? undefined : beside, BESIDE],
    [under?.text.includes(': ') ? undefined : under, UNDER],
  ];
  const found = places
    .map(([place, confidence]) => ({ value: valueIn(place, kind), confidence }))
    .find(({ value }) => value);
  const percent = kind === 'number' && !found ? line.numbers.find(({ start }) => start >= label.end) : undefined;
  const value = found?.value ?? percent;
  return value && labelled([value], (found?.confidence ?? UNDER) * label.fit);
}

/** The values that stand after or under any of the labels, the surest first. */
export function findLabelled(pages: Page[], { labels, kind }: { labels: string[]; kind: Kind }): Labelled[] {
  const lines = linesIn(pages);
  return lines
    .flatMap((line) => spotLabels(line, labels).flatMap((label) => valueUnder(label, kind, lines) ?? []))
    .sort((a, b) => b.evidence.confidence - a.evidence.confidence);
}

/** Whether the number printed at a place is labelled as anything but the own number of a document of that type. */
export function isOtherNumber(pages: Page[], { page, box }: { page: number; box: Box }, type = 'invoice'): boolean {
  const lines = linesIn(pages);
  const isThere = (span: Span): boolean =>
    intersectionOf(boxOf(span), box) !== undefined &&
    contains(box, [Math.max(span.left, box[0]), centreOf(boxOf(span))[1]]);
  return lines
    .filter((line) => line.page === page)
    .some(
      (line) =>
        [...line.taxIds, ...line.ibans].some(isThere) ||
        referencesOn(line).some((span) => isThere(span) && isLabelledAsOther(span, lines, type)),
    );
}
