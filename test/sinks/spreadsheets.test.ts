import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { read, utils, write } from '@e965/xlsx';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../support/sheaf.js';
import { byHeading, csvRows, excelRows, filesIn } from './destinations.js';
import { idOf, many, record, revised, sinksWith, superseded } from './harness.js';
import { quota } from './stand-ins/server.js';
import { sheetsStandIn } from './stand-ins/sheets.js';

const tricky = {
  invoice_number: '000123',
  order_number: '1/2027',
  seller_name: '=1+1',
  buyer_name: ' @SUM(A1)',
  payee_name: '-2+3',
  total_gross: -12.5,
};

async function fileSink(type: 'csv' | 'excel', own = {}, name = type === 'csv' ? 'book.csv' : 'book.xlsx') {
  const folder = temporaryFolder();
  const path = join(folder, name);
  const { copy } = await sinksWith({ sinks: [{ type, name: 'books', path, ...own }] });
  return { folder, path, copy, send: copy() };
}

describe('CSV', () => {
  it('keeps text from becoming a formula or a number, also when the file is rewritten', async () => {
    const { path, send } = await fileSink('csv');
    await send(record(1, {}, tricky), record(2));
    await send(superseded(record(2)));
    expect(csvRows(path)).toMatchObject([
      {
        invoice_number: '\t000123',
        order_number: '\t1/2027',
        seller_name: "'=1+1",
        buyer_name: "' @SUM(A1)",
        payee_name: "'-2+3",
        total_gross: '-12.5',
        issue_date: '2026-12-30',
      },
    ]);
  });

  it('names the file inside an archive', async () => {
    const { path, send } = await fileSink('csv');
    await send(record(1, { source: { ...record(1).source, name: 'march.zip', path: 'post/17.pdf' } }));
    expect(csvRows(path)).toMatchObject([{ file: 'march.zip/post/17.pdf' }]);
  });

  it("writes chosen columns, in a country's own notation", async () => {
    const columns = { Numer: '{invoice_number}', NIP: '{seller_tax_id|digits}', Kwota: '{total_gross}' };
    const notation = { delimiter: ';', decimalMark: ',', keepZeros: false };
    const { folder, path, send } = await fileSink('csv', { columns, lines: 'none', ...notation });
    await send(record(1, {}, tricky));
    expect(readFileSync(path, 'utf8')).toBe(
      `\uFEFFrecord_id;Numer;NIP;Kwota\r\n${idOf(1)};000123;5260250274;"-12,5"\r\n`,
    );
    expect(filesIn(folder)).toEqual(['book.csv']);
  });

  it("goes on in a file saved in a code page, and keeps the user's column", async () => {
    const { path, send } = await fileSink('csv', { columns: { Number: '{invoice_number}' } });
    await send(record(1));
    writeFileSync(path, `Note,Number,record_id\ndéjà payé à la société,FV-1,${idOf(1)}`, 'latin1');
    await send(record(2));
    await send(revised(record(1), { invoice_number: 'Żółw' }));
    expect(csvRows(path)).toMatchObject([{ Note: 'déjà payé à la société', Number: 'Żółw' }, { Number: 'FV-2' }]);
  });

  it("leaves a stranger's file alone, and says why", async () => {
    const { path, send } = await fileSink('csv');
    writeFileSync(path, 'a,b\n1,2\n');
    await expect(send(record(1))).rejects.toThrow('has no heading record_id');
    expect(readFileSync(path, 'utf8')).toBe('a,b\n1,2\n');
  });
});

