import { type Extraction, emptyDocumentData, type Issue } from '#contracts';
import { readTaxId } from '#values';
import type { Choice } from './fields/choice.js';
import type { DateChoice } from './fields/dates.js';
import { centsOf } from './items/items.js';
import { isWellRead, lineItemsOf } from './items/line-items.js';
import { hasAny } from './lexicon/concepts.js';
import type { Reading } from './reading.js';
import type { PrintedNumber, PrintedTaxId, Span } from './text/model.js';
import { evidenceOf, legibilityOf, mentions } from './text/spans.js';
import { bridge } from './totals/options.js';
import { isShareOf, type TaxRow } from './totals/tax-lines.js';

const LABELLED = 0.35;
const OPTIONAL_ON_RECEIPTS = [
  'invoice_number',
  'currency',
  'seller_tax_id',
  'buyer_tax_id',
  'total_tax',
  'total_net',
] as const;

const issue = (code: string, field: string, message: string): Issue => ({
  code,
  cause: 'field',
  path: `/${field}`,
  message,
});
const isNumber = (span: Span): span is PrintedNumber => 'isMoney' in span;
const isTaxId = (span: Span | undefined): span is PrintedTaxId => span !== undefined && 'rank' in span;

function addFields(result: Extraction, { fields }: Reading): void {
  for (const [field, choice] of Object.entries(fields)) {
    if (!choice) continue;
    Object.assign(result.data, { [field]: choice.value });
    const numbers = choice.spans.filter(isNumber);
    result.evidence[`/${field}`] = evidenceOf(choice.spans, choice.confidence, numbers.length > 1 ? '; ' : ' ');
    const open = typeof choice.value === 'number' ? numbers.find(({ readings }) => readings.length > 1) : undefined;
    if (open) {
      const readings = open.readings.map(({ value }) => value).join(' or ');
      result.issues.push(
        issue('ambiguous_number', field, `"${open.text}" can be ${readings}. Set extraction.locale to decide.`),
      );
    }
    // The label tells what kind a bare id is, which the document's checks cannot see.
    const [id] = choice.spans;
    if (isTaxId(id) && id.isValid === false && readTaxId(id.id).isValid !== false) {
      result.issues.push(issue('checksum', field, `${id.id} is not a valid ${id.name}: its check digits are wrong.`));
    }
  }
}

function addDate(
  result: Extraction,
  field: 'issue_date' | 'sale_date' | 'due_date',
  choice: DateChoice | undefined,
): void {
  if (!choice) return;
  const text = choice.spans[0]?.text;
  const findings = field === 'sale_date' ? result.warnings : result.issues;
  const [first, second] = choice.value;
  if (!first) {
    findings.push(issue('date_without_year', field, `"${text}" has no year.`));
    return;
  }
  result.data[field] = first;
  result.evidence[`/${field}`] = evidenceOf(choice.spans, choice.confidence);
  if (second)
    findings.push(
      issue('ambiguous_date', field, `"${text}" can be ${first} or ${second}. Set extraction.locale to decide.`),
    );
}

/** The net total, where a document's one rate applies to all of it. */
function wholeBase({ rate, tax }: TaxRow, net: Choice<number> | undefined): PrintedNumber | undefined {
  const [number, ...more] = net?.spans.filter(isNumber) ?? [];
  return number && rate && more.length === 0 && isShareOf(tax.cents, Math.abs(centsOf(number)), rate.value)
    ? number
    : undefined;
}

function addTaxBreakdown(result: Extraction, { amounts: { taxRows, sign, fields } }: Reading): void {
  result.data.tax_breakdown = taxRows.map((row, index) => {
    const put = (field: string, number: PrintedNumber | undefined, factor: number): number | null => {
      if (!number) return null;
      result.evidence[`/tax_breakdown/${index}/${field}`] = evidenceOf([number], fields.total_tax?.confidence ?? 0);
      return factor * Math.abs(number.value) || 0;
    };
    return {
      rate: put('rate', row.rate, 1),
      net: put('net', row.net?.number ?? (taxRows.length === 1 ? wholeBase(row, fields.total_net) : undefined), sign),
      tax: put('tax', row.tax.number, sign),
    };
  });
}

/** The amounts above the totals that have no role. They count only once the totals prove themselves without the lines. */
function straysOf({ totals, ledger }: Reading): PrintedNumber[] {
  if (!totals?.composition.addsUp) return [];
  const {
    gross,
    composition: { net, tax },
  } = totals;
  const end = (net ?? gross).parts[0]?.number.line.index ?? 0;
  return ledger.amounts
    .filter(
      ({ cents, number }) => number.line.index < end && [gross, net, tax].every((total) => total?.cents !== cents),
    )
    .filter(({ roles }) => Object.values(roles).every((fit) => fit < LABELLED))
    .map(({ number }) => number);
}

