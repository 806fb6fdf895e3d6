import {
  type Compilable,
  type CompiledQuery,
  Kysely,
  PostgresDialect,
  type PostgresPool,
  SelectQueryNode,
} from 'kysely';
import { batchesOf } from './batches.js';
import type { Db, Tables } from './tables.js';

/** A query is compiled once for each length of its lists, so they must be short. */
const ROWS_PER_STATEMENT = 32;

/** It never connects. SQLite reads PostgreSQL's `$1` too, so one text serves both. */
const compiler = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: {} as PostgresPool }) });

const plainWrites = new Set<string>();

/** Whether this is a prepared write, whose caller learns nothing from it but that it has not failed. */
export const givesNoRows = (sql: string): boolean => plainWrites.has(sql);

type Read = (values: never) => unknown;

/** Stands for a value while its query is built. */
class Slot {
  constructor(readonly read: Read) {}

  [Symbol.toPrimitive](): never {
    throw new TypeError('A prepared query can only place its values. Compute them before the call.');
  }

  toJSON(): string {
    return String(this);
  }
}

function slotsFor(value: unknown, read: Read): unknown {
  const inner = (key: string | number): unknown =>
    slotsFor((value as never)[key], (values) => (read(values) as never)[key]);
  if (Array.isArray(value)) return value.map((_, index) => inner(index));
  if (value?.constructor !== Object) return new Slot(read);
  return Object.fromEntries(Object.keys(value).map((key) => [key, inner(key)]));
}

/**
 * For the queries that every document runs: building one takes several times as long as running it.
 * `build` sees stand-ins, so it must not branch on a value, and an object must have the same keys in every call.
 */
export function prepared<Values extends unknown[], Row>(
  build: (db: Db, ...values: Values) => Compilable<Row>,
): (db: Db, ...values: Values) => Promise<Row[]> {
  const byLengths = new Map<string, CompiledQuery<Row>>();
  return async (db, ...values) => {
    let lengths = '';
    for (const value of values) if (Array.isArray(value)) lengths += ` ${value.length}`;
    let query = byLengths.get(lengths);
    if (!query) {
      query = build(compiler, ...(slotsFor(values, (all) => all) as Values)).compile();
      byLengths.set(lengths, query);
      if (!SelectQueryNode.is(query.query) && !('returning' in query.query)) plainWrites.add(query.sql);
    }
    const parameters = query.parameters.map((each) => (each instanceof Slot ? each.read(values as never) : each));
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

/** The same for a list of any length, which goes in several statements. */
export function preparedForAll<Item, Values extends unknown[], Row>(
  build: (db: Db, items: Item[], ...values: Values) => Compilable<Row>,
): (db: Db, items: readonly Item[], ...values: Values) => Promise<Row[]> {
  const run = prepared<[Item[], ...Values], Row>(build);
  return async (db, items, ...values) => {
    const rows: Row[] = [];
    for (const batch of batchesOf(items, ROWS_PER_STATEMENT)) rows.push(...(await run(db, batch, ...values)));
    return rows;
  };
}
