// One plain invoice, with one part of it worded in the many ways that real ones are.
import { describe, expect, it } from 'vitest';
import { invoiceWith, PLAIN, pagesFrom, read } from '../read.fixture.js';

describe('the number', () => {
  it.each([
    ['Customer Invoice No: A-2041', 'A-2041'],
    ['Customer no. 5512 Invoice no. A-2041', 'A-2041'],
    ['Rechnung / Lieferschein Nr. A-2041', 'A-2041'],
    ['Invoice No: "A-2041"', 'A-2041'],
    ['Invoice No: INV-XKQWPZ', 'INV-XKQWPZ'],
    ['Invoice No: EUR-2041', 'EUR-2041'],
    ['Invoice No: INV 2024 MAR 041', 'INV 2024 MAR 041'],
    ['Invoice No: 41 / a / 2024', '41/a/2024'],
    ['Invoice No: (S)FS-12/24', '(S)FS-12/24'],
    ['Invoice No: 2041(2)', '2041(2)'],
    ['Invoice No: A-2041 / PO 5512', 'A-2041'],
    ['Invoice No: ID2041', 'ID2041'],
    ['Invoice No: Acme 2041', 'Acme 2041'],
    ['Invoice No: GST-3425-26', 'GST-3425-26'],
    ['Invoice No: INV-2024-\n            0017', 'INV-2024-0017'],
    ['Faktura VAT nr 12 / 03 / 2024', '12/03/2024'],
    ['Order details\nNumber: 5512\n\nInvoice details\nNumber: A-2041', 'A-2041'],
    ['Invoice number    A-2041\nInvoice number    Marineville 1234', 'A-2041'],
  ])('is read from %j', async (number, expected) => {
    expect(await invoiceWith({ number })).toMatchObject({ issues: [], invoice_number: expected });
  });

  it('does not take in a number sign that OCR misread', async () => {
    const [page] = pagesFrom(`Alder Tools Ltd\n\nInvoice N9 240077\n${PLAIN.date}`);
    const words = page.words.map((word) => ({ ...word, confidence: 0.99 }));
    expect((await read([{ ...page, words }])).invoice_number).toBe('240077');
  });

  it('is not replaced by another where its own is lost', async () => {
    const { issues } = await invoiceWith({ number: 'Invoice no:\n\n\n\nDocument no: 1000' });
    expect(issues).toEqual(['low_confidence']);
  });
});

describe('the issue date', () => {
  it.each([
    'Date: Thu Mar 14 10:22:01 UTC 2024',
    'Date: 14 03 2024',
    'Invoice date: 14 March 2024\nTax point: 1 March 2024',
    'Date: 2024年3月14日',
    'Generated: 14/03/2024\nDue: 28/03/2024',
    'Date: 14/03/2024\nDate From: 01/02/2024\nDate To: 29/02/2024',
    'Order details\nDate: 01/03/2024\n\nInvoice details\nDate: 14/03/2024',
  ])('is read from %j', async (date) => {
    expect(await invoiceWith({ date })).toMatchObject({ issues: [], issue_date: '2024-03-14' });
  });

  it('may follow the number with no label', async () => {
    const outcome = await invoiceWith({
      number: 'Invoice no: A-2041 (14 March 2024)',
      date: 'Due date: 28 March 2024',
    });
    expect(outcome).toMatchObject({ issues: [], issue_date: '2024-03-14' });
  });

  it.each([
    ['the due date', 'Invoice date      Due date\n                  28/03/2024'],
    ["the order's date", 'Order date: 11 March 2024'],
    ["another document's date", 'Our letter K-17 of 11 March 2024'],
  ])('is not %s where it is lost', async (_, date) => {
    expect((await invoiceWith({ date })).issues).not.toEqual([]);
  });

  it("of a credit note is not its invoice's", async () => {
    const number = 'Credit note no: CN-12\nCredit date: 9 August 2024\nInvoice no: A-2041';
    expect(await invoiceWith({ number }, 'credit_note')).toMatchObject({
      issues: [],
      issue_date: '2024-08-09',
      corrected_invoice_number: 'A-2041',
    });
  });
});

