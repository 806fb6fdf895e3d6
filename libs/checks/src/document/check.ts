import { type DocumentData, type DocumentSettings, type EvidenceMap, fieldIssue, type Issue } from '#contracts';

export interface CheckedDocument {
  type: string;
  data: DocumentData;
  evidence: EvidenceMap;
  settings: DocumentSettings;
  /** `YYYY-MM-DD`. */
  today: string;
}

export type Check = (document: CheckedDocument) => Issue[];
export type Field = keyof DocumentData;

/** What a bookkeeper calls the values that decide how a document is booked and paid. */
export const KEY_FIELDS = {
  invoice_number: 'document number',
  issue_date: 'issue date',
  currency: 'currency',
  seller_tax_id: "seller's tax id",
  iban: 'bank account',
  total_net: 'net total',
  total_tax: 'tax total',
  total_gross: 'gross total',
  amount_due: 'amount due',
} as const satisfies Partial<Record<Field, string>>;

export function finding(code: string, path: string, message: string): Issue[] {
  return [fieldIssue(code, path, message)];
}

export const money = (amount: number): string => amount.toFixed(2);

/** A document's own data needs no proof that it was read right. */
export const isExact = (evidence: EvidenceMap, path: string): boolean =>
  ['xml', 'qr'].includes(evidence[`/${path}`]?.by ?? '');

/** The local extractor gives this confidence only to what arithmetic or a checksum confirms. */
export const PROVEN = 0.95;
