import { execa } from 'execa';
import kafkajs from 'kafkajs';
import { onTestFinished } from 'vitest';
import type { seededRandom } from '#samples';
import { startKafka } from '../parts/kafka.js';
import { startPostgres } from '../parts/postgres.js';
import { installation, kafkaSettings } from '../support/sheaf.js';

type Random = ReturnType<typeof seededRandom>;
export type Faults = Record<string, () => Promise<unknown>>;

const STAGES = ['ingest', 'split', 'ocr', 'segment', 'extract', 'reconcile', 'sink'];
const TOPICS_TO_REPEAT = ['uploads', 'files', 'scanned-pages', 'read-pages', 'segments', 'outcomes']
  .map((name) => `internal.${name}`)
  .concat('records');
const REPEATS_PER_PARTITION = 4;

const killWorkersOf = ({ pid }: { pid: number }) => execa('pkill', ['-KILL', '-P', String(pid)], { reject: false });

/** Sends each partition's latest messages again, newest first. */
async function repeatMessages(brokers: string, topic: string) {
  const kafka = new kafkajs.Kafka({ brokers: [brokers], logLevel: kafkajs.logLevel.NOTHING, retry: { retries: 10 } });
  const [admin, producer] = [kafka.admin(), kafka.producer()];
  await Promise.all([admin.connect(), producer.connect()]);
  const ends = (await admin.fetchTopicOffsets(topic)).filter(({ high }) => high !== '0');
  const groupId = `repeater-${Date.now()}`;
  const starts = ends.map(({ partition, high }) => ({
    partition,
    offset: String(Math.max(0, Number(high) - REPEATS_PER_PARTITION)),
  }));
  const wanted = ends.reduce((sum, { high }) => sum + Math.min(Number(high), REPEATS_PER_PARTITION), 0);
  if (wanted > 0) {
    await admin.setOffsets({ groupId, topic, partitions: starts });
    const consumer = kafka.consumer({ groupId, maxWaitTimeInMs: 100 });
    const messages: kafkajs.Message[] = [];
    await consumer.subscribe({ topic });
    await new Promise<void>((resolve) => {
      void consumer.run({
        eachMessage: async ({ message: { key, value, headers } }) => {
          if (messages.unshift({ key, value, headers }) >= wanted) resolve();
        },
      });
    });
    await consumer.disconnect();
    await producer.send({ topic, messages });
  }
  await Promise.all([admin.disconnect(), producer.disconnect()]);
}

/** Each stage in a process of its own, on a broker and a database that nothing else uses. */
export async function onKafka(random: Random) {
  const [broker, database] = await Promise.all([startKafka(), startPostgres()]);
  onTestFinished(async () => void (await Promise.all([broker.stop(), database.stop()])));
  const settings = {
    ...(await kafkaSettings(broker.address, database.address)),
    SHEAF_KAFKA_SESSION_SECONDS: '8',
    SHEAF_WORKERS_COUNT: '1',
  };
  const sheaf = installation(settings);

  async function start(): Promise<Faults> {
    const running = Object.fromEntries(
      await Promise.all(STAGES.map(async (stage) => [stage, await sheaf.start('run', stage)])),
    );
    const kill = (stage: string) => async () => {
      await running[stage].stop('SIGKILL');
      running[stage] = await sheaf.start('run', stage);
    };
    return {
      ...Object.fromEntries(STAGES.map((stage) => [`kill -9 of ${stage}`, kill(stage)])),
      'broker restart': () => broker.restart(),
      'database restart': () => database.restart(),
      'dead workers': () => killWorkersOf(running[random.pick(['split', 'ocr', 'extract'])]),
      'repeated and reordered messages': () =>
        repeatMessages(broker.address, `${settings.SHEAF_KAFKA_PREFIX}.${random.pick(TOPICS_TO_REPEAT)}`),
      async rebalance() {
        const stage = random.pick(STAGES);
        const leaving = running[stage];
        running[stage] = await sheaf.start('run', stage);
        await leaving.stop();
      },
    };
  }
  return { sheaf, start };
}

export async function embedded() {
  const sheaf = installation();
  async function start(): Promise<Faults> {
    let server = await sheaf.start('serve');
    let struck: typeof server | undefined;
    const restartAfter = (signal: NodeJS.Signals) => async () => {
      await server.stop(signal);
      server = await sheaf.start('serve');
    };
    return {
      'kill -9': restartAfter('SIGKILL'),
      restart: restartAfter('SIGTERM'),
      async 'dead workers'() {
        // A page that loses two workers is held by design. A restart lets the pages in hand finish first.
        if (struck === server) await restartAfter('SIGTERM')();
        struck = server;
        await killWorkersOf(server);
      },
    };
  }
  return { sheaf, start };
}
