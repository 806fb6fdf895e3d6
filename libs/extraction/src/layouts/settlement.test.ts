// What is left to pay, and into which account.
import { describe, expect, it } from 'vitest';
import { invoiceWith, PLAIN } from '../read.fixture.js';

const under = (lines: string) => invoiceWith({ totals: `${PLAIN.totals}\n${lines}` });

describe('an invoice stays open', () => {
  it.each([
    'Trust account balance > £0.00',
    'Gift card balance > £0.00',
    'Credit balance > £0.00',
    'Paid year to date > £60.00',
    'Minimum payment due > £20.00',
    'Settlement discount 2% > £2.40\nDiscounted total > £117.60',
    'To be paid in full within 30 days',
    'Your previous invoice has been paid.',
  ])('despite %j', async (line) => {
    expect(await under(line)).toMatchObject({ issues: [], total_gross: 120, amount_paid: null, amount_due: null });
  });

  it('where the last bill, of the same amount, was paid', async () => {
    const totals = `Previous balance > £120.00\nPayment received > -£120.00\n${PLAIN.totals.replace('Total', 'Total due')}`;
    expect(await invoiceWith({ totals })).toMatchObject({ issues: [], amount_paid: null, amount_due: 120 });
  });
});

it.each([
  ['Escrow balance > £0.00', 'low_confidence'],
  ['50% deposit > £60.00', 'low_confidence'],
  ['Deposit due by 9 May 2024 > £30.00\nBalance due by 3 August 2024 > £90.00', 'due_mismatch'],
  ['This invoice has been cancelled.', 'marked_void'],
  ['For customs purposes only', 'marked_void'],
])('holds an invoice that says %j', async (line, code) => {
  expect((await under(line)).issues).toEqual([code]);
});

it.each([
  'Applied balance > -£60.00\nAmount due > £60.00',
  'Less deposit invoice 17, net > £50.00\nVAT on it > £10.00\nBalance due > £60.00',
])('takes off %j', async (lines) => {
  expect(await under(lines)).toMatchObject({ issues: [], invoice_number: 'A-2041', amount_paid: 60, amount_due: 60 });
});

it.each([
  ['Paid 01/03/2024 > £60.00\nPaid 08/03/2024 > £60.00', 120, 0],
  ['Deposit paid > £20.00\nPaid by card > £30.00', 50, 70],
  ['Paid > £240.00\nBalance due > -£120.00', 240, -120],
])('counts every payment in %j', async (lines, paid, due) => {
  expect(await under(lines)).toMatchObject({ issues: [], amount_paid: paid, amount_due: due });
});

describe('the account to pay', () => {
  const [BUYERS, SELLERS] = ['GB82 WEST 1234 5698 7654 32', 'GB29 NWBK 6016 1331 9268 19'];

  it.each([
    `We will refund any overpayment to ${BUYERS}`,
    `Paid from IBAN ${BUYERS}`,
    `Your bank details:\nIBAN ${BUYERS}`,
    `We will transfer it to your account ${BUYERS}`,
    `Mandate reference M-77, IBAN ${BUYERS}`,
  ])('is not the one in %j', async (note) => {
    expect((await invoiceWith({ note })).iban).toBeNull();
  });

  it('is not one that is closed', async () => {
    const { iban } = await invoiceWith({ note: `Account ${BUYERS} is closed.\n\n\nIBAN ${SELLERS}` });
    expect(iban).toBe(SELLERS.replaceAll(' ', ''));
  });
});
