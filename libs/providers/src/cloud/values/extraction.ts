import {
  type DocumentData,
  type Extraction,
  type ExtractionSettings,
  emptyDocumentData,
  type Issue,
  type Page,
} from '#contracts';
import { documentConventions } from '#extraction';
import { sumOf } from '#values';
import type { CloudReply, Found } from '../reply.js';
import { type Consider, considerer, LEAST_CONFIDENCE } from './candidates.js';
import { candidatesOf, countDistinct, readHeader } from './header.js';
import { ROW_KINDS } from './read.js';

export interface ExtractionContext {
  /** The document's pages, in the order in which they were sent. */
  pages: Page[];
  type: string;
  settings: ExtractionSettings;
  /** The provider's name, for the evidence. */
  by: string;
  /** The local reading of the same pages, which settles what a value's own text leaves open. */
  local: Extraction;
}

const EMPTY_ROWS = {
  line_items: { description: null, quantity: null, unit: null, unit_price: null, tax_rate: null, amount: null },
  tax_breakdown: { rate: null, net: null, tax: null },
};
type List = keyof typeof EMPTY_ROWS;
type Column = keyof typeof ROW_KINDS;

function readRows(result: Extraction, list: List, rows: Partial<Record<Column, Found>>[], consider: Consider): void {
  const read: object[] = result.data[list];
  for (const row of rows) {
    const cells = (Object.entries(row) as [Column, Found][])
      .filter(([, { confidence }]) => confidence >= LEAST_CONFIDENCE)
      .map(([column, found]) => ({ column, ...consider(found, ROW_KINDS[column]) }))
      .filter(({ values }) => values.length > 0);
    // Headings and notes come as rows too.
    if (!cells.some(({ column }) => ['amount', 'unit_price', 'tax'].includes(column))) continue;
    for (const { column, values, text, evidence } of cells) {
      const path = `/${list}/${read.length}/${column}`;
      if (evidence) result.evidence[path] = evidence;
      if (values.length > 1)
        result.issues.push({
          code: 'ambiguous',
          cause: 'field',
          path,
          message: `"${text}" can be ${values.join(' or ')}.`,
        });
    }
    read.push({ ...EMPTY_ROWS[list], ...Object.fromEntries(cells.map(({ column, values }) => [column, values[0]])) });
  }
}

/** A credit note is negative however it is printed, unless the local extractor saw a correction raise what is owed. */
function applySign(data: DocumentData, type: string, local: DocumentData): void {
  const isRaise = (local.total_gross ?? 0) > 0;
  const isNegative = (data.total_gross ?? local.total_gross ?? 0) < 0 || (type === 'credit_note' && !isRaise);
  const negated = (value: number | null): number | null => (value === null ? null : 0 - value);
  if (data.total_discount !== null) data.total_discount = (isNegative ? -1 : 1) * Math.abs(data.total_discount) || 0;
  if (!isNegative) return;
  for (const field of ['total_net', 'total_tax', 'total_gross', 'amount_due'] as const)
    if ((data[field] ?? 0) > 0) data[field] = negated(data[field]);
  if (sumOf(data.tax_breakdown.map(({ tax }) => tax)) > 0)
    data.tax_breakdown = data.tax_breakdown.map((line) => ({
      ...line,
      net: negated(line.net),
      tax: negated(line.tax),
    }));
  if (sumOf(data.line_items.map(({ amount }) => amount)) > 0)
    data.line_items = data.line_items.map((item) => ({
      ...item,
      quantity: negated(item.quantity),
      amount: negated(item.amount),
    }));
}

function incompleteness({ missingPages, note, documents }: CloudReply, { pages, by }: ExtractionContext): Issue[] {
  const unread = missingPages.flatMap((page) => pages[page - 1] ?? []).filter(({ method }) => method !== 'blank');
  const gaps = [
    unread.length > 0 &&
      `${by} did not read page ${unread.map(({ number }) => number).join(', ')}. ${note ?? ''}`.trim(),
    documents.every(({ fields }) => fields.length === 0) && `${by} found no number, date, party or total.`,
  ];
  return gaps.flatMap((message): Issue[] => (message ? [{ code: 'partial_reply', cause: 'field', message }] : []));
}

/** A parser's reply in the built-in fields. A value that is not on its page gets no evidence, and so fails the checks. */
export function extractionOf(reply: CloudReply, context: ExtractionContext): Extraction {
  const { pages, type, settings, by, local } = context;
  const consider = considerer(reply, pages, documentConventions(pages, settings), by);
  const result: Extraction = {
    data: emptyDocumentData(),
    evidence: {},
    issues: incompleteness(reply, context),
    warnings: [],
  };

  const { documents } = reply;
  const distinct = documents.length > 1 ? countDistinct(documents.map((part) => candidatesOf(part, consider))) : 1;
  if (distinct > 1) {
    const message = `${by} found ${distinct} documents on these pages, and this is the first. Correct the boundaries.`;
    result.issues.push({ code: 'several_documents', cause: 'split', message });
  }
  const parts = distinct > 1 ? documents.slice(0, 1) : documents;

  readHeader(
    result,
    candidatesOf({ fields: parts.flatMap(({ fields }) => fields) }, consider),
    local,
    settings.threshold,
  );
  for (const list of ['line_items', 'tax_breakdown'] as const)
    readRows(
      result,
      list,
      parts.flatMap((part): Partial<Record<Column, Found>>[] => part[list]),
      consider,
    );
  applySign(result.data, type, local.data);
  return result;
}
