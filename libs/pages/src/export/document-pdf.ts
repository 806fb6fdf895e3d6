import { PDFDocument } from 'pdf-lib';
import { InputError, type Page, pageNumbersOf } from '#contracts';
import { isImage, kindOf } from '../kind.js';
import { type Extent, pagesOfSegment } from '../layout/segments.js';
import type { FileSettings } from '../opened.js';
import type { Matrix } from '../pdf/matrix.js';
import { placementOf } from './placement.js';
import { writeWords } from './text-layer.js';

/**
 * One document of a file as its own PDF: upright, unlocked, and searchable where it was scanned.
 * `pages` are the file's pages as they were read; they must include those of the segment.
 */
export async function documentPdf(
  bytes: Uint8Array,
  pages: Page[],
  segment: Extent,
  settings: FileSettings,
): Promise<Uint8Array> {
  const kind = await kindOf(bytes);
  if (kind === 'xml')
    throw new InputError(
      'unsupported_format',
      'An XML e-invoice has no pages to make a PDF of. Use the original file.',
    );
  const physical = pagesOfSegment(pages, { pages: segment.pages, pageList: segment.pageList });
  if (physical.length !== pageNumbersOf(segment).length)
    throw new RangeError(`Pages ${segment.pages.join(' to ')} are not all among those given.`);
  const placements = physical.map((page) => placementOf(page, segment));

  if (kind === 'pdf') {
    const { copyPages, frameOf } = await import('./from-pdf.js');
    const copy = await copyPages(bytes, placements, settings);
    if (copy === bytes) return bytes;
    const pdf = await PDFDocument.load(copy, { updateMetadata: false });
    await writeWords(
      pdf,
      placements.map((placement, index) => frameOf(pdf.getPage(index), placement)),
      'scanned',
    );
    return pdf.save();
  }
  const pdf = await PDFDocument.create({ updateMetadata: false });
  if (isImage(kind)) {
    const { drawImages } = await import('./from-image.js');
    await writeWords(pdf, await drawImages(pdf, bytes, kind, placements, settings), 'scanned');
  } else {
    const canvases = placements.map((placement) => {
      const { width, height } = placement.page;
      return { placement, target: pdf.addPage([width, height]), matrix: [width, 0, 0, -height, 0, height] as Matrix };
    });
    await writeWords(pdf, canvases, 'all');
  }
  return pdf.save();
}
