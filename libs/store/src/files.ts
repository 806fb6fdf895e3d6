import type { FileRef } from '#contracts';
import { prepared, preparedForAll } from './prepared.js';
import type { Db, NewRow, Tables } from './tables.js';

export type FileStatus = Tables['files']['status'];
export interface StoredFile {
  file: FileRef;
  status: FileStatus;
}

const attachmentsOf = ({ attachments }: FileRef): string[] => attachments.map(({ sha256 }) => sha256);

const insertUses = preparedForAll((db, blobs: string[], fileId: string) =>
  db
    .insertInto('file_blobs')
    .values(blobs.map((sha256) => ({ file_id: fileId, sha256 })))
    .onConflict((conflict) => conflict.doNothing()),
);

/** Notes that a file needs these blobs, so that they are erased with it and not before. */
export async function useBlobs(db: Db, fileId: string, blobs: string[]): Promise<void> {
  await insertUses(db, [...new Set(blobs)], fileId);
}

const insert = prepared((db, row: NewRow<'files'>) =>
  db
    .insertInto('files')
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .returning('id'),
);

/** False if the file is already known, as it is on a replay. */
export async function add(db: Db, file: FileRef, status: FileStatus): Promise<boolean> {
  const added = await insert(db, {
    id: file.id,
    upload_id: file.uploadId,
    generation: file.generation,
    status,
    ref: JSON.stringify(file),
    received_at: Date.parse(file.receivedAt),
    moved_at: Date.now(),
    redrives: 0,
  });
  if (added.length > 0) await useBlobs(db, file.id, [file.sha256, ...attachmentsOf(file)]);
  return added.length > 0;
}

const change = prepared((db, id: string, changes: Pick<Tables['files'], 'generation' | 'status' | 'ref'>) =>
  db.updateTable('files').set(changes).where('id', '=', id),
);

export async function update(db: Db, file: FileRef, status: FileStatus): Promise<void> {
  await change(db, file.id, { generation: file.generation, status, ref: JSON.stringify(file) });
  if (status === 'working') await useBlobs(db, file.id, attachmentsOf(file));
}

const stored = ([row]: { ref: string; status: FileStatus }[]): StoredFile | undefined =>
  row && { file: JSON.parse(row.ref), status: row.status };

const select = prepared((db, id: string) => db.selectFrom('files').select(['ref', 'status']).where('id', '=', id));

export async function find(db: Db, id: string): Promise<StoredFile | undefined> {
  return stored(await select(db, id));
}

const touch = prepared((db, id: string, now: number) =>
  db.updateTable('files').set({ moved_at: now }).where('id', '=', id).returning(['ref', 'status']),
);

/** Holds the file's row until the transaction ends. It also counts as a sign of progress. */
export async function lock(db: Db, id: string): Promise<StoredFile | undefined> {
  return stored(await touch(db, id, Date.now()));
}

const unfinishedBy = (column: 'id' | 'upload_id') =>
  prepared((db, id: string) =>
    db.selectFrom('files').select('id').where(column, '=', id).where('status', 'in', ['received', 'working']).limit(1),
  );
const [unfinishedFile, unfinishedInUpload] = [unfinishedBy('id'), unfinishedBy('upload_id')];

/** Whether a file has its verdicts. For an archive or mail: whether every file in it has. */
export async function isDone(db: Db, file: FileRef): Promise<boolean> {
  return (await (file.id === file.uploadId ? unfinishedInUpload : unfinishedFile)(db, file.id)).length === 0;
}

export async function ofUpload(db: Db, uploadId: string): Promise<FileRef[]> {
  const rows = await db.selectFrom('files').select('ref').where('upload_id', '=', uploadId).execute();
  return rows.map(({ ref }): FileRef => JSON.parse(ref)).sort((a, b) => (a.path ?? '').localeCompare(b.path ?? ''));
}

const FILES_PER_QUERY = 200;

/** The files received from one time up to another, in epoch milliseconds, oldest first. */
export async function* receivedBetween(
  db: Db,
  from: number,
  to: number,
  status?: FileStatus,
): AsyncIterable<StoredFile> {
  let last = { received_at: from, id: '' };
  for (;;) {
    const rows = await db
      .selectFrom('files')
      .select(['id', 'received_at', 'ref', 'status'])
      .where((eb) => eb(eb.refTuple('received_at', 'id'), '>', eb.tuple(last.received_at, last.id)))
      .where('received_at', '<', to)
      .$if(status !== undefined, (query) => query.where('status', '=', status as FileStatus))
      .orderBy('received_at')
      .orderBy('id')
      .limit(FILES_PER_QUERY)
      .execute();
    for (const row of rows) yield { file: JSON.parse(row.ref), status: row.status };
    if (rows.length < FILES_PER_QUERY) return;
    last = rows[rows.length - 1] ?? last;
  }
}

/** Past this many times, the wait before a file is driven again stops doubling. */
const MOST_DOUBLINGS = 6;

/** Takes unfinished files that have not moved for a while and have no message waiting in the outbox. */
export async function takeStalled(db: Db, stallMs: number, most: number): Promise<string[]> {
  const now = Date.now();
  const doubled = Array.from({ length: MOST_DOUBLINGS + 1 }, (_, times) => ({
    times,
    since: now - stallMs * 2 ** times,
  }));
  const stalled = db
    .selectFrom('files')
    .select('id')
    .where('status', 'in', ['received', 'working'])
    .where((eb) =>
      eb.or(
        doubled.map(({ times, since }) =>
          eb('moved_at', '<', since).and('redrives', times < MOST_DOUBLINGS ? '=' : '>=', times),
        ),
      ),
    )
    .where((eb) =>
      eb.not(eb.exists(eb.selectFrom('messages').select('messages.id').whereRef('file_id', '=', 'files.id'))),
    )
    .orderBy('received_at')
    .limit(most);
  const taken = await db
    .updateTable('files')
    .set((eb) => ({ moved_at: now, redrives: eb('redrives', '+', 1) }))
    .where('id', 'in', stalled)
    .where('moved_at', '<', now - stallMs)
    .returning('id')
    .execute();
  return taken.map(({ id }) => id);
}

export async function holdsOthers(db: Db, id: string): Promise<boolean> {
  return (
    (await db.selectFrom('files').select('id').where('upload_id', '=', id).where('id', '!=', id).limit(1).execute())
      .length > 0
  );
}

export async function withContent(db: Db, sha256: string): Promise<string[]> {
  const rows = await db.selectFrom('file_blobs').select('file_id').where('sha256', '=', sha256).execute();
  return rows.map(({ file_id }) => file_id);
}

/** How many files are on their way, and those of them that moved last. */
export async function unfinished(db: Db, most: number): Promise<{ count: number; moving: FileRef[] }> {
  const query = db.selectFrom('files').where('status', 'in', ['received', 'working']);
  const { count } = await query.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
  const rows = await query.select('ref').orderBy('moved_at', 'desc').limit(most).execute();
  return { count, moving: rows.map(({ ref }) => JSON.parse(ref)) };
}
