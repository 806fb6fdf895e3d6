import type { FileRef } from '#contracts';
import { prepared, preparedForAll } from './prepared.js';
import type { Db } from './tables.js';

export type GatherName = 'pages' | 'documents';
export interface Count {
  expected: number;
  received: number;
}

type Key = ReturnType<typeof keyOf>;
const keyOf = (file: FileRef, name: GatherName) => ({ file_id: file.id, generation: file.generation, name });
const KEY_COLUMNS = ['file_id', 'generation', 'name'] as const;

const insertParts = preparedForAll((db, parts: { position: number; value: string }[], key: Key) =>
  db
    .insertInto('parts')
    .values(parts.map((part) => ({ ...key, ...part })))
    .onConflict((conflict) => conflict.doNothing())
    .returning('position'),
);

const countParts = prepared((db, key: Key, expected: number, added: number) =>
  db
    .insertInto('gathers')
    .values({ ...key, expected, received: added, fired: 0, version: 1 })
    .onConflict((conflict) =>
      conflict.columns(KEY_COLUMNS).doUpdateSet((eb) => ({ received: eb('gathers.received', '+', added) })),
    )
    .returning(['expected', 'received', 'fired', 'version']),
);

export interface Addition {
  /** How many of the parts were new. */
  added: number;
  /** Set if all parts are now there, and the gather has not fired. */
  version?: number;
}

/** Stores the parts that are new. Needs the file's lock. */
export async function addParts(
  db: Db,
  file: FileRef,
  name: GatherName,
  expected: number,
  parts: [position: number, value: unknown][],
): Promise<Addition> {
  const rows = parts.map(([position, value]) => ({ position, value: JSON.stringify(value) }));
  const added = (await insertParts(db, rows, keyOf(file, name))).length;
  const [gather] = await countParts(db, keyOf(file, name), expected, added);
  return { added, version: gather && gather.received >= gather.expected && !gather.fired ? gather.version : undefined };
}

/** Swaps a part for a later one, after which the gather can fire again. Needs the file's lock. */
export async function replacePart<Part>(
  db: Db,
  file: FileRef,
  name: GatherName,
  [position, part]: [number, Part],
  isReplaceable: (stored: Part) => boolean,
): Promise<void> {
  const place = { ...keyOf(file, name), position };
  const stored = await db
    .selectFrom('parts')
    .select('value')
    .where((eb) => eb.and(place))
    .executeTakeFirst();
  if (!stored || !isReplaceable(JSON.parse(stored.value))) return;
  await db
    .updateTable('parts')
    .set({ value: JSON.stringify(part) })
    .where((eb) => eb.and(place))
    .execute();
  await db
    .updateTable('gathers')
    .set((eb) => ({ fired: 0, version: eb('version', '+', 1) }))
    .where((eb) => eb.and(keyOf(file, name)))
    .execute();
}

const markFired = prepared((db, key: Key, version: number | null) =>
  db
    .insertInto('gathers')
    .values({ ...key, expected: 0, received: 0, fired: 1, version: 1 })
    .onConflict((conflict) =>
      conflict
        .columns(KEY_COLUMNS)
        .doUpdateSet({ fired: 1 })
        .where('gathers.fired', '=', 0)
        .where((eb) => eb('gathers.version', '=', eb.fn.coalesce(eb.val(version), 'gathers.version'))),
    )
    .returning('fired'),
);

/** True for the first caller only. With `version`, also only if no part was replaced since. */
export async function fire(db: Db, file: FileRef, name: GatherName, version?: number): Promise<boolean> {
  return (await markFired(db, keyOf(file, name), version ?? null)).length > 0;
}

/** The number of parts, once the gather has fired with all of them. */
export async function firedWith(db: Db, file: FileRef, name: GatherName): Promise<number | undefined> {
  const gather = await db
    .selectFrom('gathers')
    .select('received')
    .where((eb) => eb.and({ ...keyOf(file, name), fired: 1 }))
    .whereRef('received', '=', 'expected')
    .executeTakeFirst();
  return gather?.received || undefined;
}

const selectParts = prepared((db, key: Key) =>
  db
    .selectFrom('parts')
    .select('value')
    .where((eb) => eb.and(key))
    .orderBy('position'),
);

export async function partsOf<Part>(db: Db, file: FileRef, name: GatherName): Promise<Part[]> {
  return (await selectParts(db, keyOf(file, name))).map(({ value }) => JSON.parse(value));
}

export async function partAt<Part>(
  db: Db,
  file: FileRef,
  name: GatherName,
  position: number,
): Promise<Part | undefined> {
  const query = db
    .selectFrom('parts')
    .select('value')
    .where((eb) => eb.and({ ...keyOf(file, name), position }));
  const row = await query.executeTakeFirst();
  return row && JSON.parse(row.value);
}

/** Hands a gather's parts on to the next generation, where it can fire again. */
export async function carryForward(db: Db, file: FileRef, name: GatherName): Promise<void> {
  const generation = file.generation + 1;
  await db
    .updateTable('parts')
    .set({ generation })
    .where((eb) => eb.and(keyOf(file, name)))
    .execute();
  await db
    .updateTable('gathers')
    .set({ generation, fired: 0 })
    .where((eb) => eb.and(keyOf(file, name)))
    .execute();
}

/** How far a file has come, with the files that it held. */
export async function progressOf(db: Db, fileId: string): Promise<Record<GatherName, Count>> {
  const rows = await db
    .selectFrom('files')
    .innerJoin('gathers', (join) =>
      join.onRef('file_id', '=', 'files.id').onRef('gathers.generation', '=', 'files.generation'),
    )
    .select((eb) => [
      'name',
      eb.fn.sum<number>('expected').as('expected'),
      eb.fn.sum<number>('received').as('received'),
    ])
    .where((eb) => eb.or([eb('files.id', '=', fileId), eb('upload_id', '=', fileId)]))
    .groupBy('name')
    .execute();
  const countOf = (name: GatherName): Count => {
    const { expected = 0, received = 0 } = rows.find((row) => row.name === name) ?? {};
    return { expected, received };
  };
  return { pages: countOf('pages'), documents: countOf('documents') };
}

/** Lets a gather fire again, for when what it sent was lost. */
export async function rearm(db: Db, file: FileRef, name: GatherName): Promise<void> {
  await db
    .updateTable('gathers')
    .set({ fired: 0 })
    .where((eb) => eb.and(keyOf(file, name)))
    .execute();
}

/** As the file said when it was opened, whatever became of the pages. 0 if it has none of its own. */
export async function pageCountOf(db: Db, fileId: string): Promise<number> {
  const { pages } = await db
    .selectFrom('gathers')
    .select((eb) => eb.fn.max<number | null>('expected').as('pages'))
    .where((eb) => eb.and({ file_id: fileId, name: 'pages' }))
    .executeTakeFirstOrThrow();
  return pages ?? 0;
}
