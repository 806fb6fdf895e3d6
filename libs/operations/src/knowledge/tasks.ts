import { blobsOf, type ReadPage } from '#contracts';
import type { Format } from '#formats';
import type { Teaching } from '#learning';
import type { Platform } from '#runtime';
import { type Db, files, gathers, type records } from '#store';
import { currentFormats, savedFormat } from '#store/formats';
import { hasLayouts, layoutsMarked } from '#store/lessons';
import type { ExtractionTask } from '#work';

type Workplace = Pick<Platform, 'db' | 'work'>;

/** The one that a submitter asked for, or else all that read a type, since an e-invoice may yet correct the type. */
async function savedFormatsFor(db: Db, asked: string | undefined): Promise<Format[]> {
  if (asked) return [(await savedFormat(db, asked)) ?? []].flat();
  return (await currentFormats(db)).flatMap(({ format }) => (format.types ? format : []));
}

/** Workers have no database, so a task takes along its saved formats, and the layouts that may be its issuer's. */
export async function withKnowledge({ db, work }: Workplace, task: ExtractionTask): Promise<ExtractionTask> {
  const layouts = (await hasLayouts(db)) ? await layoutsMarked(db, await work.run('documentMarks', task)) : [];
  return { ...task, savedFormats: await savedFormatsFor(db, task.file.format), layouts };
}

/** What a record teaches as a person has approved it. Nothing is stored yet. */
export async function learnFrom(place: Workplace, { record, basis }: records.StoredRecord): Promise<Teaching> {
  const { id: recordId, source, format, review, type, data, evidence = {} } = record;
  const stored = await files.find(place.db, source.fileId);
  if (!stored || !basis.segment || !format || !review) return { replaced: [] };
  const pages = await gathers.partsOf<ReadPage>(place.db, stored.file, 'pages');
  const task = await withKnowledge(place, {
    file: { ...stored.file, format: `${format.name}@${format.version}` },
    segment: { ...basis.segment, type, typeConfidence: 1 },
    pageBlobs: blobsOf(pages, basis.segment.pages),
    soleDocument: String(source.pages) === `1,${source.pageCount}`,
    explain: false,
  });
  const settlesType =
    basis.findings.issues.some(({ code }) => code === 'type_uncertain') ||
    stored.file.documents?.some((given) => given.type === type && given.pages.includes(source.pages?.[0] ?? 0));
  const approval = { settlesType, recordId, fileId: source.fileId, by: review.by, at: review.at, data, evidence };
  // A record that is corrected a second time teaches afresh.
  const layouts = task.layouts?.filter((layout) => layout.recordId !== recordId);
  return place.work.run('learnFrom', { ...task, layouts, approval });
}
