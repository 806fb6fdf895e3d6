import { type DocumentData, payableTypes } from '#contracts';
import { minus, sumOf, withinRounding } from '#values';
import { type Check, finding, isExact, money, PROVEN } from './check.js';
import { lineSumOf, linesAddUp } from './lines.js';

/** Tax withheld at source comes off the gross total on some invoices, and off the amount due on others. */
const withAndWithout = (amount: number, { total_withheld: withheld }: DocumentData): number[] => [
  amount,
  minus(amount, withheld ?? 0),
];

export const netPlusTaxIsGross: Check = ({ data }) => {
  const { total_net: net, total_gross: gross, rounding, tax_breakdown: breakdown } = data;
  if (net === null || gross === null) return [];
  const tax = data.total_tax ?? sumOf(breakdown.map((line) => line.tax));
  const sum = sumOf([net, tax, rounding]);
  if (withAndWithout(sum, data).some((expected) => withinRounding(expected, gross, breakdown.length))) return [];
  const terms =
    data.total_tax === null && tax === 0
      ? `The net total is ${money(net)} and no tax was found`
      : `Net ${money(net)} plus tax ${money(tax)} is ${money(sum)}`;
  return finding('totals_mismatch', 'total_gross', `${terms}, but the gross total is ${money(gross)}.`);
};

export const grossLessPaidIsDue: Check = ({ data }) => {
  const { total_gross: gross, amount_paid: paid, amount_due: due } = data;
  if (gross === null || due === null) return [];
  const left = minus(gross, paid ?? 0);
  const expected = [left, sumOf([left, data.rounding])].flatMap((amount) => withAndWithout(amount, data));
  if (expected.some((amount) => withinRounding(amount, due))) return [];
  return finding(
    'due_mismatch',
    'amount_due',
    `The gross total ${money(gross)} less ${money(paid ?? 0)} paid is ${money(left)}, but the amount due is ${money(due)}.`,
  );
};

/** Only a correction may raise what is owed. */
export const signFitsType: Check = ({ type, data: { total_gross: gross, corrected_invoice_number: corrected } }) =>
  type === 'credit_note' && gross !== null && gross > 0 && corrected === null
    ? finding(
        'wrong_sign',
        'total_gross',
        `The total of this credit note is positive, ${money(gross)}, and it names no invoice that it corrects.`,
      )
    : [];

/** An e-invoice says its type itself. On paper, money that goes back means that the type or the total was misread. */
export const invoiceAsksForMoney: Check = ({ type, data: { total_gross: gross }, evidence }) =>
  type === 'invoice' && gross !== null && gross < 0 && !isExact(evidence, 'total_gross')
    ? finding(
        'wrong_sign',
        'total_gross',
        `The total of this invoice is negative, ${money(gross)}. It may be a credit note.`,
      )
    : [];

/** A total that only its label vouches for could be any number on the page. A sum that fails has its own issue. */
export const grossIsProven: Check = (document) => {
  const { type, data, evidence } = document;
  const { total_gross: gross, total_net: net, amount_paid: paid } = data;
  if (gross === null || !payableTypes.includes(type) || isExact(evidence, 'total_gross')) return [];
  const placeOf = (field: string): string => JSON.stringify([evidence[`/${field}`]?.page, evidence[`/${field}`]?.box]);
  const isApart = (field: string): boolean => placeOf(field) !== placeOf('total_gross');
  const { by = '', confidence = 0 } = evidence['/total_gross'] ?? {};
  const isProven =
    (net !== null && isApart('total_net')) ||
    (lineSumOf(data) !== undefined && isApart('line_items/0/amount')) ||
    (paid !== null &&
      paid !== 0 &&
      data.amount_due !== null &&
      isApart('amount_paid') &&
      placeOf('amount_paid') !== placeOf('amount_due')) ||
    (['local', 'learned'].includes(by) && confidence >= PROVEN) ||
    linesAddUp(document).length > 0;
  return isProven
    ? []
    : finding(
        'unproven',
        'total_gross',
        `No sum in the document confirms the gross total, ${money(gross)}. Compare it with the page.`,
      );
};
