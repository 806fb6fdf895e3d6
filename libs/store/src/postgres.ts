import { type Dialect, PostgresDialect, type PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { givesNoRows } from './prepared.js';

const NO_ANSWER = { command: '', rowCount: 0, rows: [] };

/**
 * In a transaction, a write whose answer nobody reads goes out with the next statement, and any failure comes back with
 * that. Verdicts take turns, so their round trips limit the whole installation.
 */
function writingAhead(client: pg.PoolClient): PostgresPoolClient {
  let isInTransaction = false;
  const failures: Error[] = [];
  const note = (error: Error): void => void failures.push(error);

  async function query(sql: string, parameters: unknown[]): Promise<unknown> {
    const { stream } = client.connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
    if (isInTransaction && givesNoRows(sql)) {
      client.query(sql, parameters).catch(note);
      return NO_ANSWER;
    }
    if (sql === 'commit' || sql === 'rollback') isInTransaction = false;
    const answer = await client.query(sql, parameters).catch(note);
    const [error] = failures.splice(0);
    // What failed ahead of a rollback is undone by it.
    if (error && !(answer && sql === 'rollback')) throw error;
    if (sql === 'begin') isInTransaction = true;
    return answer;
  }
  return { query, release: (...how) => client.release(...how) } as PostgresPoolClient;
}

export function postgresDialect(url: string): Dialect {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: 8,
    connectionTimeoutMillis: 15_000,
    keepAlive: true,
    pipeline: true,
  });
  // A lost connection fails its query, which is retried. Unheard, its error event would also end the process.
  const ignore = (): void => {};
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  return new PostgresDialect({
    pool: { connect: async () => writingAhead(await pool.connect()), end: () => pool.end() },
  });
}
