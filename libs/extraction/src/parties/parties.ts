import { median } from '#pages/layout';
import { type Candidate, type Choice, certain, choose, scoreOf } from '../fields/choice.js';
import { edgeLines } from '../text/countries.js';
import type { Span, TextDocument, TextLine } from '../text/model.js';
import { cellOf, legibilityOf, wordsOf } from '../text/spans.js';
import { addresseeSigns, loneAddressIn } from './addressee-signs.js';
import {
  closeRivalsOf,
  doubted,
  followsOtherCompany,
  hasTwoSellers,
  isOfOtherCompany,
  mayBeAddressee,
  NAME_MARGIN,
  noSurerThanName,
} from './doubts.js';
import { type Context, isIllegible, issuerSigns, OF_ANY_ADDRESS, OF_ANY_COMPANY } from './name-signs.js';
import { domainsOf, findNames, hasTaxId, type Name } from './names.js';
import { nameCandidates, withSharedKeys } from './namesakes.js';
import { assignTaxIds, type KnownParties, listedSide, type OwnedTaxId, sideByKnowledge } from './tax-ids.js';
import { Zones } from './zones.js';

export interface PartyReading {
  name?: Choice<string>;
  address?: Choice<string>;
  taxId?: Choice<string>;
}

export interface Parties {
  seller: PartyReading;
  buyer: PartyReading;
  payee?: Choice<string>;
  taxIds: OwnedTaxId[];
  zones: Zones;
}

/** A name with one letter misread still tells who it is, so the OCR's doubt counts for less than in a number. */
const NAME_TOLERANCE = 0.3;
const BILLS = ['invoice', 'credit_note'];

const trustInName = ({ spans }: Candidate<string>): number =>
  Math.max(...spans.flatMap(wordsOf).map(({ confidence }) => confidence)) ** NAME_TOLERANCE;

/** How many proper names come before each. One beside another is hardly later than it. */
function ranksOf(names: Name[]): Map<Name, number> {
  const ranks = new Map<Name, number>();
  let [rank, last]: [number, TextLine | undefined] = [-1, undefined];
  for (const name of names) {
    const line = name.spans[0]?.line;
    const next: number = rank + (line === last ? 0.5 : 1);
    ranks.set(name, next);
    const isAddressee = name.zone === 'buyer' || name.zone === 'shipTo';
    if (!isIllegible(name) && !name.isVariant && !name.isSentence && !isAddressee) [rank, last] = [next, line];
  }
  return ranks;
}

/** Only a name of another party is a rival: not one in the winner's block, nor any at the head of a till roll. */
function chooseIssuer(names: Name[], context: Context): Choice<string> | undefined {
  const ranks = ranksOf(names);
  const [best, ...others] = nameCandidates(names, (name) => issuerSigns(name, ranks.get(name) ?? 0, context)).sort(
    (a, b) => scoreOf(b.features) - scoreOf(a.features),
  );
  if (!best) return undefined;
  const isUnder = (upper: Name, lower: Name): boolean =>
    upper.block.includes(cellOf(lower.spans[0] as Span)) && !upper.isOneLine;
  const rivals = others.filter(
    ({ name }) => !context.isReceipt && !isUnder(best.name, name) && !isUnder(name, best.name),
  );
  // A buyer is as often a company as a seller is, so a legal form does not tell two addresses side by side apart.
  const isBeside = ({ name }: { name: Name }): boolean =>
    name.spans[0]?.line === best.name.spans[0]?.line &&
    name.address.length > 0 &&
    (hasTaxId(name) || !hasTaxId(best.name));
  const isPaired = rivals.some(isBeside) && best.features.every(([reason]) => OF_ANY_ADDRESS.includes(reason));
  const candidates = [best, ...rivals].map((one) =>
    isPaired ? { ...one, features: one.features.filter(([reason]) => !OF_ANY_COMPANY.includes(reason)) } : one,
  );
  const issuer = choose(candidates, 0.3, { trustIn: trustInName, safeMargin: NAME_MARGIN });
  return isPaired && closeRivalsOf(issuer).length > 0 ? doubted(issuer) : issuer;
}

function addressChoice(name: Name | undefined, confidence: number): Choice<string> | undefined {
  const spans = name?.address ?? [];
  const value = spans.map(({ text }) => text.replace(/,$/, '')).join(', ');
  return value ? certain(value, spans, 'under the name', Math.min(confidence, ...spans.map(legibilityOf))) : undefined;
}

