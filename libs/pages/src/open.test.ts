import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { pdfOf, settings, withFile, zipOf } from './files.fixture.js';
import { kindOf, openFile } from './index.js';

const XML = '<?xml version="1.0"?><!-- <html> --><Invoice><ID>17</ID></Invoice>';

test.each([
  ['xml', Buffer.from(`\ufeff\n${XML}`)],
  ['xml', Buffer.from(`\ufeff${XML}`, 'utf16le')],
  ['xml', Buffer.from(XML, 'utf16le').swap16()],
  ['text', Buffer.from('BMW service, 2 hours')],
  ['text', Buffer.from('From: Acme Ltd\nDate: 2024-03-14\nTotal: 12.00')],
  ['eml', Buffer.from('Received: by mail.example.com\r\n\r\nHello')],
  ['unknown', Buffer.from([7, 0, 3, 200, 1, 0, 9])],
])('%s %# is told by content', async (kind, bytes) => {
  expect(await kindOf(bytes)).toBe(kind);
});

test('an archive that stores a PDF unpacked is an archive', async () => {
  expect(await kindOf(await zipOf({ 'a.pdf': await pdfOf('') }, { level: 0 }))).toBe('zip');
});

test.each([
  ['empty_file', /empty/, Buffer.alloc(0)],
  ['corrupt_file', /damaged/, Buffer.from('%PDF-1.7\n')],
  ['unsupported_format', /\.gz.*ZIP/, gzipSync('x')],
  ['unsupported_format', /winmail.*HTML/, Buffer.from('789f3e2201000106900800', 'hex')],
  ['unsupported_format', /\.rtf.*PDF/, Buffer.from('{\\rtf1 Hello}')],
])('%s %# names its cause', async (code, message, bytes) => {
  await expect(openFile(bytes, settings)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test('a damaged Office file is not unpacked into its parts', async () => {
  expect(await kindOf(await zipOf({ 'xl/workbook.xml': '', '[Content_Types].xml': 'damaged' }))).toBe('spreadsheet');
});

test('an XML file is one page, and its own attachment', async () => {
  const bytes = Buffer.from(XML);
  await withFile(bytes, async (file) => {
    expect([file.pageCount, (await file.readPage(1)).page.method, file.attachments()[0].bytes]).toEqual([
      1,
      'xml',
      bytes,
    ]);
  });
});
