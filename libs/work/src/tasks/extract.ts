import type { EvidenceMap, ExtractedDocument, FileRef, GrayImage, Page, Reread, Segment } from '#contracts';
import { pageNumbersOf } from '#contracts';
import type { ExtractionRequest } from '#ladder';
import { pagesOfSegment, toPageBox } from '#pages/layout';
import type { Workbench } from '../workbench.js';

export interface DocumentRef {
  file: FileRef;
  segment: Segment;
  pageBlobs: string[];
}

export async function pagesOf(bench: Workbench, { segment, pageBlobs }: DocumentRef): Promise<Page[]> {
  const pages = new Map((await bench.pagesIn(pageBlobs)).map((page) => [page.number, page]));
  return pageNumbersOf(segment).flatMap((number) => pages.get(number) ?? []);
}

export type ExtractionTask = DocumentRef &
  Pick<ExtractionRequest, 'savedFormats' | 'layouts'> & { soleDocument: boolean; explain: boolean };

interface OpenDocument {
  request: ExtractionRequest;
  /** The physical pages, also where the document is only a part of one. */
  pages: Page[];
  /** Moves a result's evidence onto those pages, and adds their own findings. */
  placed(extracted: ExtractedDocument): ExtractedDocument;
}

export async function openDocument(bench: Workbench, document: ExtractionTask): Promise<OpenDocument> {
  const { file, segment, soleDocument, explain, savedFormats, layouts } = document;
  const pages = await pagesOf(bench, document);
  const byNumber = new Map(pages.map((page) => [page.number, page]));
  const pageAt = (number: number): Page => byNumber.get(number) as Page;

  let rendered: { number: number; image: GrayImage } | undefined;
  const reread: Reread = async ({ number }, box) => {
    if (rendered?.number !== number) rendered = { number, image: await (await bench.open(file)).renderPage(number) };
    return (await bench.reader()).reread(rendered.image, pageAt(number), toPageBox(pageAt(number), segment, box));
  };

  const attachments = await Promise.all(
    file.attachments.map(async ({ name, sha256 }) => ({ name, bytes: await bench.blobs.get(sha256) })),
  );
  const request = {
    pages: pagesOfSegment(pages, segment),
    type: segment.type,
    isTypeOpen: segment.typeConfidence < (segment.type === 'other' ? 1 : bench.settings.split.typeThreshold),
    attachments,
    soleDocument,
    formatName: file.format,
    savedFormats,
    layouts,
    reread,
    explain,
    // The day of arrival, so that a retry or a replay gives the same verdict.
    today: file.receivedAt.slice(0, 10),
  };

  function placed(extracted: ExtractedDocument): ExtractedDocument {
    const evidence: EvidenceMap = {};
    for (const [path, found] of Object.entries(extracted.evidence)) {
      evidence[path] = { ...found, box: found.box && toPageBox(pageAt(found.page), segment, found.box) };
    }
    const issues = [...pages.flatMap((page) => page.issues), ...extracted.issues];
    const warnings = [...pages.flatMap((page) => page.warnings), ...extracted.warnings];
    const isBrokenXml = pages[0]?.method === 'xml' && extracted.format === null && extracted.issues.length > 0;
    const unreadable = isBrokenXml || pages.every(({ method }) => method === 'unread');
    return { ...extracted, evidence, issues, warnings, unreadable };
  }
  return { request, pages, placed };
}

/** Returns the blob that holds the extracted document. */
export async function extractDocument(bench: Workbench, task: ExtractionTask): Promise<string> {
  const { request, placed } = await openDocument(bench, task);
  return bench.blobs.putJson(placed(await (await bench.ladder()).extract(request)));
}