/** Whether the lines come to one of several subtotals that make up the net total, so that the other sections were missed. */
function isOneSection({ listing, totals, ledger }: Reading): boolean {
  const net = totals?.composition.addsUp ? totals.composition.net?.cents : undefined;
  const sections = ledger.amounts
    .filter(({ concepts, cents }) => hasAny(concepts, ['subtotal', 'total']) && cents < (net ?? 0))
    .map(({ cents }) => ({ signed: cents }));
  return bridge(net ?? 0, sections)?.some(({ signed }) => signed === listing?.sum) ?? false;
}

/**
 * Lines that were read well are reported even if they do not add up, and then fail their check. Lines that were
 * plainly misread say nothing about the document; they are left out, and the totals must prove themselves.
 */
function addLineItems(result: Extraction, reading: Reading): void {
  const { listing, totals, amounts, ledger } = reading;
  const addsUp = listing !== undefined && listing === totals?.composition.listing;
  const billed = (totals?.composition.net ?? totals?.gross)?.cents ?? Infinity;
  if (listing && !addsUp && ledger.isInstalment && listing.sum >= billed) {
    const message =
      'The lines are those of the whole order, of which this invoice bills a part, so they were left out.';
    result.warnings.push(issue('lines_of_order', 'line_items', message));
  } else if (
    listing &&
    (addsUp || !totals || (!ledger.isReceipt && !isOneSection(reading) && isWellRead(listing, straysOf(reading))))
  ) {
    const { items, evidence } = lineItemsOf(listing, amounts.sign, addsUp);
    result.data.line_items = items;
    Object.assign(result.evidence, evidence);
  } else if (totals) {
    result.warnings.push(issue('lines_unread', 'line_items', 'No line items that add up to the totals could be read.'));
  }
}

function warnOfUnreadAccount(result: Extraction, { document: { lines }, type }: Reading): void {
  const line =
    type === 'invoice' && lines.every(({ ibans }) => ibans.length === 0)
      ? lines.find((one) => mentions(one, 'iban'))
      : undefined;
  if (line)
    result.warnings.push(
      issue('account_unread', 'iban', `Page ${line.page} mentions an IBAN, but none could be read.`),
    );
}

/** A receipt can be booked by its seller, date and total. What else is in doubt is left out, and holds nothing up. */
function withoutDoubts(reading: Reading, threshold: number, warnings: Issue[]): Reading {
  const fields = { ...reading.fields };
  const isUnproven = !reading.totals?.composition.addsUp;
  for (const field of OPTIONAL_ON_RECEIPTS) {
    const choice = fields[field];
    const needsTax = field === 'total_net' && (isUnproven || (reading.fields.total_tax && !fields.total_tax));
    const failsChecksum = choice?.spans.some(
      (span) => isTaxId(span) && span.isValid === false && legibilityOf(span) < 1,
    );
    if (!choice || (choice.confidence >= threshold && !needsTax && !failsChecksum)) continue;
    warnings.push(
      issue('left_out', field, `${field} may be ${choice.value}, but that is not sure enough, so it was left out.`),
    );
    fields[field] = undefined;
  }
  return {
    ...reading,
    fields,
    amounts: { ...reading.amounts, taxRows: fields.total_tax ? reading.amounts.taxRows : [] },
  };
}

/** What the pages say against booking the values that were read. */
function objectionsTo({ voidMark, selfBilling, totals }: Reading): Issue[] {
  const issues: Issue[] = [];
  if (voidMark) {
    const message = `Page ${voidMark.line.page} is marked "${voidMark.text}", so it may not be payable.`;
    issues.push(issue('marked_void', 'total_gross', message));
  }
  if (selfBilling) {
    const message = `Page ${selfBilling.line.page} says "${selfBilling.text}", so the buyer may have issued it. Check who the seller is.`;
    issues.push(issue('self_billed', 'seller_name', message));
  }
  if (totals?.unexplained) {
    const { label, number } = totals.unexplained;
    const message = `"${label}" gives ${number.text} on page ${number.line.page}, which the totals do not account for.`;
    issues.push(issue('two_totals', 'total_gross', message));
  }
  return issues;
}

export function resultOf(whole: Reading, threshold: number): Extraction {
  const result: Extraction = {
    data: emptyDocumentData(),
    evidence: {},
    issues: [],
    warnings: [...whole.amounts.warnings],
  };
  const reading = whole.type === 'receipt' ? withoutDoubts(whole, threshold, result.warnings) : whole;
  addFields(result, reading);
  addDate(result, 'issue_date', reading.dates.issue);
  addDate(result, 'sale_date', reading.dates.sale);
  addDate(result, 'due_date', reading.dates.due);
  addTaxBreakdown(result, reading);
  addLineItems(result, reading);
  warnOfUnreadAccount(result, reading);
  result.issues.push(...objectionsTo(reading));
  return result;
}
