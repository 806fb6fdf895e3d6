import { aboveCaption, leftCaption } from '../features/captions.js';
import { cellBefore } from '../features/neighbours.js';
import type { Sign } from '../fields/choice.js';
import { hasAny } from '../lexicon/concepts.js';
import type { PrintedTaxId, TextCell, TextLine } from '../text/model.js';
import { cellOf, hasConcept, overlapOf } from '../text/spans.js';
import { isOfAgent } from './agents.js';
import { isFooter, type Name } from './names.js';
import { followsCustomer, isAmongBuyersDetails, isInReverseChargeNote, isOfBuyersCountry } from './unplaced-ids.js';
import type { Zones } from './zones.js';

export interface Context {
  seller: Name[];
  buyer: Name[];
  isOrder: boolean;
  /** The payee is someone else than the seller. */
  hasPayee: boolean;
  sideOf: (id: PrintedTaxId) => number;
}

/** In letter heights: an id this far under a name still goes with it. */
const REACH_OF_NAME = 12;
const MOST_LINES_APART = 16;
/** How much larger than a name's letters a title's are. */
const TITLE_SIZE = 1.2;
/** An id in neither party's block is more often the issuer's. */
export const UNPLACED = 0.6;
/** One such doubt holds the record, and all three still do not make the id the buyer's. */
const DOUBT = 0.19;
export const UNDER_SELLER = "under the seller's name";
export const IN_FOOTER = 'in the footer';
export const IN_NO_BLOCK = "in no party's block";
export const IN_SELLERS_ADDRESS = "with the seller's address";
export const OF_BUYERS_COUNTRY = "of the buyer's country";

/** How far under the nearest of a party's names a cell stands, in letter heights. */
function distanceUnder(names: Name[], cells: TextCell[], lines: TextLine[]): number {
  const distances = names.flatMap(({ spans: [first], block }) =>
    cells.map((cell) => {
      const name = first && cellOf(first);
      if (name?.line.page !== cell.line.page || name.line.index > cell.line.index) return Infinity;
      // The document's title between them ends the block, however near the id stands.
      const between = lines.slice(name.line.index + 1, cell.line.index + 1);
      if (between.length > MOST_LINES_APART) return Infinity;
      const ownLines = new Set(block.filter(({ size }) => size < TITLE_SIZE * name.size).map(({ line }) => line));
      if (between.some((line) => !ownLines.has(line) && line.terms[0]?.concepts.has('invoice'))) return Infinity;
      if (block.includes(cell)) return Math.min(REACH_OF_NAME / 2, cell.line.index - name.line.index);
      return overlapOf(name, cell) > 0 ? (cell.top - name.top) / cell.size : Infinity;
    }),
  );
  return Math.min(...distances);
}

/** What makes an id the seller's, above zero, or the buyer's. A weight of zero makes it neither's. */
export function ownerSigns(
  id: PrintedTaxId,
  lines: TextLine[],
  zones: Zones,
  { seller, buyer, isOrder, hasPayee, sideOf }: Context,
): Sign[] {
  const cell = cellOf(id);
  const caption = leftCaption(id);
  const over = cell.start === id.start ? aboveCaption(id, lines) : undefined;
  const isNamedAbove =
    over && hasAny(over.concepts, ['taxId', 'tax']) && !hasAny(caption?.concepts ?? new Set(), ['taxId', 'tax']);
  const concepts = (isNamedAbove ? over : caption)?.concepts ?? new Set();
  const label = cell.start === id.start && caption ? cellBefore(cell) : undefined;
  const cells = label ? [label, cell] : [cell];
  const found = cells.map((one) => zones.partyAt(one)).find(Boolean);
  const isBuyers = found === 'shipTo' && buyer.every((name) => name.zone === 'shipTo') && buyer.length > 0;
  const zone = found === 'payee' && !hasPayee ? 'seller' : isBuyers ? 'buyer' : found;
  const [underSeller, underBuyer] = [distanceUnder(seller, cells, lines), distanceUnder(buyer, cells, lines)];
  const issuer = isOrder ? -1 : 1;
  const isPlaced = zone === 'seller' || zone === 'buyer';
  const isNear = !isPlaced && Math.min(underSeller, underBuyer) < REACH_OF_NAME;
  const isInBlock = Math.min(underSeller, underBuyer) <= REACH_OF_NAME / 2;
  const isUnplaced = !zone && !isNear && !isFooter(id);
  const isOpen = isUnplaced && !isOrder && !hasAny(concepts, ['seller', 'ours']);
  const isOthers = (zone === 'payee' || zone === 'shipTo' || concepts.has('payee')) && !isFooter(id);
  return [
    ["labelled as the seller's", 2.5, concepts.has('seller')],
    ["labelled as the buyer's", -2.5, concepts.has('buyer')],
    ['labelled "our"', 2.5 * issuer, concepts.has('ours')],
    ['labelled "your"', -2.5 * issuer, concepts.has('yours') && !hasAny(concepts, ['seller', 'buyer'])],
    ["in the seller's block", 1.2, zone === 'seller'],
    [IN_SELLERS_ADDRESS, 0.05, zone === 'seller' && underSeller <= REACH_OF_NAME / 2],
    ["in the buyer's block", -1.2, zone === 'buyer' && !isFooter(id)],
    [UNDER_SELLER, isInBlock ? 1 : 0.6, isNear && underSeller <= underBuyer],
    ["under the buyer's name", isInBlock ? -1 : -0.6, isNear && underBuyer < underSeller],
    ["a third party's", 0, isOthers || hasConcept(cell, 'onBehalf') || isOfAgent(cell, lines)],
    [IN_FOOTER, 1.3 * issuer, isFooter(id)],
    [IN_NO_BLOCK, UNPLACED * issuer, isUnplaced],
    [
      "among the buyer's details",
      -DOUBT,
      isOpen &&
        (isAmongBuyersDetails(cells, lines, seller, buyer) ||
          (isNamedAbove && followsCustomer(cellOf(over.span), lines))),
    ],
    ['in a note on reverse charge', -DOUBT, isOpen && isInReverseChargeNote(cell, lines)],
    [OF_BUYERS_COUNTRY, -DOUBT, isOpen && isOfBuyersCountry(id, lines, seller, buyer)],
    ['known', 3 * sideOf(id), sideOf(id) !== 0],
  ];
}