describe('Excel', () => {
  it("keeps text as text and amounts as numbers, and keeps the user's cells and sheets", async () => {
    const { path, send, copy } = await fileSink('excel');
    await send(record(1, {}, tricky), record(2));
    const book = read(readFileSync(path));
    const width = utils.decode_range(book.Sheets.Documents['!ref'] as string).e.c + 1;
    utils.sheet_add_aoa(book.Sheets.Documents, [['Paid'], [], ['yes']], { origin: { r: 0, c: width } });
    utils.book_append_sheet(book, utils.aoa_to_sheet([['Mine'], [7]]), 'Notes');
    writeFileSync(path, write(book, { type: 'buffer', bookSST: true }));

    await send(revised(record(2), { total_gross: 5, iban: 'a_x0041_' }));
    await copy()(record(3));
    expect(excelRows(path, 'Documents')).toMatchObject([tricky, { iban: 'a_x0041_', Paid: 'yes' }, { revision: 1 }]);
    expect(excelRows(path, 'Notes')).toEqual([{ Mine: 7 }]);
    expect(Object.values(read(readFileSync(path)).Sheets.Documents).filter((cell) => cell.f)).toEqual([]);
  });

  it("waits while the workbook is open, and moves no row from under a user's formula", async () => {
    const { folder, path, send } = await fileSink('excel');
    await send(...many(2));
    const book = read(readFileSync(path));
    utils.book_append_sheet(book, utils.aoa_to_sheet([[{ t: 's', v: idOf(2), f: 'Documents!A3' }]]), 'Mine');
    writeFileSync(join(folder, '~$book.xlsx'), '');
    await expect(send(superseded(record(1)))).rejects.toThrow('is open in a spreadsheet program');
    writeFileSync(path, write(book, { type: 'buffer' }));
    rmSync(join(folder, '~$book.xlsx'));
    await send(superseded(record(1)));
    const { Documents, Mine } = read(readFileSync(path)).Sheets;
    expect([Documents.A2, Documents.A3.v, Mine.A1.f]).toEqual([undefined, idOf(2), 'Documents!A3']);
  });

  it('starts a file for each month and whenever one is full, and finds a record in its own', async () => {
    const { folder, send, copy } = await fileSink('excel', { documentsPerFile: 2 }, '{received_month}.xlsx');
    const late = record(9, { source: { ...record(9).source, receivedAt: '2027-02-01T00:00:00.000Z' } });
    await send(...many(3), late);
    await copy()(...many(2, 4), superseded(record(1)));
    const numbersIn = (name: string) => excelRows(join(folder, name), 'Documents').map((row) => row.invoice_number);
    expect(Object.fromEntries(filesIn(folder).map((name) => [name, numbersIn(name)]))).toEqual({
      '2027-01.xlsx': ['FV-2'],
      '2027-01-2.xlsx': ['FV-3', 'FV-4'],
      '2027-01-3.xlsx': ['FV-5'],
      '2027-02.xlsx': ['FV-9'],
    });
  });
});

describe('Google Sheets', () => {
  async function setUp(own = {}, mayRead?: () => boolean) {
    const google = await sheetsStandIn(mayRead);
    const sinks = await sinksWith({ sinks: [{ name: 'books', ...google.settings, ...own }] });
    return { ...google, ...sinks, send: sinks.copy() };
  }

  it('follows rows that were sorted and columns that were added, and clears what a new format lacks', async () => {
    const spreadsheet = 'https://docs.google.com/spreadsheets/d/book-1/edit?gid=0';
    const { send, tabs, rowsOf } = await setUp({ spreadsheet, documentsTab: "Ann's" });
    await send(record(1, {}, tricky), ...many(2, 2));
    const [header, ...rows] = rowsOf("Ann's");
    tabs[0].rows = [['Note', ...header], ...rows.reverse().map((row, index) => [`note ${index}`, ...row])];
    tabs[0].gridProperties.columnCount += 1;
    const other = {
      ...revised(record(2), {}),
      format: { name: 'own', version: 1 },
      data: { machine: { serial: '007' } },
    };
    await send(superseded(record(3)), other);
    expect(byHeading(rowsOf("Ann's"))).toMatchObject([
      { Note: 'note 1', 'machine.serial': '007', total_gross: undefined },
      { Note: 'note 2', ...tricky },
    ]);
  });

  it('waits for a full spreadsheet, but refuses a record whose row is protected', async () => {
    const { send, state, outcomes } = await setUp();
    await send(record(1));
    state.refusal = 'This action would increase the number of cells in the workbook above the limit of 10000000 cells.';
    await expect(send(record(2))).rejects.toThrow('The spreadsheet is full');
    state.refusal = 'You are trying to edit a protected cell or object.';
    await expect(send(record(2))).rejects.toThrow('The tab is protected');
    await expect(send(superseded(record(1)))).rejects.toThrow('refused the record');
    expect(await outcomes()).toEqual({ [idOf(1)]: 'refused', [idOf(2)]: 'pending' });
  });

  it('takes a backlog in few requests, within the quota and without reading rows back', async () => {
    const { publish, start, drained, rowsOf, counts, server } = await setUp(
      { requestsPerMinute: 600 },
      quota(10, 1000),
    );
    await publish(many(600));
    await start();
    await drained();
    expect([rowsOf('Documents').length, rowsOf('Lines').length]).toEqual([601, 1201]);
    expect(counts.throttled).toBe(0);
    expect(counts.cellsRead).toBeLessThan(600);
    expect(server.requests.length).toBeLessThan(40);
  });
});
