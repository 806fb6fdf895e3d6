import type { Findings } from './issue.js';

/** Left, top, right and bottom, as shares (0 to 1) of the upright page, from its top left corner. */
export type Box = [left: number, top: number, right: number, bottom: number];
export type Point = [x: number, y: number];
/** The corners of a piece of paper, clockwise from the top left of its text, as shares of the page or image. */
export type Quad = [Point, Point, Point, Point];
export type Rotation = 0 | 90 | 180 | 270;

/** One byte a pixel, row by row; 255 is white. */
export interface GrayImage {
  data: Uint8Array;
  width: number;
  height: number;
}

export interface Word {
  text: string;
  box: Box;
  /** Exactly 1 for a word of a text layer; below 1 for OCR. */
  confidence: number;
  bold?: boolean;
  /** The table cell that holds it, where the engine found tables. Unique on its page. */
  cell?: number;
  /** Set where the word does not run left to right on the upright page, as up a margin: degrees clockwise. */
  angle?: number;
  /** Set for a word of a stamp on a digital page. Like a turned word, it belongs to no row. */
  stamped?: boolean;
}

export interface Barcode {
  /** As ZXing names it, such as `QRCode` or `Code128`. */
  format: string;
  text: string;
  box: Box;
}

/** Words on an upright rectangle. Only the ratio of `width` to `height` has a meaning. */
export interface Surface {
  width: number;
  height: number;
  words: Word[];
}

/** One of several pieces of paper on a page. Its words are in its own upright coordinates. */
export interface Sheet extends Surface {
  quad: Quad;
}

/** What OCR makes of an image. A blank image has no words and `blank` set. */
export interface Reading extends Surface {
  engine?: string;
  blank?: boolean;
  /** The clockwise turn, and then the further degrees, that made the rendered page upright. */
  rotation?: Rotation;
  skew?: number;
  /** Where the paper lies in the rendered image, if the page was cut out of a photo. */
  outline?: Quad;
  codes?: Barcode[];
  /** Set where two or more pieces of paper lie on the page; `words` then holds all their words. */
  sheets?: Sheet[];
}

/** The one page model, whatever the source. Lines, cells and text are derived from it by `#pages/layout`. */
export interface Page extends Reading, Findings {
  /** Physical, from 1. */
  number: number;
  /** An `unread` page could not be decoded, and says why in `issues`. */
  method: 'text' | 'ocr' | 'mixed' | 'blank' | 'office' | 'xml' | 'unread';
}

/** A machine-readable file that belongs to a file: embedded in the PDF, mailed beside it, or the XML file itself. */
export interface Attachment {
  name: string;
  bytes: Uint8Array;
}
