import type { DocumentData } from '#contracts';
import type { Conventions } from '#values';
import { readAccount } from './fields/account.js';
import { CHECKED, type Choice, certain } from './fields/choice.js';
import { readCurrencyOf } from './fields/currency.js';
import { type Dates, readDates } from './fields/dates.js';
import { readPaidMark, readRefundMark, readStatement, readVoidMark } from './fields/marks.js';
import { readPaymentMethod } from './fields/payment-method.js';
import { readReferences } from './fields/references.js';
import { type Listing, readListings } from './items/items.js';
import { readParties } from './parties/parties.js';
import type { KnownParties, OwnedTaxId } from './parties/tax-ids.js';
import type { NumberedSurface } from './text/document.js';
import { documentOf } from './text/kept.js';
import type { Span, TextDocument, TextLine } from './text/model.js';
import { type AmountFields, amountFields } from './totals/fields.js';
import { type Ledger, readLedger } from './totals/ledger.js';
import { solveTotals, type Totals } from './totals/totals.js';

type Scalars = Omit<DocumentData, 'line_items' | 'tax_breakdown' | 'issue_date' | 'sale_date' | 'due_date'>;
export type Fields = { [Field in keyof Scalars]?: Choice<NonNullable<Scalars[Field]>> };

/** All that was chosen from one reading of the pages. */
export interface Reading {
  type: string;
  document: TextDocument;
  fields: Fields;
  dates: Dates;
  taxIds: OwnedTaxId[];
  ledger: Ledger;
  totals?: Totals;
  amounts: AmountFields;
  /** The items that add up to the totals, or else those of the first table. */
  listing?: Listing;
  voidMark?: Span;
  /** A till says that this is a refund, and prints its total without a minus. */
  refundMark?: Span;
  /** The buyer issued it, so its letterhead and its sign may mislead. */
  selfBilling?: Span;
}

type Sums = Pick<Reading, 'document' | 'ledger' | 'totals'>;

/** An account on these is nothing to pay into; on an order it is the buyer's own. */
const NOT_PAID_BY_TRANSFER = ['receipt', 'purchase_order', 'delivery_note'];

function sumsOf(pages: NumberedSurface[], type: string, conventions: Conventions): Sums {
  const document = documentOf(pages, conventions);
  const ledger = readLedger(document, readListings(document.lines), type);
  return { document, ledger, totals: solveTotals(ledger) };
}

/** Where nothing else tells what "1,234" means, the reading under which more sums hold does. */
function decidedSums(pages: NumberedSurface[], type: string, given: Conventions): Sums {
  const sums = sumsOf(pages, type, given);
  const isOpen = sums.document.lines.some((line) => line.numbers.some(({ readings }) => readings.length > 1));
  if (!isOpen) return sums;
  const [point, comma] = (['.', ','] as const).map((decimal) => sumsOf(pages, type, { ...given, decimal })) as [
    Sums,
    Sums,
  ];
  const lead = (point.totals?.proofs ?? 0) - (comma.totals?.proofs ?? 0);
  return lead === 0 ? sums : lead > 0 ? point : comma;
}

export function readFields(pages: NumberedSurface[], type: string, given: Conventions, known?: KnownParties): Reading {
  const { document, ledger, totals } = decidedSums(pages, type, given);
  const listing =
    totals?.composition.listing ?? ledger.listings.find(({ hasHeading, isLenient }) => hasHeading && !isLenient);
  const itemLines = new Set(
    listing?.items.flatMap(({ line, heading, description }) => [
      line,
      ...heading,
      ...description.map((span) => span.line),
    ]),
  );
  const isRow = (line: TextLine): boolean => listing?.lines.has(line) ?? false;
  const isItem = (line: TextLine): boolean => itemLines.has(line);

  const references = readReferences(document, type, listing?.hasHeading ? isItem : isRow);
  const parties = readParties(document, type, listing?.hasHeading ? isItem : isRow, known);
  const amounts = amountFields(document, ledger, totals, type, readPaidMark(document, totals?.gross.cents));
  const closing = totals ? [totals.gross, totals.settlement.due, totals.composition.net] : [];
  const currency = readCurrencyOf(
    document,
    closing.flatMap((option) => option?.parts ?? []),
    isRow,
  );
  const ksef = document.lines.find((line) => line.ksefNumbers.length > 0)?.ksefNumbers[0];
  const fields: Fields = {
    invoice_number: references.number,
    currency,
    seller_name: parties.seller.name,
    seller_tax_id: parties.seller.taxId,
    seller_address: parties.seller.address,
    buyer_name: parties.buyer.name,
    buyer_tax_id: parties.buyer.taxId,
    buyer_address: parties.buyer.address,
    payee_name: parties.payee,
    iban: NOT_PAID_BY_TRANSFER.includes(type)
      ? undefined
      : readAccount(document, parties.zones, currency?.value, known),
    payment_method: readPaymentMethod(document, isRow),
    order_number: references.order,
    corrected_invoice_number: references.corrected,
    ksef_number: ksef && certain(ksef.value, [ksef], 'a KSeF number', ksef.isValid ? CHECKED : 0.6),
    reverse_charge: readStatement(document, 'reverseCharge'),
    split_payment: readStatement(document, 'splitPayment'),
    ...amounts.fields,
  };
  const voidMark = type === 'invoice' || type === 'receipt' ? readVoidMark(document, isItem) : undefined;
  const isSellerHeaded = parties.zones.all.some(({ party }) => party === 'seller');
  const selfBilling =
    type === 'invoice' && isSellerHeaded ? undefined : readStatement(document, 'selfBilling')?.spans[0];
  const dates = readDates(document, type, isRow, references);
  return {
    type,
    document,
    fields,
    dates,
    taxIds: parties.taxIds,
    ledger,
    totals,
    amounts,
    listing,
    voidMark,
    refundMark: type === 'receipt' && totals && amounts.sign > 0 ? readRefundMark(document, totals.gross) : undefined,
    selfBilling,
  };
}
