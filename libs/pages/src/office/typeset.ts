import type { Surface } from '#contracts';
import { cleanWord } from '../clean-text.js';
import { roundBox } from '../layout/boxes.js';
import { cutAt } from '../lists.js';
import type { Block, Flow, Span, TableCell } from './blocks.js';

/** Text is set on a grid of equal letters, which keeps rows and columns without knowing any font. */
interface Placed extends Span {
  column: number;
}
export type Row = Placed[];

/** In letters and lines. A page holds more lines than paper does, so a one-page document stays one page. */
const PAGE_WIDTH = 110;
const CELL_WIDTH = 50;
const GUTTER = 3;
const MARGIN = 4;
const MOST_LINES = 100;
const LEAST_LINES = 56;
const TAB_STOP = 8;
/** A header or footer with more lines and words than this stands only once, and not on every page. */
const MOST_REPEATED = 1000;
/** In points. */
const LETTER_WIDTH = 5;
const TYPE_SIZE = 10;
const LINE_HEIGHT = 13;

const endOf = (row: Row): number => row.reduce((end, { column, text }) => Math.max(end, column + text.length), 0);
const widthOf = (rows: Row[]): number => rows.reduce((widest, row) => Math.max(widest, endOf(row)), 0);

function wrap(spans: Span[], width: number): Row[] {
  const rows: Row[] = [[]];
  let [column, gap] = [0, 0];
  for (const { text, bold } of spans) {
    for (const [token] of text.matchAll(/\s+|\S+/g)) {
      const last = rows.at(-1)?.at(-1);
      // A run of spaces is how some people set columns.
      if (/^\s/.test(token)) gap = Math.max(gap, token.length);
      else if (last && gap === 0) last.text += token;
      else if (last && column + gap + token.length > width && gap < GUTTER)
        rows.push([{ text: token, bold, column: 0 }]);
      else
        rows.at(-1)?.push({ text: token, bold, column: column + (gap < GUTTER ? Math.min(gap, last ? 1 : 0) : gap) });
      if (/^\S/.test(token)) [column, gap] = [endOf(rows.at(-1)?.slice(-1) ?? []), 0];
    }
  }
  return rows;
}

function verbatim(line: string): Row {
  let start = 0;
  return line.split('\t').flatMap((part) => {
    const words = [...part.matchAll(/\S+/g)].map(({ 0: text, index }) => ({
      text,
      bold: false,
      column: start + index,
    }));
    start = Math.ceil((start + part.length + 2) / TAB_STOP) * TAB_STOP;
    return words;
  });
}

function tabulate(table: TableCell[][], width: number): Row[] {
  const rows = table.map((cells) => {
    let next = 0;
    return cells.map(({ blocks, columns }) => {
      next += columns;
      const lines = rowsOf(blocks, columns > 1 || cells.length === 1 ? width : CELL_WIDTH);
      return {
        from: next - columns,
        to: next,
        lines: lines.slice(0, lines.findLastIndex((line) => line.length > 0) + 1),
      };
    });
  });
  // Each column starts where the widest cell that ends before it leaves room.
  const starts = [0];
  for (const { from, to, lines } of rows.flat().sort((a, b) => a.to - b.to)) {
    while (starts.length <= to) starts.push(starts.at(-1) as number);
    if (lines.length > 0)
      starts[to] = Math.max(starts[to] as number, (starts[from] as number) + widthOf(lines) + GUTTER);
  }
  return rows.flatMap((cells) => {
    const set: Row[] = [[]];
    for (const { from, lines } of cells) {
      for (const [index, line] of lines.entries()) {
        set[index] ??= [];
        for (const word of line) set[index].push({ ...word, column: word.column + (starts[from] as number) });
      }
    }
    return set;
  });
}

const spansOf = (block: Block): Span[] => (block.type === 'paragraph' ? block.spans : []);
const hasTab = (block: Block): boolean => spansOf(block).some(({ text }) => text.includes('\t'));

