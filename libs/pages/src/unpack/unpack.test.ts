import { CFB } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import {
  cornerImage,
  firstPage,
  lockedPdf,
  mailOf,
  pdfOf,
  settings,
  show,
  withLimits,
  zipOf,
} from '../files.fixture.js';
import { unpack } from '../index.js';

const pdf = await pdfOf(show('Invoice no: FV/17/2024'));
const terms = await pdfOf(show('Terms of sale'));
const xmlOf = (number) =>
  `<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2"><ID>${number}</ID></Invoice>`;

async function unpacked(bytes, own = settings) {
  const all = [];
  for await (const item of unpack(bytes, own)) all.push(item);
  return all;
}
const summary = async (bytes, own?) =>
  (await unpacked(bytes, own)).map(({ kind, path, error, attachments = [] }) =>
    [error?.code ?? kind, path, ...attachments.map(({ name }) => name)].join(' ').trim(),
  );

test('a plain file yields itself', async () => {
  expect(await unpacked(pdf)).toEqual([{ kind: 'file', bytes: pdf, attachments: [] }]);
});

test('text alone is a document only if it has an amount and is not code; mailed text always is', async () => {
  const texts = ['Total 1.230,00', 'Tea,2,24.50', 'Release 1.20.10 of 14.03.2024', '{"total": 24.50}'];
  expect((await Promise.all(texts.map((text) => summary(Buffer.from(text))))).flat()).toEqual([
    'file',
    'file',
    'unsupported_format',
    'unsupported_format',
  ]);
  expect(await summary(mailOf([{ name: 'a.txt', bytes: 'Hello' }]))).toContain('file a.txt');
});

describe('an archive', () => {
  test('accounts for every member, at any depth', async () => {
    const mail = mailOf([
      { name: 'a.pdf', bytes: pdf },
      { name: 'a.pdf', bytes: terms },
    ]);
    const zip = await zipOf({
      'in/mail.eml': mail,
      '__MACOSX/._x.pdf': 'x',
      'empty.pdf': '',
      '../up.pdf': pdf,
      'bad.zip': (await zipOf({ a: pdf })).subarray(0, 200),
    });
    expect(await summary(zip)).toEqual([
      'skipped in/mail.eml/message.txt',
      'file in/mail.eml/a.pdf',
      'file in/mail.eml/a (2).pdf',
      'skipped __MACOSX/._x.pdf',
      'empty_file empty.pdf',
      'file up.pdf',
      'corrupt_file bad.zip',
    ]);
  });

  test('goes on after a damaged member', async () => {
    const zip = await zipOf({ 'a.pdf': pdf, 'b.pdf': pdf }, { level: 0 });
    zip[200] ^= 1;
    expect(await summary(zip)).toEqual(['corrupt_file a.pdf', 'file b.pdf']);
  });

  test('with a password says so', async () => {
    expect(await summary(await zipOf({ 'a.pdf': pdf }, { password: 'x' }))).toEqual(['password_protected a.pdf']);
  });

  test('is refused past its limits', async () => {
    const zip = await zipOf({ 'a.pdf': pdf, 'inner.zip': await zipOf({ 'b.txt': 'x'.repeat(50_000) }) });
    expect(await summary(zip, withLimits({ archiveFiles: 1 }))).toEqual(['too_large']);
    expect(await summary(zip, withLimits({ archiveDepth: 1 }))).toEqual(['file a.pdf', 'too_large inner.zip']);
    expect(await summary(zip, withLimits({ archiveBytes: 20_000 }))).toEqual(['file a.pdf', 'too_large inner.zip']);
    expect(await summary(zip, withLimits({ fileBytes: 20_000 }))).toEqual(['file a.pdf', 'too_large inner.zip/b.txt']);
  });

  test('cannot unpack to more than it states', async () => {
    const zip = Buffer.from(await zipOf({ 'a.txt': 'x'.repeat(50_000) }));
    zip.writeUInt32LE(10, zip.indexOf('PK\x01\x02') + 24);
    expect(await summary(zip)).toEqual(['corrupt_file a.txt']);
  });
});

