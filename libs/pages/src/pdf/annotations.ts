import type { Box } from '#contracts';
import { pinSize } from './crop.js';
import type { PdfDocument } from './document.js';
import type { Pdfium, Pointer } from './pdfium.js';

const [NOTE, LINK, STAMP, POPUP, WIDGET] = [1, 2, 13, 16, 20];
/** Hidden, or shown only in print. */
const UNSEEN_FLAGS = 0b10_0010;
const FLATTENED = 1;

/** Runs `use` on each annotation of a page, last first, so that it may remove the one it is given. */
function eachAnnotation({ call }: Pdfium, page: Pointer, use: (annotation: Pointer, index: number) => void): void {
  for (let index = call.FPDFPage_GetAnnotCount(page) - 1; index >= 0; index--) {
    const annotation = call.FPDFPage_GetAnnot(page, index);
    if (!annotation) continue;
    use(annotation, index);
    call.FPDFPage_CloseAnnot(annotation);
  }
}

/** Where a page has stamp annotations, in its own coordinates. Ask before `flatten`, which removes them. */
export function stampsOn(pdfium: Pdfium, page: Pointer): Box[] {
  const stamps: Box[] = [];
  eachAnnotation(pdfium, page, (annotation) => {
    if (pdfium.call.FPDFAnnot_GetSubtype(annotation) === STAMP && pdfium.call.FPDFAnnot_GetRect(annotation, pdfium.out))
      stamps.push([pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3)]);
  });
  return stamps;
}

/** A viewer draws a field or a note that has no stored appearance. So does PDFium, as it loads or renders a page. */
function completeAppearances({ pdfium, handle }: PdfDocument, page: Pointer, hasFields: boolean): void {
  const { call } = pdfium;
  if (hasFields) {
    const info = call.PDFiumExt_OpenFormFillInfo();
    const form = call.PDFiumExt_InitFormFillEnvironment(handle, info);
    call.FORM_OnAfterLoadPage(page, form);
    call.FORM_OnBeforeClosePage(page, form);
    call.PDFiumExt_ExitFormFillEnvironment(form);
    call.PDFiumExt_CloseFormFillInfo(info);
  }
  eachAnnotation(pdfium, page, (annotation) => {
    if (!call.EPDFAnnot_HasAppearanceStream(annotation, 0)) call.EPDFAnnot_GenerateAppearance(annotation);
  });
}

/**
 * Makes form values, stamps and typed notes a part of the page, in memory, so that they are read and judged like
 * the rest. If it returns true, the page has to be loaded again.
 */
export function flatten(document: PdfDocument, page: Pointer): boolean {
  const { pdfium } = document;
  const { call } = pdfium;
  const shown = new Set<number>();
  eachAnnotation(pdfium, page, (annotation, index) => {
    const subtype = call.FPDFAnnot_GetSubtype(annotation);
    if (subtype === LINK) return;
    if (subtype === NOTE || subtype === POPUP || call.FPDFAnnot_GetFlags(annotation) & UNSEEN_FLAGS)
      call.FPDFPage_RemoveAnnot(page, index);
    else shown.add(subtype);
  });
  if (shown.size === 0) return false;
  completeAppearances(document, page, shown.has(WIDGET));
  // Flattening forgets a size that the page inherits.
  pinSize(pdfium, page);
  return call.FPDFPage_Flatten(page, 0) === FLATTENED;
}