/** Tells the seller, the buyer and the payee apart, by headings, by where they stand and by what is known of them. */
export function readParties(
  document: TextDocument,
  type: string,
  isTable: (line: TextLine) => boolean,
  known?: KnownParties,
): Parties {
  const { lines } = document;
  const edges = edgeLines(lines);
  const zones = new Zones(edges, lines, isTable);
  const names = withSharedKeys(
    findNames(
      edges.filter((line) => !isTable(line)),
      lines,
      zones,
    ),
  );
  const sideOf = sideByKnowledge(lines, known);
  // An order is issued by the buyer, so its letterhead is the buyer's.
  const isOrder = type === 'purchase_order';
  const swap = (party: Name['heads']): Name['heads'] =>
    party === 'seller' ? 'buyer' : party === 'buyer' ? 'seller' : party;
  const seen = isOrder ? names.map((name) => ({ ...name, heads: swap(name.heads), zone: swap(name.zone) })) : names;
  const sideOfBlock = ({ block }: Name): number =>
    Math.sign(
      block
        .flatMap((cell) => cell.line.taxIds.filter((id) => cellOf(id) === cell))
        .reduce((sum, id) => sum + sideOf(id), 0),
    );
  const usualSize = median(edges.map(({ size }) => size));
  const context: Context = {
    lines,
    isReceipt: type === 'receipt',
    domains: domainsOf(edges, zones),
    bodyStart: lines.find(isTable)?.index ?? lines.length,
    usualSize,
    loneAddress: BILLS.includes(type) ? loneAddressIn(seen, usualSize) : undefined,
    knownSide: (name) => (isOrder ? -1 : 1) * (listedSide(known, [], name.text) || sideOfBlock(name)),
    addressees: new Set(seen.filter(({ heads }) => heads === 'buyer').map(({ key }) => key)),
  };
  const placesOf = (choice: Choice<string> | undefined): Name[] => names.filter(({ key }) => key === choice?.key);
  const issuer = chooseIssuer(seen, context);
  const issuerPlaces = placesOf(issuer);
  const addressees = nameCandidates(
    seen.filter(({ key, heads }) => key !== issuer?.key || heads === 'buyer'),
    (name) => addresseeSigns(name, issuerPlaces, context),
  );
  const addressee = choose(addressees, 0.28, { trustIn: trustInName, safeMargin: NAME_MARGIN });
  const [seller, buyer] = isOrder ? [addressee, issuer] : [issuer, addressee];
  const isAlone = BILLS.includes(type) && !addressee && !zones.all.some(({ party }) => party === 'buyer');
  const mayBeBuyer = isAlone && issuer !== undefined && mayBeAddressee(issuer, names, context);
  const payee = names.find(({ heads, key }) => heads === 'payee' && key !== seller?.key);
  const hasPayee =
    payee !== undefined ||
    placesOf(seller).every(({ heads }) => heads === 'payee') ||
    !names.some(({ heads }) => heads === 'payee');
  const taxIds = assignTaxIds(lines, zones, {
    seller: placesOf(seller),
    buyer: placesOf(buyer),
    isOrder,
    hasPayee,
    sideOf,
  });
  const reading = (name: Choice<string> | undefined, taxId: Choice<string> | undefined): PartyReading => ({
    name,
    taxId,
    address: addressChoice(
      placesOf(name).find(({ address }) => address.length > 0),
      name?.confidence ?? 0,
    ),
  });
  const mayBeOthers =
    isOfOtherCompany(taxIds.seller, placesOf(seller), names) ||
    (BILLS.includes(type) &&
      (followsOtherCompany(taxIds.seller, placesOf(seller), lines) || hasTwoSellers(taxIds.seller, names)));
  const sellersId = mayBeOthers ? doubted(taxIds.seller) : noSurerThanName(taxIds.seller, seller, buyer, mayBeBuyer);
  return {
    seller: reading(mayBeBuyer ? doubted(seller) : seller, sellersId),
    buyer: reading(buyer, taxIds.buyer),
    payee: payee && certain(payee.text, payee.spans, "under the payee's heading", 0.85),
    taxIds: taxIds.all,
    zones,
  };
}
