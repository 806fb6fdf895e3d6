import { describe, expect, test } from 'vitest';
import type { EvidenceMap, ExtractedDocument, Page } from '#contracts';
import { pageFromText } from '#samples';
import { openSchool } from './school.fixture.js';

const HARBOUR = ['Harbour Tools GmbH', 'Kaistrasse 4, 20457 Hamburg', 'VAT ID: DE136695976'];
const MEADOW = ['Meadow Farms SARL', '8 rue Haute, 67000 Strasbourg', 'VAT ID: FR40303265045'];
const RIDGE = ['Ridge Timber GmbH', 'Waldweg 9, 79098 Freiburg', 'VAT ID: DE811907980'];
const [FIRST, SECOND, THIRD] = ['DE89370400440532013000', 'DE02120300000000202051', 'DE02500105170137075030'];
const TABLE = `Description              Quantity      Unit price       Amount
Chain hoist                     2          400.00       800.00
Steel cable                     4           50.00       200.00`;

function invoice({
  seller = HARBOUR,
  buyer = MEADOW,
  head = ['Invoice no: K-77', 'Zorvat: 2024-117'],
  dates = ['Invoice date: 14.03.2024'],
  table = TABLE,
  total = '1,190.00',
  totals = [
    ['Net total', '1,000.00'],
    ['VAT 19%', '190.00'],
    ['Total EUR', total],
  ],
  foot = [`Please pay to IBAN ${FIRST}`],
} = {}): Page[] {
  const [left, right] = [
    [...seller, '', 'Bill to:', ...buyer],
    ['**Invoice**', ...head, ...dates],
  ];
  const top = left.map((text, index) => text.padEnd(47) + (right[index] ?? '')).join('\n');
  const sums = totals.map(([label = '', sum = '']) => label.padStart(46) + sum.padStart(16));
  return [pageFromText([top, '', table, '', ...sums, '', ...foot].join('\n'))];
}

const codes = ({ issues }: ExtractedDocument) => issues.map(({ code, path }) => `${code} ${path}`);
const next = ['Invoice no: K-78', 'Zorvat: 2024-205'];

function click([page]: Page[], path: string, text: string, nth = 0): EvidenceMap {
  const { box } = page?.words.filter((word) => word.text === text)[nth] ?? {};
  return { [path]: { page: 1, box: box ?? null, text, confidence: 1, by: 'review' } };
}

async function taughtNumber() {
  const school = await openSchool();
  await school.approve(invoice(), { invoice_number: '2024-117' });
  return school;
}

const lines = (...rows: [string, number, number][]) => ({
  line_items: rows.map(([description, quantity, price]) => ({
    description,
    quantity,
    unit_price: price,
    amount: quantity * price,
  })),
});

const field = (name: string, type: string, more = {}) => ({ name, type, description: name, ...more });
const formatWith = (...own: object[]) => ({
  name: 'own',
  fields: [field('seller_name', 'text'), field('seller_tax_id', 'text'), ...own],
});

