import type { Barcode, Box, FileRef, Issue, Page, ReadPage } from '#contracts';
import { mergeReading, type OpenFile } from '#pages';
import { cuesOf } from '#segmentation';
import { sha256Of } from '#store/blobs';
import type { Workbench } from '../workbench.js';
import { putAttachments } from './unpack.js';

interface PageOfFile {
  file: FileRef;
  number: number;
}

export function pageWithoutWords(number: number, method: Page['method'], issues: Issue[] = []): Page {
  return { number, method, width: 1, height: 1, words: [], issues, warnings: [] };
}

export async function stored(
  bench: Workbench,
  pages: Page[],
  { cacheKey, pageCount }: { cacheKey?: string; pageCount?: number } = {},
): Promise<ReadPage[]> {
  if (pages.length === 0) return [];
  const blob = await bench.putPages(pages);
  return pages.map((page) => ({
    number: page.number,
    blob,
    readBy: page.engine ?? page.method,
    cacheKey,
    cues: bench.wordsOnly ? null : cuesOf(page, bench.settings.split, pageCount),
  }));
}

export async function openFile(
  bench: Workbench,
  file: FileRef,
): Promise<{ pageCount: number; attachments: FileRef['attachments'] }> {
  const opened = await bench.open(file);
  return { pageCount: opened.pageCount, attachments: await putAttachments(bench, opened.attachments()) };
}

async function codesOn(opened: OpenFile, number: number): Promise<Barcode[]> {
  const codes: Barcode[] = [];
  for (const { image, box } of await opened.pictures(number)) {
    const [left, top, right, bottom] = box;
    const onPage = (inPicture: Box): Box =>
      inPicture.map((share, side) => (side % 2 ? top + share * (bottom - top) : left + share * (right - left))) as Box;
    const found = await (await import('#ocr')).readCodes(image);
    codes.push(...found.map((code) => ({ ...code, box: onPage(code.box) })));
  }
  return codes;
}

/** Reads the pages that have a usable text layer, and names those that need OCR. */
export async function readPages(
  bench: Workbench,
  { file, numbers }: { file: FileRef; numbers: number[] },
): Promise<{ read: ReadPage[]; scanned: number[] }> {
  const opened = await bench.open(file);
  const pages: Page[] = [];
  const scanned: number[] = [];
  for (const number of numbers) {
    const { page, needsOcr } = await opened.readPage(number);
    if (needsOcr) {
      scanned.push(number);
      continue;
    }
    const codes = await codesOn(opened, number);
    pages.push(codes.length > 0 ? { ...page, codes } : page);
  }
  return { read: await stored(bench, pages, { pageCount: opened.pageCount }), scanned };
}

export async function ocrPage(bench: Workbench, { file, number }: PageOfFile): Promise<ReadPage[]> {
  const { engineVersion } = await import('#ocr');
  const opened = await bench.open(file);
  const { page } = await opened.readPage(number);
  const image = await opened.renderPage(number);
  const { ocr } = bench.settings;
  const key = sha256Of(JSON.stringify([sha256Of(image.data), image.width, engineVersion(ocr), ocr]));
  let wasCached = true;
  const reading = await bench.blobs.cached(key, async () => {
    wasCached = false;
    return (await bench.reader()).read(image);
  });
  const merged = mergeReading(page, reading);
  // The picture of a mixed page holds only its lettered parts, so its codes are read as on a digital page.
  const codes = page.method === 'mixed' ? [...(merged.codes ?? []), ...(await codesOn(opened, number))] : merged.codes;
  return (await stored(bench, [{ ...merged, codes }], { cacheKey: key, pageCount: opened.pageCount })).map((read) => ({
    ...read,
    wasCached,
  }));
}

/** Stands in for a page that could not be read, so that its file goes on. */
export function unreadPage(bench: Workbench, { number, issue }: { number: number; issue: Issue }): Promise<ReadPage[]> {
  return stored(bench, [pageWithoutWords(number, 'unread', [issue])]);
}
