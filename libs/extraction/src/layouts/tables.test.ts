// Values in rows and columns that could be taken for their neighbours'.
import { expect, it } from 'vitest';
import { invoiceWith, read } from '../read.fixture.js';

it('reads a date by its heading, not by the reference in the column before it', async () => {
  const number = `Your Order      Tax Point       Document No      Payment Due
PO 5521/B       14/03/2024      A-2041           30/04/2024`;
  expect(await invoiceWith({ number, date: '' })).toMatchObject({
    issue_date: '2024-03-14',
    due_date: '2024-04-30',
    issues: [],
  });
});

it('does not take the end of a week worked for the day of issue', async () => {
  expect(await invoiceWith({ date: '14 March 2024\n\nWeek ending:    10/03/2024' })).toMatchObject({
    issue_date: '2024-03-14',
    issues: [],
  });
});

it('keeps a quantity that follows the name of a month', async () => {
  const table = `Description                    Qty      Unit price        Amount
Support September            12.50            8.00        100.00`;
  expect((await invoiceWith({ table })).rows).toEqual([['Support September', 12.5, 8, 100]]);
});

it('keeps a charge as a row of a table that has amounts only', async () => {
  const table = `Description                                               Amount
Ocean freight USD 100.00 @ 0.80                            80.00
Terminal handling                                          20.00`;
  expect((await invoiceWith({ table })).rows.map((row) => row[3])).toEqual([80, 20]);
});

it("does not take an earlier instalment's totals for the final invoice's", async () => {
  const text = `Faktura końcowa nr FK/7/2024
Data wystawienia: 30.08.2024

Sprzedawca:
Olcha Sp. z o.o.
ul. Leśna 2, 34-130 Kalwaria

Poprzednie faktury zaliczkowe:
Numer faktury      Data             Netto          VAT        Brutto
FZ/4/2024          15.06.2024      600,00       138,00        738,00

                           Wartość netto                1 400,00 PLN
                           Wartość VAT                    322,00 PLN
                           Pozostało do zapłaty         1 722,00 PLN`;
  expect(await read(text)).toMatchObject({ total_net: 1400, total_tax: 322, total_gross: 1722, amount_due: 1722 });
});
