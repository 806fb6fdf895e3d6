// A plain invoice, with something on it that could be taken for one of its values.
import { describe, expect, it } from 'vitest';
import { invoiceWith, PLAIN, pagesFrom, read } from '../read.fixture.js';

const RIGHT = {
  issues: [],
  invoice_number: 'A-2041',
  issue_date: '2024-03-14',
  currency: 'GBP',
  total_tax: 20,
  total_gross: 120,
};

describe('the totals', () => {
  it.each([
    ['a measure', 'Total usage > 412.50 kWh'],
    ['that of the whole order', 'PO total > £1,800.00'],
    ["the account's balance", 'Amount due > £120.00\nTotal account balance > £680.00'],
    ['a sum insured', 'Sum insured: £250,000.00'],
    [
      'an ageing table',
      'Current      1-30      31-60     Over 60       Total\n 120.00    480.00       0.00        0.00      600.00',
    ],
    [
      'their conversion, told only by its headings',
      'Rate      Net PLN      VAT PLN     Gross PLN\n20%        500.00       100.00        600.00',
    ],
  ])('are not %s', async (_, note) => {
    expect(await invoiceWith({ note })).toMatchObject(RIGHT);
  });

  it.each([
    ['Total (inc. £20.00 VAT) > £120.00'],
    [`${PLAIN.totals}\nOf which labour net £50.00, VAT £10.00, gross £60.00`],
    [
      '                  Net      Gross\nPlans          110.00     132.00\nBenefits       -10.00     -12.00\nTotal          100.00     120.00\nVAT 20%: £20.00',
    ],
  ])('are told from their parts in %j', async (totals) => {
    expect(await invoiceWith({ totals })).toMatchObject(RIGHT);
  });

  it('are held where the page offers two', async () => {
    const totals =
      'Subtotal > £100.00\nVAT 20% > £20.00\nStandard shipping > £5.00\nTotal > £125.00\nExpress shipping > £9.00\nTotal > £129.00';
    expect((await invoiceWith({ totals })).issues).toContain('low_confidence');
  });

  it('keep their thousands after leader dots', async () => {
    const table =
      'Honoraires..............................2 000,00 €\nFrais de dossier..........................150,00 €';
    const totals =
      'Total H.T...............................2 150,00 €\nT.V.A. 20 %...............................430,00 €\nTotal T.T.C.............................2 580,00 €';
    expect(await invoiceWith({ table, totals })).toMatchObject({ issues: [], total_net: 2150, total_gross: 2580 });
  });

  it('take off an advance that spells out its own tax', async () => {
    const totals = `${PLAIN.totals}\nDeposit (net 50.00, VAT 10.00) > £60.00\nAmount due > £60.00`;
    expect(await invoiceWith({ totals })).toMatchObject({ ...RIGHT, amount_paid: 60, amount_due: 60 });
  });

  it("are the sum of a hotel's postings, its taxes among them", async () => {
    const table = `Date        Text                    Charges      Credits
13/03/24    Room                      100.00
13/03/24    State Tax 7%                7.00
14/03/24    Room                      100.00
14/03/24    State Tax 7%                7.00
14/03/24    Visa                                   214.00
            Total                    £214.00       214.00`;
    const folio = await invoiceWith({ number: 'Folio No.  :  884213\nConf. No.  :  71120458', table, totals: '' });
    expect(folio).toMatchObject({ issues: [], invoice_number: '884213', total_gross: 214, total_tax: null });
  });
});

