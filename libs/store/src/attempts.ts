import { type Envelope, fileIdIn } from '#contracts';
import { prepared, preparedForAll } from './prepared.js';
import type { Db } from './tables.js';

export interface Attempt {
  /** With this one. */
  attempts: number;
  /** That which the message's file has by now. */
  generation: number | null;
}

const countUp = prepared((db, stage: string, deliveryId: string, fileId: string) =>
  db
    .insertInto('attempts')
    .values({ stage, delivery_id: deliveryId, count: 1 })
    .onConflict((conflict) =>
      conflict.columns(['stage', 'delivery_id']).doUpdateSet((eb) => ({ count: eb('attempts.count', '+', 1) })),
    )
    .returning([
      'count as attempts',
      db.selectFrom('files').select('generation').where('id', '=', fileId).as('generation'),
    ]),
);

/** Counts an attempt at a Kafka message before the work, so that one that kills its process is not tried for ever. */
export async function begin(db: Db, stage: string, envelope: Envelope): Promise<Attempt> {
  const [attempt] = await countUp(db, stage, envelope.deliveryId, fileIdIn(envelope));
  return attempt as Attempt;
}

export type Key = [stage: string, deliveryId: string];

export const forget = preparedForAll((db, keys: Key[]) =>
  db.deleteFrom('attempts').where((eb) =>
    eb(
      eb.refTuple('stage', 'delivery_id'),
      'in',
      keys.map((key) => eb.tuple(...key)),
    ),
  ),
);
