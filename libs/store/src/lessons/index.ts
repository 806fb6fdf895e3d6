import { type Kysely, sql } from 'kysely';
import type { Layout } from '#learning';
import { textKey } from '#values';
import { prepared } from '../prepared.js';
import type { Db } from '../tables.js';

type LessonTables = {
  layouts: { record_id: string; file_id: string; issuer: string; search: string; taught_at: number; layout: string };
  layout_marks: { mark: string; record_id: string };
};

const tables = (db: Db): Kysely<LessonTables> => db.withTables<LessonTables>() as unknown as Kysely<LessonTables>;
const layouts = (db: Db) => tables(db).selectFrom('layouts').select('layout');
const parsed = (rows: { layout: string }[]): Layout[] => rows.map(({ layout }) => JSON.parse(layout));

const LAYOUTS_PER_ISSUER = 40;
/** Lists of marks are padded to a multiple of this, so that a few prepared statements serve every document. */
const MARKS_STEP = 64;

const anyLayout = prepared((db) => tables(db).selectFrom('layouts').select('record_id').limit(1));

export async function hasLayouts(db: Db): Promise<boolean> {
  return (await anyLayout(db)).length > 0;
}

/** The layouts that bear any of a document's marks, those with the most first. */
export async function layoutsMarked(db: Db, marks: string[]): Promise<Layout[]> {
  if (marks.length === 0) return [];
  const padded = Array.from({ length: Math.ceil(marks.length / MARKS_STEP) * MARKS_STEP }, (_, at) => marks[at] ?? '');
  const marked = await tables(db)
    .selectFrom('layout_marks')
    .select('record_id')
    .where('mark', 'in', padded)
    .groupBy('record_id')
    .orderBy((eb) => eb.fn.countAll(), 'desc')
    .limit(2 * LAYOUTS_PER_ISSUER)
    .execute();
  const ids = marked.map((row) => row.record_id);
  return ids.length === 0 ? [] : parsed(await layouts(db).where('record_id', 'in', ids).orderBy('record_id').execute());
}

/** Newest first. */
export async function layoutsOf(db: Db, by: 'issuer' | 'file_id' | 'record_id', value: string): Promise<Layout[]> {
  return parsed(await layouts(db).where(by, '=', value).orderBy('taught_at', 'desc').execute());
}

export async function removeLayout(db: Db, recordId: string): Promise<void> {
  for (const table of ['layouts', 'layout_marks'] as const)
    await tables(db).deleteFrom(table).where('record_id', '=', recordId).execute();
}

/** In place of what its record taught before. One without lessons is removed. Needs the ledger's lock. */
export async function saveLayout(db: Db, layout: Layout): Promise<void> {
  const { recordId, fileId, issuer, marks, lessons, at } = layout;
  await removeLayout(db, recordId);
  if (lessons.length === 0) return;
  const row = { record_id: recordId, file_id: fileId, issuer: issuer.key, taught_at: Date.parse(at) };
  const search = `${textKey(issuer.name)} ${textKey(issuer.taxId ?? '')}`;
  await tables(db)
    .insertInto('layouts')
    .values({ ...row, search, layout: JSON.stringify(layout) })
    .execute();
  await tables(db)
    .insertInto('layout_marks')
    .values(marks.map((mark) => ({ mark, record_id: recordId })))
    .execute();
  for (const old of (await layoutsOf(db, 'issuer', issuer.key)).slice(LAYOUTS_PER_ISSUER))
    await removeLayout(db, old.recordId);
}

/** A lesson's id is its record's, a dash and a number. Returns the layout that had it. Needs the ledger's lock. */
export async function removeLesson(db: Db, id: string): Promise<Layout | undefined> {
  const [layout] = await layoutsOf(db, 'record_id', id.replace(/-\d+$/, ''));
  if (!layout?.lessons.some((lesson) => lesson.id === id)) return undefined;
  await saveLayout(db, { ...layout, lessons: layout.lessons.filter((lesson) => lesson.id !== id) });
  return layout;
}

/** The keys of the issuers that have lessons, the most recently taught first. */
export async function issuers(
  db: Db,
  { search = '', offset, limit }: { search?: string; offset: number; limit: number },
): Promise<{ keys: string[]; total: number }> {
  const all = tables(db).selectFrom('layouts');
  const matching = textKey(search) ? all.where('search', 'like', `%${textKey(search)}%`) : all;
  const rows = await matching
    .select('issuer')
    .groupBy('issuer')
    .orderBy((eb) => eb.fn.max('taught_at'), 'desc')
    .orderBy('issuer')
    .limit(limit)
    .offset(offset)
    .execute();
  const { total } = await matching.select(sql<number>`count(distinct issuer)`.as('total')).executeTakeFirstOrThrow();
  return { keys: rows.map(({ issuer }) => issuer), total };
}

/** With `keepsLessons`, as for retention, only the values that they show as examples go. */
export async function eraseLessons(db: Db, fileId: string, keepsLessons: boolean): Promise<void> {
  for (const layout of await layoutsOf(db, 'file_id', fileId)) {
    const lessons = keepsLessons ? layout.lessons.map((lesson) => ({ ...lesson, example: undefined })) : [];
    await saveLayout(db, { ...layout, lessons });
  }
}

/** The ids of the files with a record that a person has approved, each once. */
export async function* filesReviewed(db: Db): AsyncIterable<string> {
  const seen = new Set<string>();
  const approved = db
    .selectFrom('records')
    .select(['sequence', 'file_id'])
    .where('status', '=', 'accepted')
    .where('is_current', '=', 1)
    .where('record', 'like', '%"review":{"by":%')
    .orderBy('sequence')
    .limit(500);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows: { sequence: number; file_id: string }[] = await approved.where('sequence', '>', after).execute();
    for (const { file_id: id } of rows) if (seen.size < seen.add(id).size) yield id;
    after = rows.at(-1)?.sequence;
  }
}