describe('a corrected value', () => {
  test('is read from the next document, with evidence from its page', async () => {
    const record = await (await taughtNumber()).read(invoice({ head: next }));
    expect(record).toMatchObject({ data: { invoice_number: '2024-205' }, issues: [] });
    expect(record.evidence['/invoice_number']).toMatchObject({ by: 'learned', page: 1, text: '2024-205' });
  });

  test('holds a document on which its label is gone, where the extractor would err again', async () => {
    const school = await taughtNumber();
    const codesWith = async (decoy: string) =>
      codes(await school.read(invoice({ head: [decoy, 'Brindle: 2024-205'] })));
    expect(await codesWith('Invoice no: K-78')).toEqual(['missing /invoice_number']);
    expect(await codesWith('Invoice number: K-78')).toEqual(['lesson_unmet /invoice_number']);
  });

  test('may have two labels, once both were taught', async () => {
    const school = await taughtNumber();
    await school.approve(invoice({ head: ['Invoice no: K-78', 'Brindle: 2024-205'] }), { invoice_number: '2024-205' });
    for (const label of ['Zorvat', 'Brindle']) {
      const record = await school.read(invoice({ head: ['Invoice no: K-79', `${label}: 2024-300`] }));
      expect(record).toMatchObject({ data: { invoice_number: '2024-300' }, issues: [] });
    }
  });

  test('gives way to a later, contrary correction', async () => {
    const school = await taughtNumber();
    await school.approve(invoice({ head: next }), { invoice_number: 'K-78' });
    const record = await school.read(invoice({ head: ['Invoice no: K-79', 'Zorvat: 2024-300'] }));
    expect(record).toMatchObject({ data: { invoice_number: 'K-79' }, issues: [] });
    expect(school.lessons()).toEqual([]);
  });

  test('teaches nothing if it is not on the page, and nor does an approval that changes nothing', async () => {
    const school = await openSchool();
    await school.approve(invoice(), {});
    await school.approve(invoice(), { order_number: 'by phone', due_date: '2024-05-01' });
    expect(school.lessons()).toEqual([]);
  });

  test('that is printed twice is held where the two differ, unless a click said which', async () => {
    const pages = invoice({ head: ['Invoice no: K-77', 'Zorvat: 2024-117', 'Brindle: 2024-117'] });
    const later = invoice({ head: [...next, 'Brindle: 2024-999'] });
    const [typed, clicked] = [await openSchool(), await openSchool()];
    await typed.approve(pages, { invoice_number: '2024-117' });
    expect(codes(await typed.read(later))).toEqual(['conflict /invoice_number']);
    await typed.approve(later, { invoice_number: '2024-999' });
    await clicked.approve(pages, { invoice_number: '2024-117' }, click(pages, '/invoice_number', '2024-117', 1));
    for (const school of [typed, clicked])
      expect(await school.read(later)).toMatchObject({ data: { invoice_number: '2024-999' }, issues: [] });
  });

  test('never overrides a failing check', async () => {
    const school = await openSchool();
    await school.approve(invoice({ total: '1,290.00' }), { invoice_number: '2024-117', total_gross: 1290 });
    expect(codes(await school.read(invoice({ head: next, total: '1,290.00' })))).toContain(
      'totals_mismatch /total_gross',
    );
  });

  test('is held where OCR is unsure of it, and found where OCR has misread its label', async () => {
    const school = await taughtNumber();
    const scanned = (confidence: number): Page[] =>
      invoice({ head: ['Invoice no: K-78', 'Zorvai: 2024-205'] }).map((page) => ({
        ...page,
        words: page.words.map(({ text, box }) => ({
          text,
          box: box.map((side) => side + 0.02) as typeof box,
          confidence: text === '2024-205' ? confidence : 0.99,
        })),
      }));
    expect(await school.read(scanned(0.99))).toMatchObject({ data: { invoice_number: '2024-205' }, issues: [] });
    expect(codes(await school.read(scanned(0.8)))).toEqual(['low_confidence /invoice_number']);
  });
});

describe("one issuer's lessons leave alone", () => {
  test.each([
    ['another issuer with the same form and buyer', { seller: RIDGE }],
    ['a document on which that issuer is the buyer', { seller: MEADOW, buyer: HARBOUR }],
    ['a namesake with another tax id', { seller: HARBOUR.with(2, RIDGE[2] as string) }],
    ['a document that only mentions it', { seller: RIDGE, foot: ['Carrier', ...HARBOUR] }],
  ])('%s', async (_, parties) => {
    const pages = invoice({ ...parties, head: next });
    expect(await (await taughtNumber()).read(pages)).toEqual(await (await openSchool()).read(pages));
  });

  test('the documents of others to the buyer that was taken for the seller', async () => {
    const school = await openSchool();
    const swapped = {
      seller_name: HARBOUR[0],
      seller_tax_id: 'DE136695976',
      buyer_name: MEADOW[0],
      buyer_tax_id: 'FR40303265045',
    };
    await school.approve(invoice({ seller: MEADOW, buyer: HARBOUR }), swapped);
    expect((await school.read(invoice({ seller: MEADOW, buyer: HARBOUR, head: next }))).data).toMatchObject(swapped);
    for (const pages of [invoice({ seller: MEADOW, buyer: RIDGE }), invoice({ buyer: RIDGE })])
      expect(await school.read(pages)).toEqual(await (await openSchool()).read(pages));
  });
});

