// A database as JSON Lines, one row a line, so that one dump loads into SQLite and into PostgreSQL.
import { sql } from 'kysely';
import type { Db } from '#store';

/** Kysely's own, as it makes it. */
const MIGRATION_TABLE =
  'create table kysely_migration (name varchar(255) primary key, timestamp varchar(255) not null)';

/** Of a SQLite database. Triggers fill the word index again. */
export async function dumpOf(db: Db) {
  const tables = await sql<{ name: string }>`select name from pragma_table_list
    where type = 'table' and name not like 'sqlite%' and name <> 'kysely_migration_lock' order by name`.execute(db);
  let dump = '';
  for (const { name: table } of tables.rows) {
    for (const row of (await sql`select * from ${sql.table(table)}`.execute(db)).rows) {
      const asText = (value) => (value?.byteLength === undefined ? value : { utf8: Buffer.from(value).toString() });
      const values = Object.entries(row).map(([column, value]) => [column, asText(value)]);
      dump += `${JSON.stringify({ table, row: Object.fromEntries(values) })}\n`;
    }
  }
  return dump;
}

/** Fills an empty database, with none of today's migrations. */
export async function restore(db: Db, schema: string, rows: { table: string; row: object }[]) {
  for (const statement of [MIGRATION_TABLE, ...schema.trim().split('\n')]) await sql.raw(statement).execute(db);
  for (const { table, row } of rows) {
    const values = Object.values(row).map((value) => (value?.utf8 === undefined ? value : Buffer.from(value.utf8)));
    const columns = Object.keys(row).map((column) => sql.ref(column));
    await sql`insert into ${sql.table(table)} (${sql.join(columns)}) values (${sql.join(values)})`.execute(db);
  }
  for (const [, table] of schema.matchAll(/^create table "(\w+)".*"id" bigserial/gm))
    await sql`select setval(pg_get_serial_sequence(${table}, 'id'), max(id)) from ${sql.table(table)}`.execute(db);
}
