import { expect, test } from 'vitest';
import type { FileRef, PageRange } from '#contracts';
import { openDatabase } from '#store';
import { addEntry } from '#store/paid';
import { costOf } from './cost.js';

test('a document with a moved page pays for its own pages, and not for those between them', async () => {
  const db = await openDatabase({ path: ':memory:' });
  const file = { id: 'file', receivedAt: '2027-01-01T00:00:00.000Z' } as FileRef;
  const call = { at: 0, outcome: 'billed', provider: 'p', sku: 'p/s', batch: false, type: '', region: '' } as const;
  const bill = (stage: string, pages: PageRange, usd: string) =>
    addEntry(db, {
      ...call,
      stage,
      pages,
      fileId: file.id,
      run: file.receivedAt,
      callKey: `${stage} ${pages}`,
      charge: { usd, lines: [], priceDate: null },
    });
  for (const page of [1, 2, 3, 4]) await bill('ocr', [page, page], '0.001');
  await bill('segment', [1, 4], '0.04');
  await bill('extract', [1, 4], '0.1');
  await bill('extract', [2, 3], '0.2');

  const place = { file, region: '', neighbours: 1 };
  expect(await costOf(db, { ...place, pages: [1, 4], pageList: [1, 4] })).toBe(0.122);
  expect(await costOf(db, { ...place, pages: [2, 3] })).toBe(0.222);
  await db.destroy();
});
