import { checkDocument } from '#checks/document';
import { type DocumentData, defaultSettings, type Page } from '#contracts';
import { pageFromText } from '#samples';
import { extractLocally, type LocalExtraction, type LocalRequest } from './extract.js';

export type Row = [description: string, quantity: number | null, price: number | null, amount: number];

export interface Outcome extends DocumentData {
  /** The codes of what holds the document. */
  issues: string[];
  warnings: string[];
  rows: Row[];
  extraction: LocalExtraction;
}

/** A line of three equals signs starts a new page. */
export const pagesFrom = (text: string): Page[] =>
  text.split(/^===$/m).map((page, index) => pageFromText(page, index + 1));

export async function read(
  source: string | Page[],
  type = 'invoice',
  request: Partial<LocalRequest> = {},
): Promise<Outcome> {
  const settings = defaultSettings();
  const pages = typeof source === 'string' ? pagesFrom(source) : source;
  const extraction = await extractLocally({ pages, type, settings: settings.extraction, explain: true, ...request });
  const { data, evidence } = extraction;
  const checked = checkDocument({ type, data, evidence, settings, today: '2027-01-01' });
  return {
    ...data,
    issues: [...extraction.issues, ...checked.issues].map(({ code }) => code),
    warnings: [...extraction.warnings, ...checked.warnings].map(({ code }) => code),
    rows: data.line_items.map((item) => [item.description, item.quantity, item.unit_price, item.amount] as Row),
    extraction,
  };
}

export const PLAIN = {
  parties: 'Alder Tools Ltd\n4 Mill Lane\nLeeds LS1 4AP\n\nBill to:\nBirch Homes Ltd\n9 High Street\nYork YO1 7HH',
  number: 'Invoice no: A-2041',
  date: 'Invoice date: 14 March 2024',
  table: `Description                    Qty      Unit price        Amount
Oak shelf                        2           40.00         80.00
Wall bracket                     4            5.00         20.00`,
  totals: 'Subtotal > £100.00\nVAT 20% > £20.00\nTotal > £120.00',
};

/** "Label > amount" sets the amount at the right margin. */
export function invoiceWith(parts: Record<string, string>, type = 'invoice'): Promise<Outcome> {
  const text = ['INVOICE', ...Object.values({ ...PLAIN, ...parts })].join('\n\n');
  const set = (_: string, label: string, amount: string): string =>
    label.padStart(label.length + 14).padEnd(64 - amount.length) + amount;
  return read(text.replace(/^(.*) > (.*)$/gm, set), type);
}
