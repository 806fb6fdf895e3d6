import type { Config, FileRef, Issue, Page, ReadPage } from '#contracts';
import { EXIT } from '../exit-codes.js';
import type { LocalJob } from './pipeline.js';
import { runLocally } from './run.js';

export interface ReadFile {
  file: FileRef;
  /** Why it has no pages. */
  issues: Issue[];
  cues: unknown[];
  pages(): AsyncIterable<Page>;
}

/** Reads the pages of files, and of those inside them, without dividing or extracting. */
export async function readFiles(
  config: Config,
  job: Pick<LocalJob, 'paths' | 'readNotes' | 'wordsOnly'>,
  onFile: (read: ReadFile) => Promise<void>,
): Promise<void> {
  await runLocally(config, {
    ...job,
    until: 'pages',
    async onDone(upload, _stored, { db, blobs }) {
      const { files, gathers, records } = await import('#store');
      for (const file of await files.ofUpload(db, upload.id)) {
        const read = await gathers.partsOf<ReadPage>(db, file, 'pages');
        const issues = (await records.latest(db, 'file_id', file.id)).flatMap(({ record }) => record.issues);
        if (issues.length > 0) process.exitCode = EXIT.unreadFile;
        async function* pages(): AsyncIterable<Page> {
          let loaded: { blob: string; pages: Page[] } | undefined;
          for (const { number, blob } of read) {
            if (loaded?.blob !== blob) loaded = { blob, pages: await blobs.getJson<Page[]>(blob) };
            yield* loaded.pages.filter((page) => page.number === number);
          }
        }
        const isContainer = read.length === 0 && issues.length === 0;
        if (!isContainer) await onFile({ file, issues, cues: read.map(({ cues }) => cues), pages });
      }
    },
  });
}
