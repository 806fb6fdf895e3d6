import { type GrayImage, InputError } from '#contracts';
import { decodeGray, grayOf } from '../images/gray.js';
import { areaOf, shareInside } from '../layout/boxes.js';
import { bitmapFormats } from './draw.js';
import { type Matrix, multiply } from './matrix.js';
import { type Drawn, matrixOf } from './objects.js';
import type { PageView } from './view.js';

/** How closely, as a share, an image must match its page to stand for it. */
const WHOLE_PAGE = 0.995;
const JPEG = 'DCTDecode';
/** How scanners store a page. Images of other kinds often come with masks, which only drawing applies. */
const SCAN_FILTERS = [JPEG, 'CCITTFaxDecode', 'JBIG2Decode'];
const START_OF_SCAN = Buffer.from([0xff, 0xda]);
const END_OF_IMAGE = Buffer.from([0xff, 0xd9]);

export function pixelSizeOf({ pdfium }: PageView, { handle }: Drawn): [width: number, height: number] {
  pdfium.call.FPDFImageObj_GetImagePixelSize(handle, pdfium.out, pdfium.out + 4);
  return [pdfium.integer(0), pdfium.integer(1)];
}

export const placementOf = ({ pdfium }: PageView, image: Drawn): Matrix =>
  multiply(matrixOf(pdfium, image.handle), image.matrix);

/** Pixels a point, in the finer direction. */
export function resolutionOf(view: PageView, image: Drawn): number {
  const [width, height] = pixelSizeOf(view, image);
  const [a, b, c, d] = placementOf(view, image);
  return Math.max(width / Math.hypot(a, b), height / Math.hypot(c, d));
}

export function storedBytesOf({ pdfium }: PageView, { handle }: Drawn): Buffer {
  return pdfium.bytesFrom((buffer, length) => pdfium.call.FPDFImageObj_GetImageDataRaw(handle, buffer, length));
}

const filterOf = ({ pdfium }: PageView, { handle }: Drawn): string =>
  pdfium.textFrom('latin1', (buffer, length) => pdfium.call.FPDFImageObj_GetImageFilter(handle, 0, buffer, length));

/** PDFium draws what there is of a JPEG that breaks off, and says nothing. */
export function isCutShort(view: PageView, image: Drawn): boolean {
  if (filterOf(view, image) !== JPEG) return false;
  const bytes = storedBytesOf(view, image);
  return bytes.lastIndexOf(END_OF_IMAGE) < bytes.lastIndexOf(START_OF_SCAN);
}

export function canDecode({ pdfium: { call } }: PageView, image: Drawn): boolean {
  const bitmap = call.FPDFImageObj_GetBitmap(image.handle);
  if (bitmap) call.FPDFBitmap_Destroy(bitmap);
  return bitmap !== 0;
}

export function undecodable({ number }: PageView): InputError {
  return new InputError(
    'unreadable_page',
    `An image on page ${number} is damaged and cannot be decoded. Scan the page again, or ask the sender for a new copy.`,
  );
}

/** Whether the image is an upright scan of the whole page. Taking its own pixels is a third of the time of drawing it. */
export function isWholeScan(view: PageView, image: Drawn): boolean {
  const [a, b, c, d] = placementOf(view, image);
  const [width, height] = pixelSizeOf(view, image);
  const isUpright = a > 0 && d < 0 && Math.abs(b) + Math.abs(c) < 0.01;
  const fillsPage = shareInside(view.bounds, image.box) > WHOLE_PAGE && areaOf(image.box) > WHOLE_PAGE * a * -d;
  const hasSquarePixels = Math.abs((width * -d) / (height * a) - 1) < 0.02;
  const isScan = SCAN_FILTERS.includes(filterOf(view, image));
  return isUpright && fillsPage && hasSquarePixels && !image.mayBeOff && isScan;
}

/** libjpeg-turbo takes half the time of PDFium. A JPEG that it objects to, or that is not as the PDF says, gives nothing. */
async function decodeJpeg(bytes: Buffer, [width, height]: [number, number]): Promise<GrayImage | undefined> {
  const { default: sharp } = await import('sharp');
  const jpeg = sharp(bytes, { limitInputPixels: width * height, ignoreIcc: true });
  const stated = await jpeg.metadata();
  const isPlain = stated.format === 'jpeg' && stated.space !== 'cmyk';
  return isPlain && stated.width === width && stated.height === height ? decodeGray(jpeg) : undefined;
}

/** The pixels of an image. They may come after its page is closed. */
export async function pixelsOf(view: PageView, image: Drawn): Promise<GrayImage | undefined> {
  if (filterOf(view, image) === JPEG)
    return decodeJpeg(storedBytesOf(view, image), pixelSizeOf(view, image)).catch(() => undefined);
  const { pdfium } = view;
  const { call } = pdfium;
  const bitmap = call.FPDFImageObj_GetBitmap(image.handle);
  if (!bitmap) throw undecodable(view);
  try {
    const format = call.FPDFBitmap_GetFormat(bitmap);
    const channels = format === bitmapFormats.gray ? 1 : format === bitmapFormats.bgr ? 3 : 4;
    const stride = call.FPDFBitmap_GetStride(bitmap);
    const size = { width: call.FPDFBitmap_GetWidth(bitmap), height: call.FPDFBitmap_GetHeight(bitmap) };
    const data = pdfium.view(call.FPDFBitmap_GetBuffer(bitmap), stride * size.height);
    return grayOf({ ...size, data, stride, channels }, 'bgr');
  } finally {
    call.FPDFBitmap_Destroy(bitmap);
  }
}
