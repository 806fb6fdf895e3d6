import { type Extraction, fieldIssue } from '#contracts';
import { hasAny } from '../lexicon/concepts.js';
import type { Reading } from '../reading.js';
import type { PrintedNumber } from '../text/model.js';
import { bridge } from '../totals/options.js';
import { isWellRead, lineItemsOf } from './line-items.js';

const LABELLED = 0.35;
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
export function addLineItems(result: Extraction, reading: Reading): void {
  const { listing, totals, amounts, ledger } = reading;
  const addsUp = listing !== undefined && listing === totals?.composition.listing;
  const billed = (totals?.composition.net ?? totals?.gross)?.cents ?? Infinity;
  if (listing && !addsUp && ledger.isInstalment && listing.sum >= billed) {
    const message =
      'The lines are those of the whole order, of which this invoice bills a part, so they were left out.';
    result.warnings.push(fieldIssue('lines_of_order', 'line_items', message));
  } else if (
    listing &&
    (addsUp || !totals || (!ledger.isReceipt && !isOneSection(reading) && isWellRead(listing, straysOf(reading))))
  ) {
    const { items, evidence } = lineItemsOf(listing, amounts.sign, addsUp);
    result.data.line_items = items;
    Object.assign(result.evidence, evidence);
  } else if (totals) {
    result.warnings.push(
      fieldIssue('lines_unread', 'line_items', 'No line items that add up to the totals could be read.'),
    );
  }
}
