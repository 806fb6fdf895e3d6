import { currenciesOfMark, matchesOf, remembered } from '#values';
import type { Concept, Concepts } from './concepts.js';
import { labelKey, lexicon, type Sense } from './lexicon.js';
import { phrasesOf } from './phrases.js';
import { nearestKeys, partsOf } from './spelling.js';

/** A word or phrase of a line. One that the lexicon lacks has no concepts. */
export interface Term {
  start: number;
  end: number;
  concepts: Concepts;
  /** Set where it is, or starts with, a word that the lexicon lacks. */
  isStrange: boolean;
}

interface Meaning {
  senses: Sense[];
  isStrange: boolean;
  /** Short words mean different things in different languages, so they count only in the document's own. */
  isShort: boolean;
  /** So does a word that was split or respelt to find its meaning. */
  isGuess: boolean;
  resolved: Concepts | undefined;
}

/** Letters, with the digits that OCR takes for letters allowed inside a word. */
const TOKEN = /[\p{L}\p{M}]+(?:[015][\p{L}\p{M}]{2,})*°?|[#№]/gu;
const LOOKALIKES: Record<string, string> = { 0: 'o', 1: 'l', 5: 's' };
const LONGEST_SHORT_WORD = 5;
const ALWAYS_ACTIVE = ['en', 'common'];
/** A second language counts when it has this share of the first one's words. */
const SECOND_LANGUAGE_SHARE = 0.4;
/** A scanned word of this length may be misspelt however sure the engine is; a shorter one only if it has doubts. */
const ALWAYS_RESPELT = 7;
const SURE = 0.95;

const keyOf = remembered((word) => labelKey(word.replace(/\d/g, (digit) => LOOKALIKES[digit] ?? digit)));

/** Finds the terms of one document's lines, and learns its languages from them. */
export class TermSpotter {
  private readonly meanings = new Map<string, Meaning>();
  private readonly found: [Term, Meaning][] = [];

  spot(text: string, confidenceAt: (offset: number) => number): Term[] {
    const tokens = matchesOf(TOKEN, text).map(({ 0: word, index }) => ({
      key: keyOf(word),
      start: index,
      end: index + word.length,
      word,
    }));
    return phrasesOf(tokens, text).map(({ key, start, end, word }) => {
      const mayBeMisread = confidenceAt(start) < (key.length >= ALWAYS_RESPELT ? 1 : SURE);
      const term = { start, end, concepts: NONE, isStrange: true };
      this.found.push([term, this.meaningOf(key, mayBeMisread, word)]);
      return term;
    });
  }

  /** Gives every term found its concepts, and returns the document's main language. */
  settle(): string | undefined {
    const votes = new Map<string, number>();
    for (const { senses, isShort, isStrange } of this.meanings.values()) {
      const language = senses[0]?.language;
      if (!language || language === 'common' || isStrange) continue;
      if (senses.every((sense) => sense.language === language)) {
        votes.set(language, (votes.get(language) ?? 0) + (isShort ? 0.25 : 1));
      }
    }
    const ranked = [...votes].sort((a, b) => b[1] - a[1]);
    const most = ranked[0]?.[1] ?? 0;
    const strong = ranked.filter(([, count]) => count >= most * SECOND_LANGUAGE_SHARE).map(([language]) => language);
    const FEW_WORDS = 3;
    const isActive = ({ language }: Sense): boolean =>
      most < FEW_WORDS || ALWAYS_ACTIVE.includes(language) || strong.includes(language);
    for (const [term, meaning] of this.found) {
      if (!meaning.resolved) {
        const active = meaning.senses.filter(isActive);
        meaning.resolved = conceptsIn(
          active.length > 0 || meaning.isShort || meaning.isGuess ? active : meaning.senses,
        );
      }
      term.concepts = meaning.resolved;
      term.isStrange = meaning.isStrange || meaning.resolved.size === 0;
    }
    return ranked[0]?.[0];
  }

  private meaningOf(key: string, mayBeMisread: boolean, word: string): Meaning {
    const isCurrency = currenciesOfMark(word).length > 0;
    const id = isCurrency ? '¤' : mayBeMisread && !lexicon().senses.has(key) ? `${key}?` : key;
    let meaning = this.meanings.get(id);
    if (!meaning) {
      meaning = isCurrency ? currencyMark() : lookUp(key, mayBeMisread);
      this.meanings.set(id, meaning);
    }
    return meaning;
  }
}

const NONE: Concepts = new Set<Concept>();

function conceptsIn(senses: Sense[]): Concepts {
  if (senses.length === 0) return NONE;
  const concepts = new Set<Concept>();
  for (const sense of senses) for (const concept of sense.concepts) concepts.add(concept);
  return concepts;
}

function currencyMark(): Meaning {
  const senses: Sense[] = [{ language: 'common', concepts: ['currencyMark'] }];
  return { senses, isStrange: false, isShort: true, isGuess: false, resolved: undefined };
}

function lookUp(key: string, mayBeMisread: boolean): Meaning {
  const { senses } = lexicon();
  const isShort = key.length <= LONGEST_SHORT_WORD;
  const exact = senses.get(key);
  if (exact) return { senses: exact, isStrange: false, isShort, isGuess: false, resolved: undefined };
  const parts = partsOf(key);
  const nearest = mayBeMisread ? nearestKeys(key) : [];
  const keys = nearest.length > 0 ? nearest : (parts ?? ['']);
  const found = keys.flatMap((part) => senses.get(part) ?? []);
  return { senses: found, isStrange: keys[0] === '', isShort, isGuess: true, resolved: undefined };
}