describe('a mail', () => {
  test('keeps a pasted photo, and sets aside its logo and its text', async () => {
    const logo = { name: 'logo.png', bytes: await cornerImage(300, 100).png().toBuffer(), inline: true };
    const photo = { name: 'photo.jpg', bytes: await cornerImage(600, 900).jpeg().toBuffer(), inline: true };
    const mail = mailOf([logo, photo]);
    expect(await summary(mail)).toEqual(['skipped message.txt', 'skipped logo.png', 'file photo.jpg']);
    expect((await firstPage((await unpacked(mail))[0].bytes)).text).toBe('Invoice\nPlease find the invoice attached.');
  });

  test('with no document is an error', async () => {
    expect(await summary(mailOf([]))).toEqual(['skipped message.txt', 'no_document']);
  });

  test.each([
    ['of one name', { 'a.pdf': terms, 'A.xml': xmlOf('1') }, ['file a.pdf A.xml']],
    [
      'with one number',
      { 'terms.pdf': terms, 'a.pdf': pdf, 'b.xml': xmlOf('FV/17/2024') },
      ['file terms.pdf', 'file a.pdf b.xml'],
    ],
    ['that differ', { 'a.pdf': pdf, 'b.xml': xmlOf('FV/17/202') }, ['file a.pdf', 'file b.xml']],
    [
      'in doubt',
      { 'a.pdf': pdf, 'c.pdf': pdf, 'b.xml': xmlOf('FV/17/2024') },
      ['file a.pdf', 'file c.pdf', 'file b.xml'],
    ],
  ])('with a PDF and XML %s', async (_, files, expected) => {
    expect((await summary(mailOf(Object.entries(files).map(([name, bytes]) => ({ name, bytes }))))).slice(1)).toEqual(
      expected,
    );
  });

  test('with several attachments of one name pairs them by their numbers', async () => {
    const parts = [pdf, terms].map((bytes) => ({ name: 'a.pdf', bytes }));
    const mail = mailOf([...parts, { name: 'a.xml', bytes: xmlOf('FV/17/2024') }]);
    expect((await summary(mail)).slice(1)).toEqual(['file a.pdf a.xml', 'file a (2).pdf']);
  });

  test('does not lose its XML to a locked PDF', async () => {
    const mail = mailOf([
      { name: 'a.pdf', bytes: await lockedPdf(pdf, 'x') },
      { name: 'a.xml', bytes: xmlOf('1') },
    ]);
    expect(await summary(mail)).toContain('file a.xml');
  });

  test('in a mailbox is one of several', async () => {
    const entry = `From billing@example.com Thu Mar 14 10:00:00 2024\n${mailOf([{ name: 'a.pdf', bytes: pdf }], 'From now on, by mail.')}\n`;
    expect((await summary(Buffer.from(entry + entry))).filter((line) => line.startsWith('file'))).toEqual([
      'file mail-1.eml/a.pdf',
      'file mail-2.eml/a.pdf',
    ]);
  });

  test('from Outlook gives its attachments', async () => {
    const container = CFB.utils.cfb_new();
    const streams = {
      '__properties_version1.0': Buffer.alloc(32),
      '__substg1.0_1000001F': Buffer.from('Hello', 'utf16le'),
      '__attach_version1.0_#00000000/__substg1.0_3707001F': Buffer.from('fakturą.pdf', 'utf16le'),
      '__attach_version1.0_#00000000/__substg1.0_37010102': Buffer.from(pdf),
    };
    for (const [path, bytes] of Object.entries(streams)) CFB.utils.cfb_add(container, `/${path}`, bytes);
    const [, file] = await unpacked(CFB.write(container, { type: 'buffer' }));
    expect([file.path, Buffer.compare(file.bytes, pdf)]).toEqual(['fakturą.pdf', 0]);
  });
});
