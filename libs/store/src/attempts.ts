import { prepared, preparedForAll } from './prepared.js';
import type { Db } from './tables.js';

const countUp = prepared((db, stage: string, deliveryId: string) =>
  db
    .insertInto('attempts')
    .values({ stage, delivery_id: deliveryId, count: 1 })
    .onConflict((conflict) =>
      conflict.columns(['stage', 'delivery_id']).doUpdateSet((eb) => ({ count: eb('attempts.count', '+', 1) })),
    )
    .returning('count'),
);

/** Counts an attempt at a Kafka message before the work, so that one that kills its process is not tried for ever. */
export async function begin(db: Db, stage: string, deliveryId: string): Promise<number> {
  const [attempt] = await countUp(db, stage, deliveryId);
  return attempt?.count ?? 1;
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
