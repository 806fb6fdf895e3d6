import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { generateDocument, languages, pageFromText, seededRandom, toPages } from '#samples';
import { cuesOf, segmentFile, trainTypes } from '../index.js';

const segmentsOf = (pages, settings) =>
  segmentFile(
    pages.map((page, index) => cuesOf({ ...page, number: index + 1 }, settings)),
    { request: 'auto' },
  );
const typeOf = (text) => segmentsOf([pageFromText(text)])[0];

const priced = (head, total = '120.00', foot = '') => `
${head}

Velmavo Supplies Ltd                 Date: 2024-03-14

Description                       Qty              Unit price              Amount
Copier paper                        1                  ${total}              ${total}
                                                       Total               ${total}
${foot}`;

test('a priced letter that never calls itself an invoice is not sure to be one', () => {
  const { typeConfidence } = typeOf(
    priced('Dear Mr Adler,', '120.00', 'Bank details: IBAN GB29 NWBK 6016 1331 9268 19'),
  );
  expect(typeConfidence).toBeLessThan(0.7);
});

test('nor is a letter without a title that chases an invoice', () => {
  const head = 'Our invoice no. 24-0331\n\nDear Mr Adler,\nit was due on 1 March, and we have not received payment.';
  const { type, typeConfidence } = typeOf(
    priced(head, '120.00', 'Please pay by bank transfer to IBAN GB29 NWBK 6016 1331 9268 19'),
  );
  expect(type !== 'invoice' || typeConfidence < 0.7).toBe(true);
});

test.each(['Sales Order Invoice', 'Invoice Report', 'Invoice / Credit Note'])('"%s" heads an invoice', (title) => {
  expect(typeOf(priced(`**${title}**`)).type).toBe('invoice');
});

describe('built-in types', () => {
  const kinds = [
    'invoice',
    'credit_note',
    'receipt',
    'purchase_order',
    'delivery_note',
    'quote',
    'pro_forma',
    'reminder',
    'statement',
  ];

  test.each(languages)('tells each kind of document in %s', (language) => {
    const documents = kinds.map((type, seed) => generateDocument({ seed, type, language }));
    const found = documents.map((document) => segmentsOf(toPages([document]))[0]);
    expect(found.map(({ type }) => type)).toEqual(documents.map(({ type }) => type));
    expect(Math.min(...found.map(({ typeConfidence }) => typeConfidence))).toBeGreaterThan(0.7);
  });

  test.each([
    [
      'an invoice that quotes its order, delivery and quote',
      'invoice',
      priced('Invoice no: 17\nPurchase Order: 4411\nDelivery note: 93\nQuote no: 5'),
    ],
    ['a spaced-out title', 'credit_note', priced('C R E D I T   N O T E'.replaceAll('   ', ' '))],
    ['a spaced-out compound title', 'invoice', priced('W A R E N RE C H N U N G')],
    ['a compound title', 'invoice', priced('**Wartungsrechnung**')],
    ['an invoice for less than nothing', 'credit_note', priced('**Invoice 17**', '-120.00')],
    [
      'an invoice with no title',
      'invoice',
      priced('', '120.00', 'Due date: 2024-04-13    Please pay by bank transfer'),
    ],
    ['a pro forma whose words stand apart', 'other', priced('**INVOICE**\n**PRO FORMA**\nInvoice no: 17')],
    [
      'a reminder that quotes its invoice',
      'other',
      priced('**Payment reminder**\nInvoice no: 17', '120.00', 'Please pay by bank transfer'),
    ],
    ['a quote known only by its label', 'other', priced('Quote number: 17', '120.00', 'Payment terms: 30 days')],
    [
      'a reminder named in a subject line',
      'other',
      priced('Subject: Second reminder for invoice 55', '120.00', 'Please pay'),
    ],
    ['a draft', 'other', priced('**Invoice 17**\n**DRAFT**')],
    ['a credit note for an invoice', 'credit_note', priced('Gutschrift Nr. 5 zur Rechnung Nr. 4')],
    ['a credit note above its invoice', 'credit_note', priced('Credit Note No. 5\nInvoice No. 4')],
    ['an invoice with a remittance slip', 'invoice', priced('**Invoice 17**', '120.00', '**Remittance advice**')],
    ['an invoice that is its own delivery note', 'invoice', priced('Lieferschein / Rechnung Nr. 55')],
    ['a bill that names its contract first', 'invoice', priced('**Contract**\nC-4411\n**Invoice**')],
    ['an order confirmation', 'other', priced('**Order confirmation**\nPurchase order: 4411')],
    ['prose', 'other', 'The committee met in the spring and agreed on very little that year.'],
  ])('%s is %s', (_, type, text) => {
    expect(typeOf(text).type).toBe(type);
  });

  test('an invoice that says it is none is not sure', () => {
    expect(typeOf(priced('**Invoice 17**')).typeConfidence).toBeGreaterThan(0.9);
    expect(typeOf(priced('**Invoice 17**', '120.00', 'This is not a tax invoice')).typeConfidence).toBeLessThan(0.7);
  });

  test("a till's tax invoice is a receipt", () => {
    const slip =
      'Velmavo Stores\n**TAX INVOICE**\n2024-03-14 12:41\nCashier 2\nTea         2.40\nTotal       2.40\nCash        5.00\nChange      2.60';
    expect(typeOf(slip).type).toBe('receipt');
  });

  test('a bill in an unknown language, and a page that is barely read, are in doubt and not dropped', () => {
    expect(
      typeOf('Kwelo 4411  2024-03-14\nMaruti  2  1500  3000\nSenoka  1  900  900\nJumla  3900').typeConfidence,
    ).toBeLessThan(0.7);
    expect(typeOf('ermo tlia').typeConfidence).toBeLessThan(0.7);
  });

  test('a priced page with no word on what it is stays in doubt', () => {
    expect(typeOf(priced('')).typeConfidence).toBeLessThan(0.7);
  });
});

