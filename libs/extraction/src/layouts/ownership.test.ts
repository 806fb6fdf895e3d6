// Values that are printed on an invoice but are another party's, or another document's.
import { describe, expect, it } from 'vitest';
import { pagesFrom, read } from '../read.fixture.js';

const [SELLERS, BUYERS, DUTCH] = ['GB980780684', 'GB434031494', 'NL810433941B01'];
const SELLER = 'Alder Tools Ltd\n4 Mill Lane\nLeeds LS1 4AP';
const BUYER = 'Birch Homes Ltd\n9 High Street\nYork YO1 7HH';
const PLAIN = {
  title: 'INVOICE',
  seller: SELLER,
  buyer: `Bill to:\n${BUYER}`,
  details: '\n\nInvoice no: A-2041\nInvoice date: 14 March 2024',
  table: `Description                    Qty      Unit price        Amount
Oak shelf                        2           40.00         80.00
Wall bracket                     4            5.00         20.00`,
  totals: `                                        Subtotal         £100.00
                                        VAT 20%           £20.00
                                        Total            £120.00`,
};

const invoiceWith = (parts, type = 'invoice') => read(Object.values({ ...PLAIN, ...parts }).join('\n\n'), type);
const footer = (text) => `${'\n'.repeat(32)}${text}`;
const beside = (left, right) =>
  left
    .split('\n')
    .map((line, index) => (line.padEnd(40) + (right.split('\n')[index] ?? '')).trimEnd())
    .join('\n');
const isHeld = { issues: ['low_confidence'] };

describe('a document that names one party', () => {
  const alone = (block) => ({ title: 'INVOICE\n\n\n\n\n\n\n', seller: '', buyer: block });

  it.each([BUYER, `${BUYER}\nVAT no: ${BUYERS}`, BUYER.replace('\n', '\nAttn: Accounts\n')])(
    'is held if %j may be its addressee',
    async (block) => {
      expect(await invoiceWith(alone(block))).toMatchObject(isHeld);
    },
  );

  it.each([
    ['a heading', alone(`Seller:\n${SELLER}`)],
    ['a phone number', alone(`${SELLER}\nTel: 0113 496 0000`)],
    ['its place in the letterhead', { title: SELLER, seller: 'INVOICE', buyer: '' }],
  ])('passes if %s shows the seller', async (_, parts) => {
    expect(await invoiceWith(parts)).toMatchObject({ issues: [], seller_name: 'Alder Tools Ltd' });
  });
});

describe("a tax id in neither party's block", () => {
  const withDetails = (lines) => `${PLAIN.details}\n${lines}`;
  const dutchBuyer = 'Bill to:\nBerk Wonen BV\nWeena 10\n3012 CM Rotterdam\nNiederlande';

  it("is the seller's if nothing speaks against it", async () => {
    const details = withDetails(`VAT no: ${SELLERS}`);
    expect(await invoiceWith({ details })).toMatchObject({ issues: [], seller_tax_id: SELLERS });
  });

  it.each([
    ['is one of two', { details: withDetails(`VAT no: ${SELLERS}\nVAT no: ${DUTCH}`) }],
    ["follows the customer's number", { details: withDetails(`Customer no: 1043\nVAT no: ${BUYERS}`) }],
    ["stands beside the buyer's address", { buyer: beside(PLAIN.buyer, `\n\nVAT no: ${BUYERS}`) }],
    ['is part of a note on reverse charge', { note: `Reverse charge applies.\nVAT no: ${DUTCH}` }],
    [
      "is of the buyer's country, and the seller is abroad",
      { seller: `${SELLER}\nUnited Kingdom`, buyer: dutchBuyer, details: withDetails(`VAT no: ${DUTCH}`) },
    ],
  ])('holds the record if it %s', async (_, parts) => {
    expect(await invoiceWith(parts)).toMatchObject(isHeld);
  });

  it("is the buyer's if it is of the buyer's country, and the seller has its own", async () => {
    const parts = {
      seller: `${SELLER}\nVAT no: ${SELLERS}`,
      buyer: dutchBuyer,
      details: withDetails(`VAT no: ${DUTCH}`),
    };
    expect(await invoiceWith(parts)).toMatchObject({ issues: [], seller_tax_id: SELLERS, buyer_tax_id: DUTCH });
  });
});

