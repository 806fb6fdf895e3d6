import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument } from 'pdf-lib';
import { describe, expect, it } from 'vitest';
import { SheafRecord } from '#contracts';
import { validatorOf } from '#contracts/validation';
import { renderPdf, samplePacket } from '#samples';
import { invoice, invoicePdf, invoices } from '../support/documents.js';
import { installation, parseLines, summaryOf } from '../support/sheaf.js';

describe('sheaf extract', () => {
  it('gives one checked record for each document of a packet, scanned pages too', async () => {
    const sheaf = installation();
    const { bytes, documents } = await samplePacket();
    const records = await sheaf.records('extract', sheaf.write('packet.pdf', bytes));

    expect(records.map(({ source, type }) => [source.pages, type])).toEqual(
      documents.map(({ pages, type }) => [pages, type]),
    );
    expect(records.map(({ status }) => status)).toEqual([
      'accepted',
      'accepted',
      'accepted',
      'accepted',
      'unsupported',
      'needs_review',
    ]);
    for (const [index, record] of records.entries()) {
      expect(validatorOf(SheafRecord)(record).problems).toBeUndefined();
      if (record.type === 'other') continue;
      const { invoice_number, issue_date, total_gross, currency } = documents[index].data;
      expect(record.data).toMatchObject({ invoice_number, issue_date, total_gross, currency });
      expect(record.evidence['/total_gross']).toMatchObject({ page: record.source.pages[1], by: 'local' });
    }
    expect(readdirSync(sheaf.folder)).toEqual(['packet.pdf']);
  });

  it('names the cause for each bad file, and goes on', async () => {
    const sheaf = installation({ SHEAF_LIMITS_FILE_BYTES: '200000' });
    const good = await invoicePdf(1);
    const paths = [
      sheaf.write('empty.pdf', ''),
      sheaf.write('cut.pdf', good.subarray(0, 300)),
      sheaf.write('program.pdf', Buffer.from('7f454c4602010100000000000000000003003e00', 'hex')),
      sheaf.write('huge.pdf', Buffer.alloc(200_001)),
      'missing.pdf',
      sheaf.write('good.pdf', good),
    ];
    const { stdout, exitCode } = await sheaf.run('extract', '--json', ...paths);
    expect(parseLines(stdout).map(({ source, status, issues }) => [source.name, status, issues[0]?.code])).toEqual([
      ['empty.pdf', 'failed', 'empty_file'],
      ['cut.pdf', 'failed', 'corrupt_file'],
      ['program.pdf', 'failed', 'unsupported_format'],
      ['huge.pdf', 'failed', 'too_large'],
      ['missing.pdf', 'failed', 'unreadable_file'],
      ['good.pdf', 'accepted', undefined],
    ]);
    expect(exitCode).toBe(1);
  });

  it('accepts the first of two copies, even if it is slower to read', async () => {
    const sheaf = installation();
    const scan = sheaf.write('scan.pdf', await renderPdf([invoice(1)], { scanned: true, dpi: 300 }));
    const [first, second] = await sheaf.records('extract', scan, sheaf.write('digital.pdf', await invoicePdf(1)));
    expect([first.status, second.status, second.duplicateOf]).toEqual(['accepted', 'duplicate', first.id]);
  });

  it('exits with 3 for a held record only under --strict, and with 2 for a wrong command or setting', async () => {
    const sheaf = installation();
    const held = sheaf.write('held.pdf', await invoicePdf(1, { data: { total_gross: 1.23 } }));
    expect((await sheaf.run('extract', held)).exitCode).toBe(0);
    expect((await sheaf.run('extract', '--strict', held)).exitCode).toBe(3);
    expect((await sheaf.run('extract', '--jsno', held)).exitCode).toBe(2);
    expect(await sheaf.run('extract', '--format', 'nowhere.yaml', held)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('nowhere.yaml'),
    });
    expect(await sheaf.run('run', 'ocr')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('kafka.brokers'),
    });
  });

  it('puts every page in a record, whatever ranges it is given', async () => {
    const sheaf = installation();
    const packet = sheaf.write('packet.pdf', await renderPdf(invoices(3)));
    const records = await sheaf.records('extract', '--split', '1,3-9', packet);
    expect(records.map(({ source }) => source.pages)).toEqual([
      [1, 1],
      [2, 2],
      [3, 3],
    ]);
    expect(records[1].status).toBe('needs_review');
    expect(summaryOf(await sheaf.records('extract', '--split', 'none', packet))).toEqual(['1-3 needs_review']);
  });

  it('says why a value won', async () => {
    const sheaf = installation();
    const { stdout } = await sheaf.run('extract', '--explain', sheaf.write('a.pdf', await invoicePdf(1)));
    expect(stdout).toContain('total_gross');
  });
});

it('sheaf text prints each page with the way it was read', async () => {
  const sheaf = installation();
  const documents = invoices(2);
  const paths = [sheaf.write('a.pdf', await renderPdf(documents, { scanned: [1] })), sheaf.write('empty.pdf', '')];
  expect(await sheaf.records('text', ...paths)).toMatchObject([
    {
      source: { name: 'a.pdf' },
      page: 1,
      method: 'text',
      text: expect.stringContaining(documents[0].data.invoice_number),
    },
    { page: 2, method: 'ocr', engine: 'neural', text: expect.stringContaining(documents[1].data.invoice_number) },
    { source: { name: 'empty.pdf' }, status: 'failed', issues: [{ code: 'empty_file' }] },
  ]);
});

it('sheaf split writes each document as a PDF, and overwrites nothing', async () => {
  const sheaf = installation();
  const packet = sheaf.write('packet.pdf', await renderPdf([invoice(1), invoice(2, { lines: 50 })]));
  await sheaf.run('split', '--out', 'out', packet);
  const { stdout } = await sheaf.run('split', '--out', 'out', packet);
  const written = stdout.split('\n');
  expect(written[0]).toBe(join('out', 'packet-p1-invoice-2.pdf'));
  expect(readdirSync(join(sheaf.folder, 'out'))).toHaveLength(4);
  expect((await PDFDocument.load(readFileSync(join(sheaf.folder, written[1])))).getPageCount()).toBeGreaterThan(1);
});

it('a place that cannot be written is named, with no stack trace', async () => {
  const sheaf = installation({ SHEAF_DATA_DIR: 'a.pdf/data' });
  const file = sheaf.write('a.pdf', await invoicePdf(1));
  for (const command of [['split', file, '--out', file], ['records']]) {
    expect(await sheaf.run(...command)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/^sheaf: .*a\.pdf.* cannot be written: .*\.$/),
    });
  }
});

it('sheaf train learns types that sheaf extract then gives', async () => {
  const sheaf = installation();
  for (const type of ['quote', 'reminder'] as const) {
    mkdirSync(join(sheaf.folder, 'samples', type), { recursive: true });
    for (let seed = 1; seed <= 6; seed++) sheaf.write(`samples/${type}/${seed}.pdf`, await invoicePdf(seed, { type }));
  }
  expect((await sheaf.run('train', 'samples')).stdout).toContain('Held-out accuracy');
  sheaf.write('sheaf.yaml', 'split:\n  typeModel: types.json\n');
  const paths = [
    sheaf.write('new.pdf', await invoicePdf(20, { type: 'reminder' })),
    sheaf.write('invoice.pdf', await invoicePdf(21)),
  ];
  expect((await sheaf.records('extract', ...paths)).map(({ type }) => type)).toEqual(['reminder', 'invoice']);
});