describe("a user's types", () => {
  const WORDS = {
    timesheet: [
      'Weekly timesheet',
      'employee week monday tuesday wednesday thursday friday overtime hours approved supervisor project',
    ],
    inspection: [
      'Vehicle inspection',
      'vehicle mileage brakes tyres lights steering passed failed inspector defects registration garage',
    ],
  };
  const sample = (type, seed) => {
    const random = seededRandom(seed);
    const [title, words] = WORDS[type];
    const rows = words
      .split(' ')
      .filter(() => random.chance(0.8))
      .map((word) => `${word}: ${random.digits(3)}`);
    return {
      type,
      pages: [pageFromText(`Velmavo Supplies Ltd\n${title}\nremark${'x'.repeat(seed)}\n${rows.join('\n')}`)],
    };
  };
  const samples = Object.keys(WORDS).flatMap((type) => [1, 2, 3, 4, 5].map((seed) => sample(type, seed)));
  const folder = mkdtempSync(join(tmpdir(), 'sheaf-types-'));
  const saved = (name, contents) => {
    writeFileSync(join(folder, name), JSON.stringify(contents));
    return { typeModel: join(folder, name) };
  };
  afterAll(() => rmSync(folder, { recursive: true }));

  test('are learned from five samples each, and then split and typed beside the built-in ones', () => {
    const { model, accuracy } = trainTypes(samples);
    expect(accuracy).toBe(1);
    const unrelated = pageFromText(
      '**Payment reminder**\nDate: 2024-05-01\n\nDear customer,\nour invoice remains unpaid.',
    );
    const pages = [
      ...toPages([generateDocument({ seed: 1, language: 'en' })]),
      ...sample('timesheet', 8).pages,
      ...sample('inspection', 9).pages,
      unrelated,
    ];
    expect(segmentsOf(pages, saved('model.json', model)).map(({ type }) => type)).toEqual([
      'invoice',
      'timesheet',
      'inspection',
      'other',
    ]);
  });

  test('held-out accuracy shows types that cannot be told apart', () => {
    const mixed = Array.from({ length: 12 }, (_, seed) => ({
      ...sample('timesheet', seed),
      type: seed % 2 ? 'a' : 'b',
    }));
    const { accuracy, mistakes } = trainTypes(mixed);
    expect(accuracy).toBeLessThan(0.8);
    expect(mistakes).toHaveLength(Math.round(12 * (1 - accuracy)));
  });

  test('a word of one sample alone is not stored', () => {
    expect(JSON.stringify(trainTypes(samples).model)).not.toContain('remarkxxxxx');
  });

  test('too few samples, or a file that is no model, give a message that says so', () => {
    expect(() => trainTypes(samples.slice(1))).toThrow('at least 5 readable samples, but "timesheet" has 4');
    expect(() => cuesOf(pageFromText('x'), saved('wrong.json', {}))).toThrow('is no type model');
  });
});

test.each([
  ['Upcoming invoice', 'other'],
  ['Proberechnung', 'other'],
  ['Refund invoice', 'credit_note'],
])('"%s" heads no invoice', (title, type) => {
  expect(typeOf(priced(`**${title}**`)).type).toBe(type);
});

test('a delivery note that is cited by its number does not outweigh the title', () => {
  const { type, typeConfidence } = typeOf(priced('Lieferschein      LS000187\n\n**Rechnung: RE000213**'));
  expect([type, typeConfidence > 0.7]).toEqual(['invoice', true]);
});