describe('the totals', () => {
  it.each([
    ['Subtotal > £100.00\nTax > 20%\nTotal > £120.00', { total_tax: 20, total_gross: 120 }],
    ['Subtotal > £100.00\nDiscount > 10%\nTax > 20%\nTotal > £108.00', { total_discount: 10, total_tax: 18 }],
    ['Subtotal > £100.00\nSPRING > -£10.00\nTotal > £90.00', { total_discount: 10, total_gross: 90 }],
    ['Subtotal > £100.00\nCourier > £5.00\nVAT 20% > £21.00\nTotal > £126.00', { total_charges: 5, total_tax: 21 }],
    ['Subtotal > £100.00\nShipping > £8.00\nTotal > £108.00\nVAT > £18.00', { total_tax: 18, total_gross: 108 }],
    ['Gross Amount > £100.00\nDiscount > £10.00\nTax > £18.00\nNet Amount > £108.00', { total_gross: 108 }],
    ['Total Amount > £100.00\nDiscount > £10.00\nNet Pay > £90.00', { total_gross: 90 }],
    ['Subtotal > £100.00\nVAT (GB980780684) > £20.00\nTotal > £120.00', { total_tax: 20 }],
    ['Total HT > 100€00\nTVA > 20€00\nTotal TTC > 120€00', { total_tax: 20, total_gross: 120, currency: 'EUR' }],
    ['Total due > £100.00\nPaid > £40.00', { total_gross: 100, amount_due: 60 }],
    ['Balance > £0.00\nSubtotal > £100.00\nVAT > £20.00\nTotal amount due > £120.00', { amount_due: 120 }],
    [`${PLAIN.totals}\nDue 28/03/2024 > £60.00\nDue 28/04/2024 > £60.00`, { amount_due: 120, amount_paid: null }],
    [`${PLAIN.totals}\nLess amount credited > £20.00\nAmount due > £100.00`, { amount_due: 100, amount_paid: 20 }],
    ['Total > $100.00\nAll prices are in Australian dollars.', { currency: 'AUD' }],
    [
      `Code      Base     Rate     Amount     Net total    Gross total     Amount due
C20     100.00      20%      20.00        100.00         120.00        £120.00`,
      { total_net: 100, total_gross: 120 },
    ],
    [
      `                               Net          VAT         Gross
Total in GBP:               100.00        20.00        120.00
Total in EUR:               117.00        23.40        140.40
Amount due > £120.00`,
      { total_gross: 120, currency: 'GBP' },
    ],
  ])('are read from %j', async (totals, expected) => {
    expect(await invoiceWith({ totals })).toMatchObject({ issues: [], ...expected });
  });

  it.each([
    ['the total is lost', 'Subtotal > £100.00\nVAT 20% > £20.00\nTotal'],
    ['the total is lost after a charge', 'Subtotal > £100.00\nShipping > £8.00\nTotal'],
    ['the total is both paid and due', `${PLAIN.totals}\nPaid > £120.00\nDue > £120.00`],
    ['the rate does not lead to the total', 'Subtotal > £100.00\nTax > 20%\nTotal > £121.00'],
    ['an unnamed amount may be the tax', 'Subtotal > £100.00\nKDV > £18.00\nTotal > £118.00'],
    [
      'two codes claim the dollar sign',
      'Subtotal > $100.00\nTotal > $100.00\nAccount (CAD): 1234\nAccount (USD): 4321',
    ],
  ])('hold the record where %s', async (_, totals) => {
    expect((await invoiceWith({ totals })).issues).not.toEqual([]);
  });
});