describe('the tax', () => {
  const till = (...lines: string[]) =>
    read(['The Crown\n22 Neal Street\n15/12/2023 20:41', ...lines].join('\n'), 'receipt');

  it('is not a service charge', async () => {
    const receipt = await till(
      'Pie             40.00',
      'Ale             20.00',
      'Subtotal        60.00',
      '10% Service      6.00',
      'Total          £66.00',
      'Visa            66.00',
    );
    expect(receipt).toMatchObject({ issues: [], total_tax: null, total_charges: 6, total_gross: 66 });
  });

  it('leaves the total as it is, whatever tips are suggested', async () => {
    const receipt = await till(
      'Pie          60.00',
      'Subtotal     60.00',
      'Tax           6.00',
      'Total       $66.00',
      'Suggested tip:',
      '18%: Tip $10.80 Total $76.80',
      '20%: Tip $12.00 Total $78.00',
    );
    expect(receipt).toMatchObject({ issues: [], total_tax: 6, total_gross: 66 });
  });

  it.each([
    ['Markup 20% > £20.00\nTotal > £120.00', ['low_confidence']],
    ['California (7.25%) > £7.25\nTotal > £107.25', []],
  ])('needs a word or a telling rate: %j', async (lines, issues) => {
    expect((await invoiceWith({ totals: `Subtotal > £100.00\n${lines}` })).issues).toEqual(issues);
  });

  it('is not the second of two taxed amounts', async () => {
    const receipt = await till(
      'Sprzed. opod. PTU A    267,04',
      'Kwota A 23,00%          49,93',
      'Sprzed. opod. PTU B      9,21',
      'Kwota B 08,00%           0,68',
      'Podatek PTU             50,61',
      'SUMA PLN               276,25',
      'Karta                  276,25',
    );
    expect(receipt).toMatchObject({ total_tax: 50.61, total_gross: 276.25 });
  });

  it('is not what the buyer accounts for', async () => {
    const totals =
      'Subtotal > £100.00\nVAT > £0.00\nTotal > £100.00\n\nReverse charge: customer to pay VAT at 20%: £20.00';
    expect(await invoiceWith({ totals })).toMatchObject({ ...RIGHT, total_tax: 0, total_gross: 100 });
  });

  it('is not a share of the work done', async () => {
    const table = `Work item        Agreed       Billed before     Done      This invoice
Foundations      400.00              300.00     100%            100.00
Framing          500.00                0.00      20%            100.00`;
    expect(await invoiceWith({ table, totals: 'Total > £200.00' })).toMatchObject({
      total_tax: null,
      total_gross: 200,
    });
  });
});

describe('the number and date', () => {
  it('are not those of an advance that is listed under the items', async () => {
    const advances =
      'Invoice number      Date             Net       VAT      Gross\nA-1900              01/02/2024     50.00     10.00      60.00';
    expect(await invoiceWith({ number: 'Invoice A-2041', advances })).toMatchObject({
      invoice_number: 'A-2041',
      issue_date: '2024-03-14',
    });
  });

  it.each([
    ['Effective date: 1 March 2024', { issues: ['low_confidence'] }],
    ['Account created: 1 March 2021\nDate: 14 March 2024', RIGHT],
  ])('are not those of something else: %j', async (date, expected) => {
    expect(await invoiceWith({ date })).toMatchObject(expected);
  });

  it('of a credit note are not those of the invoice that it concerns', async () => {
    const number = 'Korekta faktury nr AV00231\nData wystawienia: 14.03.2024';
    const date = 'Dotyczy: Faktura nr FS/31/2024, data wystawienia: 18.01.2024';
    expect(await invoiceWith({ number, date }, 'credit_note')).toMatchObject({
      issues: [],
      invoice_number: 'AV00231',
      issue_date: '2024-03-14',
      corrected_invoice_number: 'FS/31/2024',
    });
  });
});

describe('the parties', () => {
  it('follow headings that give their roles twice', async () => {
    const parties =
      'BUYER / HIRER                SELLER / FINANCIER\nBirch Homes Ltd              Alder Tools Ltd\n9 High Street                4 Mill Lane';
    expect(await invoiceWith({ parties })).toMatchObject({
      seller_name: 'Alder Tools Ltd',
      buyer_name: 'Birch Homes Ltd',
    });
  });

  it("are not those of a parcel on a carrier's later page", async () => {
    const note = '===\nSender: Birch Homes Ltd\n\n\n\nRecipient: Cedar Supply Ltd';
    expect((await invoiceWith({ note })).seller_name).toBe('Alder Tools Ltd');
  });

  it("are in doubt where the only id follows another company's name", async () => {
    expect((await invoiceWith({ note: 'Carrier: Swift Freight Ltd, VAT GB434031494' })).issues).toEqual([
      'low_confidence',
    ]);
  });

  it('get a warning where a name is in doubt, and a tax id tells the seller', async () => {
    const parties =
      'Alder Tools Ltd\n4 Mill Lane\nVAT no: GB434031494\n\n\nBirch Homes Ltd              Cedar Homes Ltd\n9 High Street                2 Low Street';
    expect(await invoiceWith({ parties })).toMatchObject({ issues: [], warnings: ['doubtful_name'] });
  });

  it("keep a seller's id that has two labels", async () => {
    const parties = PLAIN.parties.replace('4AP', '4AP\nC.F. e P.IVA 04565800150');
    const date = 'Data fattura: 14/03/2024\n\n\n\n\n\n\n\nPartita IVA\n08925230156';
    expect((await invoiceWith({ parties, date })).seller_tax_id).toBe('04565800150');
  });
});

it.each([
  ['Date: 14 March 2024\nCreated: 20 March 2024', { issues: ['low_confidence'] }],
  ['Date (MM/DD/YYYY): 03/04/2024', { issues: [], issue_date: '2024-03-04' }],
])('heeds what a date is said to be: %j', async (date, expected) => {
  expect(await invoiceWith({ date })).toMatchObject(expected);
});

