import type { AuditEvent, DeadLetter } from '#contracts';
import { useBlobs } from './files.js';
import { prepared } from './prepared.js';
import type { Db } from './tables.js';

const insertEvent = prepared((db, fileId: string, event: string) =>
  db.insertInto('audit_events').values({ file_id: fileId, event }),
);

/** The blobs that an event names under `details.blobs` stay as long as its file. */
export async function addEvent(db: Db, event: AuditEvent): Promise<void> {
  await useBlobs(db, event.fileId, Object.values(event.details.blobs ?? {}).filter(Boolean));
  await insertEvent(db, event.fileId, JSON.stringify(event));
}

export async function eventsOf(db: Db, fileId: string): Promise<AuditEvent[]> {
  const rows = await db
    .selectFrom('audit_events')
    .select('event')
    .where('file_id', '=', fileId)
    .orderBy('id')
    .execute();
  return rows.map(({ event }) => JSON.parse(event));
}

/** False if the message is already a dead letter. */
export async function addDeadLetter(db: Db, letter: DeadLetter): Promise<boolean> {
  const added = await db
    .insertInto('dead_letters')
    .values({
      stage: letter.stage,
      delivery_id: letter.deliveryId,
      file_id: letter.fileId ?? '',
      letter: JSON.stringify(letter),
    })
    .onConflict((conflict) => conflict.doNothing())
    .returning('stage')
    .execute();
  await useBlobs(db, letter.fileId ?? '', [letter.value]);
  return added.length > 0;
}

export async function deadLetters(db: Db, fileId?: string): Promise<DeadLetter[]> {
  const rows = await db
    .selectFrom('dead_letters')
    .select('letter')
    .where((eb) => eb.and({ file_id: fileId }))
    .execute();
  return rows.map(({ letter }): DeadLetter => JSON.parse(letter)).sort((a, b) => a.at.localeCompare(b.at));
}

/** False if another replay took it first. */
export async function removeDeadLetter(db: Db, { stage, deliveryId }: DeadLetter): Promise<boolean> {
  const removing = db.deleteFrom('dead_letters').where((eb) => eb.and({ stage, delivery_id: deliveryId }));
  return (await removing.returning('stage').execute()).length > 0;
}
