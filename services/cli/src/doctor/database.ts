import { existsSync } from 'node:fs';
import type { Config } from '#contracts';
import type { Format } from '#formats';
import { type Db, embeddedPathIn, openDatabase, pendingMigrations } from '#store';
import { allSavedFormats } from '#store/formats';
import { deadLettersByStage, unfinishedFiles } from '#store/gauges';
import { type Finding, fail, ok, type Probe, warn } from './finding.js';

/** Throws unless Sheaf's user may create tables, which on PostgreSQL 15 and later takes a grant. */
async function tryCreatingATable(db: Db): Promise<void> {
  const trial = await db.startTransaction().execute();
  const creating = trial.schema.createTable('sheaf_doctor').addColumn('id', 'integer');
  await creating.execute().finally(() => trial.rollback().execute());
}

async function troubles(db: Db, { retries }: Config): Promise<Finding[]> {
  const found = (await deadLettersByStage(db)).map(({ stage, count }) =>
    warn(
      'database',
      `${stage} has dead letters: ${count}.`,
      '`sheaf dead-letters list` says why. Fix that, and replay them.',
    ),
  );
  const { count, since } = await unfinishedFiles(db);
  if (since !== null && Date.now() - since > retries.stallSeconds * 1000) {
    const message = `Unfinished files: ${count}, the oldest since ${new Date(since).toISOString()}.`;
    found.push(warn('database', message, 'See that every stage is running, and read its log.'));
  }
  return found;
}

/** None where the database is new, or does not answer, which its own probe reports. */
export async function savedFormatsIn(config: Config): Promise<Format[]> {
  const [{ url }, path] = [config.database, embeddedPathIn(config.dataDir)];
  if (!url && !existsSync(path)) return [];
  return openDatabase(url ? { url } : { path }, { asItIs: true })
    .then((db) => allSavedFormats(db).finally(() => db.destroy()))
    .catch(() => []);
}

export const database: Probe = {
  part: 'database',
  settings: 'database.url',
  async run(config) {
    const { url } = config.database;
    const path = embeddedPathIn(config.dataDir);
    if (!url && config.kafka.brokers.length > 0)
      return [fail('database', 'On Kafka, the stages share their state in PostgreSQL.', 'Set database.url.')];
    if (!url && !existsSync(path)) return [ok('database', `${path} will be made at the first start.`)];
    const db = await openDatabase(url ? { url } : { path }, { asItIs: true });
    try {
      const name = url ? 'PostgreSQL' : path;
      const pending = await pendingMigrations(db);
      if (pending.length === 0) return [ok('database', `${name} is up to date.`), ...(await troubles(db, config))];
      await tryCreatingATable(db);
      return [ok('database', `${name} answers. Migrations to run at the next start: ${pending.length}.`)];
    } finally {
      await db.destroy();
    }
  },
};
