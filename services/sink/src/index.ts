import { type Config, type DestinationSettings, type SheafRecord, topics } from '#contracts';
import { defineStage, type Stage, type StageContext } from '#runtime';
import { batchSizeOf, Refused, type Sink, untilDone } from '#sinks';
import { type Db, records } from '#store';
import { allSavedFormats } from '#store/formats';
import { Courier } from './courier.js';
import { configured, openDestination } from './destinations.js';

export { checkSinks, type SinkTest, testSinks } from './destinations.js';

const latestOf = async (db: Db, id: string): Promise<SheafRecord | undefined> =>
  (await records.latest(db, 'id', id))[0]?.record;

async function withEvidence(db: Db, { evidenceRef, ...record }: SheafRecord): Promise<SheafRecord> {
  return evidenceRef ? { ...record, evidence: (await latestOf(db, record.id))?.evidence } : record;
}

/** It never gives up: a destination that is down gets its records when it is back. */
function sinkStage(settings: DestinationSettings, config: Config): Stage<SheafRecord> {
  const isForPeople = 'statuses' in settings;
  const batchSize = batchSizeOf(settings);
  let sink: Sink | undefined;
  const courier = untilDone(async (db: Db) => {
    const destination = await openDestination(settings, config, await allSavedFormats(db));
    sink = destination.sink;
    return new Courier(destination, batchSize);
  });
  const send = async (record: SheafRecord, context: StageContext): Promise<number | undefined> =>
    (await courier(context.db)).send(record, context);

  /** Retries can reorder messages, and a ledger must never hold a record beside the one that it replaces. */
  async function retractReplaced({ supersedes = [] }: SheafRecord, context: StageContext): Promise<number | undefined> {
    for (const id of supersedes) {
      const replaced = await latestOf(context.db, id);
      if (replaced?.status !== 'superseded') continue;
      const later = await send(replaced, context).catch((error) => {
        if (!(error instanceof Refused)) throw error;
        throw new Refused(`It replaces the record ${id}, which could not be retracted. ${error.message}`);
      });
      if (later) return later;
    }
    return undefined;
  }

  async function deliver(record: SheafRecord, context: StageContext): Promise<number | undefined> {
    const later = record.status === 'accepted' ? await retractReplaced(record, context) : undefined;
    return later ?? send(await withEvidence(context.db, record), context);
  }

  /** Nobody is called to a record that has been dealt with meanwhile. */
  async function notify(record: SheafRecord, context: StageContext): Promise<number | undefined> {
    const isOutdated = ((await latestOf(context.db, record.id))?.revision ?? 0) > record.revision;
    return isOutdated ? undefined : send(record, context);
  }

  return defineStage({
    name: `sink.${settings.name}`,
    consumes: isForPeople ? topics.review : topics.records,
    concurrency: batchSize,
    async handle(record, context) {
      const later = await (isForPeople ? notify : deliver)(record, context);
      if (later) context.tryLater(later);
    },
    close: async () => sink?.close?.(),
  });
}

/** One stage for each sink and each chat channel, so that each has its own progress. */
export const sinkStages = (config: Config): Stage[] =>
  configured(config).map((settings) => sinkStage(settings, config));
