import { type Dialect, SqliteAdapter, SqliteDialect, type SqliteStatement } from 'kysely';
import Database from 'libsql';
import { LRUCache } from 'lru-cache';
import { ConfigError } from '#contracts';

/** SQLite can roll back a schema change, though Kysely assumes not. So a kill never leaves half a migration. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

const LASTING =
  'pragma busy_timeout = 30000; pragma journal_mode = wal; pragma synchronous = full; pragma secure_delete = on';
/** It is a file all the same, so that a long run's records do not fill the memory. */
const FOR_ONE_RUN = 'pragma locking_mode = exclusive; pragma journal_mode = memory; pragma synchronous = off';

export function sqliteDialect(path: string, ephemeral = false): Dialect {
  const database = new Database(path);
  database.exec(ephemeral ? FOR_ONE_RUN : LASTING);
  const statements = new LRUCache<string, SqliteStatement>({
    max: 500,
    memoMethod(sql) {
      const statement = database.prepare(sql);
      // libsql would work it out again for every run.
      return Object.defineProperty(statement, 'reader', { value: statement.reader }) as SqliteStatement;
    },
  });
  const dialect = new SqliteDialect({
    database: { prepare: (sql) => statements.memo(sql), close: () => database.close() },
  });
  dialect.createAdapter = () => new TransactionalAdapter();
  return dialect;
}

/** Holds a lock that the system frees when this process ends, however it ends. Returns its release. */
export function lockExclusively(path: string, whenTaken: string): () => void {
  const lock = new Database(path);
  try {
    lock.exec('begin exclusive');
  } catch (error) {
    lock.close();
    throw (error as { code?: string }).code === 'SQLITE_BUSY' ? new ConfigError(whenTaken) : error;
  }
  return () => lock.close();
}