describe('accounts', () => {
  const foot = (...accounts: string[]) => ({ foot: accounts.map((iban) => `IBAN ${iban}`) });

  test('the approved one is taken in any order, a new one beside it holds, and one in its place is reported', async () => {
    const school = await openSchool();
    await school.approve(invoice(foot(FIRST, SECOND)), { iban: SECOND });
    expect(await school.read(invoice(foot(SECOND, FIRST)))).toMatchObject({ data: { iban: SECOND }, issues: [] });
    expect(codes(await school.read(invoice(foot(FIRST, SECOND, THIRD))))).toEqual(['conflict /iban']);
    expect((await school.read(invoice(foot(FIRST, THIRD)))).data.iban).toBe(THIRD);
  });
});

describe('date order', () => {
  test('decides only what a document leaves open', async () => {
    const school = await openSchool();
    const dated = (...dates: string[]) =>
      invoice({ dates: dates.map((date, at) => `${at ? 'Due' : 'Invoice'} date: ${date}`) });
    await school.approve(dated('03/04/2024'), { issue_date: '2024-03-04' });
    expect((await school.read(dated('05/06/2024', '07/06/2024'))).data).toMatchObject({
      issue_date: '2024-05-06',
      due_date: '2024-07-06',
    });
    expect((await school.read(dated('05/06/2024', '25/06/2024'))).data.issue_date).toBe('2024-06-05');
  });
});

describe("a format's own fields", () => {
  test('one that may be absent is null, and is not taken from the label that moves into its place', async () => {
    const school = await openSchool(formatWith(field('site', 'text')));
    await school.approve(invoice({ head: ['Invoice no: K-77', 'Zorvat: North bridge'] }), { site: 'North bridge' });
    const siteOf = async (line: string) => (await school.read(invoice({ head: ['Invoice no: K-78', line] }))).data.site;
    expect(await siteOf('Zorvat: Old mill lane 2')).toBe('Old mill lane 2');
    expect(await siteOf('Brindle: South gate')).toBe(null);
    expect(await siteOf('Zorvat:      Terms: net')).toBe(null);
  });

  test('choices and yes or no are read by their place, or by the words that were clicked', async () => {
    const fields = [
      field('speed', 'choice', { choices: ['Urgent', 'Normal'] }),
      field('insured', 'yes_no'),
      field('fragile', 'yes_no'),
    ];
    const school = await openSchool(formatWith(...fields));
    const first = invoice({ foot: ['Zorvat: URGENT', 'Brindle: yes', 'GLASS'] });
    await school.approve(first, { speed: 'Urgent', insured: true, fragile: true }, click(first, '/fragile', 'GLASS'));
    const dataOf = async (...foot: string[]) => (await school.read(invoice({ foot }))).data;
    expect(await dataOf('Zorvat: normal', 'Brindle: no')).toMatchObject({
      speed: 'Normal',
      insured: false,
      fragile: null,
    });
    expect(await dataOf('GLASS')).toMatchObject({ speed: null, fragile: true });
  });

  test('a document that is no invoice is known by its letterhead', async () => {
    const school = await openSchool({ name: 'job', fields: [field('job', 'text'), field('hours', 'number')] }, 'other');
    const sheet = (firm: string, job: string, hours: string) => [
      pageFromText(
        `**${firm}**\nLift maintenance\n\n**Service report**\n\nZorvat: ${job}\nBrindle      ${hours}\n\nSigned on site`,
      ),
    ];
    await school.approve(sheet('Upward Lifts Ltd', 'J-100', '3,5'), { job: 'J-100', hours: 3.5 });
    expect((await school.read(sheet('Upward Lifts Ltd', 'J-230', '1,250'))).data).toEqual({
      job: 'J-230',
      hours: 1.25,
    });
    expect((await school.read(sheet('Skyward Hoists Ltd', 'J-230', '2'))).data).toEqual({ job: null, hours: null });
  });
});

describe('columns', () => {
  test('follow their headings, join wrapped descriptions, and still have to add up', async () => {
    const school = await openSchool();
    const table = `Pos  Zorvat           Brindle     Quantity      Vexil
1    Chain hoist       800.00       400.00          2
2    Steel cable       200.00        50.00          4`;
    await school.approve(invoice({ table }), lines(['Chain hoist', 2, 400], ['Steel cable', 4, 50]));
    const wider = (amount: string) => `Pos  Zorvat                     Brindle     Quantity      Vexil
1    Pump seal, 40 mm, for       ${amount}       100.00          9
     salt water
2    Oak plank                   100.00       100.00          1`;
    expect(await school.read(invoice({ table: wider('900.00') }))).toMatchObject({
      data: lines(['Pump seal, 40 mm, for salt water', 9, 100], ['Oak plank', 1, 100]),
      issues: [],
    });
    expect(codes(await school.read(invoice({ table: wider('850.00') })))).toContain('lines_mismatch /total_net');
  });
});