describe("another company's tax id in the footer", () => {
  const end = footer(`Bazaar Europe BV, Weena 1, Rotterdam, VAT ${DUTCH}`);

  it("gives way to the one under the seller's heading", async () => {
    const seller = `Sold by:\n${SELLER}\nVAT no: ${SELLERS}`;
    expect(await invoiceWith({ seller, end })).toMatchObject({ issues: [], seller_tax_id: SELLERS });
  });

  it.each([DUTCH, BUYERS])('holds the record if the letterhead has an id other than %s', async (id) => {
    const parts = { seller: `${SELLER}\nVAT no: ${SELLERS}`, end: footer(`Carried for us by road, VAT ${id}`) };
    expect(await invoiceWith(parts)).toMatchObject(isHeld);
  });

  it("holds the record if that company's name is as likely the seller's", async () => {
    const parts = { title: `${SELLER}\nVAT no: ${SELLERS}`, seller: 'INVOICE', end };
    expect(await invoiceWith(parts)).toMatchObject(isHeld);
  });

  it("is not the seller's if an agent issued the invoice", async () => {
    const seller = `Invoice issued by Bazaar Ltd on behalf of:\n${SELLER}\nVAT no: ${SELLERS}`;
    const agent = footer(`Issued on behalf of Alder Tools Ltd by: Bazaar Ltd, VAT ${BUYERS}`);
    expect(await invoiceWith({ seller, agent })).toMatchObject({
      issues: [],
      seller_name: 'Alder Tools Ltd',
      seller_tax_id: SELLERS,
    });
  });
});

describe('an agent that issues the invoice', () => {
  const words = 'on behalf of'.split(' ');

  it.each([0, 1, 2])('is not the seller where the line breaks after %i words of "on behalf of"', async (count) => {
    const lead = [['Issued by Bazaar Ltd', ...words.slice(0, count)].join(' '), words.slice(count).join(' ')];
    const seller = `${lead.join('\n')} ${SELLER}\nVAT no: ${SELLERS}`;
    expect(await invoiceWith({ seller })).toMatchObject({
      issues: [],
      seller_name: 'Alder Tools Ltd',
      seller_tax_id: SELLERS,
    });
  });

  it('keeps its own tax id under that sentence', async () => {
    const end = footer(
      `Issued by Bazaar Ltd on behalf of Alder Tools Ltd.\nBazaar Ltd, 2 Quay Road, Hull, VAT ${BUYERS}`,
    );
    const seller = `Sold by:\n${SELLER}\nVAT no: ${SELLERS}`;
    expect(await invoiceWith({ seller, end })).toMatchObject({ issues: [], seller_tax_id: SELLERS });
  });
});

describe("a seller's name", () => {
  it.each(['Alder.com Ltd', 'Alder Mobile'])('may be %j', async (name) => {
    const seller = SELLER.replace('Alder Tools Ltd', name);
    expect(await invoiceWith({ seller })).toMatchObject({ issues: [], seller_name: name });
  });

  it('is not a heading in two genders', async () => {
    const details = "Numéro de facture : A-2041\nDate d'émission : 14/03/2024\nConditions de règlement : virement";
    const { seller_name } = await invoiceWith({ seller: `Émetteur ou Émettrice\n${SELLER}`, details });
    expect(seller_name).toBe('Alder Tools Ltd');
  });
});

describe('an amount that is not the total', () => {
  it.each([
    ['a tax subtotal', { totals: PLAIN.totals.replace('VAT 20%     ', 'Tax subtotal') }],
    [
      "the quote's total on a deposit invoice",
      { title: 'DEPOSIT INVOICE', details: `${PLAIN.details}\nQuote total: £400.00` },
    ],
  ])('may be %s', async (_, parts) => {
    expect(await invoiceWith(parts)).toMatchObject({ issues: [], total_tax: 20, total_gross: 120 });
  });
});

