import { type Box, InputError, type Issue, type Page } from '#contracts';
import { type FileSettings, type OpenFile, type PageRead, pageOf } from '../opened.js';
import { embeddedNamesOf, embeddedXmlOf } from './attachments.js';
import type { PdfDocument } from './document.js';
import { objectsOf } from './objects.js';
import { loadPdfium } from './pdfium.js';
import { codeAreasOf, pictureOf } from './pictures.js';
import { drawForOcr, renderForOcr, renderWhole } from './render.js';
import { breaksOff, openDocument } from './repair.js';
import { type Route, routeOf } from './route.js';
import { uprightReadingOf } from './upright.js';
import { type PageView, withPage } from './view.js';

const DYNAMIC_XFA_FORM = 2;

const BREAKS_OFF: Issue = {
  code: 'corrupt_file',
  cause: 'field',
  message: 'The PDF breaks off, so some of it may be missing. Ask the sender for a new copy.',
};

function methodOf({ sound, areas }: Route): Page['method'] {
  if (areas.length === 0) return sound.length > 0 ? 'text' : 'blank';
  return sound.length > 0 ? 'mixed' : 'ocr';
}

function warningsOf(document: PdfDocument, isRepaired: boolean): Issue[] {
  const warnings: Issue[] = [];
  if (isRepaired)
    warnings.push({
      code: 'repaired_file',
      cause: 'type',
      message: 'The PDF is damaged, and was repaired in order to be read.',
    });
  const inner = embeddedNamesOf(document).filter((name) => /\.pdf$/i.test(name));
  if (inner.length > 0) {
    const message = `The PDF has other PDFs attached, which were not read: ${inner.join(', ')}. Submit them on their own if they are documents to book.`;
    warnings.push({ code: 'attachments_not_read', cause: 'type', message });
  }
  return warnings;
}

export async function openPdf(bytes: Uint8Array, { limits, pdf }: FileSettings): Promise<OpenFile> {
  const pdfium = await loadPdfium();
  const { call } = pdfium;
  const document = openDocument(pdfium, bytes, pdf.passwords);
  if (call.FPDF_GetFormType(document.handle) === DYNAMIC_XFA_FORM && embeddedXmlOf(document).length === 0) {
    document.close();
    throw new InputError(
      'unsupported_format',
      'The PDF is a dynamic XFA form, which only Adobe Reader can show. Print it to a plain PDF.',
    );
  }
  const isRepaired = !call.FPDF_DocumentHasValidCrossReferenceTable(document.handle);
  const damage = isRepaired && breaksOff(bytes) ? [BREAKS_OFF] : [];
  // Spares `pictures` a second parse of the page that was just read.
  let lastRead: { number: number; codeAreas: Box[] } | undefined;

  function read(view: PageView): PageRead {
    const { number } = view;
    const route = routeOf(view, limits);
    lastRead = { number, codeAreas: codeAreasOf(route.objects) };
    const page = pageOf(number, methodOf(route), uprightReadingOf(view, route.sound));
    if (page.method === 'blank' && isRepaired) {
      throw new InputError(
        'unreadable_page',
        `Page ${number} of the damaged PDF is empty, and its content may be lost. Ask the sender for a new copy.`,
      );
    }
    if (page.method === 'blank') page.blank = true;
    page.issues = [...damage, ...route.issues];
    if (number === 1) page.warnings = warningsOf(document, isRepaired);
    return { page, needsOcr: route.areas.length > 0 };
  }

  return {
    kind: 'pdf',
    pageCount: call.FPDF_GetPageCount(document.handle),
    attachments: () => embeddedXmlOf(document),
    readPage: async (number) => withPage(document, number, read),
    renderPage: async (number) =>
      (await withPage(document, number, (view) => renderForOcr(view, routeOf(view, limits)))) ??
      withPage(document, number, (view) => drawForOcr(view, routeOf(view, limits))),
    viewPage: async (number, pixels) => withPage(document, number, (view) => renderWhole(view, pixels)),
    async pictures(number) {
      const known = lastRead?.number === number ? lastRead.codeAreas : undefined;
      if (known?.length === 0) return [];
      return withPage(document, number, (view) =>
        (known ?? codeAreasOf(objectsOf(view))).map((box) => pictureOf(view, box)),
      );
    },
    close: () => document.close(),
  };
}
