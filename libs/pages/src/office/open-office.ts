import { InputError, type Issue, type Limits } from '#contracts';
import { asBuffer, type OfficeKind } from '../kind.js';
import { asInputError } from '../limits.js';
import { type FileSettings, type OpenFile, pageOf, withoutImages } from '../opened.js';
import { type Block, type Flow, paragraphsOf } from './blocks.js';
import { checkMarkupSize, openPackage } from './package.js';
import { paginate, type Row, surfaceOf } from './typeset.js';

const READ_AS_TEXT: Issue = {
  code: 'read_as_text',
  cause: 'type',
  message: 'The file was read by its text. Its pictures were not read, and pages and positions are approximate.',
};

async function decoded(bytes: Uint8Array): Promise<string> {
  checkMarkupSize(bytes.length);
  return (await import('#formats/text')).decodeText(bytes);
}

function readPlainText(text: string): Flow {
  const pages = text.split('\f').map((page) => page.split(/\r\n?|\n/));
  return {
    body: pages.flatMap((lines): Block[] => [
      { type: 'pageBreak' },
      ...lines.map((line): Block => ({ type: 'verbatim', text: line })),
    ]),
  };
}

async function readWord97(bytes: Uint8Array): Promise<Flow> {
  const { default: WordExtractor } = await import('word-extractor');
  const document = await new WordExtractor().extract(asBuffer(bytes));
  return {
    body: paragraphsOf(`${document.getTextboxes({ includeHeadersAndFooters: true })}\n${document.getBody()}`),
    header: paragraphsOf(document.getHeaders({ includeFooters: false })),
    footer: paragraphsOf(document.getFooters()),
  };
}

const readers: Record<OfficeKind, (bytes: Uint8Array, limits: Limits) => Promise<Flow>> = {
  text: async (bytes) => readPlainText(await decoded(bytes)),
  html: async (bytes) => (await import('./html.js')).readHtml(await decoded(bytes)),
  word97: readWord97,
  word: async (bytes, limits) => (await import('./ooxml.js')).readWord(await openPackage(bytes, limits)),
  powerpoint: async (bytes, limits) => (await import('./ooxml.js')).readPowerPoint(await openPackage(bytes, limits)),
  opendocument: async (bytes, limits) =>
    (await import('./opendocument.js')).readOpenDocument(await openPackage(bytes, limits)),
  async spreadsheet(bytes, limits) {
    if (asBuffer(bytes).toString('latin1', 0, 2) === 'PK') await openPackage(bytes, limits);
    else checkMarkupSize(bytes.length);
    return (await import('./spreadsheet.js')).readSpreadsheet(bytes);
  },
};

export async function openOffice(bytes: Uint8Array, kind: OfficeKind, { limits }: FileSettings): Promise<OpenFile> {
  let pages: (() => Row[])[];
  try {
    pages = paginate(await readers[kind](bytes, limits));
  } catch (error) {
    throw asInputError(error, 'The document');
  }
  if (pages.every((set) => set().every((row) => row.length === 0))) {
    throw new InputError(
      'unsupported_format',
      'The document has no text, and pictures in it are not read. Save it as PDF, or send the pictures themselves.',
    );
  }
  return withoutImages(kind, pages.length, (number) => ({
    ...pageOf(number, 'office', surfaceOf(pages[number - 1]?.() ?? [])),
    warnings: [READ_AS_TEXT],
  }));
}