describe("a document's only tax id", () => {
  const seller = `Sold by:\n${SELLER}`;

  it("holds the record if it stands with another company's name", async () => {
    const end = footer(`Bazaar Europe BV, Weena 1, Rotterdam, VAT ${DUTCH}`);
    expect(await invoiceWith({ seller, end })).toMatchObject(isHeld);
  });

  it("holds the record if its company in the footer is about as likely the seller as the letterhead's", async () => {
    const end = footer(`Powered by Billwise Ltd, 1 Code Street, London, VAT ${BUYERS}`);
    expect(await invoiceWith({ title: SELLER, seller: 'INVOICE', end })).toMatchObject(isHeld);
  });

  it("is not the buyer's where a large title stands between them", async () => {
    const text = [
      SELLER,
      `${BUYER}\n\nInvoice A-2041\nDate: 14 March 2024\nVAT no: ${SELLERS}`,
      PLAIN.table,
      PLAIN.totals,
    ];
    const pages = pagesFrom(text.join('\n\n\n\n'));
    for (const { box } of pages[0].words.filter(({ text }) => /^(?:Invoice|A-2041)$/.test(text)))
      box[1] -= (box[3] - box[1]) / 2;
    expect(await read(pages)).toMatchObject({ seller_tax_id: SELLERS, buyer_tax_id: null });
  });

  it.each(['Alder Tools Ltd, 4 Mill Lane, Leeds, ', 'Alder Tools Ltd, Sitz Leeds, ', 'Private company (Ltd)\n'])(
    'passes after %j',
    async (lead) => {
      const end = footer(`${lead}VAT ${SELLERS}`);
      expect(await invoiceWith({ seller, end })).toMatchObject({ issues: [], seller_tax_id: SELLERS });
    },
  );
});

describe('two parties side by side', () => {
  it('are not told apart by a legal form', async () => {
    const seller = beside(BUYER, SELLER.replace('Alder Tools Ltd', 'Joan Alder'));
    expect(await invoiceWith({ seller, buyer: '' })).toMatchObject(isHeld);
  });

  it('are told apart by a register entry', async () => {
    const seller = beside(`${BUYER}\n`, `${SELLER}\nCompany no: 01234567`);
    expect((await invoiceWith({ seller, buyer: '' })).seller_name).toBe('Alder Tools Ltd');
  });

  it('are told apart by headings with a preposition', async () => {
    const seller = beside(`Angaben zum Käufer\n${BUYER}`, `Angaben zum Verkäufer\n${SELLER}`);
    const details = 'Rechnungsnummer: A-2041\nRechnungsdatum: 14.03.2024\nZahlungsbedingungen: sofort';
    expect(await invoiceWith({ seller, buyer: '', details })).toMatchObject({
      issues: [],
      seller_name: 'Alder Tools Ltd',
    });
  });
});

describe("the buyer's account", () => {
  const IBAN = 'IBAN GB82 WEST 1234 5698 7654 32';

  it("holds the record where it stands in the buyer's block", async () => {
    expect(await invoiceWith({ buyer: `${PLAIN.buyer}\n${IBAN}` })).toMatchObject(isHeld);
  });

  it.each([`We will collect the amount from ${IBAN}`, `SEPA mandate: M-1182\n${IBAN}`])(
    'is not reported from %j',
    async (note) => {
      expect(await invoiceWith({ note })).toMatchObject({ issues: [], iban: null });
    },
  );
});

describe("another document's number or date", () => {
  const details = 'Number: A-2041\nDate: 14 March 2024';

  it.each([
    'Replaces invoice no A-1999',
    'Deposit invoice no A-1999 has been settled with the first order.',
    'Duplicate issued: 20 May 2024',
  ])('is not taken from %j', async (note) => {
    expect(await invoiceWith({ title: `INVOICE\n${details}`, details: '', note })).toMatchObject({
      invoice_number: 'A-2041',
      issue_date: '2024-03-14',
    });
  });

  it('is the corrected one after "credit note for invoice"', async () => {
    const parts = { details: 'Invoice A-2041\nDate: 14 March 2024\nCredit note concerning invoice A-1999' };
    expect(await invoiceWith(parts, 'credit_note')).toMatchObject({
      invoice_number: 'A-2041',
      corrected_invoice_number: 'A-1999',
    });
  });
});

it.each([
  'Alder Tools Ltd\n4 Mill Lane\nLeeds LS1 4AP\n\nManufacturer:\nCedar Ltd\nVAT no: GB434031494\n\nBill to:\nBirch Homes Ltd',
  'Supplier:\nCedar Ltd\nVAT no: GB434031494\n\nSeller:\nAlder Tools Ltd\nVAT no: GB980780684\n\nBill to:\nBirch Homes Ltd',
])("holds a tax id that may be another company's: %j", async (parties) => {
  expect((await invoiceWith({ parties })).issues).toEqual(['low_confidence']);
});
