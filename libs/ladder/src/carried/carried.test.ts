import { describe, expect, it } from 'vitest';
import { pageFromText } from '#samples';
import { extract, IBAN, INVOICE_TEXT, issuesOf, OTHER_IBAN, ubl, XML_PAGE } from '../ladder.fixture.js';

const hybrid = (changes, text = INVOICE_TEXT, more = {}) => extract({ attachments: [ubl(changes)], text, ...more });

describe('an e-invoice that agrees with its page', () => {
  it('passes, with a box for each printed value', async () => {
    const document = await hybrid();
    expect(document).toMatchObject({ issues: [], warnings: [], format: { name: 'invoice', version: 1 } });
    expect(document.evidence['/total_gross']).toMatchObject({
      by: 'xml',
      confidence: 1,
      text: expect.stringContaining('1,190.00'),
    });
    const [first, second] = [0, 1].map((index) => document.evidence[`/line_items/${index}/amount`].box);
    expect(first[3]).toBeLessThanOrEqual(second[1]);
    for (const path of ['/iban', '/seller_name', '/due_date', '/line_items/1/description']) {
      expect(document.evidence[path].box, path).not.toBeNull();
    }
  });

  it('is completed from the page', async () => {
    const { data, evidence, issues } = await hybrid({ lines: [], iban: '' });
    expect([issues, data.order_number, data.iban, data.line_items.length]).toEqual([[], '88123', IBAN, 2]);
    expect(evidence['/line_items/0/amount'].by).toBe('local');
  });

  it.each([
    [
      'labels that the extractor does not know',
      INVOICE_TEXT.replace('Invoice number', 'Laskun tunniste')
        .replace('Invoice date', 'Laskun pvm')
        .replace('Due date', 'Eräpäivä'),
    ],
    ['a second account, printed first', INVOICE_TEXT.replace('Please pay', `Bank: IBAN ${OTHER_IBAN}\nPlease pay`)],
    [
      'a date that could be read in two ways',
      INVOICE_TEXT.replace('14.03.2024', '03/04/2024').replace('13.04.2024', '05/04/2024'),
      { date: '2024-03-04' },
    ],
    [
      "a local tax number in place of the seller's VAT number",
      INVOICE_TEXT.replace('VAT ID: DE136695976', 'Steuernummer: 201/113/40209'),
    ],
    ['a date in eight digits', INVOICE_TEXT.replace('14.03.2024', '20240314')],
  ])('is not held for %s', async (_, text, changes) => {
    expect(issuesOf(await hybrid(changes, text))).toEqual([]);
  });

  it('finds an account that wraps within its column', async () => {
    const footer = 'Bank           DE89 3704 0044 0532       Giro\nHarbour Bank   0130 00                   777';
    expect(await hybrid({}, INVOICE_TEXT.replace(/Please.*/, footer))).toMatchObject({
      data: { iban: IBAN },
      issues: [],
    });
  });

  it('has nothing due if the page says that it is paid', async () => {
    const document = await hybrid({}, `${INVOICE_TEXT}\nPaid in full`);
    expect(document).toMatchObject({ data: { amount_due: 0 }, issues: [], warnings: [{ code: 'marked_paid' }] });
  });

  it('gives no account that the page does not show', async () => {
    const { data, issues, warnings } = await hybrid({}, INVOICE_TEXT.replace(/Please.*/, ''));
    expect([data.iban, issues, warnings]).toMatchObject([null, [], [{ code: 'not_on_page', path: '/iban' }]]);
  });
});

describe('an e-invoice that contradicts its page', () => {
  it.each([
    ['another number', { number: '2024-118' }, 'invoice_number'],
    ["the order's number", { number: '88123' }, 'invoice_number'],
    ['a part of the number', { number: '117' }, 'invoice_number'],
    ['another date', { date: '2024-03-15' }, 'issue_date'],
    ['the due date', { date: '2024-04-13' }, 'issue_date'],
    ['the dates exchanged', { date: '2024-04-13', dueDate: '2024-03-14' }, 'issue_date'],
    ['another currency', { currency: 'USD' }, 'currency'],
    ['the net total as its gross', { tax: 0, gross: 1000 }, 'total_gross'],
    ["a line's amount as its gross", { net: 800, tax: 0, gross: 800, lines: [['Chain hoist', 2, 400]] }, 'total_gross'],
    ['another tax', { net: 1100, tax: 90, lines: [] }, 'total_tax'],
    ['another seller', { seller: 'DE811907980' }, 'seller_tax_id'],
    ['the parties exchanged', { seller: 'FR40303265045', buyer: 'DE136695976' }, 'seller_tax_id'],
    ['another account', { iban: OTHER_IBAN }, 'iban'],
    [
      'another account than a mistyped one',
      { iban: OTHER_IBAN },
      'iban',
      INVOICE_TEXT.replace(/IBAN.*/, 'DE89 3704 0044 0532'),
    ],
    [
      "the buyer's account",
      { iban: OTHER_IBAN },
      'iban',
      `${INVOICE_TEXT}\n\n\nFees are collected by direct debit from IBAN ${OTHER_IBAN}`,
    ],
    [
      'no word of a part payment',
      {},
      'amount_due',
      INVOICE_TEXT.replace(
        '\n\nPlease',
        `\n${' '.repeat(37)}Paid               190.00\n${' '.repeat(37)}Amount due       1,000.00\n\nPlease`,
      ),
    ],
  ])('is held for %s', async (_, changes, field, text) => {
    expect(issuesOf(await hybrid(changes, text))).toContain(`einvoice_conflict /${field}`);
  });

  it('is held for a payment that the page does not know', async () => {
    for (const paid of [90, 1190])
      expect(issuesOf(await hybrid({ paid }))).toEqual([expect.stringMatching(/ \/amount_due$/)]);
  });

  it('is held beside a page that shows none of it', async () => {
    expect(issuesOf(await hybrid({}, 'Our terms of business apply.'))).toContain('not_on_page /total_gross');
  });

  it('is held as an invoice on the page of a credit note', async () => {
    expect(issuesOf(await hybrid({}, INVOICE_TEXT, { type: 'credit_note' }))).toEqual(['einvoice_conflict']);
  });
});

