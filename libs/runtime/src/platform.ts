import { type Config, ConfigError, type Envelope, type Topic, topics } from '#contracts';
import { type Db, embeddedPathIn, messages, openDatabase } from '#store';
import { Blobs, blobLocationOf } from '#store/blobs';
import type { WorkPool } from '#work';
import type { KafkaBus } from './kafka/index.js';
import type { Monitor } from './monitoring.js';
import { collectMessages, type Emit } from './outbox.js';
import type { Stage } from './stage.js';
import { Wakeups } from './wakeups.js';

/** The outbox's queue for all that goes to Kafka. */
export const RELAY = 'kafka';

/** The database, the blobs, the workers and the bus: what every stage and the API stand on. */
export interface Platform {
  config: Config;
  db: Db;
  blobs: Blobs;
  work: WorkPool;
  monitor: Monitor;
  stages: Stage[];
  ephemeral: boolean;
  /** By queue, and by topic. */
  wakeups: Wakeups;
  /** Without it, the outbox is the bus. */
  kafka?: KafkaBus;
  /** Commits a change of state and its messages together, or neither. */
  transaction<Result>(change: (db: Db, emit: Emit) => Promise<Result>): Promise<Result>;
  send(envelopes: Envelope[]): Promise<void>;
  close(): Promise<void>;
}

export interface PlatformParts {
  config: Config;
  work: WorkPool;
  monitor: Monitor;
  /** Every stage of the installation, wherever it runs. */
  stages: Stage[];
  /** For one run, in a `dataDir` of its own. */
  ephemeral?: boolean;
}

async function connect({ config, ephemeral }: PlatformParts): Promise<Db> {
  const { url } = config.database;
  if (ephemeral || !url) return openDatabase({ path: embeddedPathIn(config.dataDir), ephemeral });
  return openDatabase({ url }).catch((error: NodeJS.ErrnoException) => {
    if (error instanceof ConfigError) throw error;
    throw new ConfigError(`The database at database.url cannot be used: ${error.message || error.code}.`);
  });
}

export async function openPlatform(parts: PlatformParts): Promise<Platform> {
  const { config, work, monitor, stages, ephemeral = false } = parts;
  const isOnKafka = !ephemeral && config.kafka.brokers.length > 0;
  if (isOnKafka && !config.database.url) {
    throw new ConfigError(
      'With kafka.brokers set, the stages share their state in PostgreSQL. Set database.url (SHEAF_DATABASE_URL).',
    );
  }
  const db = await connect(parts);
  const kafka = isOnKafka
    ? await (await import('./kafka/index.js')).connectKafka(config.kafka, monitor.log)
    : undefined;
  const wakeups = new Wakeups();

  const queuesOf = ({ topic }: Envelope): string[] =>
    kafka ? [RELAY] : stages.filter(({ consumes }) => consumes.name === topic).map(({ name }) => name);
  const enqueue = (on: Db, envelopes: Envelope[]): Promise<void> =>
    messages.add(
      on,
      envelopes.flatMap((envelope) => queuesOf(envelope).map((queue) => ({ queue, envelope }))),
    );
  // A one-off run takes its records from the database.
  const unread: Topic[] = ephemeral ? [topics.records, topics.review] : [];
  function announce(envelopes: Envelope[]): void {
    for (const envelope of envelopes) {
      for (const name of [envelope.topic, ...queuesOf(envelope)]) wakeups.wake(name);
    }
    monitor.published(envelopes);
  }

  return {
    config,
    db,
    blobs: new Blobs(blobLocationOf(config, { ephemeral })),
    work,
    monitor,
    stages,
    ephemeral,
    wakeups,
    kafka,
    async transaction(change) {
      const { envelopes, emit } = collectMessages(unread);
      const result = await db.transaction().execute(async (on) => {
        const changed = await change(on, emit);
        await enqueue(on, envelopes);
        return changed;
      });
      announce(envelopes);
      return result;
    },
    async send(envelopes) {
      if (kafka) return kafka.send(envelopes);
      await enqueue(db, envelopes);
      announce(envelopes);
    },
    async close() {
      await kafka?.close();
      await db.destroy();
    },
  };
}
