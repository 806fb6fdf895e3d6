// biome-ignore-all format: one group of concepts a line
/** What a printed word can mean. A label is a set of these, so "Total amount payable" needs no entry of its own. */
export const concepts = [
  // Documents
  'invoice', 'creditNote', 'correction', 'instalment', 'receipt', 'order', 'deliveryNote', 'document', 'otherDocument',
  'related', 'previous', 'number', 'reference', 'series', 'page',
  // Dates
  'date', 'dated', 'issue', 'sale', 'delivery', 'period', 'printed', 'deadline', 'terms', 'days',
  // Amounts
  'total', 'final', 'subtotal', 'amount', 'net', 'gross', 'incl', 'excl', 'plus', 'tax', 'base', 'rate',
  'due', 'remaining', 'payment', 'paid', 'partial', 'paidInFull', 'tendered', 'change', 'refund', 'rounding',
  'discount', 'earlyDiscount', 'charge', 'tip', 'withheld', 'carry', 'count', 'inWords', 'capital',
  'beforeCorrection', 'afterCorrection', 'difference', 'currency', 'currencyMark',
  // Parties
  'seller', 'buyer', 'shipTo', 'payee', 'onBehalf', 'weak', 'yours', 'ours', 'name', 'address', 'details', 'contact',
  'attention', 'served', 'department', 'salutation', 'legalForm', 'trade', 'institution',
  'street', 'country', 'taxId', 'localTaxId', 'companyId', 'registry',
  // Payment
  'bank', 'account', 'iban', 'method', 'directDebit', 'transfer', 'cash', 'card', 'cheque', 'online',
  // Table columns
  'description', 'quantity', 'unit', 'unitName', 'price', 'position', 'code',
  // Statements
  'reverseCharge', 'splitPayment', 'exempt', 'void', 'selfBilling', 'condition', 'greeting', 'filler',
] as const;

export type Concept = (typeof concepts)[number];
export type Concepts = ReadonlySet<Concept>;

export function hasAny(set: Concepts, wanted: readonly Concept[]): boolean {
  if (set.size === 0) return false;
  for (let index = 0; index < wanted.length; index++) if (set.has(wanted[index] as Concept)) return true;
  return false;
}
