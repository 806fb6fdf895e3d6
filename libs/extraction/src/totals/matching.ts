import { centsOf, type Listing, listingOf } from '../items/items.js';
import type { Composition } from './composition.js';
import type { Adjustment, Ledger } from './ledger.js';
import { bridge, type Option } from './options.js';

export interface Match {
  listing: Listing;
  adjustments: Adjustment[];
}

/** Discounts and charges are tried on the likeliest listings only: each further one is a further chance of a false match. */
const BRIDGED_LISTINGS = 4;

function matchAmong(listings: Listing[], targets: number[], adjustments: Adjustment[]): Match | undefined {
  const exact = listings.find(({ items, sum, grossSum = Number.NaN }) =>
    targets.some((target) =>
      [sum, grossSum].some((own) => Math.abs(Math.abs(own) - target) <= Math.max(1, items.length / 2)),
    ),
  );
  if (exact) return { listing: exact, adjustments: [] };
  for (const listing of listings.slice(0, BRIDGED_LISTINGS)) {
    const outside = adjustments.filter(({ amount }) => !listing.lines.has(amount.number.line));
    const found = targets.map((target) => bridge(target - Math.abs(listing.sum), outside)).find(Boolean);
    if (found) return { listing, adjustments: found };
  }
  return undefined;
}

/** A row that no arithmetic of its own vouches for, and that the total leaves out, is a note or a subtotal. */
function withoutExtras(listing: Listing | undefined, targets: number[]): Match | undefined {
  const doubtful = listing?.items.filter(({ isProven, position }) => !isProven && !position) ?? [];
  if (!listing || doubtful.length === listing.items.length) return undefined;
  const terms = doubtful.map((item) => ({ item, signed: Math.sign(listing.sum) * centsOf(item.amount) }));
  const extras = targets.map((target) => bridge(Math.abs(listing.sum) - target, terms)).find(Boolean);
  const left = new Set(extras?.map(({ item }) => item));
  return (
    extras && {
      listing: listingOf(
        listing.items.filter((item) => !left.has(item)),
        true,
      ),
      adjustments: [],
    }
  );
}

/** The list of items that comes to one of the targets, with the discounts and charges that it takes. */
export function matchListing({ listings, adjustments }: Ledger, targets: number[], gross: Option): Match | undefined {
  const own = gross.parts[0]?.number.line;
  const usable = listings.filter(({ lines, sum }) => sum !== 0 && !(own && lines.has(own)));
  const headed = usable.filter(({ hasHeading }) => hasHeading);
  // Where there is a table, one line elsewhere that equals a total is that total again, and no item.
  const loose = usable.filter(({ hasHeading, items }) => !hasHeading && (headed.length === 0 || items.length > 1));
  return (
    matchAmong(headed, targets, adjustments) ??
    withoutExtras(headed[0], targets) ??
    matchAmong(loose, targets, adjustments)
  );
}

/** Once the totals prove themselves, whatever stands between the items and the net total may lead from one to the other. */
export function matchByPlace({ listings, amounts }: Ledger, net: Option): Match | undefined {
  const listing = listings.find(({ hasHeading }) => hasHeading);
  const [from, to] = [listing?.items.at(-1)?.line.index ?? Infinity, net.parts[0]?.number.line.index ?? 0];
  const between = amounts.filter(
    ({ number, cents, roles }) =>
      number.isMoney &&
      number.line.index > from &&
      number.line.index < to &&
      cents > 0 &&
      cents !== net.cents &&
      cents !== Math.abs(listing?.sum ?? 0) &&
      !roles.tax,
  );
  const terms = between.map((amount) => ({
    amount,
    signed: amount.roles.discount || amount.number.value * (listing?.sum ?? 1) < 0 ? -amount.cents : amount.cents,
  }));
  const adjustments = listing && bridge(net.cents - Math.abs(listing.sum), terms);
  return adjustments && { listing, adjustments };
}

/** The items that come to the subtotal, from which steps that have no known name lead on to the total. */
export function matchSubtotal(
  ledger: Ledger,
  { subtotal, adjustments }: Composition,
  gross: Option,
): Match | undefined {
  const listing = subtotal && matchListing({ ...ledger, adjustments: [] }, [subtotal.cents], gross)?.listing;
  return listing && { listing, adjustments };
}
