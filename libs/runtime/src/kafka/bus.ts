import kafkajs, { type Message } from 'kafkajs';
import { type Config, ConfigError, type Envelope, topics } from '#contracts';
import type { Log } from '../monitoring.js';
import type { Consumer } from '../queue.js';
import { createClient } from './client.js';
import { type KafkaConsumer, type Subscription, startConsumer } from './consumer.js';
import { createTopics } from './topics.js';

/** A broker's limit counts a whole batch, and is about 1 MB on a topic that Sheaf did not create. */
const BATCH_BYTES = 900_000;

type Outbound = Pick<Envelope, 'topic' | 'key' | 'value' | 'headers'>;

/** All that Sheaf needs of Kafka. Nothing outside this folder knows the client library. */
export interface KafkaBus {
  send(envelopes: Outbound[]): Promise<void>;
  consume(subscription: Subscription): Promise<Consumer>;
  isHealthy(): boolean;
  close(): Promise<void>;
}

/** These keep one order, so that a superseded record is on its topic before its replacements are on theirs. */
const RECORD_TOPICS = [topics.records.name, topics.review.name];

/** As few requests as their size and that order allow, since each is a round trip. Each lists its messages by topic. */
function requestsOf(envelopes: Outbound[]): Map<string, Message[]>[] {
  const requests: Map<string, Message[]>[] = [];
  let bytes = 0;
  for (const { topic, key, value, headers } of envelopes) {
    let request = requests.at(-1);
    const mayOvertake =
      RECORD_TOPICS.includes(topic) && RECORD_TOPICS.some((other) => other !== topic && request?.has(other));
    if (!request || mayOvertake || bytes + value.length > BATCH_BYTES) {
      request = new Map();
      requests.push(request);
      bytes = 0;
    }
    if (!request.has(topic)) request.set(topic, []);
    request.get(topic)?.push({ key: key || null, value, headers });
    bytes += value.length;
  }
  return requests;
}

export async function connectKafka(settings: Config['kafka'], log: Log): Promise<KafkaBus> {
  const kafka = createClient(settings, log);
  const producer = kafka.producer({
    allowAutoTopicCreation: false,
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  });
  try {
    await createTopics(kafka, settings);
    await producer.connect();
  } catch (error) {
    throw new ConfigError(
      `Kafka at ${settings.brokers.join(', ')} (kafka.brokers) cannot be used: ${(error as Error).message}`,
    );
  }
  const encode = settings.registry.url ? await (await import('./registry.js')).registerSchemas(settings) : undefined;
  const consumers: KafkaConsumer[] = [];

  return {
    async send(envelopes) {
      const encoded = await Promise.all(
        envelopes.map(async (plain) => (encode ? { ...plain, value: await encode(plain.topic, plain.value) } : plain)),
      );
      for (const request of requestsOf(encoded)) {
        const topicMessages = [...request].map(([topic, messages]) => ({
          topic: `${settings.prefix}.${topic}`,
          messages,
        }));
        await producer.sendBatch({ topicMessages });
      }
    },
    async consume(subscription) {
      const consumer = await startConsumer(kafka, settings, log, subscription);
      consumers.push(consumer);
      return consumer;
    },
    isHealthy: () => consumers.every((consumer) => consumer.isHealthy()),
    close: () => producer.disconnect(),
  };
}
