import { expect, it } from 'vitest';
import { fileOf } from '#runtime';
import { draftOf } from './draft.js';

const file = fileOf({ id: 'one', name: 'a.pdf', channel: 'test', sha256: 'a'.repeat(64) });
const content = { data: { seller_name: 'Kłos', total_gross: 1.5 }, evidence: { '/seller_name': { page: 1 } } };
const blobs = { get: async () => Buffer.from(JSON.stringify({ ...content, issues: [], warnings: [] })) };

it.each([1, 5000])('gives back the values of one of %i documents, and none for one that failed', async (count) => {
  const outcome = { file, pageCount: count, index: 0, count, segment: null, issues: [] };
  expect((await draftOf(blobs, { ...outcome, extraction: 'b'.repeat(64) })).content()).toEqual(content);
  expect((await draftOf(blobs, outcome)).content()).toEqual({ data: {}, evidence: {} });
});
