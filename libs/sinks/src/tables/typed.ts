import { builtInFields, type Field } from '#formats';
import { type Document, rowsIn, type Values, valueAt } from '../document.js';
import { isBlank, textOf, wellFormed } from '../template.js';

export type ColumnType = 'text' | 'integer' | 'number' | 'date' | 'time' | 'yes_no' | 'json';
export type Columns = Record<string, ColumnType>;

function columnsOf(fields: Field[] = []): Columns {
  const scalars = fields.filter(({ type }) => type !== 'list' && type !== 'group');
  return Object.fromEntries(scalars.map(({ name, type }) => [name, type === 'choice' ? 'text' : (type as ColumnType)]));
}

const documentFields = columnsOf(builtInFields);
const lineFields = columnsOf(builtInFields.find(({ name }) => name === 'line_items')?.fields);

/** The tables of every database: the built-in fields in columns, and all of a format's own fields in `data`. */
export const documentColumns: Columns = {
  record_id: 'text',
  revision: 'integer',
  type: 'text',
  format: 'text',
  file_id: 'text',
  file_name: 'text',
  file_path: 'text',
  first_page: 'integer',
  last_page: 'integer',
  received_at: 'time',
  ...documentFields,
  data: 'json',
};
export const lineColumns: Columns = { record_id: 'text', line: 'integer', ...lineFields, data: 'json' };

/** A user's format may hold a built-in field as text. */
function asType(value: unknown, type: ColumnType): unknown {
  if (isBlank(value)) return null;
  if (type === 'number') return Number.isFinite(Number(value)) ? Number(value) : null;
  if (type === 'date') return /^\d{4}-\d\d-\d\d$/.test(textOf(value)) ? value : null;
  if (type === 'yes_no') return { true: true, false: false }[textOf(value)] ?? null;
  return textOf(value);
}

const typed = (values: Values, columns: Columns): Values =>
  Object.fromEntries(Object.entries(columns).map(([name, type]) => [name, asType(values[name], type)]));

export function documentRow({ record, standard }: Document): Values {
  const { id, revision, type, format, source, data } = record;
  return {
    record_id: id,
    revision,
    type,
    format: format && `${format.name}@${format.version}`,
    file_id: source.fileId,
    file_name: source.name,
    file_path: source.path ?? null,
    first_page: source.pages?.[0] ?? null,
    last_page: source.pages?.[1] ?? null,
    received_at: source.receivedAt,
    ...typed(standard, documentFields),
    data,
  };
}

export function lineRows({ record, standard, linesAt }: Document): Values[] {
  const standardLines = rowsIn(standard.line_items);
  return rowsIn(linesAt && valueAt(record.data, linesAt)).map((data, index) => ({
    record_id: record.id,
    line: index + 1,
    ...typed(standardLines[index] ?? {}, lineFields),
    data,
  }));
}

export const wellFormedJson = (value: unknown): string =>
  JSON.stringify(value, (_key, part) => (typeof part === 'string' ? wellFormed(part) : part));