describe('the lines', () => {
  it.each([
    'Item                      Quantity       Price\nOak shelf                        2       40.00\nWall bracket                     4        5.00',
    'Description                     Total\n2 x Oak shelf @ 40.00           80.00\n4 x Wall bracket @ 5.00         20.00',
    'Description     Hours      Rate      Amount\nFitting          2:00     40.00       80.00\nCleaning         4:00      5.00       20.00',
    'Description       Qty     Price      Amount\nOak shelf          x2     40.00       80.00\nWall bracket       x4      5.00       20.00',
  ])('are read from %j', async (table) => {
    const { issues, rows } = await invoiceWith({ table });
    expect(issues).toEqual([]);
    expect(rows.map((row) => row.slice(1))).toEqual([
      [2, 40, 80],
      [4, 5, 20],
    ]);
  });

  it('go on after the subtotal of a group', async () => {
    const table = `Description                                               Amount
Fitting                                                    50.00
Cleaning                                                   30.00
Subtotal                                                   80.00
Oak shelf                                                  15.00
Wall bracket                                                5.00
Subtotal                                                   20.00`;
    const { issues, rows } = await invoiceWith({ table, totals: 'Balance due > £100.00' });
    expect([issues, rows.length]).toEqual([[], 4]);
  });
});

describe('the parties', () => {
  const buyer = '\n\nBill to:\nBirch Homes Ltd';
  it.each([
    [`Aliso Herramientas SL\nB58378431${buyer}`, { seller_tax_id: 'B58378431' }],
    [`Outils Aulne SARL\nRCS Lyon B 303 265 045${buyer}`, { seller_tax_id: '303265045' }],
    [`Alder Tools Pvt Ltd, Spaze Palazo, Sector 69${buyer}`, { seller_name: 'Alder Tools Pvt Ltd' }],
    ['Alder Tools Ltd\n\nBill to:\nAnn Birch\nBirch Family Store', { buyer_name: 'Birch Family Store' }],
    ['Alder Tools Ltd\n\nName: Ann Birch\nEmail: ann@birch.example', { buyer_name: 'Ann Birch' }],
    [
      'Sprzedawca              Nabywca\nOlcha sp. z o.o.        Brzoza sp. z o.o.\nNIP                     NIP 7740001454',
      { seller_tax_id: null, buyer_tax_id: '7740001454' },
    ],
  ])('are read from %j', async (parties, expected) => {
    expect(await invoiceWith({ parties })).toMatchObject(expected);
  });

  it('hold the record where nothing tells which of two is the seller', async () => {
    const parties = `Birch Homes Ltd                Alder Tools Ltd
9 High Street                  4 Mill Lane
York YO1 7HH                   Leeds LS1 4AP
VAT GB434031494                VAT GB980780684`;
    expect((await invoiceWith({ parties })).issues).toEqual(['low_confidence']);
  });
});

it.each(['Status: Draft', 'CANCELLED', 'Status: void'])('holds an invoice that is marked %j', async (mark) => {
  expect((await invoiceWith({ mark })).issues).toEqual(['marked_void']);
});

it('holds a credit note by which the buyer bills itself', async () => {
  expect((await invoiceWith({ mark: 'Self-billing' }, 'credit_note')).issues).toEqual(['self_billed']);
});

it.each([
  ['IBAN: ES91 2100 0418 45XX XXXX XXXX', null],
  ['Paid by direct debit.\nBank: Postbank\nBIC: PBNKDEFF\nPhone: 0341 5550\nIBAN: DE02 1203 0000 0000 2020 51', null],
  ['Former IBAN: DE02 1203 0000 0000 2020 51\nIBAN: DE89 3704 0044 0532 0130 00', 'DE89370400440532013000'],
])('reports only the account to pay in %j', async (account, iban) => {
  expect((await invoiceWith({ account })).iban).toBe(iban);
});

it('does not hold one whose terms speak of cancelling', async () => {
  expect((await invoiceWith({ mark: 'Orders cancelled late are charged in full.' })).issues).toEqual([]);
});