describe('attachments', () => {
  const other = ubl({ number: '2024-200', net: 100, tax: 19, gross: 119, lines: [] });
  const broken = { name: 'cut.xml', bytes: ubl().bytes.subarray(0, 300) };
  const sourceOf = async (request) => (await extract({ soleDocument: false, ...request })).evidence['/total_gross']?.by;

  it('are used in a packet only for their own pages', async () => {
    expect(await sourceOf({ attachments: [other, ubl()] })).toBe('xml');
    expect(await sourceOf({ attachments: [other] })).toBe('local');
    expect(await sourceOf({ attachments: [ubl({ number: '88123' })] })).toBe('local');
    const altered = ubl({ net: 100, tax: 19, gross: 119, lines: [] });
    expect(issuesOf(await extract({ soleDocument: false, attachments: [altered] }))).toContain(
      'einvoice_conflict /total_gross',
    );
  });

  it('hold a sole document if one of them would be lost', async () => {
    expect(issuesOf(await extract({ attachments: [other, ubl()] }))).toEqual(['several_einvoices']);
    expect(issuesOf(await extract({ attachments: [ubl(), ubl()] }))).toEqual([]);
  });

  it('leave the pages to prove themselves if they are broken', async () => {
    expect(await extract({ attachments: [broken] })).toMatchObject({
      issues: [],
      warnings: [{ code: 'einvoice_unreadable' }],
    });
  });

  it('are all there is of a bare XML file', async () => {
    const bare = (attachment, type) => extract({ pages: [XML_PAGE], attachments: [attachment], type });
    expect(await bare(ubl({ code: 381 }), 'other')).toMatchObject({
      type: 'credit_note',
      format: { name: 'credit_note' },
      data: { total_gross: -1190 },
      issues: [],
    });
    expect(issuesOf(await bare(ubl({ gross: 1200 }), 'invoice'))).not.toEqual([]);
    expect(await bare({ name: 'a.xml', bytes: Buffer.from('<a/>') }, 'invoice')).toMatchObject({
      type: 'other',
      format: null,
      issues: [],
    });
    expect(issuesOf(await bare(broken, 'invoice'))).toEqual(['corrupt_file']);
  });
});

describe('a payment code', () => {
  const epc = (iban, amount) => ['BCD', '002', '1', 'SCT', '', 'Harbour Tools GmbH', iban, `EUR${amount}`].join('\n');
  const pageWith = (payloads, text = INVOICE_TEXT) => ({
    ...pageFromText(text),
    codes: payloads.map((payload) => ({ format: 'QRCode', text: payload, box: [0.1, 0.8, 0.2, 0.9] })),
  });
  const coded = (payloads, text, more = {}) => extract({ pages: [pageWith(payloads, text)], ...more });

  it('confirms the page, also beside a code for early payment', async () => {
    const { issues, evidence } = await coded([epc(IBAN, 1166.2), epc(IBAN, 1190), 'not a payment']);
    expect([issues, evidence['/iban'].confidence]).toEqual([[], 1]);
  });

  it('does not let a void invoice pass, and nor does an e-invoice', async () => {
    const stamped = `${INVOICE_TEXT}\n**CANCELLED**`;
    for (const attachments of [[], [ubl()]])
      expect(issuesOf(await coded([epc(IBAN, 1190)], stamped, { attachments }))).toEqual(['marked_void /total_gross']);
  });

  it('gives the account that the page leaves out', async () => {
    const { data, evidence } = await coded([epc(IBAN, 1190)], INVOICE_TEXT.replace(/Please.*/, ''));
    expect([data.iban, evidence['/iban']]).toMatchObject([IBAN, { by: 'qr', box: [0.1, 0.8, 0.2, 0.9] }]);
  });

  it('stands for the page where only it and the e-invoice name an account', async () => {
    const read = (iban) => coded([epc(iban, 1190)], INVOICE_TEXT.replace(/Please.*/, ''), { attachments: [ubl()] });
    expect(await read(IBAN)).toMatchObject({ data: { iban: IBAN }, issues: [], warnings: [] });
    expect(issuesOf(await read(OTHER_IBAN))).toEqual(['qr_conflict /iban']);
  });

  it('mends an account that OCR misread', async () => {
    const page = pageWith([epc(IBAN, 1190)], INVOICE_TEXT.replace('0532', '0582'));
    const pages = [{ ...page, method: 'ocr', words: page.words.map((word) => ({ ...word, confidence: 0.97 })) }];
    expect(await extract({ pages })).toMatchObject({ data: { iban: IBAN }, issues: [] });
  });

  it.each([
    ['another account', [epc(OTHER_IBAN, 1190)], /^qr_conflict \/iban/],
    ['another account in a second code', [epc(IBAN, 1190), epc(OTHER_IBAN, 1190)], /^qr_conflict \/iban/],
    ['another amount', [epc(IBAN, 1910)], /^qr_conflict \/(total_gross|amount_due)/],
    ['the net total', [epc(IBAN, 1000)], /^qr_conflict \/(total_gross|amount_due)/],
  ])('holds the record for %s, with or without an e-invoice', async (_, payloads, issue) => {
    for (const attachments of [[], [ubl()]]) {
      expect(issuesOf(await coded(payloads, INVOICE_TEXT, { attachments }))).toEqual([expect.stringMatching(issue)]);
    }
  });
});
