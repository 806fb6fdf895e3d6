import { type Attachment, type DocumentSettings, defaultSettings, type ExtractedDocument, type Page } from '#contracts';
import { invoiceText, pageFromText } from '#samples';
import { createLadder, type ExtractionRequest } from './index.js';

export const IBAN = 'DE89370400440532013000';
export const OTHER_IBAN = 'DE02120300000000202051';

export const INVOICE_TEXT = invoiceText(
  ['Invoice number: 2024-117', 'Invoice date: 14.03.2024', 'Due date: 13.04.2024', 'Order number: 88123'],
  ['Please pay to IBAN DE89 3704 0044 0532 0130 00'],
);

const STATED = {
  number: '2024-117',
  date: '2024-03-14',
  dueDate: '2024-04-13',
  code: 380,
  currency: 'EUR',
  seller: 'DE136695976',
  buyer: 'FR40303265045',
  iban: IBAN,
  net: 1000,
  tax: 190,
  gross: 1190,
  paid: 0,
  lines: [
    ['Chain hoist', 2, 400],
    ['Steel cable', 4, 50],
  ] as [string, number, number][],
};

/** The e-invoice of `INVOICE_TEXT`, but for the changes. */
export function ubl(changes: Partial<typeof STATED> = {}): Attachment {
  const { number, date, dueDate, code, currency, seller, buyer, iban, net, tax, gross, paid, lines } = {
    ...STATED,
    ...changes,
  };
  const party = (name: string, taxId: string): string =>
    `<Party><PartyName><Name>${name}</Name></PartyName><PartyTaxScheme><CompanyID>${taxId}</CompanyID></PartyTaxScheme></Party>`;
  const items = lines.map(
    ([name, quantity, price]) => `<InvoiceLine>
      <InvoicedQuantity>${quantity}</InvoicedQuantity><LineExtensionAmount>${quantity * price}</LineExtensionAmount>
      <Item><Name>${name}</Name></Item><Price><PriceAmount>${price}</PriceAmount></Price></InvoiceLine>`,
  );
  const xml = `<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>${number}</ID><IssueDate>${date}</IssueDate><DueDate>${dueDate}</DueDate><InvoiceTypeCode>${code}</InvoiceTypeCode>
    <DocumentCurrencyCode>${currency}</DocumentCurrencyCode>
    <AccountingSupplierParty>${party('Harbour Tools GmbH', seller)}</AccountingSupplierParty>
    <AccountingCustomerParty>${party('Meadow Farms SARL', buyer)}</AccountingCustomerParty>
    <PaymentMeans><PayeeFinancialAccount><ID>${iban}</ID></PayeeFinancialAccount></PaymentMeans>
    <TaxTotal><TaxAmount>${tax}</TaxAmount></TaxTotal>
    <LegalMonetaryTotal><TaxExclusiveAmount>${net}</TaxExclusiveAmount><TaxInclusiveAmount>${gross}</TaxInclusiveAmount>
      <PrepaidAmount>${paid}</PrepaidAmount><PayableAmount>${gross - paid}</PayableAmount></LegalMonetaryTotal>
    ${items.join('')}</Invoice>`;
  return { name: 'invoice.xml', bytes: Buffer.from(xml) };
}

export const XML_PAGE: Page = { number: 1, method: 'xml', width: 1, height: 1, words: [], issues: [], warnings: [] };

type Changes = { [Section in keyof DocumentSettings]?: Partial<DocumentSettings[Section]> };

export async function extract(
  request: Partial<ExtractionRequest> & { text?: string },
  changes: Changes = {},
): Promise<ExtractedDocument> {
  const settings = defaultSettings();
  for (const [section, values] of Object.entries(changes))
    Object.assign(settings[section as keyof DocumentSettings], values);
  const pages = [pageFromText(request.text ?? INVOICE_TEXT)];
  return (await createLadder(settings)).extract({
    pages,
    type: 'invoice',
    attachments: [],
    soleDocument: true,
    today: '2024-06-01',
    ...request,
  });
}

export function issuesOf({ issues }: ExtractedDocument): string[] {
  return issues.map(({ code, path }) => (path ? `${code} ${path}` : code));
}