it.each([
  'Total > £100.00 + VAT',
  'Total excl. VAT > £100.00',
  'Total > £100.00\nPlus VAT at 20%',
  `${PLAIN.totals}\nCourt costs > £30.00\nAltogether > £150.00`,
])('holds a total that is not all there is to pay: %j', async (totals) => {
  expect((await invoiceWith({ totals })).issues).toContain('low_confidence');
});

it('holds an invoice that gives money back', async () => {
  expect((await invoiceWith({ totals: PLAIN.totals.replace('Total', 'Amount due to you') })).issues).toContain(
    'wrong_sign',
  );
});

it('mends the zeros that OCR reads in a Polish legal form', async () => {
  const [page] = pagesFrom('Sprzedawca:\nOkna Nowak Sp. z 0.o.\nul. Szklana 1');
  const words = page.words.map((word) => ({ ...word, confidence: 0.99 }));
  expect((await read([{ ...page, words }])).seller_name).toBe('Okna Nowak Sp. z o.o.');
});

it('reads totals under their headings, past a note on their line', async () => {
  const totals =
    'Instructions                    Subtotal        Tax        Total\nInterest on past due invoices     100.00      20.00      £120.00';
  expect(await invoiceWith({ totals })).toMatchObject(RIGHT);
});

it('does not take the billings to date for the totals', async () => {
  const note = '            Current        Prior        Total\nTotals       120.00       600.00       720.00';
  const { total_gross } = await invoiceWith({
    totals: 'Total this invoice > £120.00',
    table: 'Design > £120.00',
    note,
  });
  expect(total_gross).toBe(120);
});

it('lets an order leave its tax out', async () => {
  const order = await invoiceWith(
    { number: 'Order no: 7712', date: 'Order date: 14 March 2024', totals: 'Total excl. VAT > £100.00' },
    'purchase_order',
  );
  expect(order.issues).toEqual([]);
});

it('tells the columns "Number" and "Fees" by their places', async () => {
  const counted = await invoiceWith({ table: PLAIN.table.replace('   Qty', 'Number') });
  expect(counted.rows[0]).toEqual(['Oak shelf', 2, 40, 80]);
  const table =
    'Date           Description          Fees        VAT\n14/03/2024     Advice             100.00      20.00';
  expect((await invoiceWith({ table })).rows).toEqual([['Advice', null, null, 100]]);
});

it('keeps the lines where the steps after the subtotal have no known names, and only a part is taxed', async () => {
  const totals =
    'Subtotal > £100.00\nTaxable > £80.00\nTax rate > 8.600%\nSales tax > £6.88\nOther > £25.00\nTotal > £131.88';
  const invoice = await invoiceWith({ totals });
  expect(invoice).toMatchObject({ issues: [], total_tax: 6.88, total_charges: 25, total_gross: 131.88 });
  expect(invoice.rows).toHaveLength(2);
});

it('does not take an hourly rate for the total', async () => {
  expect((await invoiceWith({ totals: 'Total at £25/h > £100.00' })).total_gross).toBe(100);
});

it('does not let an account decide the date of a document with an American address', async () => {
  const parties = 'Seller:\nAlder Tools Inc\n64731 James Branch\nSmithmouth, NC 26872\nIBAN: GB29NWBK60161331926819';
  const invoice = await invoiceWith({
    parties,
    date: 'Date of issue: 09/06/2012',
    totals: PLAIN.totals.replaceAll('£', '$'),
  });
  expect(invoice.issues).toEqual(['ambiguous_date']);
});

it('does not take two days in a row for a payment term', async () => {
  const parties = 'Alder Tools Inc\n2828 Corbett Ave\nPortland, OR 97201\n\nBill to:\nBirch Homes Inc';
  const date = 'Invoice date: 08/10/2003\nOrder date: 08/09/2003';
  const invoice = await invoiceWith({ parties, date, totals: 'Total > $100.00\nNet 30' });
  expect(invoice).toMatchObject({ issues: [], issue_date: '2003-08-10' });
});

it('takes the name in bold for the seller, and not the note over it', async () => {
  const parties = PLAIN.parties.replace('Alder Tools Ltd', 'Spring campaign\n\n**Birchbark Creative**');
  expect((await invoiceWith({ parties })).seller_name).toBe('Birchbark Creative');
});

it('does not take the ends of a journey for the parties', async () => {
  const parties = 'Compass Travel\n1 Penn Street\nLeeds LS1 4AP\n\nOrion Energy\n9 High Street\nYork YO1 7HH';
  const date = `${PLAIN.date}\n\nDate            Flight       From          To\n04 Apr 2024     UA 1412      Houston       Calgary`;
  expect((await invoiceWith({ parties, date })).seller_name).toBe('Compass Travel');
});
