import type { SheafRecord } from '#contracts';
import { builtInFields, type Field, type Format, isRecord, valueUnder } from '#formats';
import { onceFor } from '#values';

export type Values = Record<string, unknown>;

/** A record, with its values also under the built-in names, whatever its format calls them. */
export interface Document {
  readonly record: SheafRecord;
  readonly standard: Values;
  /** The list in `data` that holds its lines. */
  readonly linesAt?: string;
}

export const rowsIn = (list: unknown): Values[] =>
  Array.isArray(list) ? list.map((item) => (isRecord(item) ? item : { value: item })) : [];

export const valueAt = (value: unknown, path: string): unknown => valueUnder(value, path.split('.'));

/** Each field outside lists, by its dotted path. */
const leavesOf: (fields: Field[]) => [string, Field][] = onceFor((fields: Field[]) =>
  fields.flatMap((field): [string, Field][] =>
    field.type === 'group'
      ? leavesOf(field.fields ?? []).map(([path, leaf]) => [`${field.name}.${path}`, leaf])
      : [[field.name, field]],
  ),
);

function standardOf(values: Values, fields: Field[]): Values {
  const standard: Values = {};
  for (const [path, { from, fields: columns }] of leavesOf(fields)) {
    const value = valueAt(values, path);
    if (from) standard[from] ??= columns ? rowsIn(value).map((row) => standardOf(row, columns)) : (value ?? null);
  }
  return standard;
}

function linesAt(data: Values, format?: Format): string | undefined {
  if (!format) return ['line_items', ...Object.keys(data)].find((name) => Array.isArray(data[name]));
  const tables = leavesOf(format.fields).filter(([, { fields, from }]) => fields && from !== 'tax_breakdown');
  return (tables.find(([, { from }]) => from === 'line_items') ?? tables[0])?.[0];
}

/** Without its format, as when that has been removed since, a field counts as built-in if it has a built-in name. */
export function documentOf(record: SheafRecord, format?: Format): Document {
  const { data } = record;
  return { record, standard: standardOf(data, format?.fields ?? builtInFields), linesAt: linesAt(data, format) };
}

/** What any template may name, besides `record` and `data`. */
export function fieldNamesIn(formats: Format[]): Set<string> {
  const namesOf = (fields: Field[] = []): string[] => fields.flatMap((field) => [field.name, ...namesOf(field.fields)]);
  return new Set(formats.flatMap(({ fields }) => namesOf(fields)));
}
