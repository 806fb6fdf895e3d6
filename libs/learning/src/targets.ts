import { builtInFields, type Field, type Format, isEmpty, scalarTypeOf, valueAt } from '#formats';
import type { Kind, Value } from './lesson.js';
import type { Values, WantedColumn } from './tables/chains.js';

interface Named {
  /** In the record's `data`. */
  path: string;
  /** As a lesson names it. A built-in field has no format, so its lesson serves every format. */
  field: string;
  format?: string;
  definition: Field;
}

/** Something of a record that can be taught, with its value. */
export type Target = Named &
  (
    | { shape: 'value'; kind: Kind; value: Value | null }
    | { shape: 'list'; kind: Kind; value: Value[] }
    | { shape: 'table'; columns: WantedColumn[]; value: Values[] }
  );

const SPECIAL_KINDS: Record<string, Kind> = {
  iban: 'iban',
  currency: 'currency',
  seller_tax_id: 'tax_id',
  buyer_tax_id: 'tax_id',
};

function kindOf(field: Field): Kind {
  const type = scalarTypeOf(field);
  if (type === 'number' || type === 'integer') return 'number';
  return type === 'date' ? type : (SPECIAL_KINDS[field.from ?? ''] ?? 'text');
}

/** A format may hold a built-in number as text. */
function typed(value: unknown, kind: Kind): Value | null {
  if (isEmpty(value) || typeof value === 'object') return null;
  return kind === 'number' && Number.isFinite(Number(value)) ? Number(value) : (value as Value);
}

/** Each field outside a list, with its path. */
function leavesOf(fields: Field[], prefix = ''): [string, Field][] {
  return fields.flatMap((field): [string, Field][] =>
    field.type === 'group'
      ? leavesOf(field.fields ?? [], `${prefix}/${field.name}`)
      : [[`${prefix}/${field.name}`, field]],
  );
}

const sourceOf = ({ from }: Field, offered: Field[] = []): Field | undefined =>
  offered.find(({ name }) => name === from);

/** The built-in columns of a list make one lesson, and its own columns another, which needs them all to find its rows. */
function tablesOf(named: Named, source: Field | undefined, items: unknown[]): Target[] {
  const leaves = leavesOf(named.definition.fields ?? []).filter(([, { type }]) => type !== 'list');
  const tableOf = (name: Named, columns: [key: string, path: string, Field][]): Target => ({
    ...name,
    shape: 'table',
    columns: columns.map(([key, , field]) => ({ key, kind: kindOf(field) })),
    value: items.map((item) =>
      Object.fromEntries(columns.map(([key, path, field]) => [key, typed(valueAt(item, path), kindOf(field))])),
    ),
  });
  const builtIn = leaves.flatMap(([path, field]): [string, string, Field][] => {
    const column = sourceOf(field, source?.fields);
    return column ? [[column.name, path, column]] : [];
  });
  const all = leaves.map(([path, field]): [string, string, Field] => [path, path, field]);
  return [
    ...(source && builtIn.length > 0 ? [tableOf({ ...named, field: source.name, format: undefined }, builtIn)] : []),
    ...(builtIn.length < leaves.length ? [tableOf(named, all)] : []),
  ];
}

export function targetsOf(format: Format, data: unknown): Target[] {
  return leavesOf(format.fields).flatMap(([path, definition]): Target[] => {
    const [source, value] = [sourceOf(definition, builtInFields), valueAt(data, path)];
    const own = { path, field: path, format: format.name, definition };
    const items = Array.isArray(value) ? value : [];
    if (definition.fields) return tablesOf(own, source, items);
    const kind = kindOf(source ?? definition);
    if (definition.type === 'list')
      return [{ ...own, shape: 'list', kind, value: items.flatMap((item) => typed(item, kind) ?? []) }];
    const named = source ? { path, field: source.name, definition: source } : own;
    return source?.name === 'seller_erp_id' ? [] : [{ ...named, shape: 'value', kind, value: typed(value, kind) }];
  });
}
