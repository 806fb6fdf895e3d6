import type { FileRef, Listing, RecordBasis, RecordStatus, SheafRecord } from '#contracts';
import { batchesOf } from './batches.js';
import { rowOf } from './listings/row.js';
import { prepared } from './prepared.js';
import type { Db, NewRow } from './tables.js';

export interface StoredRecord {
  record: SheafRecord;
  basis: RecordBasis;
}

export interface Revision {
  /** Its place among all revisions of all records. */
  sequence: number;
  record: SheafRecord;
}

const touchCounter = prepared((db) =>
  db
    .insertInto('counters')
    .values({ name: 'records', value: 0 })
    .onConflict((conflict) => conflict.column('name').doUpdateSet((eb) => ({ value: eb.ref('counters.value') })))
    .returning('value'),
);

/**
 * Makes verdicts take turns until the transaction ends, and returns the last sequence number.
 * So sequence numbers commit in order, which lets a follower resume, and no two verdicts race on history.
 */
export async function lockLedger(db: Db): Promise<number> {
  const [counter] = await touchCounter(db);
  return counter?.value ?? 0;
}

/** Kept apart from the records, so that erasing the newest does not free its number. */
export const setLastSequence = prepared((db, value: number) =>
  db.updateTable('counters').set({ value }).where('name', '=', 'records'),
);

/** Of all records, or of one file's. */
export async function lastSequence(db: Db, fileId?: string): Promise<number> {
  const { last } = await db
    .selectFrom('records')
    // The `+ 0` keeps a planner from walking back through all records to the file's last.
    .select(({ fn, eb }) => fn.max<number | null>(fileId ? eb('sequence', '+', 0) : 'sequence').as('last'))
    .where((eb) => eb.and({ file_id: fileId }))
    .executeTakeFirstOrThrow();
  return last ?? 0;
}

const insertListing = prepared((db, row: NewRow<'listings'>) => db.insertInto('listings').values(row));
const insertRecord = prepared((db, row: NewRow<'records'>) => db.insertInto('records').values(row));

export async function append(db: Db, sequence: number, { record, basis }: StoredRecord): Promise<void> {
  if (record.revision > 1) {
    const earlier = db.selectFrom('records').select('sequence').where('id', '=', record.id);
    await db.deleteFrom('listings').where('sequence', 'in', earlier).execute();
    await db.updateTable('records').set({ is_current: 0 }).where('id', '=', record.id).execute();
  }
  if (record.status !== 'superseded') await insertListing(db, rowOf(sequence, record, basis));
  await insertRecord(db, {
    sequence,
    id: record.id,
    revision: record.revision,
    is_current: 1,
    file_id: record.source.fileId,
    upload_id: basis.uploadId,
    status: record.status,
    duplicate_of: record.duplicateOf ?? null,
    record: JSON.stringify(record),
    basis: JSON.stringify(basis),
  });
}

const storedOf = ({ record, basis }: { record: string; basis: string }): StoredRecord => ({
  record: JSON.parse(record),
  basis: JSON.parse(basis),
});

const latestBy = (column: 'id' | 'file_id' | 'upload_id' | 'duplicate_of') =>
  prepared((db, value: string) =>
    db
      .selectFrom('records')
      .select(['record', 'basis'])
      .where(column, '=', value)
      .where('is_current', '=', 1)
      .orderBy('sequence'),
  );
const LATEST = {
  id: latestBy('id'),
  file_id: latestBy('file_id'),
  upload_id: latestBy('upload_id'),
  duplicate_of: latestBy('duplicate_of'),
};

/** The latest revision of each record with this id, of this file or upload, or held as a duplicate of this record. */
export async function latest(db: Db, by: keyof typeof LATEST, value: string): Promise<StoredRecord[]> {
  return (await LATEST[by](db, value)).map(storedOf);
}

type FileIds = Pick<FileRef, 'id' | 'uploadId'>;
const firstPageOf = ({ pages }: Listing): number => pages?.[0] ?? 0;
const RECORDS_AT_ONCE = 32;

const listedBy = (column: 'file_id' | 'upload_id') =>
  prepared((db, id: string) =>
    db
      .selectFrom('records')
      .innerJoin('listings', 'listings.sequence', 'records.sequence')
      .select(['records.sequence', 'summary'])
      .where(column, '=', id)
      .orderBy('records.sequence'),
  );
const [listedOfFile, listedOfUpload] = [listedBy('file_id'), listedBy('upload_id')];

const selectStored = prepared((db, sequences: number[]) =>
  db.selectFrom('records').select(['sequence', 'record', 'basis']).where('sequence', 'in', sequences),
);

/** The records that stand for a file, or for all files of an archive or mail, in reading order and a few at a time. */
export async function* eachStanding(db: Db, file: FileIds): AsyncIterable<StoredRecord> {
  const listed = (await (file.id === file.uploadId ? listedOfUpload : listedOfFile)(db, file.id))
    .map(({ sequence, summary }): Listing & { sequence: number } => ({ sequence, ...JSON.parse(summary) }))
    .sort(
      (a, b) => (a.fileId === b.fileId ? 0 : a.fileName.localeCompare(b.fileName)) || firstPageOf(a) - firstPageOf(b),
    );
  for (const batch of batchesOf(
    listed.map(({ sequence }) => sequence),
    RECORDS_AT_ONCE,
  )) {
    const rows = await selectStored(db, batch);
    yield* rows.sort((a, b) => batch.indexOf(a.sequence) - batch.indexOf(b.sequence)).map(storedOf);
  }
}

export async function standingWithBasis(db: Db, file: FileIds): Promise<StoredRecord[]> {
  const stored = [];
  for await (const each of eachStanding(db, file)) stored.push(each);
  return stored;
}

export async function standing(db: Db, file: FileIds): Promise<SheafRecord[]> {
  return (await standingWithBasis(db, file)).map(({ record }) => record);
}

function revisions(db: Db, limit: number, statuses?: RecordStatus[]) {
  const query = db.selectFrom('records').select(['sequence', 'record']).limit(limit);
  return statuses ? query.where('status', 'in', statuses) : query;
}

const revisionOf = (row: { sequence: number; record: string }): Revision => ({
  ...row,
  record: JSON.parse(row.record),
});

/** Every revision after a sequence number, oldest first. */
export async function after(db: Db, sequence: number, limit: number, statuses?: RecordStatus[]): Promise<Revision[]> {
  const query = revisions(db, limit, statuses).where('sequence', '>', sequence).orderBy('sequence');
  return (await query.execute()).map(revisionOf);
}

/** A file's records whose latest revision came after a sequence number. */
export async function changedSince(db: Db, fileId: string, sequence: number): Promise<SheafRecord[]> {
  const query = db
    .selectFrom('records')
    .select(['sequence', 'record'])
    .where((eb) => eb.and({ file_id: fileId, is_current: 1 }));
  return (await query.execute()).filter((row) => row.sequence > sequence).map((row) => revisionOf(row).record);
}

export async function at(db: Db, sequences: number[]): Promise<SheafRecord[]> {
  const query = revisions(db, sequences.length).where('sequence', 'in', sequences).orderBy('sequence');
  return (await query.execute()).map((row) => revisionOf(row).record);
}

/** How many records of an upload stand in each status. */
export async function countsOfUpload(db: Db, uploadId: string): Promise<Partial<Record<RecordStatus, number>>> {
  const rows = await db
    .selectFrom('records')
    .select(['status', 'is_current'])
    .where('upload_id', '=', uploadId)
    .execute();
  const counts: Record<string, number> = {};
  for (const { status, is_current } of rows)
    if (is_current && status !== 'superseded') counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}
