import type { Kysely, Selectable } from 'kysely';
import type { Format } from '#formats';
import { prepared } from '../prepared.js';
import type { Db } from '../tables.js';

type FormatTables = {
  formats: {
    name: string;
    version: number;
    definition: string;
    saved_by: string;
    saved_at: number;
    is_retired: number;
  };
};

const tables = (db: Db): Kysely<FormatTables> => db.withTables<FormatTables>() as unknown as Kysely<FormatTables>;

/** A version never changes, because records name it. */
export interface SavedFormat {
  format: Format;
  by: string;
  at: string;
  /** New files can no longer ask for it by its bare name. */
  isRetired: boolean;
}

const savedOf = (row: Selectable<FormatTables['formats']>): SavedFormat => ({
  format: JSON.parse(row.definition),
  by: row.saved_by,
  at: new Date(row.saved_at).toISOString(),
  isRetired: row.is_retired === 1,
});

const newestFirst = (db: Db) => tables(db).selectFrom('formats').selectAll().orderBy('version', 'desc');

/** By `name`, which gives its highest version, or by `name@version`. */
export async function savedFormat(db: Db, wanted: string | undefined): Promise<Format | undefined> {
  const [, name, version] = /^([^@\0]+)(?:@(\d{1,9}))?$/.exec(wanted ?? '') ?? [];
  if (!name) return undefined;
  const named = newestFirst(db).where('name', '=', name).limit(1);
  const query = version ? named.where('version', '=', Number(version)) : named.where('is_retired', '=', 0);
  const row = await query.executeTakeFirst();
  return row && savedOf(row).format;
}

/** Newest first. */
export async function versionsOf(db: Db, name: string): Promise<SavedFormat[]> {
  return (await newestFirst(db).where('name', '=', name).execute()).map(savedOf);
}

const highestVersions = prepared((db) =>
  tables(db)
    .selectFrom('formats')
    .selectAll()
    .where('is_retired', '=', 0)
    .where('version', '=', (eb) =>
      eb
        .selectFrom('formats as other')
        .select((inner) => inner.fn.max('other.version').as('highest'))
        .whereRef('other.name', '=', 'formats.name'),
    )
    .orderBy('name'),
);

/** The highest version of each format that is in use, by name. */
export async function currentFormats(db: Db): Promise<SavedFormat[]> {
  return (await highestVersions(db)).map(savedOf);
}

/** Every version, retired or not. Settings may name these, so that no edit in the console stops the next start. */
export async function allSavedFormats(db: Db): Promise<Format[]> {
  return (await newestFirst(db).execute()).map((row) => savedOf(row).format);
}

/** False if that version exists already. */
export async function addFormat(db: Db, format: Format, by: string): Promise<boolean> {
  const { name, version } = format;
  const added = await tables(db)
    .insertInto('formats')
    .values({ name, version, definition: JSON.stringify(format), saved_by: by, saved_at: Date.now(), is_retired: 0 })
    .onConflict((conflict) => conflict.doNothing())
    .returning('version')
    .execute();
  return added.length > 0;
}

export async function retireFormat(db: Db, name: string): Promise<void> {
  await tables(db).updateTable('formats').set({ is_retired: 1 }).where('name', '=', name).execute();
}
