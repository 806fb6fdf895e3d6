import { taxIdKey } from '#values';
import {
  applying,
  type Choice,
  certain,
  confidenceOf,
  type Feature,
  jointLegibility,
  scoreOf,
} from '../fields/choice.js';
import type { PrintedTaxId, TextLine } from '../text/model.js';
import {
  type Context,
  IN_FOOTER,
  IN_SELLERS_ADDRESS,
  OF_BUYERS_COUNTRY,
  ownerSigns,
  UNPLACED,
} from './tax-id-signs.js';
import type { Zones } from './zones.js';

interface PartyLookup {
  find(taxIds: string[], name: string | null): unknown[];
  withAccount(iban: string): unknown[];
}

/** The user's lists of suppliers and of their own companies. */
export interface KnownParties {
  suppliers?: PartyLookup;
  companies?: PartyLookup;
}

/** 1 for a listed supplier, -1 for one of the user's own companies, 0 for both or neither. */
export function listedSide(known: KnownParties | undefined, taxIds: string[], name: string | null): number {
  const isIn = (list: PartyLookup | undefined): number => Math.min(1, list?.find(taxIds, name).length ?? 0);
  return isIn(known?.suppliers) - isIn(known?.companies);
}

/** All the places of one company's id. A score above zero makes it the seller's, below zero the buyer's. */
export interface OwnedTaxId {
  key: string;
  places: PrintedTaxId[];
  features: Feature[];
  score: number;
}

/** 1 for a supplier's id, and for the one that starts the KSeF number; -1 for the user's own. */
export function sideByKnowledge(lines: TextLine[], known?: KnownParties): (id: PrintedTaxId) => number {
  const issuer = lines.find((line) => line.ksefNumbers.length > 0)?.ksefNumbers[0]?.value.slice(0, 10);
  return ({ id }) => (taxIdKey(id) === issuer ? 1 : listedSide(known, [id], null));
}

const has = ({ features }: OwnedTaxId, reason: string): boolean => features.some(([one]) => one === reason);

function choiceOf(owned: OwnedTaxId[], sign: 1 | -1): Choice<string> | undefined {
  const bestPlace = ({ places }: OwnedTaxId): PrintedTaxId =>
    places.reduce((a, b) => (b.rank + Number(b.isValid ?? 0) / 2 > a.rank + Number(a.isValid ?? 0) / 2 ? b : a));
  const CLEAR = 0.5;
  // A footer may give the id of a head office or a marketplace abroad. The seller's heading tells who sells.
  const home = owned
    .filter((one) => has(one, IN_SELLERS_ADDRESS) && sign * one.score >= 1)
    .flatMap((one) => bestPlace(one).country ?? []);
  const isAbroad = ({ country }: PrintedTaxId): boolean => home.length > 0 && !home.includes(country ?? home[0] ?? '');
  // A higher kind of id counts only beside one of another shape: two alike are two companies'.
  const isOutdone = ({ key, score }: OwnedTaxId): boolean =>
    sign * score < 1 &&
    owned.some(
      (other) => sign * other.score >= 1 && other.key.length === key.length && bestPlace(other).isValid !== false,
    );
  const merit = (one: OwnedTaxId): number =>
    (sign * one.score >= CLEAR && !isAbroad(bestPlace(one)) && !isOutdone(one) ? bestPlace(one).rank : -4) +
    Math.min(3, sign * one.score) / 4 +
    (bestPlace(one).isValid ? 0.1 : 0);
  const ranked = owned.filter(({ score }) => sign * score > 0).sort((a, b) => merit(b) - merit(a));
  const scored = ranked.map((one) => {
    const place = bestPlace(one);
    const legibility = place.isValid ? 1 : jointLegibility(one.places.filter(({ id }) => id === place.id));
    const features = one.features.map(([reason, weight]): Feature => [reason, sign * weight]);
    return { value: place.id, spans: [place], features, score: sign * one.score, legibility, place };
  });
  const [best, ...rivals] = scored;
  if (!best) return undefined;
  // A company has one id of each kind in each country, so only a second one of these is a rival.
  const rival = rivals.find(
    ({ place }) =>
      place.rank === best.place.rank && place.country === best.place.country && place.isValid === best.place.isValid,
  );
  const isFirst =
    rival &&
    best.score >= 1 &&
    best.features[0]?.[0] === rival.features[0]?.[0] &&
    best.place.line.index < rival.place.line.index;
  // The small print may name a carrier, a factor or a tax representative, each with its id.
  const isContested =
    sign > 0 &&
    best.features.every(([reason]) => reason === IN_FOOTER) &&
    rivals.some(({ place, score }) => place.rank === best.place.rank && score >= 1);
  // Of two ids in no party's block, either may be the buyer's, whatever their countries.
  const isLevel =
    best.score === UNPLACED &&
    rivals.some(
      ({ place, score }) =>
        place.rank === best.place.rank && place.country !== best.place.country && score === UNPLACED,
    );
  const margin = isContested || isLevel ? 0 : best.score - (rival?.score ?? -Infinity) + (isFirst ? 0.15 : 0);
  return { ...best, rivals, confidence: Math.min(confidenceOf(best.score, margin), best.legibility) };
}

/** A company has one valid id of a kind. A second, which only stands in no party's block, is the other party's. */
function leftOver(owned: OwnedTaxId[], seller: Choice<string> | undefined): Choice<string> | undefined {
  const own = owned.flatMap(({ places }) => places).find((place) => place === seller?.spans[0]);
  const others = owned.filter((one) => {
    const {
      places: [place],
      score,
    } = one;
    return (
      own?.isValid &&
      place?.isValid &&
      place.name === own.name &&
      (place.country === own.country || has(one, OF_BUYERS_COUNTRY)) &&
      score > 0 &&
      score <= UNPLACED &&
      place.id !== own.id &&
      (seller?.score ?? 0) > score
    );
  });
  const place = others.length === 1 ? others[0]?.places[0] : undefined;
  return place && certain(place.id, [place], "another company's id", confidenceOf(UNPLACED / 2));
}

export function assignTaxIds(
  lines: TextLine[],
  zones: Zones,
  context: Context,
): { seller?: Choice<string>; buyer?: Choice<string>; all: OwnedTaxId[] } {
  const MOST_PLACES = 200;
  const byKey = new Map<string, { places: PrintedTaxId[]; features: Map<string, number> }>();
  for (const id of lines.flatMap((line) => line.taxIds).slice(0, MOST_PLACES)) {
    const key = taxIdKey(id.id);
    const group = byKey.get(key) ?? { places: [] as PrintedTaxId[], features: new Map<string, number>() };
    const features = applying(ownerSigns(id, lines, zones, context));
    const isThirdParty = features.some(([, weight]) => weight === 0);
    for (const [reason, weight] of features)
      if (!isThirdParty || Math.abs(weight) > 2) group.features.set(reason, weight);
    group.places.push(id);
    byKey.set(key, group);
  }
  const all = [...byKey].map(([key, { places, features }]) => ({
    key,
    places,
    features: [...features],
    score: scoreOf([...features]),
  }));
  const seller = choiceOf(all, 1);
  return { seller, buyer: choiceOf(all, -1) ?? leftOver(all, seller), all };
}