function cellsAtTabs(spans: Span[]): Span[][] {
  const cells: Span[][] = [[]];
  for (const { text, bold } of spans) {
    text.split('\t').forEach((part, index) => {
      if (index > 0) cells.push([]);
      cells.at(-1)?.push({ text: part, bold });
    });
  }
  return cells;
}

/** With as many tabs on every line, each is a column. Otherwise someone pressed the key until it looked right. */
function tableOfTabs(lines: Block[]): TableCell[][] {
  const rows = lines.map(spansOf).map(cellsAtTabs);
  const isRegular = rows.every((cells) => cells.length === rows[0]?.length);
  return rows.map((cells) =>
    cells
      .filter((spans, index) => isRegular || index === 0 || spans.some(({ text }) => text.trim()))
      .map((spans) => ({ blocks: [{ type: 'paragraph', spans }], columns: 1 })),
  );
}

function rowsOf(blocks: Block[], width: number): Row[] {
  const rows = cutAt(blocks, (a, b) => !hasTab(a) || !hasTab(b)).flatMap((group) => {
    const block = group[0] as Block;
    if (hasTab(block)) return tabulate(tableOfTabs(group), width);
    if (block.type === 'table') return [[], ...tabulate(block.rows, width), []];
    if (block.type === 'verbatim') return [verbatim(block.text)];
    return block.type === 'paragraph' ? wrap(block.spans, width) : [];
  });
  return rows.filter((row, index) => row.length > 0 || (rows[index - 1]?.length ?? 0) > 0);
}

const isShort = (margin: Row[]): boolean => margin.length + margin.flat().length <= MOST_REPEATED;

/** Each page is set only when it is asked for, so a file past the page limit costs no more than its text. */
export function paginate({ body, header = [], footer = [] }: Flow): (() => Row[])[] {
  const [head, foot] = [rowsOf([...header, { type: 'verbatim', text: '' }], PAGE_WIDTH), rowsOf(footer, PAGE_WIDTH)];
  const [repeatsHead, repeatsFoot] = [isShort(head), isShort(foot)];
  const bodies = cutAt(body, (_, block) => block.type === 'pageBreak').flatMap((part) => {
    const rows = rowsOf(part, PAGE_WIDTH);
    const length = rows.findLastIndex((row) => row.length > 0) + 1;
    return Array.from({ length: Math.ceil(length / MOST_LINES) }, (_, page) =>
      rows.slice(page * MOST_LINES, (page + 1) * MOST_LINES),
    );
  });
  return (bodies.length > 0 ? bodies : [[]]).map((rows, index, all) => () => {
    const top = repeatsHead || index === 0 ? head : [];
    const bottom = repeatsFoot || index === all.length - 1 ? foot : [];
    const space = bottom.length > 0 ? Math.max(1, LEAST_LINES - top.length - rows.length - bottom.length) : 0;
    return [...top, ...rows, ...Array.from({ length: space }, (): Row => []), ...bottom];
  });
}

export function surfaceOf(rows: Row[]): Surface {
  const width = (Math.max(PAGE_WIDTH, widthOf(rows)) + 2 * MARGIN) * LETTER_WIDTH;
  const height = (Math.max(LEAST_LINES, rows.length) + 2 * MARGIN) * LINE_HEIGHT;
  const words = rows.flatMap((row, line) =>
    row.flatMap(({ text: written, bold, column }) => {
      const [left, top] = [(MARGIN + column) * LETTER_WIDTH, (MARGIN + line) * LINE_HEIGHT];
      const box = roundBox([
        left / width,
        top / height,
        (left + written.length * LETTER_WIDTH) / width,
        (top + TYPE_SIZE) / height,
      ]);
      const text = cleanWord(written);
      return text ? [{ text, box, confidence: 1, ...(bold && { bold }) }] : [];
    }),
  );
  return { width, height, words };
}
