import type { Box } from '#contracts';
import { flatten, stampsOn } from './annotations.js';
import { cropOf } from './crop.js';
import type { PdfDocument } from './document.js';
import { applyToBox, type Matrix } from './matrix.js';
import type { Pdfium, Pointer } from './pdfium.js';

/** A loaded page as a viewer shows it: cropped and turned. Boxes here are in points from its top left corner. */
export interface PageView {
  pdfium: Pdfium;
  handle: Pointer;
  number: number;
  width: number;
  height: number;
  bounds: Box;
  /** From the page's own coordinates to the view. */
  matrix: Matrix;
  /** Where its stamp annotations lie. */
  stamps: Box[];
}

export function viewMatrix([left, bottom, right, top]: Box, quarterTurns: number): Matrix {
  const matrices: Matrix[] = [
    [1, 0, 0, -1, -left, top],
    [0, 1, 1, 0, -bottom, -left],
    [-1, 0, 0, 1, right, -bottom],
    [0, -1, -1, 0, top, right],
  ];
  return matrices[quarterTurns & 3] as Matrix;
}

export function withPage<Result>(document: PdfDocument, number: number, use: (view: PageView) => Result): Result {
  const { pdfium } = document;
  const { call } = pdfium;
  let handle = document.loadPage(number);
  const stamps = document.stamps.get(number) ?? stampsOn(pdfium, handle);
  if (stamps.length > 0) document.stamps.set(number, stamps);
  if (flatten(document, handle)) {
    call.FPDF_ClosePage(handle);
    handle = document.reloadPage(number);
  }
  try {
    const matrix = viewMatrix(cropOf(pdfium, handle), call.FPDFPage_GetRotation(handle));
    const [width, height] = [call.FPDF_GetPageWidthF(handle), call.FPDF_GetPageHeightF(handle)];
    return use({
      pdfium,
      handle,
      number,
      width,
      height,
      bounds: [0, 0, width, height],
      matrix,
      stamps: stamps.map((stamp) => applyToBox(matrix, ...stamp)),
    });
  } finally {
    call.FPDF_ClosePage(handle);
  }
}

export function toShares({ width, height }: PageView, box: Box): Box {
  return [box[0] / width, box[1] / height, box[2] / width, box[3] / height];
}
