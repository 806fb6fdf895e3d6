import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { openDatabase, records } from '#store';
import { installation } from '../support/sheaf.js';
import { storedRecord, storeInvoices } from './stored-records.js';

test('a CSV file has the columns of a format that comes late, and a workbook refuses too many lines', async () => {
  const sheaf = installation();
  mkdirSync(join(sheaf.folder, '.sheaf'));
  const db = await openDatabase(sheaf.databaseLocation);
  await storeInvoices(db, { count: 250, lines: 1, date: '2027-01-01' });
  const format = { name: 'job', version: 1 };
  for (const [index, tasks] of [[{ hours: 3 }], []].entries())
    await records.append(db, 251 + index, storedRecord(`job${index}`, {}, { format, data: { site: 'North', tasks } }));
  await storeInvoices(db, { first: 300, count: 21, lines: 5000, date: '2027-02-01' });
  await db.destroy();

  const { url, json } = await sheaf.start('serve');
  const exported = async (as: string) =>
    parse(await (await fetch(`${url}/v1/export?as=${as}&to=2027-01-31`)).text(), { bom: true, columns: true });
  const [documents, lines] = [await exported('csv'), await exported('lines.csv')];
  expect([documents.length, lines.length]).toEqual([252, 251]);
  expect([documents[0], documents.at(-1)]).toMatchObject([{ invoice_number: 'INV/1', site: '' }, { site: 'North' }]);
  expect([lines[0], lines.at(-1)]).toMatchObject([{ amount: '200', hours: '' }, { hours: '3' }]);
  expect(await json('/v1/export?as=xlsx')).toMatchObject({ code: 'too_many_records' });
});
