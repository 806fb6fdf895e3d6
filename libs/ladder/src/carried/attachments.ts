import { builtInTypes, type CarriedFit, type Findings, type Issue, payableTypes } from '#contracts';
import { type EInvoice, readEInvoice } from '#einvoice';
import { onceFor } from '#values';
import { emptyReading, type Job, type Reading } from '../job.js';
import { readLocally } from '../local.js';
import { compare, readHybrid, readingOf, type Verdicts } from './hybrid.js';
import { keyFields, kindOf } from './key-fields.js';
import { conflict, PageView } from './page-view.js';
import { withPaymentCodes } from './payment-codes.js';

interface Match {
  invoice: EInvoice;
  verdicts: Verdicts;
}

/** A packet asks about the same attachments once for each of its documents. */
const parse = onceFor(readEInvoice);

const agreements = ({ verdicts }: Match): number =>
  [...verdicts].reduce(
    (sum, [field, { is }]) => sum + (is !== 'agreed' ? 0 : field === 'invoice_number' ? keyFields.length : 1),
    0,
  );

/** A delivery note or a reminder prints the invoice's number too, so the number needs company. */
function belongs({ invoice, verdicts }: Match, { type }: Job, view: PageView): boolean {
  const [number, date, total] = (['invoice_number', 'issue_date', 'total_gross'] as const).map(
    (field) => verdicts.get(field)?.is === 'agreed',
  );
  if (!payableTypes.includes(type)) return Boolean(number && date && total);
  const isOwnNumber = kindOf('invoice_number').isSame(
    view.local.data.invoice_number ?? '',
    invoice.data.invoice_number ?? '',
  );
  if (number) return Boolean(date || total || (isOwnNumber && verdicts.get('seller_tax_id')?.is !== 'contradicted'));
  return Boolean(date && total) && !view.isSure('invoice_number');
}

/** One invoice may come in two syntaxes. */
const differ = ({ data: a }: EInvoice, { data: b }: EInvoice): boolean =>
  keyFields.some((field) => a[field] !== null && b[field] !== null && !kindOf(field).isSame(a[field], b[field]));

/** Only the whole file shows whether an e-invoice has found its document, so each document reports on all. */
function fitsOf({ attachments }: Job, matches: Match[], chosen: EInvoice | undefined): CarriedFit[] {
  return attachments.flatMap(({ name, bytes }): CarriedFit[] => {
    const xml = parse(bytes);
    if (xml.kind === 'broken') return [{ label: `${name}, which cannot be read,`, isMatch: false, likeness: 0 }];
    const match = matches.find(({ invoice }) => xml.kind === 'invoice' && invoice === xml.invoice);
    if (!match) return [];
    const { invoice_number: number, total_gross: gross } = match.invoice.data;
    const isMatch = chosen !== undefined && !differ(chosen, match.invoice);
    return [{ label: `${name} (number ${number}, total ${gross})`, isMatch, likeness: agreements(match) }];
  });
}

/** Any other e-invoice would be lost without a word. */
function otherInvoices(chosen: EInvoice, invoices: EInvoice[]): Issue[] {
  return invoices
    .filter((invoice) => differ(invoice, chosen))
    .map(({ data }) => ({
      code: 'several_einvoices',
      cause: 'split',
      message: `The file carries a further e-invoice that differs from this one: number ${data.invoice_number}, total ${data.total_gross}.`,
    }));
}

function typeConflict({ type, isCorrection }: EInvoice, pageType: string): Issue[] {
  if (pageType !== 'credit_note' || type !== 'invoice' || isCorrection) return [];
  return [
    {
      code: 'einvoice_conflict',
      cause: 'type',
      message: 'The e-invoice is an invoice, but its page reads as a credit note.',
    },
  ];
}

/** An account that only a payment code shows is the page's, and the XML must agree with it. */
function withCodedAccount(reading: Reading, { accounts }: EInvoice): Reading {
  const { iban } = reading.data;
  const [stated] = accounts;
  if (!iban || !stated || reading.evidence['/iban']?.by !== 'qr') return reading;
  const conflicts = accounts.includes(iban)
    ? []
    : [conflict('qr_conflict', 'The payment QR code', 'iban', iban, `the e-invoice gives ${stated}`)];
  return {
    ...reading,
    issues: [...reading.issues, ...conflicts],
    warnings: reading.warnings.filter(({ path }) => path !== '/iban'),
  };
}

function brokenAttachments({ attachments }: Job): Issue[] {
  return attachments.flatMap(({ name, bytes }): Issue[] => {
    const xml = parse(bytes);
    return xml.kind === 'broken' ? [{ code: xml.code, cause: 'type', message: `${name}: ${xml.message}` }] : [];
  });
}

const isBareXml = ({ pages }: Job): boolean => pages.length > 0 && pages.every(({ method }) => method === 'xml');

/** A broken e-invoice is the end of a bare XML file. Beside pages it is a warning, and the pages must prove themselves. */
export function attachmentFindings(job: Job): Findings {
  const broken = brokenAttachments(job);
  if (isBareXml(job)) return { issues: broken, warnings: [] };
  return {
    issues: [],
    warnings: job.soleDocument ? broken.map((issue) => ({ ...issue, code: 'einvoice_unreadable' })) : [],
  };
}

/** The rung that reads an e-invoice: a bare XML file, or one that comes with the pages. */
export async function readAttachments(job: Job): Promise<Reading | undefined> {
  const { pages, soleDocument, settings } = job;
  const invoices = job.attachments
    .map(({ bytes }) => parse(bytes))
    .flatMap((xml) => (xml.kind === 'invoice' ? [xml.invoice] : []));
  const [first] = invoices;
  const firstPage = pages[0]?.number ?? 1;
  const typeOf = ({ type }: { type: string }): string =>
    builtInTypes.some((builtIn) => builtIn === job.type) ? type : job.type;
  if (isBareXml(job)) {
    if (!first) return { ...emptyReading('other'), isFinal: true };
    const reading = readingOf(first, firstPage);
    return { ...reading, type: typeOf(first), issues: [...reading.issues, ...otherInvoices(first, invoices)] };
  }
  if (!first) {
    if (!soleDocument) job.carried.push(...fitsOf(job, [], undefined));
    return undefined;
  }

  const viewAs = async (type: string): Promise<PageView> =>
    new PageView(
      pages,
      await readLocally({ ...job, type: type === 'other' ? 'invoice' : type }),
      settings.extraction.threshold,
    );
  const firstView = await viewAs(first.type);
  const matches = invoices.map((invoice) => ({ invoice, verdicts: compare(invoice, firstView) }));
  const [best] = matches
    .filter((match) => soleDocument || belongs(match, job, firstView))
    .sort((a, b) => agreements(b) - agreements(a));
  if (!soleDocument) job.carried.push(...fitsOf(job, matches, best?.invoice));
  if (!best) return undefined;
  const { invoice, verdicts } = best;
  const view = invoice.type === first.type ? firstView : await viewAs(invoice.type);
  const reading = readHybrid(invoice, verdicts, view, firstPage);
  reading.issues.push(...typeConflict(invoice, job.type), ...(soleDocument ? otherInvoices(invoice, invoices) : []));
  return withCodedAccount(
    withPaymentCodes({ ...reading, type: typeOf(invoice) }, pages, () => view),
    invoice,
  );
}
