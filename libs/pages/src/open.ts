import { InputError, type Limits } from '#contracts';
import { asBuffer, extensionOf, type FileKind, isContainer, isImage, kindOf } from './kind.js';
import { checkFileSize, tooManyPages } from './limits.js';
import { type FileSettings, type OpenFile, pageOf, withoutImages } from './opened.js';

const ADVICE: Record<string, string> = {
  rtf: 'Save it as PDF or .docx.',
  cfb: 'Save it as PDF, or in a current Office format.',
  ...Object.fromEntries(
    ['7z', 'rar', 'gz', 'tar', 'tar.gz', 'bz2', 'xz'].map((archive) => [archive, 'Unpack it, or send a ZIP archive.']),
  ),
};

const TNEF_SIGNATURE = '789f3e22';

async function unsupported(bytes: Uint8Array): Promise<InputError> {
  if (asBuffer(bytes).toString('hex', 0, 4) === TNEF_SIGNATURE) {
    return new InputError(
      'unsupported_format',
      "The file is Outlook's winmail.dat, which cannot be read, and may hold attachments. Ask the sender to send the mail as HTML, not as Rich Text.",
    );
  }
  const extension = await extensionOf(bytes);
  const what =
    extension === 'cfb'
      ? 'an old or damaged Microsoft Office file'
      : extension
        ? `of type .${extension}`
        : 'of no known type';
  const advice =
    ADVICE[extension ?? ''] ?? 'Send a PDF, an image, an Office file, an e-invoice, a mail or a ZIP archive.';
  return new InputError('unsupported_format', `The file is ${what}, which cannot be read. ${advice}`);
}

async function openKind(bytes: Uint8Array, kind: FileKind, settings: FileSettings): Promise<OpenFile> {
  if (kind === 'pdf') return (await import('./pdf/open-pdf.js')).openPdf(bytes, settings);
  if (isImage(kind)) return (await import('./images/open-image.js')).openImage(bytes, kind, settings);
  if (kind === 'xml') {
    const page = pageOf(1, 'xml', { width: 595, height: 842, words: [] });
    return { ...withoutImages(kind, 1, () => page), attachments: () => [{ name: 'invoice.xml', bytes }] };
  }
  if (kind === 'locked')
    throw new InputError('password_protected', 'The Office file needs a password. Save a copy without one.');
  if (isContainer(kind))
    throw new InputError(
      'unsupported_format',
      'The file is an archive or a mail, and has to be unpacked into its files first.',
    );
  if (kind === 'unknown') throw await unsupported(bytes);
  return (await import('./office/open-office.js')).openOffice(bytes, kind, settings);
}

function checkPageCount(file: OpenFile, limits: Limits): void {
  if (file.pageCount > 0 && file.pageCount <= limits.pages) return;
  file.close();
  if (file.pageCount > 0) throw tooManyPages(limits, file.pageCount);
  throw new InputError('corrupt_file', 'The file has no pages. Ask the sender for a new copy.');
}

/** Throws an `InputError` for a file that cannot be read at all. The bytes are never changed, and are held until `close`. */
export async function openFile(bytes: Uint8Array, settings: FileSettings): Promise<OpenFile> {
  checkFileSize(bytes.length, settings.limits);
  const file = await openKind(bytes, await kindOf(bytes), settings);
  checkPageCount(file, settings.limits);
  return file;
}
