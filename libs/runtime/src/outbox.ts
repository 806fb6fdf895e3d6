import { randomUUID } from 'node:crypto';
import { type Envelope, type Topic, topics } from '#contracts';
import { type Db, trail } from '#store';

export type Emit = <Message>(topic: Topic<Message>, message: Message) => void;

export function envelopeOf<Message>(topic: Topic<Message>, message: Message): Envelope {
  return {
    topic: topic.name,
    key: topic.keyOf(message),
    value: Buffer.from(JSON.stringify(message)),
    headers: topic.headersOf?.(message) ?? {},
    deliveryId: randomUUID(),
    sentAt: Date.now(),
  };
}

export function collectMessages(leftOut: Topic[] = []): { envelopes: Envelope[]; emit: Emit } {
  const envelopes: Envelope[] = [];
  const emit: Emit = (topic, message) => {
    if (!leftOut.includes(topic)) envelopes.push(envelopeOf(topic, message));
  };
  return { envelopes, emit };
}

export async function audit(
  db: Db,
  emit: Emit,
  fileId: string,
  event: string,
  details: Record<string, unknown>,
): Promise<void> {
  const entry = { fileId, at: new Date().toISOString(), event, details };
  await trail.addEvent(db, entry);
  emit(topics.audit, entry);
}
