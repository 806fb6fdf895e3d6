import type { ExtractedDocument, Page, PageRange, Segment } from '#contracts';
import type { Format } from '#formats';
import { mergeReading, type OpenFile, openFile } from '#pages';
import { pagesOfSegment, toPageBox } from '#pages/layout';
import { cuesOf, segmentFile } from '#segmentation';
import type { Workbench } from '../workbench.js';
import { jpegOf } from './paid/images.js';

export interface Trial extends Pick<ExtractedDocument, 'type' | 'data' | 'evidence' | 'issues' | 'warnings'> {
  /** Those of the file's first document, which is all that is tried. */
  pages: PageRange;
  pageCount: number;
  /** The first page, as a JPEG in base64. Unset where it has no picture, or had to be turned or cut out. */
  picture?: string;
}

const TRIAL_PAGES = 10;
const PICTURE_PIXELS = 1100;

async function readPage(bench: Workbench, opened: OpenFile, number: number): Promise<Page> {
  const { page, needsOcr } = await opened.readPage(number);
  return needsOcr ? mergeReading(page, await (await bench.reader()).read(await opened.renderPage(number))) : page;
}

async function tryOn(bench: Workbench, opened: OpenFile, format: Format): Promise<Trial> {
  const { split } = bench.settings;
  const pages: Page[] = [];
  for (let number = 1; number <= Math.min(opened.pageCount, TRIAL_PAGES); number++)
    pages.push(await readPage(bench, opened, number));
  const cues = pages.map((page) => cuesOf(page, split));
  const [segment, next] = segmentFile(cues, { request: 'auto' }) as [Segment, Segment?];
  const { type, data, evidence, issues, warnings } = await (await bench.ladder()).extract({
    pages: pagesOfSegment(pages, segment),
    type: segment.type,
    attachments: opened.attachments(),
    soleDocument: next === undefined,
    // No format of the settings can have this name.
    formatName: '@trial',
    savedFormats: [format],
    today: new Date().toISOString().slice(0, 10),
  });
  for (const found of Object.values(evidence))
    found.box &&= toPageBox(pages[found.page - 1] as Page, segment, found.box);
  const [{ method, rotation, outline }] = pages as [Page];
  const hasPicture = ['text', 'ocr', 'mixed'].includes(method) && !rotation && !outline;
  const picture = hasPicture ? await jpegOf(await opened.viewPage(1), PICTURE_PIXELS) : undefined;
  const unread = pages.slice(0, segment.pages[1]).flatMap((page) => page.issues);
  const place = { pages: segment.pages, pageCount: opened.pageCount, picture };
  return { type, data, evidence, issues: [...unread, ...issues], warnings, ...place };
}

/** Reads a file with a format that is not saved, by the free rungs. Nothing is stored. */
export async function tryFormat(
  bench: Workbench,
  { bytes, format }: { bytes: Uint8Array; format: Format },
): Promise<Trial> {
  const opened = await openFile(bytes, bench.settings);
  return tryOn(bench, opened, format).finally(() => opened.close());
}
