import { readdirSync } from 'node:fs';
import { distance } from 'fastest-levenshtein';
import { type BuiltInType, builtInTypes } from '#contracts';
import { fold, loadJson, remembered } from '#values';

/**
 * `order` alone heads a shop's confirmation as often as a buyer's order, so it is a weaker title. A `cited` document,
 * such as a contract, is `other`, but bills quote it by number all the time.
 */
export type TitleSense = BuiltInType | 'order' | 'cited';
export const hintSenses = [
  'notPayable',
  'denial',
  'dunning',
  'remitting',
  'ordering',
  'delivering',
  'billing',
  'till',
] as const;
export type HintSense = (typeof hintSenses)[number];
type PlaceSense = 'addressee' | 'street' | 'salutation' | 'column' | 'total' | 'carry' | 'goesOn' | 'continuation';
type PageSense = 'attachment' | 'original' | 'copy' | 'separator' | 'blank';
/** Around a title: "Subject: second" (lead) "reminder" "for" (about) "invoice" "no." (numberMark) "17" "of" (dated). */
type TitleWord = 'lead' | 'about' | 'numberMark' | 'dated' | 'qualifier';
export type Sense = TitleSense | HintSense | PlaceSense | PageSense | 'page' | 'of' | TitleWord;

interface LanguageFile {
  /** The phrases of each sense, parted by commas. */
  phrases: Partial<Record<Sense, string>>;
  /** Words that keep their sense at the end of a compound, as in "Warenrechnung". */
  compoundHeads?: Partial<Record<TitleSense, string[]>>;
}

interface Vocabulary {
  senses: Map<string, Sense[]>;
  /** For the first letters of any phrase, the length of the longest that starts so. */
  reach: Map<string, number>;
  compoundHeads: [key: string, sense: TitleSense][];
  titles: [key: string, sense: TitleSense][];
}

/** Tokens `start` up to `end` spell a phrase. */
export interface Match {
  key: string;
  senses: Sense[];
  start: number;
  end: number;
}

const FOLDER = new URL('./languages/', import.meta.url);
const INDEXED_LETTERS = 4;
/** A shorter word is one letter away from too many others. */
const SHORTEST_MISREAD = 7;

export const isTitleSense = (sense: Sense): sense is TitleSense =>
  sense === 'order' || sense === 'cited' || builtInTypes.some((type) => type === sense);

/** Phrases are compared by their letters alone, so spacing, hyphens and lost spaces do not matter. */
const keyOf = (phrase: string): string => fold(phrase).replace(/\P{L}/gu, '');

function load(): Vocabulary {
  const loaded: Vocabulary = { senses: new Map(), reach: new Map(), compoundHeads: [], titles: [] };
  const add = (key: string, sense: Sense): void => {
    loaded.senses.set(key, [...(loaded.senses.get(key) ?? []), sense]);
    if (isTitleSense(sense) && key.length >= SHORTEST_MISREAD) loaded.titles.push([key, sense]);
    for (let length = 1; length <= INDEXED_LETTERS; length++) {
      const opening = key.slice(0, length);
      loaded.reach.set(opening, Math.max(key.length, loaded.reach.get(opening) ?? 0));
    }
  };
  for (const name of readdirSync(FOLDER).filter((file) => file.endsWith('.json'))) {
    const { phrases, compoundHeads = {} } = loadJson<LanguageFile>(new URL(name, FOLDER));
    for (const [sense, list] of Object.entries(phrases)) {
      for (const phrase of list.split(',')) add(keyOf(phrase), sense as Sense);
    }
    for (const [sense, heads] of Object.entries(compoundHeads)) {
      for (const head of heads) loaded.compoundHeads.push([keyOf(head), sense as TitleSense]);
    }
  }
  return loaded;
}

let cached: Vocabulary | undefined;

function vocabulary(): Vocabulary {
  cached ??= load();
  return cached;
}

export function means(token: string | undefined, sense: Sense): boolean {
  return (
    vocabulary()
      .senses.get(token ?? '')
      ?.includes(sense) ?? false
  );
}

/** The longest phrase at each place, left to right, none inside another. */
export function phrasesIn(tokens: string[]): Match[] {
  const { senses, reach } = vocabulary();
  const matches: Match[] = [];
  for (let start = 0; start < tokens.length; start++) {
    let longest: Match | undefined;
    let key = '';
    for (let end = start + 1; end <= tokens.length; end++) {
      key += tokens[end - 1];
      if (key.length > (reach.get(key.slice(0, INDEXED_LETTERS)) ?? 0)) break;
      const found = senses.get(key);
      if (found) longest = { key, senses: found, start, end };
    }
    if (!longest) continue;
    matches.push(longest);
    start = longest.end - 1;
  }
  return matches;
}

const titleSpelledIn = remembered((token): TitleSense | undefined => {
  const { compoundHeads, titles } = vocabulary();
  const found =
    compoundHeads.find(([head]) => token.endsWith(head)) ??
    titles.find(([key]) => token.startsWith(key) && means(token.slice(key.length), 'numberMark'));
  return found?.[1];
});

const titleMisreadAs = remembered((token): TitleSense | undefined => {
  const { compoundHeads, titles } = vocabulary();
  const isNear = (key: string, text: string): boolean =>
    Math.abs(key.length - text.length) <= 1 && distance(key, text) <= 1;
  const endsNear = (head: string): boolean =>
    head.length > SHORTEST_MISREAD && [0, 1].some((extra) => isNear(head, token.slice(-head.length - extra)));
  return (titles.find(([key]) => isNear(key, token)) ?? compoundHeads.find(([head]) => endsNear(head)))?.[1];
});

/** The title in a word that is no phrase itself: a compound, a title run into "No", or one that OCR misread. */
export function titleWithin(token: string, mayBeMisread: boolean): TitleSense | undefined {
  if (token.length < SHORTEST_MISREAD || !/\p{L}{4}/u.test(token)) return undefined;
  return titleSpelledIn(token) ?? (mayBeMisread ? titleMisreadAs(token) : undefined);
}
