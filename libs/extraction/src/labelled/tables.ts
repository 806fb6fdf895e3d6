import type { Page } from '#contracts';
import { columnOf } from '../items/columns.js';
import type { Span, TextLine } from '../text/model.js';
import { mentions, overlapOf, spanOf } from '../text/spans.js';
import { type Labelled, labelled, linesIn, UNDER } from './labelled.js';
import { spotLabels } from './spotting.js';

/** In letter heights: a wider gap ends a table. */
const TABLE_GAP = 4;

interface NamedColumn extends Span {
  key?: string;
}

/** The line's cells as columns, if it holds the labels of at least half of the wanted ones. */
function headingOn(line: TextLine, columns: Record<string, string[]>): NamedColumn[] | undefined {
  const wanted = Object.entries(columns);
  const named = wanted.flatMap(([key, labels]) => {
    const [best] = spotLabels(line, labels).sort((a, b) => b.fit - a.fit);
    return best ? [{ ...best, key }] : [];
  });
  if (
    named.length < Math.max(Math.min(2, wanted.length), wanted.length / 2) ||
    line.numbers.some(({ isMoney }) => isMoney)
  )
    return undefined;
  return line.cells.flatMap((cell): NamedColumn[] => {
    const inside = named.filter((column) => overlapOf(column, cell) > 0);
    return inside.length > 1 ? inside : [{ ...cell, key: inside[0]?.key }];
  });
}

/** A line's text by column. A cell that lies under several headings is parted word by word. */
function piecesByColumn(line: TextLine, heading: NamedColumn[]): Map<NamedColumn, Span> {
  const pieces = new Map<NamedColumn, Span>();
  for (const cell of line.cells) {
    const isShared = heading.filter((column) => overlapOf(column, cell) > 0).length > 1;
    const parts = isShared
      ? [...cell.text.matchAll(/\S+(?: \d{3}\b\S*)*/g)].map(({ 0: text, index }) =>
          spanOf(line, cell.start + index, cell.start + index + text.length),
        )
      : [cell];
    let previous: NamedColumn | undefined;
    for (const part of parts) {
      const nearest = columnOf(part, heading) as NamedColumn;
      const column = previous && overlapOf(nearest, part) <= 0 && !/\d/.test(part.text) ? previous : nearest;
      pieces.set(column, spanOf(line, pieces.get(column)?.start ?? part.start, part.end));
      previous = column;
    }
  }
  return pieces;
}

/** The rows of the tables whose headings carry the given labels, by column key. Columns carry over page breaks. */
export function readLabelledTable(pages: Page[], columns: Record<string, string[]>): Record<string, Labelled>[] {
  const rows: Map<string, Span[]>[] = [];
  let [heading, previous, filled]: [NamedColumn[] | undefined, TextLine | undefined, number] = [
    undefined,
    undefined,
    0,
  ];
  for (const line of linesIn(pages)) {
    const found = headingOn(line, columns);
    if (found) [heading, previous, filled] = [found, line, 0];
    if (found || !heading || !previous) continue;
    const pieces = piecesByColumn(line, heading);
    const gap = line.page === previous.page ? (line.top - previous.bottom) / line.size : undefined;
    const isFull =
      pieces.size >= Math.max(Math.min(2, heading.length), Math.ceil(0.6 * filled)) &&
      (filled === 0 || /\d/.test(line.text) === /\d/.test([...(rows.at(-1)?.values() ?? [])][0]?.[0]?.line.text ?? ''));
    const isSummary =
      line.terms.slice(0, 2).some(({ concepts }) => concepts.has('total') || concepts.has('subtotal')) &&
      pieces.size < filled;
    if (isSummary) heading = undefined;
    if (isSummary || mentions(line, 'carry') || (gap ?? 0) > TABLE_GAP || (!isFull && (gap ?? Infinity) > 1)) continue;
    previous = line;
    if (isFull) rows.push(new Map());
    if (isFull) filled = Math.max(filled, pieces.size);
    const row = filled > 0 ? rows.at(-1) : undefined;
    for (const [{ key }, piece] of pieces) if (key) row?.set(key, [...(row.get(key) ?? []), piece]);
  }
  return rows
    .filter((row) => row.size > 0)
    .map((row) => Object.fromEntries([...row].map(([key, spans]) => [key, labelled(spans, UNDER)])));
}
