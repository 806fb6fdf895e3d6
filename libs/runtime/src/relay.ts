import { setTimeout as sleep } from 'node:timers/promises';
import { fileIdIn } from '#contracts';
import { messages } from '#store';
import type { KafkaBus } from './kafka/index.js';
import { type Platform, RELAY } from './platform.js';
import { type Consumer, consumeQueue } from './queue.js';

const BATCH_SIZE = 100;
/** While several files are on their way, messages gather for this long, since a batch costs little more than one. */
const GATHERING_MS = 100;

/** Sends the outbox to Kafka. `persistently` outlasts an outage. */
export function relayTo(
  bus: KafkaBus,
  platform: Platform,
  persistently: (step: () => Promise<unknown>) => Promise<unknown>,
): Consumer {
  return consumeQueue(platform, {
    queue: RELAY,
    concurrency: 1,
    batchSize: BATCH_SIZE,
    inKeyOrder: true,
    async handle(batch) {
      const envelopes = batch.map(({ envelope }) => envelope);
      const ids = batch.map(({ id }) => id);
      await persistently(() => bus.send(envelopes));
      await persistently(() => messages.remove(platform.db, ids));
      if (batch.length < BATCH_SIZE && new Set(envelopes.map(fileIdIn)).size > 1) await sleep(GATHERING_MS);
    },
  });
}
