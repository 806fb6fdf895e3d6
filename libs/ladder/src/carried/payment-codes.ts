import { distance } from 'fastest-levenshtein';
import type { Evidence, Page } from '#contracts';
import { type PaymentCode, readPaymentCode } from '#einvoice/qr';
import { isValidIban, textKey } from '#values';
import type { Reading } from '../job.js';
import { type KeyField, kindOf, type Value } from './key-fields.js';
import { conflict, type PageView } from './page-view.js';

const SOURCE = 'The payment QR code';
const FIELDS = ['iban', 'currency', 'amount_due', 'invoice_number', 'issue_date', 'seller_tax_id'] as const;
/** An account that fails its checksum by this many characters or fewer is the code's, misread by OCR. */
const MISREAD_CHARACTERS = 3;
/** A code that confirms a value answers every doubt about it but these. */
const UNANSWERED = ['qr_conflict', 'marked_void'];

interface PlacedCode extends PaymentCode {
  place: Pick<Evidence, 'page' | 'box'>;
}

function codesOn(pages: Page[]): PlacedCode[] {
  return pages.flatMap(({ number, codes = [] }) =>
    codes.flatMap(({ text, box }) =>
      [readPaymentCode(text) ?? []].flat().map((code) => ({ ...code, place: { page: number, box } })),
    ),
  );
}

/** A code asks for what is due, which is the gross total where the page names nothing else. */
function targetOf(field: (typeof FIELDS)[number], { data }: Reading): KeyField {
  return field === 'amount_due' && data.amount_due === null && data.total_gross !== null ? 'total_gross' : field;
}

function isMisreadAccount({ data, evidence }: Reading, iban: string): boolean {
  const isOcr = (evidence['/iban']?.confidence ?? 1) < 1 && evidence['/iban']?.by === 'local';
  return isOcr && !isValidIban(data.iban ?? '') && distance(data.iban ?? '', iban) <= MISREAD_CHARACTERS;
}

function settle(reading: Reading, field: KeyField, value: Value, evidence: Evidence, reason: string): void {
  Object.assign(reading.data, { [field]: value });
  reading.evidence[`/${field}`] = evidence;
  if (!reading.isFinal)
    reading.issues = reading.issues.filter(({ path, code }) => path !== `/${field}` || UNANSWERED.includes(code));
  reading.explanation.push(`${field}: ${value}, ${reason}`);
}

type Outcome = 'confirms' | 'replaces' | 'coexists' | 'contradicts';

function outcomeOf(reading: Reading, field: KeyField, value: Value, view: () => PageView): Outcome {
  const [held, heldAt] = [reading.data[field], reading.evidence[`/${field}`]];
  const { isSame, isPlural } = kindOf(field);
  if (held !== null && isSame(held, value)) return 'confirms';
  if (held === null || !heldAt) return 'replaces';
  if (field === 'amount_due' && value === reading.data.total_gross && view().isMarkedPaid()) return 'coexists';
  const verdict = view().judge(field, [value], { [field]: value });
  // Exact data is never replaced. A seller may have several accounts, but only one total.
  if (heldAt.by !== 'local') return verdict.is === 'agreed' && isPlural ? 'coexists' : 'contradicts';
  if (verdict.is === 'agreed' || (field === 'iban' && isMisreadAccount(reading, String(value)))) return 'replaces';
  return verdict.is === 'unprinted' && isPlural ? 'coexists' : 'contradicts';
}

function weigh(reading: Reading, field: KeyField, value: Value, { place }: PlacedCode, view: () => PageView): void {
  const [held, heldAt] = [reading.data[field], reading.evidence[`/${field}`]];
  const fromCode: Evidence = { ...place, text: String(value), confidence: 1, by: 'qr' };
  const outcome = outcomeOf(reading, field, value, view);
  if (outcome === 'confirms') {
    settle(
      reading,
      field,
      held ?? value,
      { ...(heldAt ?? fromCode), confidence: 1 },
      'confirmed by the payment QR code',
    );
  } else if (outcome === 'replaces') {
    settle(reading, field, value, fromCode, 'from the payment QR code');
  } else if (outcome === 'contradicts') {
    const other = heldAt?.by === 'xml' ? 'the e-invoice gives' : `page ${heldAt?.page} shows`;
    reading.issues.push(conflict('qr_conflict', SOURCE, field, value, `${other} ${held}`));
  }
}

/** Confirms, completes or contradicts a reading with the payment codes on its pages. */
export function withPaymentCodes(reading: Reading, pages: Page[], view: () => PageView): Reading {
  const codes = codesOn(pages);
  if (codes.length === 0) return reading;
  const result = {
    ...reading,
    data: { ...reading.data },
    evidence: { ...reading.evidence },
    issues: [...reading.issues],
  };
  const due = reading.data.amount_due ?? reading.data.total_gross;
  // Beside the code for the whole amount there may be others, for instalments or with a discount for early payment.
  const whole =
    codes.find(({ data }) => data.amount_due === due) ?? codes.find(({ data }) => data.amount_due !== undefined);
  for (const code of codes) {
    for (const field of FIELDS) {
      const value = code.data[field];
      if (value !== undefined && (field !== 'amount_due' || code === whole))
        weigh(result, targetOf(field, result), value, code, view);
    }
  }
  const [{ data, place }] = codes as [PlacedCode];
  const seller = textKey(result.data.seller_name ?? '');
  const payee = textKey(data.payee_name ?? '');
  if (data.payee_name && !result.data.payee_name && !seller.includes(payee) && !(seller && payee.includes(seller))) {
    result.data.payee_name = data.payee_name;
    result.evidence['/payee_name'] = { ...place, text: data.payee_name, confidence: 1, by: 'qr' };
  }
  return result;
}
