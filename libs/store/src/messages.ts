import { type Envelope, fileIdIn } from '#contracts';
import type { Attempt } from './attempts.js';
import { prepared, preparedForAll } from './prepared.js';
import type { Db, NewRow } from './tables.js';

export interface Outgoing {
  /** Who takes it: a stage, or the relay to Kafka. */
  queue: string;
  envelope: Envelope;
  attempts?: number;
  dueAt?: number;
}

export interface Postponement {
  dueAt: number;
  attempts: number;
}

export interface Leased extends Attempt {
  id: number;
  envelope: Envelope;
}

export interface LeaseRequest {
  queue: string;
  most: number;
  until: number;
  /** Leaves a message alone while an earlier one with its key is leased. */
  inKeyOrder?: boolean;
}

const insert = preparedForAll((db, rows: NewRow<'messages'>[]) => db.insertInto('messages').values(rows));

export async function add(db: Db, outgoing: readonly Outgoing[]): Promise<void> {
  const rows = outgoing.map(({ queue, envelope, attempts = 0, dueAt = 0 }) => ({
    queue,
    file_id: fileIdIn(envelope),
    topic: envelope.topic,
    key: envelope.key,
    value: envelope.value,
    headers: JSON.stringify(envelope.headers),
    delivery_id: envelope.deliveryId,
    sent_at: envelope.sentAt,
    attempts,
    due_at: dueAt,
    leased_until: 0,
  }));
  await insert(db, rows);
}

const leasing = (inKeyOrder: boolean) =>
  prepared((db, queue: string, most: number, now: number, until: number) => {
    const waiting = db.selectFrom('messages').where('queue', '=', queue);
    const due = waiting
      .select('id')
      .where('due_at', '<=', now)
      .where('leased_until', '<', now)
      .$if(inKeyOrder, (query) => query.where('key', 'not in', waiting.select('key').where('leased_until', '>=', now)))
      .orderBy('id')
      .limit(most);
    return (
      db
        .with(
          (cte) => cte('due').materialized(),
          () => due,
        )
        .updateTable('messages')
        .set((eb) => ({ leased_until: until, attempts: eb('attempts', '+', 1) }))
        .where('id', 'in', (eb) => eb.selectFrom('due').select('id'))
        // PostgreSQL tests this again after waiting for a rival's update, so that only one of them wins a row.
        .where('leased_until', '<', now)
        .returning(['id', 'attempts', 'topic', 'key', 'value', 'headers', 'delivery_id', 'sent_at'])
        .returning((eb) =>
          eb.selectFrom('files').select('generation').whereRef('files.id', '=', 'messages.file_id').as('generation'),
        )
    );
  });
const [leaseOldest, leaseInKeyOrder] = [leasing(false), leasing(true)];

/** Takes the oldest due messages of a queue, and counts an attempt for each before any work starts. */
export async function lease(db: Db, { queue, most, until, inKeyOrder }: LeaseRequest): Promise<Leased[]> {
  const rows = await (inKeyOrder ? leaseInKeyOrder : leaseOldest)(db, queue, most, Date.now(), until);
  return rows
    .sort((a, b) => a.id - b.id)
    .map(({ id, attempts, generation, topic, key, value, headers, delivery_id, sent_at }) => ({
      id,
      attempts,
      generation,
      envelope: {
        topic,
        key,
        value: Buffer.from(value),
        headers: JSON.parse(headers),
        deliveryId: delivery_id,
        sentAt: sent_at,
      },
    }));
}

export const renew = preparedForAll((db, ids: number[], until: number) =>
  db.updateTable('messages').set({ leased_until: until }).where('id', 'in', ids).where('leased_until', '>', 0),
);

export async function postpone(db: Db, id: number, { dueAt, attempts }: Postponement): Promise<void> {
  await db.updateTable('messages').set({ due_at: dueAt, attempts, leased_until: 0 }).where('id', '=', id).execute();
}

export const remove = preparedForAll((db, ids: number[]) => db.deleteFrom('messages').where('id', 'in', ids));

/** For the one process that owns an embedded database: any lease that it finds was its dead predecessor's. */
export async function endLeases(db: Db): Promise<void> {
  await db.updateTable('messages').set({ leased_until: 0 }).where('leased_until', '>', 0).execute();
}
