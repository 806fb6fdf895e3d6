import type { Kysely } from 'kysely';
import { preparedForAll } from '../prepared.js';
import type { Db } from '../tables.js';

/** A running count for one day, so that the dashboard reads no record. It holds nothing from any document. */
export interface Tally {
  day: string;
  name: 'outcome' | 'cause' | 'documents';
  key: string;
  count: number;
}

type TallyTables = { tallies: Tally };
const tables = (db: Db): Kysely<TallyTables> => db.withTables<TallyTables>() as unknown as Kysely<TallyTables>;

const addCounts = preparedForAll((db, tallies: Tally[]) =>
  tables(db)
    .insertInto('tallies')
    .values(tallies)
    .onConflict((conflict) =>
      conflict
        .columns(['day', 'name', 'key'])
        .doUpdateSet((eb) => ({ count: eb('tallies.count', '+', eb.ref('excluded.count')) })),
    ),
);

/** Each day, name and key may come only once. */
export async function addTallies(db: Db, tallies: Iterable<Tally>): Promise<void> {
  await addCounts(
    db,
    [...tallies].filter(({ count }) => count !== 0),
  );
}

/** Both days included. */
export function talliesBetween(db: Db, first: string, last: string): Promise<Tally[]> {
  return tables(db).selectFrom('tallies').selectAll().where('day', '>=', first).where('day', '<=', last).execute();
}
