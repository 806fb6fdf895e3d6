import type { EInvoice } from '#einvoice';
import type { Reading } from '../job.js';
import { complete, takeFromPage } from './complete.js';
import { type KeyField, keyFields, type Value } from './key-fields.js';
import { locate } from './locate.js';
import { conflict, type PageView, shownAt, type Verdict } from './page-view.js';

const SOURCE = 'The e-invoice';
/** What ties an XML to its page. Without them it could be any other invoice's. */
const MUST_BE_PRINTED: KeyField[] = ['invoice_number', 'issue_date', 'total_gross'];

export type Verdicts = Map<KeyField, Verdict>;

function valuesOf(field: KeyField, { data, seller, buyer, accounts }: EInvoice): Value[] {
  const lists: Partial<Record<KeyField, string[]>> = {
    seller_tax_id: seller.taxIds,
    buyer_tax_id: buyer.taxIds,
    iban: accounts,
  };
  return lists[field] ?? [data[field] ?? []].flat();
}

export function compare(invoice: EInvoice, view: PageView): Verdicts {
  const stated = keyFields.filter((field) => invoice.data[field] !== null);
  return new Map(stated.map((field) => [field, view.judge(field, valuesOf(field, invoice), invoice.data)]));
}

/** The XML alone, on the given page. */
export function readingOf(invoice: EInvoice, page: number): Reading {
  return {
    type: invoice.type,
    data: { ...invoice.data },
    evidence: Object.fromEntries(
      Object.entries(invoice.evidence).map(([path, evidence]) => [path, { ...evidence, page }]),
    ),
    issues: [...invoice.issues],
    warnings: [...invoice.warnings],
    checkable: invoice.checkable,
    explanation: [`The values come from the e-invoice (${invoice.standard}).`],
    isFinal: true,
  };
}

function noteUnprinted(reading: Reading, field: KeyField, { printed, local }: PageView): void {
  const { data } = reading;
  const finding = conflict('not_on_page', SOURCE, field, data[field] ?? '', 'no page shows that');
  // Many pages print a part payment or "paid", and leave the rest to the reader.
  const { amount_paid: paid, amount_due: due, total_gross: gross } = data;
  const isPaidPrinted =
    paid === gross ? local.data.amount_paid === paid : printed.amount(paid ?? Number.NaN).length > 0;
  const isDueEvident = due === gross || isPaidPrinted;
  if (MUST_BE_PRINTED.includes(field) || (field === 'amount_due' && !isDueEvident)) reading.issues.push(finding);
  if (field.endsWith('_tax_id')) reading.warnings.push(finding);
  if (field === 'iban') {
    // Whoever approves the page never sees this account, so nothing may be paid into it unseen.
    reading.warnings.push({ ...finding, message: `${finding.message} The record leaves it out.` });
    data.iban = null;
    delete reading.evidence['/iban'];
  }
}

function apply(reading: Reading, field: KeyField, verdict: Verdict, view: PageView): void {
  const [path, stated] = [`/${field}`, reading.data[field] ?? ''];
  if (verdict.is === 'unprinted') {
    reading.explanation.push(`${field}: ${stated} is not printed`);
    noteUnprinted(reading, field, view);
  } else if (verdict.is === 'contradicted') {
    reading.explanation.push(`${field}: ${stated}, but ${shownAt(verdict)}`);
    reading.issues.push(conflict('einvoice_conflict', SOURCE, field, stated, shownAt(verdict)));
  } else {
    const { page, box, text } = verdict.spot;
    reading.explanation.push(`${field}: ${verdict.value} is printed on page ${page} as "${text}"`);
    Object.assign(reading.data, { [field]: verdict.value });
    reading.evidence[path] = { page, box, text, confidence: 1, by: 'xml' };
  }
}

/** An e-invoice with its pages: the XML's values, found on the pages, completed from them, and held if they disagree. */
export function readHybrid(invoice: EInvoice, verdicts: Verdicts, view: PageView, firstPage: number): Reading {
  const reading = readingOf(invoice, firstPage);
  // The XML must state an amount due, and many writers leave it at the total even when they print "paid".
  const isPaidAfterAll = view.isMarkedPaid() && invoice.data.amount_due === invoice.data.total_gross;
  if (isPaidAfterAll) {
    reading.warnings.push(
      conflict('marked_paid', SOURCE, 'amount_due', invoice.data.amount_due ?? '', 'the page says that it is paid'),
    );
    takeFromPage(reading, view, ['amount_due', 'amount_paid']);
  }
  for (const [field, verdict] of verdicts)
    if (!(isPaidAfterAll && field === 'amount_due')) apply(reading, field, verdict, view);
  // A stamp is put on the page, and leaves the XML as it was.
  reading.issues.push(...view.local.issues.filter(({ code }) => code === 'marked_void'));
  complete(reading, invoice, view);
  locate(view, reading.data, reading.evidence);
  const [stated, shown] = [reading.data.due_date, view.local.data.due_date];
  if (stated && view.isSure('due_date') && view.printed.date(stated).length === 0) {
    const message = `${SOURCE} gives the due date as ${stated}, but the page shows ${shown}.`;
    reading.warnings.push({ code: 'einvoice_conflict', cause: 'field', path: '/due_date', message });
  }
  return reading;
}
