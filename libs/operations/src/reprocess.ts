import { isDeepStrictEqual } from 'node:util';
import { blobsOf, type ExtractedDocument, type FileRef, type ReadPage, type SheafRecord } from '#contracts';
import { audit, found, type Platform } from '#runtime';
import { files, gathers, records } from '#store';
import { withKnowledge } from './knowledge/index.js';
import { restartFromPages } from './restart.js';

export interface Change {
  record: SheafRecord;
  values: { field: string; from: unknown; to: unknown }[];
}

/** What the free rungs read today, against each record that no person has decided or corrected. Nothing is changed or paid for. */
export async function previewReprocess({ db, work, blobs }: Platform, file: FileRef): Promise<Change[]> {
  const pages = await gathers.partsOf<ReadPage>(db, file, 'pages');
  const standing = (await records.latest(db, 'file_id', file.id)).filter(
    ({ record }) => record.status !== 'superseded',
  );
  const changes: Change[] = [];
  for (const {
    record,
    basis: { segment, uncorrected },
  } of standing) {
    if (!segment || record.review || uncorrected) continue;
    const document = {
      file,
      segment,
      pageBlobs: blobsOf(pages, segment.pages),
      soleDocument: standing.length === 1,
      explain: false,
    };
    const extraction = await work.run('extractDocument', await withKnowledge({ db, work }, document));
    await files.useBlobs(db, file.id, [extraction]);
    const { data, format, issues } = await blobs.getJson<ExtractedDocument>(extraction);
    const before: Record<string, unknown> = { '(format)': record.format, '(valid)': record.valid, ...record.data };
    const after: Record<string, unknown> = { '(format)': format, '(valid)': issues.length === 0, ...data };
    const values = Object.keys({ ...before, ...after })
      .map((field) => ({ field, from: before[field] ?? null, to: after[field] ?? null }))
      .filter(({ from, to }) => !isDeepStrictEqual(from, to));
    if (values.length > 0) changes.push({ record, values });
  }
  return changes;
}

/** Divides and extracts a finished file again, with no new OCR. False if it has no pages of its own, or is not finished. */
export function reprocess({ transaction }: Platform, fileId: string, by: string): Promise<boolean> {
  return transaction(async (db, emit) => {
    const { file, status } = found(await files.lock(db, fileId), 'file');
    const pageCount = await gathers.firedWith(db, file, 'pages');
    if (status !== 'done' || !pageCount) return false;
    await audit(db, emit, file.id, 'reprocessed', { by });
    await restartFromPages(db, emit, { ...file, reprocess: true }, pageCount);
    return true;
  });
}
