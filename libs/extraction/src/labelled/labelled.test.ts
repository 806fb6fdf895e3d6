import { expect, it } from 'vitest';
import { pagesFrom } from '../read.fixture.js';
import { findLabelled, isOtherNumber } from './labelled.js';
import { readLabelledTable } from './tables.js';

const pages = pagesFrom(`
Numer rejestracyjny: WX 12345          Stan licznika     120 450 km

Kierowca           Data wyjazdu        Liczba palet
Zespół B           14 marca 2024       12

Towar              Partia        Masa
Mąka pszenna       A-17       1 200,5
typ 500
Cukier             B-02           800
===
Sól                C-11            25
Razem                         2 025,5`);

it.each([
  ['numer rejestracyjny', 'text', 'WX 12345'],
  ['Stan licznika', 'number', '120 450'],
  ['KIEROWCA', 'text', 'Zespół B'],
  ['Data wyjazdu', 'date', '14 marca 2024'],
  ['Numer naczepy', 'text', undefined],
] as const)('finds the value of "%s"', (label, kind, text) => {
  expect(findLabelled(pages, { labels: [label], kind })[0]?.text).toBe(text);
});

it('reads a table by its headings, over wrapped lines and a page break, up to its total', () => {
  const rows = readLabelledTable(pages, { goods: ['Towar'], mass: ['Masa', 'Waga'] });
  expect(rows.map(({ goods, mass }) => [goods.text, mass.text, mass.evidence.page])).toEqual([
    ['Mąka pszenna typ 500', '1 200,5', 1],
    ['Cukier', '800', 1],
    ['Sól', '25', 2],
  ]);
});

it("tells a customer's or an order's number from one that may be the document's own", () => {
  const [page] = pagesFrom('Customer No: 4411\nOrder No: 5522\nBeleg: 6633');
  const isOther = (text: string, type?: string) =>
    isOtherNumber([page], { page: 1, box: page.words.find((word) => word.text === text).box }, type);
  expect([isOther('4411'), isOther('5522'), isOther('5522', 'purchase_order'), isOther('6633')]).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
