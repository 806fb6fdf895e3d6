import { distance } from 'fastest-levenshtein';
import { remembered } from '#values';
import { lexicon } from './lexicon.js';

/** Shorter parts, and shorter misspelt words, match by chance. */
const SHORTEST_PART = 3;
const SHORTEST_MISSPELT = 5;
const SHORTEST_HEAD = 5;
const LONGEST_WORD = 40;
const SHORT_PARTS = new Set(['nr', 'no', 'id', 'of', 'ht', 'de', 'do']);
/** What German and Dutch put between the parts of a compound. */
const LINKS = ['', 's', 'n', 'en', 'es'];
/** Concepts that keep their meaning at the end of a compound with an unknown start: "Zählernummer", "Hauptstraße". */
const HEADS = [
  'number',
  'date',
  'amount',
  'total',
  'street',
  'charge',
  'discount',
  'price',
  'description',
  'invoice',
  'trade',
  'tax',
];

/** And those that keep it at the start: "Gesamtprämie". */
const OPENINGS = ['total', 'net', 'gross'];

function knownParts(key: string, left: number): string[] | undefined {
  const { senses } = lexicon();
  const isPart = (part: string): boolean => (part.length >= SHORTEST_PART || SHORT_PARTS.has(part)) && senses.has(part);
  if (isPart(key)) return [key];
  for (let length = key.length - 2; length >= 2 && left > 1; length--) {
    const first = key.slice(0, length);
    if (!isPart(first)) continue;
    for (const link of LINKS.filter((letters) => key.startsWith(letters, length))) {
      const rest = knownParts(key.slice(length + link.length), left - 1);
      if (rest) return [first, ...rest];
    }
  }
  return undefined;
}

/** The known words in a compound, or in words whose spaces OCR lost. An unknown start comes back as ''. */
export const partsOf = remembered((key): string[] | undefined => {
  if (key.length <= SHORTEST_HEAD || key.length > LONGEST_WORD) return undefined;
  const MOST_PARTS = 4;
  const parts = knownParts(key, MOST_PARTS);
  const means = (part: string, wanted: string[]): boolean =>
    lexicon()
      .senses.get(part)
      ?.some(({ concepts }) => concepts.some((one) => wanted.includes(one))) ?? false;
  const stem = LINKS.map((link) => (key.endsWith(link) ? key.slice(0, key.length - link.length) : '')).find(
    (one) => one.length >= SHORTEST_HEAD && lexicon().senses.has(one),
  );
  if (stem) return [stem];
  const telling = parts?.filter((part) => !means(part, ['filler', 'weak'])) ?? [];
  // A "Warenrechnung" is an invoice, whatever its first part means alone.
  if (
    telling.length === 2 &&
    means(telling[1] ?? '', ['invoice']) &&
    !means(telling[0] ?? '', ['previous', 'related', 'creditNote', 'total'])
  )
    return telling.slice(1);
  if (telling.length > 1 && telling.some((part) => part.length > SHORTEST_PART)) return parts;
  for (let length = key.length - SHORTEST_PART; length >= SHORTEST_HEAD; length--) {
    if (means(key.slice(-length), HEADS)) return ['', key.slice(-length)];
  }
  const opening = [SHORTEST_HEAD + 1, SHORTEST_HEAD]
    .map((length) => key.slice(0, length))
    .find((word) => means(word, OPENINGS));
  return opening && key.length > opening.length + SHORTEST_PART ? ['', opening] : undefined;
});

let keysByEdge: Map<string, string[]> | undefined;

function indexByEdges(): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const key of lexicon().senses.keys()) {
    if (key.length < SHORTEST_MISSPELT) continue;
    for (const edge of [`^${key.slice(0, 2)}`, `${key.slice(-2)}$`]) {
      if (!index.get(edge)?.push(key)) index.set(edge, [key]);
    }
  }
  return index;
}

/** The labels that are one misread letter away; two for a long one. One misread letter leaves an end of it intact. */
export const nearestKeys = remembered((key): string[] => {
  if (key.length < SHORTEST_MISSPELT || key.length > LONGEST_WORD) return [];
  keysByEdge ??= indexByEdges();
  const LONG = 12;
  const near = new Set([`^${key.slice(0, 2)}`, `${key.slice(-2)}$`].flatMap((edge) => keysByEdge?.get(edge) ?? []));
  const within = (errors: number): string[] =>
    [...near].filter((known) => Math.abs(known.length - key.length) <= errors && distance(known, key) <= errors);
  const nearest = within(1);
  return nearest.length === 0 && key.length >= LONG ? within(2) : nearest;
});
