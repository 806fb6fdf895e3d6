import { DEFAULT_MIGRATION_TABLE, type Migration, Migrator, sql } from 'kysely';
import { ConfigError } from '#contracts';
import * as initial from './migrations/0001-initial/index.js';
import type { Db } from './tables.js';

/** A released migration never changes: add the next one. */
const migrations = { '0001-initial': initial };

/** Throws a `ConfigError` if a later release of Sheaf has changed the database. */
export async function pendingMigrations(db: Db): Promise<string[]> {
  const hasRun = (await db.introspection.getTables({ withInternalKyselyTables: true })).some(
    ({ name }) => name === DEFAULT_MIGRATION_TABLE,
  );
  const applied = hasRun
    ? (await sql<{ name: string }>`select name from ${sql.table(DEFAULT_MIGRATION_TABLE)}`.execute(db)).rows.map(
        ({ name }) => name,
      )
    : [];
  const unknown = applied.find((name) => !(name in migrations));
  if (unknown) {
    throw new ConfigError(
      `A later release of Sheaf has changed the database (${unknown}). Run that release, or restore a backup.`,
    );
  }
  return Object.keys(migrations).filter((name) => !applied.includes(name));
}

export async function migrate(db: Db, dialect: 'sqlite' | 'postgres'): Promise<void> {
  const forDialect = Object.entries(migrations).map(([name, { up }]): [string, Migration] => [
    name,
    { up: (on) => up(on, dialect) },
  ]);
  const provider = { getMigrations: async () => Object.fromEntries(forDialect) };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (!error) return;
  await pendingMigrations(db);
  throw error;
}