describe('a type that a reviewer gave', () => {
  const titled = (title: string, head = next): Page[] =>
    invoice({ head }).map((page) => ({
      ...page,
      words: page.words.map(({ text, box: [left, top, right, bottom], ...word }) =>
        text === 'Invoice' && word.bold
          ? { ...word, text: title, box: [left, top - 0.012, right, bottom] }
          : { ...word, text, box: [left, top, right, bottom] },
      ),
    }));

  test("goes to the issuer's later documents with the same title, and to no other", async () => {
    const school = await openSchool(undefined, 'other');
    await school.approve(titled('Vexilum', ['Invoice no: K-77']), {}, {}, 'invoice');
    expect(await school.read(titled('Vexilum'))).toMatchObject({
      type: 'invoice',
      isTypeTaught: true,
      data: { total_gross: 1190 },
    });
    expect(await school.read(titled('Proforma'))).toMatchObject({ type: 'other', format: null });
  });
});

test('a tax that was taught on one rate is the sum of two', async () => {
  const school = await openSchool();
  const taxed = (...taxes: string[]) =>
    invoice({
      totals: [
        ['Vexil', '1,000.00'],
        ...taxes.map((tax) => ['Morrin', tax]),
        ['Quoll', '1,190.00'],
        ['Total EUR', '4,000.00'],
      ],
    });
  await school.approve(taxed('190.00'), {
    total_net: 1000,
    total_tax: 190,
    total_gross: 1190,
    amount_due: null,
    ...lines(['Chain hoist', 2, 400], ['Steel cable', 4, 50]),
  });
  expect(await school.read(taxed('150.00', '40.00'))).toMatchObject({
    data: { total_tax: 190, total_gross: 1190 },
    issues: [],
  });
});

describe('an approval of a total that was in doubt', () => {
  const bare = (...totals: string[][]) => invoice({ table: 'Consulting in March', totals });
  const summed = (...more: string[][]) =>
    invoice({ totals: [['Net total', '1,000.00'], ['VAT 19%', '190.00'], ['Total EUR', '1,190.00'], ...more] });
  const taughtBy = async (pages: Page[], doubt: string) => {
    const school = await openSchool();
    expect(codes(await school.read(pages))).toContain(`${doubt} /total_gross`);
    await school.approve(pages, { total_gross: 1190, amount_due: null });
    return school;
  };

  test('lets a total without a sum pass, but not beside a new amount, nor on a scan', async () => {
    const school = await taughtBy(bare(['Total EUR', '1,190.00']), 'unproven');
    const later = bare(['Total EUR', '840.00']);
    expect(await school.read(later)).toMatchObject({ data: { total_gross: 840 }, issues: [] });
    for (const label of ['Grand total', 'Quoll'])
      expect(codes(await school.read(bare(['Total EUR', '840.00'], [label, '910.00'])))).not.toEqual([]);
    const scan = later.map((page) => ({ ...page, words: page.words.map((word) => ({ ...word, confidence: 0.99 })) }));
    expect(codes(await school.read(scan))).toEqual(['unproven /total_gross']);
  });

  test('settles a second total only under the labels that were seen', async () => {
    const [usual, rare] = [(sum: string) => ['Grand total', sum], (sum: string) => ['Invoice total', sum]];
    const school = await taughtBy(summed(usual('4,000.00')), 'two_totals');
    expect(await school.read(summed(usual('5,230.00')))).toMatchObject({ data: { total_gross: 1190 }, issues: [] });
    for (const pages of [summed(rare('990.00')), summed(usual('5,230.00'), rare('990.00'))])
      expect(codes(await school.read(pages))).toContain('two_totals /total_gross');
    await school.approve(summed(rare('990.00')), { total_gross: 1190, amount_due: null });
    for (const row of [usual, rare]) expect(codes(await school.read(summed(row('770.00'))))).toEqual([]);
  });

  test('does not let a void invoice pass', async () => {
    const school = await taughtBy(bare(['Total EUR', '1,190.00']), 'unproven');
    expect(codes(await school.read(invoice({ foot: ['**CANCELLED**'] })))).toEqual(['marked_void /total_gross']);
  });
});
