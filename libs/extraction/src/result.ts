import { type Extraction, emptyDocumentData, fieldIssue, type Issue } from '#contracts';
import { readTaxId } from '#values';
import type { DateChoice } from './fields/dates.js';
import { addLineItems } from './items/reported.js';
import type { Reading } from './reading.js';
import type { PrintedTaxId, Span } from './text/model.js';
import { evidenceOf, legibilityOf, mentions } from './text/spans.js';
import { addTaxBreakdown, isNumber } from './totals/breakdown.js';

const OPTIONAL_ON_RECEIPTS = [
  'invoice_number',
  'currency',
  'seller_tax_id',
  'buyer_tax_id',
  'total_tax',
  'total_net',
] as const;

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
        fieldIssue('ambiguous_number', field, `"${open.text}" can be ${readings}. Set extraction.locale to decide.`),
      );
    }
    // The label tells what kind a bare id is, which the document's checks cannot see.
    const [id] = choice.spans;
    if (isTaxId(id) && id.isValid === false && readTaxId(id.id).isValid !== false) {
      result.issues.push(
        fieldIssue('checksum', field, `${id.id} is not a valid ${id.name}: its check digits are wrong.`),
      );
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
    findings.push(fieldIssue('date_without_year', field, `"${text}" has no year.`));
    return;
  }
  result.data[field] = first;
  result.evidence[`/${field}`] = evidenceOf(choice.spans, choice.confidence);
  if (second)
    findings.push(
      fieldIssue('ambiguous_date', field, `"${text}" can be ${first} or ${second}. Set extraction.locale to decide.`),
    );
}

function warnOfUnreadAccount(result: Extraction, { document: { lines }, type }: Reading): void {
  const line =
    type === 'invoice' && lines.every(({ ibans }) => ibans.length === 0)
      ? lines.find((one) => mentions(one, 'iban'))
      : undefined;
  if (line)
    result.warnings.push(
      fieldIssue('account_unread', 'iban', `Page ${line.page} mentions an IBAN, but none could be read.`),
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
      fieldIssue(
        'left_out',
        field,
        `${field} may be ${choice.value}, but that is not sure enough, so it was left out.`,
      ),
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
function objectionsTo({ voidMark, refundMark, selfBilling, totals }: Reading): Issue[] {
  const issues: Issue[] = [];
  if (voidMark) {
    const message = `Page ${voidMark.line.page} is marked "${voidMark.text}", so it may not be payable.`;
    issues.push(fieldIssue('marked_void', 'total_gross', message));
  }
  if (refundMark) {
    const message = `Page ${refundMark.line.page} says "${refundMark.text}", but its total is positive.`;
    issues.push(fieldIssue('wrong_sign', 'total_gross', message));
  }
  if (selfBilling) {
    const message = `Page ${selfBilling.line.page} says "${selfBilling.text}", so the buyer may have issued it. Check who the seller is.`;
    issues.push(fieldIssue('self_billed', 'seller_name', message));
  }
  if (totals?.unexplained) {
    const { label, number } = totals.unexplained;
    const message = `"${label}" gives ${number.text} on page ${number.line.page}, which the totals do not account for.`;
    issues.push(fieldIssue('two_totals', 'total_gross', message));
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
