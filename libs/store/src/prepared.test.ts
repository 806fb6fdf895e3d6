import { expect, it, onTestFinished } from 'vitest';
import { openDatabase } from './database.js';
import { givesNoRows, prepared, preparedForAll } from './prepared.js';

async function emptyDatabase() {
  const db = await openDatabase({ path: ':memory:' });
  onTestFinished(() => db.destroy());
  return db;
}

it('runs with new values each time, and with lists of any length', async () => {
  const db = await emptyDatabase();
  const add = preparedForAll((on, names: string[], value: number) =>
    on
      .insertInto('counters')
      .values(names.map((name) => ({ name, value })))
      .returning(['name', 'value']),
  );
  for (const count of [0, 1, 2, 32, 33, 100]) {
    const names = Array.from({ length: count }, (_, index) => `${count} "$${index}"`);
    expect(await add(db, names, count)).toEqual(names.map((name) => ({ name, value: count })));
  }
});

it.each([(name: string) => `${name}!`, (name: string) => JSON.stringify(name)])(
  'refuses a query that computes with its values',
  async (compute) => {
    const find = prepared((on, name: string) =>
      on.selectFrom('counters').selectAll().where('name', '=', compute(name)),
    );
    await expect(find(await emptyDatabase(), 'a')).rejects.toThrow('can only place its values');
  },
);

it('knows the writes that give no rows', async () => {
  const db = await emptyDatabase();
  const removing = 'delete from "counters"';
  await prepared((on) => on.deleteFrom('counters'))(db);
  await prepared((on) => on.deleteFrom('counters').returning('name'))(db);
  await prepared((on) => on.selectFrom('counters').selectAll())(db);
  const texts = [removing, `${removing} returning "name"`, 'select * from "counters"'];
  expect(texts.map(givesNoRows)).toEqual([true, false, false]);
});
