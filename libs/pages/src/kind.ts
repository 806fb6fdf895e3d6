import { startsAsPdf } from '#contracts';

export const imageKinds = ['jpeg', 'png', 'tiff', 'bmp', 'gif', 'webp', 'heic', 'avif'] as const;
export type ImageKind = (typeof imageKinds)[number];
export type OfficeKind = 'word' | 'word97' | 'spreadsheet' | 'powerpoint' | 'opendocument' | 'html' | 'text';
export type ContainerKind = 'zip' | 'eml' | 'mbox' | 'msg';
/** `locked` is an Office file that needs a password. */
export type FileKind = 'pdf' | 'xml' | ImageKind | OfficeKind | ContainerKind | 'locked' | 'unknown';

export const isImage = (kind: FileKind): kind is ImageKind => imageKinds.includes(kind as ImageKind);
export const isContainer = (kind: FileKind): kind is ContainerKind => ['zip', 'eml', 'mbox', 'msg'].includes(kind);

const HEAD_BYTES = 64 * 1024;

/** The names that `file-type` gives to each kind. */
const EXTENSIONS: Partial<Record<FileKind, string[]>> = {
  jpeg: ['jpg'],
  png: ['png', 'apng'],
  tiff: ['tif'],
  gif: ['gif'],
  webp: ['webp'],
  heic: ['heic'],
  avif: ['avif'],
  word: ['docx', 'docm', 'dotx', 'dotm'],
  spreadsheet: ['xlsx', 'xlsm', 'xltx', 'xltm', 'ods', 'ots'],
  powerpoint: ['pptx', 'pptm', 'ppsx', 'ppsm', 'potx', 'potm'],
  opendocument: ['odt', 'ott', 'odp', 'otp', 'odg'],
};
const FIRST_BYTES: Record<string, string> = {
  '504b0304': 'zip',
  '49492a00': 'tif',
  '4d4d002a': 'tif',
  '89504e47': 'png',
};
const OFFICE_FOLDERS: [string, FileKind][] = [
  ['word/', 'word'],
  ['xl/', 'spreadsheet'],
  ['ppt/', 'powerpoint'],
];
const MOST_OFFICE_PARTS = 1000;
/** The stream that marks each kind of Microsoft compound file. */
const COMPOUND_STREAMS: [string, FileKind][] = [
  ['__properties_version1.0', 'msg'],
  ['EncryptedPackage', 'locked'],
  ['WordDocument', 'word97'],
  ['Workbook', 'spreadsheet'],
  ['Book', 'spreadsheet'],
];

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** The start of a file with its ASCII legible, whether it is in UTF-8, UTF-16 or a one-byte encoding. */
export function headOf(bytes: Uint8Array): string {
  const head = asBuffer(bytes).toString('latin1', 0, HEAD_BYTES);
  if (/^(?:\xfe\xff|\0<)/.test(head))
    return Buffer.from(head.slice(0, head.length & ~1), 'latin1')
      .swap16()
      .toString('utf16le')
      .replace('\ufeff', '');
  if (/^(?:\xff\xfe|<\0)/.test(head)) return Buffer.from(head, 'latin1').toString('utf16le').replace('\ufeff', '');
  return head.replace(/^\xef\xbb\xbf/, '');
}

function markupOf(head: string): FileKind | undefined {
  if (!/^\s*<[?!\p{L}]/u.test(head)) return undefined;
  const root = /<([\p{L}][^\s<>/]{0,200})[\s>/]/u.exec(head.replace(/<!--[\s\S]{0,8000}?-->/g, ''))?.[1] ?? '';
  if (/^(?:html|head|body|meta|title|style|div|p|table|h[1-6]|span|center|font|br|a|b|img)$/i.test(root)) return 'html';
  if (root === 'Workbook' && head.includes('office:spreadsheet')) return 'spreadsheet';
  return root && !root.includes('@') && (head.includes('</') || head.includes('<?xml') || head.includes('xmlns'))
    ? 'xml'
    : undefined;
}

export const isXml = (bytes: Uint8Array): boolean => markupOf(headOf(bytes)) === 'xml';

function isMail(head: string): boolean {
  if (!/^[\w-]{1,80}:/.test(head)) return false;
  const [headers = ''] = head.split(/\r?\n\r?\n/, 1);
  const has = (names: string): boolean => new RegExp(`^(?:${names}):`, 'im').test(headers);
  return (
    has('received|message-id|mime-version|return-path') ||
    (/^from:.{0,200}@/im.test(headers) && has('subject|content-type'))
  );
}

/** Text can start with "BM" too; a bitmap goes on to state the size of its header. */
const isBitmap = (head: string): boolean => /^BM[\s\S]{12}[\f(48@l|]\0\0\0/.test(head);

const isText = (head: string): boolean =>
  head.length > 0 && !/[^\P{Cc}\t\n\f\r\x80-\x9f]/u.test(head.slice(0, -1)) && !/^(?:\{\\rtf|%!PS|%PDF)/.test(head);

async function kindOfCompound(bytes: Uint8Array): Promise<FileKind> {
  const { CFB } = await import('@e965/xlsx');
  const container = CFB.read(asBuffer(bytes), { type: 'buffer' });
  return COMPOUND_STREAMS.find(([stream]) => CFB.find(container, `/${stream}`))?.[1] ?? 'unknown';
}

/** `file-type` reads an archive from its start, and takes some Office files for plain archives. Their index tells. */
async function kindOfZip(bytes: Uint8Array): Promise<FileKind> {
  const names = (await (await import('./zip.js')).membersOfZip(bytes, MOST_OFFICE_PARTS)).map(({ name }) => name);
  if (!names.includes('[Content_Types].xml')) return 'zip';
  return OFFICE_FOLDERS.find(([folder]) => names.some((name) => name.startsWith(folder)))?.[1] ?? 'zip';
}

/** The usual extension of a file's format, if it is a binary one that is known at all. */
export async function extensionOf(bytes: Uint8Array): Promise<string | undefined> {
  const { fileTypeFromBuffer } = await import('file-type');
  // It follows pointers, and so gives up on a file that breaks off. Its reader is the one to report that.
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  return type?.ext ?? FIRST_BYTES[asBuffer(bytes).toString('hex', 0, 4)];
}

/** What a file is, from its content alone. Names and declared types are too often wrong. */
export async function kindOf(bytes: Uint8Array): Promise<FileKind> {
  if (startsAsPdf(bytes)) return 'pdf';
  const head = headOf(bytes);
  if (isBitmap(head)) return 'bmp';
  if (isMail(head)) return 'eml';
  if (head.startsWith('From ') && isMail(head.slice(head.indexOf('\n') + 1))) return 'mbox';

  const extension = isText(head) ? undefined : await extensionOf(bytes);
  if (extension === 'cfb') return kindOfCompound(bytes).catch(() => 'unknown');
  if (extension === 'zip') return kindOfZip(bytes).catch(() => 'zip');
  const known = Object.entries(EXTENSIONS).find(([, extensions]) => extensions.includes(extension ?? ''));
  if (known) return known[0] as FileKind;
  // Web servers and gateways put their own output before a PDF. An archive that stores one is not a PDF.
  const mayHaveJunk = extension === undefined || extension === 'xml' || extension === 'pdf';
  if (mayHaveJunk && /%PDF-\d\.\d[\s\S]{0,1024}?\d\s+obj\b/.test(head)) return 'pdf';
  return markupOf(head) ?? (isText(head) ? 'text' : 'unknown');
}
