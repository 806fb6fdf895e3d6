import { ConfigError } from '#contracts';
import { isRecord } from '#formats';
import { rowsIn, type Values, valueAt } from '../document.js';
import type { Change } from '../sink.js';
import { checkTemplate, fillValue, pagesOf, scopeOf, shortened, textOf, wellFormed } from '../template.js';

export const ID = 'record_id';
/** The most that a cell of Excel holds. Google Sheets takes more. */
const LONGEST_CELL = 32_767;

export type Cell = string | number | boolean | null;
/** By heading. */
export type Row = Map<string, Cell>;
/** The headings that Sheaf has filled in a document's row. Any other cell there is the user's. */
export type Filled = string[];

export interface Layout {
  columns?: Record<string, string>;
  lines?: string;
}

/** What a batch does to one table. */
export interface Edit {
  /** Records that the table may hold already. Their rows go, unless they are updated. */
  stale: Set<string>;
  rows: Row[];
  /** A record has one row, which is updated where it stands, so that the user's own cells beside it survive. */
  isInPlace: boolean;
}

function cellOf(value: unknown): Cell {
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  const isEmpty = value === null || value === undefined || (Array.isArray(value) && value.length === 0);
  return isEmpty ? null : shortened(wellFormed(textOf(value)), LONGEST_CELL);
}

function flattened(values: Values, prefix = ''): [string, unknown][] {
  return Object.entries(values).flatMap(([name, value]): [string, unknown][] =>
    isRecord(value) ? flattened(value, `${prefix}${name}.`) : [[prefix + name, value]],
  );
}

/** A user's field that is named like one of Sheaf's columns gets `data.` before it. */
function rowOf(own: Values, fields: [string, unknown][]): Row {
  const row: Row = new Map(Object.entries(own).map(([heading, value]) => [heading, cellOf(value)]));
  for (const [name, value] of fields) row.set(row.has(name) ? `data.${name}` : name, cellOf(value));
  return row;
}

const linesPathOf = ({ linesAt }: Change, { lines }: Layout): string | undefined =>
  lines === 'none' ? undefined : lines && lines !== 'line_items' ? lines : linesAt;

function documentRow(change: Change<Filled>, layout: Layout): Row {
  const { id, revision, type, source, data } = change.record;
  if (layout.columns) {
    const scope = scopeOf(change);
    const cells = Object.entries(layout.columns).map(([name, text]): [string, unknown] => [
      name,
      fillValue(text, scope),
    ]);
    return rowOf({ [ID]: id }, cells);
  }
  const lists = [change.linesAt, linesPathOf(change, layout)];
  const fields = flattened(data).filter(([name]) => !lists.includes(name));
  const file = source.path ? `${source.name}/${source.path}` : source.name;
  return rowOf({ [ID]: id, revision, type, file, pages: pagesOf(change) }, fields);
}

function lineRows(change: Change<Filled>, layout: Layout): Row[] {
  const path = linesPathOf(change, layout);
  const document = { [ID]: change.record.id, document: change.standard.invoice_number };
  return rowsIn(path && valueAt(change.record.data, path)).map((line, index) =>
    rowOf({ ...document, line: index + 1 }, flattened(line)),
  );
}

/** Also notes in each change's memo which cells it fills. */
export function editsOf(changes: Change<Filled>[], layout: Layout): { documents: Edit; lines: Edit } {
  const stale = new Set(changes.filter(({ mayBeThere }) => mayBeThere).map(({ record }) => record.id));
  const standing = changes.filter(({ isRetraction }) => !isRetraction);
  const rows = standing.map((change) => {
    const row = documentRow(change, layout);
    for (const heading of change.memo ?? []) if (!row.has(heading)) row.set(heading, null);
    change.memo = [...row].flatMap(([heading, cell]) =>
      cell !== null || change.memo?.includes(heading) ? heading : [],
    );
    return row;
  });
  return {
    documents: { stale, rows, isInPlace: true },
    lines: { stale, rows: standing.flatMap((change) => lineRows(change, layout)), isInPlace: false },
  };
}

/** The headings that a table has, followed by those that it lacks for these rows. */
export function widened(header: string[], { rows }: Edit, table: string): string[] {
  if (header.some(Boolean) && !header.includes(ID)) {
    throw new Error(`The first row of ${table} has no heading ${ID}. Put it back, or give the sink a new table.`);
  }
  const lacking = new Set<string>();
  for (const row of rows) for (const heading of row.keys()) lacking.add(heading);
  for (const heading of header) lacking.delete(heading);
  return [...header, ...lacking];
}

export interface Plan {
  /** By the place among a table's rows, from 0 and without its header. */
  updates: Map<number, Row>;
  removals: Set<number>;
  additions: Row[];
}

export function planOf({ stale, rows, isInPlace }: Edit, ids: unknown[]): Plan {
  const unplaced = new Map(isInPlace ? rows.map((row) => [row.get(ID), row]) : []);
  const plan: Plan = { updates: new Map(), removals: new Set(), additions: rows };
  for (const [index, cell] of ids.entries()) {
    const id = textOf(cell).trim();
    if (!stale.has(id)) continue;
    const row = unplaced.get(id);
    if (row) plan.updates.set(index, row);
    else plan.removals.add(index);
    unplaced.delete(id);
  }
  return isInPlace ? { ...plan, additions: [...unplaced.values()] } : plan;
}

/** Applies an edit to the rows under a header, in whatever form a file keeps its cells. */
export function edited<Stored>(
  body: Stored[][],
  header: string[],
  edit: Edit,
  cells: { write(cell: Cell): Stored; read(stored?: Stored): unknown },
  leavesGaps = false,
): Stored[][] {
  const idColumn = header.indexOf(ID);
  const ids = edit.stale.size > 0 ? body.map((row) => cells.read(row[idColumn])) : [];
  const { updates, removals, additions } = planOf(edit, ids);
  const filled = (row: Row, old: Stored[] = []): Stored[] => [
    ...header.map((name, at) => (row.has(name) ? cells.write(row.get(name) ?? null) : (old[at] ?? cells.write(null)))),
    ...old.slice(header.length),
  ];
  const kept = body.flatMap((old, index) => {
    const update = updates.get(index);
    if (removals.has(index)) return leavesGaps ? [[]] : [];
    return [update ? filled(update, old) : old];
  });
  return [...kept, ...additions.map((row) => filled(row))];
}

export function checkLayout({ columns = {}, lines }: Layout, fields: Set<string>): void {
  if (ID in columns) throw new ConfigError(`columns.${ID} is always written by Sheaf. Leave it out.`);
  for (const [heading, template] of Object.entries(columns)) checkTemplate(template, `columns.${heading}`, fields);
  if (lines) checkTemplate(`{${lines}}`, 'lines', [...fields, 'none']);
}
