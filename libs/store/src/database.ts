import { join } from 'node:path';
import { Kysely } from 'kysely';
import { migrate } from './migrate.js';
import type { Db, Tables } from './tables.js';

export type DatabaseLocation = { url: string } | { path: string; ephemeral?: boolean };

export const embeddedPathIn = (dataDir: string): string => join(dataDir, 'sheaf.sqlite');

/** Connects, and brings the schema up to date unless it is to stay `asItIs`. */
export async function openDatabase(location: DatabaseLocation, { asItIs = false } = {}): Promise<Db> {
  const dialect =
    'url' in location
      ? (await import('./postgres.js')).postgresDialect(location.url)
      : (await import('./sqlite.js')).sqliteDialect(location.path, location.ephemeral);
  const db = new Kysely<Tables>({ dialect });
  if (asItIs) return db;
  try {
    await migrate(db, 'url' in location ? 'postgres' : 'sqlite');
  } catch (error) {
    await db.destroy();
    throw error;
  }
  return db;
}

export async function lockExclusively(path: string, whenTaken: string): Promise<() => void> {
  return (await import('./sqlite.js')).lockExclusively(path, whenTaken);
}
