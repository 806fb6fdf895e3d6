import { callSlotsOf, type Envelope } from '#contracts';
import { attempts, messages, records } from '#store';
import { type Deliver, deliveryTo } from './delivery.js';
import { persist } from './persist.js';
import type { Platform } from './platform.js';
import { type Consumer, consumeQueue } from './queue.js';
import { relayTo } from './relay.js';
import type { Stage } from './stage.js';
import { sweeperOf } from './sweeper.js';

export interface RunningStages extends Consumer {
  isReady(): Promise<boolean>;
}

/** Runs stages until stopped. Each takes its queue of the outbox; on Kafka that holds only its retries. */
export async function runStages(platform: Platform, stages: Stage[]): Promise<RunningStages> {
  const { db, kafka, work, monitor } = platform;
  const stopping = new AbortController();
  const persistently = <Result>(step: () => Promise<Result>): Promise<Result> =>
    persist(step, monitor.log, stopping.signal);

  const doneMessages = sweeperOf<number>((ids) => persistently(() => messages.remove(db, ids)));
  const doneAttempts = sweeperOf<attempts.Key>((keys) => persistently(() => attempts.forget(db, keys)));

  const fromOutbox =
    (deliver: Deliver) =>
    async (batch: messages.Leased[]): Promise<void> => {
      for (const { id, envelope, ...attempt } of batch) {
        const later = await deliver(envelope, attempt);
        if (later) await persistently(() => messages.postpone(db, id, later));
        else doneMessages.add(id);
      }
    };

  const fromKafka =
    (queue: string, deliver: Deliver) =>
    async (envelope: Envelope): Promise<void> => {
      const attempt = await persistently(() => attempts.begin(db, queue, envelope));
      const later = await deliver(envelope, attempt);
      if (later) await persistently(() => messages.add(db, [{ queue, envelope, ...later }]));
      doneAttempts.add([queue, envelope.deliveryId]);
    };

  const relay = kafka && relayTo(kafka, platform, persistently);
  const consumers = await Promise.all(
    stages.map(async (stage): Promise<Consumer[]> => {
      const {
        name,
        consumes,
        concurrency = work.size + 1 + (stage.callsProviders ? callSlotsOf(platform.config) : 0),
      } = stage;
      const deliver = deliveryTo(stage, platform);
      const queue = consumeQueue(platform, { queue: name, concurrency, handle: fromOutbox(deliver) });
      if (!kafka) return [queue];
      return [
        queue,
        await kafka.consume({ group: name, topic: consumes.name, concurrency, handle: fromKafka(name, deliver) }),
      ];
    }),
  );

  return {
    async isReady() {
      if (stopping.signal.aborted || kafka?.isHealthy() === false) return false;
      return records.lastSequence(db).then(
        () => true,
        () => false,
      );
    },
    async stop() {
      stopping.abort();
      await Promise.all(consumers.flat().map((consumer) => consumer.stop()));
      await Promise.all([doneMessages.drain(), doneAttempts.drain()]);
      await Promise.all([relay?.stop(), ...stages.map((stage) => stage.close?.())]);
    },
  };
}
