import { type Element, isTag, isText, type ChildNode as Node, type Document as Root } from 'domhandler';
import { DomUtils, parseDocument } from 'htmlparser2';
import { InputError } from '#contracts';
import type { Block, Span, TableCell } from './blocks.js';

export type { Element, Root };

export type Role =
  'paragraph' | 'division' | 'table' | 'row' | 'cell' | 'tab' | 'space' | 'lineBreak' | 'pageBreak' | 'skip';

/** How one markup language says the things that `Block` can hold. */
export interface Dialect {
  roleOf(element: Element): Role | undefined;
  /** What a text node under `parent` shows. */
  textOf(text: string, parent: Element): string;
  isBold(element: Element): boolean;
  startsPage?(element: Element): boolean;
  endsPage?(element: Element): boolean;
  /** The columns that a cell spans, and the further rows that it reaches into. */
  spanOf(cell: Element): { columns?: string; rows?: string };
}

/** Files state spans of thousands for cells that merely run to the edge. */
const WIDEST_SPAN = 64;
/** As many as a worksheet has. */
const MOST_COLUMNS = 16_384;

export const parseXml = (xml: string): Root => parseDocument(xml, { xmlMode: true });
export const elementsOf = (parent: Root | Element, name: string): Element[] =>
  DomUtils.getElementsByTagName(name, parent.children);
export const childOf = (parent: Element | undefined, name: string): Element | undefined =>
  parent?.children.find((child): child is Element => isTag(child) && child.name === name);

const spanFrom = (text: string | undefined): number =>
  Math.min(WIDEST_SPAN, Math.max(1, Math.floor(Number(text)) || 1));

function partsOf(parent: Element, wanted: Role, dialect: Dialect): Element[] {
  return parent.children.filter(isTag).flatMap((child) => {
    const role = dialect.roleOf(child);
    if (role === wanted) return [child];
    return role === undefined || role === 'division' ? partsOf(child, wanted, dialect) : [];
  });
}

function tableOf(table: Element, dialect: Dialect): Block {
  const takenUntil: number[] = [];
  const rows = partsOf(table, 'row', dialect).map((row, index) => {
    const cells: TableCell[] = [];
    let column = 0;
    for (const cell of partsOf(row, 'cell', dialect)) {
      const from = column;
      while ((takenUntil[column] ?? 0) > index) column++;
      if (column > from) cells.push({ blocks: [], columns: column - from });
      if (column > MOST_COLUMNS) throw new InputError('too_large', `A table has more than ${MOST_COLUMNS} columns.`);
      const span = dialect.spanOf(cell);
      const columns = spanFrom(span.columns);
      for (const end = column + columns; column < end; column++) takenUntil[column] = index + spanFrom(span.rows);
      cells.push({ blocks: blocksOf(cell, dialect), columns });
    }
    return cells;
  });
  return { type: 'table', rows };
}

export function blocksOf(root: Root | Element, dialect: Dialect): Block[] {
  const blocks: Block[] = [];
  let spans: Span[] = [];
  function endLine(keepsEmpty = false): void {
    if (keepsEmpty || spans.some(({ text }) => text.trim())) blocks.push({ type: 'paragraph', spans });
    spans = [];
  }
  function add(block: Block): void {
    endLine();
    blocks.push(block);
  }

  function visit(node: Node, parent: Element, inBold: boolean): void {
    if (isText(node)) spans.push({ text: dialect.textOf(node.data, parent), bold: inBold });
    if (!isTag(node)) return;
    const role = dialect.roleOf(node);
    if (role === 'skip') return;
    if (role === 'pageBreak' || dialect.startsPage?.(node)) add({ type: 'pageBreak' });
    if (role === 'tab' || role === 'space') spans.push({ text: role === 'tab' ? '\t' : ' ', bold: false });
    else if (role === 'lineBreak') endLine(true);
    else if (role === 'table') add(tableOf(node, dialect));
    else {
      if (role) endLine();
      const before = blocks.length;
      const bold = inBold || dialect.isBold(node);
      for (const child of node.children) visit(child, node, bold);
      if (role) endLine(role === 'paragraph' && blocks.length === before);
    }
    if (dialect.endsPage?.(node)) add({ type: 'pageBreak' });
  }

  const bold = isTag(root) && dialect.isBold(root);
  for (const child of root.children) visit(child, root as Element, bold);
  endLine();
  return blocks;
}
