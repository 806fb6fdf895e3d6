import { type Box, InputError } from '#contracts';
import { asBuffer } from '../kind.js';
import type { Pdfium, Pointer } from './pdfium.js';

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;
const FILE_ACCESS_BYTES = 12;
/** PDFium keeps every stream that it has read until the document closes, so it is reopened after this much. */
const BYTES_BEFORE_REOPENING = 32 * 2 ** 20;
const PAGES_BEFORE_REOPENING = 500;

/** A PDF that PDFium reads piece by piece from the caller's bytes, which are never copied whole or changed. */
export class PdfDocument {
  handle: Pointer = 0;
  /** By page. A page has its annotations only when it is first loaded. */
  readonly stamps = new Map<number, Box[]>();
  private readonly access: Pointer;
  private bytesRead = 0;
  private pagesRead = 0;
  private isClosed = false;

  constructor(
    readonly pdfium: Pdfium,
    file: Uint8Array,
    private passwords: string[],
  ) {
    // Offsets in a PDF count from its header, whatever a mail gateway or a web server put before it.
    const bytes = file.subarray(Math.max(0, asBuffer(file).indexOf('%PDF-')));
    this.access = pdfium.call.malloc(FILE_ACCESS_BYTES);
    pdfium.readers.set(this.access, (position, into) => {
      into.set(bytes.subarray(position, position + into.length));
      this.bytesRead += into.length;
    });
    pdfium.runtime.HEAPU32.set([bytes.length, pdfium.readBlock, this.access], this.access >> 2);
    try {
      this.open();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  private open(): void {
    const { pdfium } = this;
    for (const password of ['', ...this.passwords]) {
      this.handle = pdfium.withText(password, (text) => pdfium.call.FPDF_LoadCustomDocument(this.access, text));
      if (this.handle) {
        this.passwords = [password];
        this.bytesRead = this.pagesRead = 0;
        return;
      }
      const error = pdfium.call.FPDF_GetLastError();
      if (error === SECURITY_ERROR) {
        throw new InputError(
          'password_protected',
          'The PDF is locked with a certificate or rights management. Ask the sender for an unlocked copy.',
        );
      }
      if (error !== PASSWORD_ERROR) {
        throw new InputError(
          'corrupt_file',
          'The PDF is damaged or cut short, and cannot be repaired. Ask the sender for a new copy.',
        );
      }
    }
    const tried = this.passwords.length > 0 ? ', and none of the configured ones fits' : '';
    throw new InputError(
      'password_protected',
      `The PDF needs a password${tried}. Add it to the setting pdf.passwords.`,
    );
  }

  /** The caller closes the page before it loads another. */
  loadPage(number: number): Pointer {
    if (this.isClosed) throw new Error('The PDF is closed.');
    if (this.bytesRead > BYTES_BEFORE_REOPENING || ++this.pagesRead > PAGES_BEFORE_REOPENING) {
      this.pdfium.call.FPDF_CloseDocument(this.handle);
      this.open();
    }
    return this.reloadPage(number);
  }

  /** Loads a page again after a change to it, which reopening the document would undo. */
  reloadPage(number: number): Pointer {
    const page = this.pdfium.call.FPDF_LoadPage(this.handle, number - 1);
    if (!page)
      throw new InputError('unreadable_page', `Page ${number} of the PDF is damaged. Ask the sender for a new copy.`);
    return page;
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    if (this.handle) this.pdfium.call.FPDF_CloseDocument(this.handle);
    this.pdfium.call.free(this.access);
    this.pdfium.readers.delete(this.access);
  }
}
