import type { Box, Surface } from '#contracts';
import { type Cell, heightOf, linesOf, median } from '#pages/layout';
import { fold, remembered } from '#values';
import { type Match, phrasesIn, type Sense } from './vocabulary.js';

export interface Phrase {
  cell: Cell;
  /** Folded words. A word with a digit in it stays whole; any other falls into its runs of letters. */
  tokens: string[];
  matches: Match[];
  /** The height of its letters over that of the page's usual ones. */
  size: number;
}

export interface Row {
  text: string;
  box: Box;
  phrases: Phrase[];
  endsInAmount: boolean;
}

const AMOUNT_AT_END = /\d[.,]\d\d(?!\d)\D{0,6}$/;

const SPACED_OUT = { tokens: 5, letters: 1.8 };

export const hasDigit = (text: string): boolean => /\d/.test(text);

export const tokensOf = remembered((text): string[] =>
  fold(text)
    .split(/[\s:#°]+|\.{2,}/)
    .flatMap((word) => (hasDigit(word) ? [word] : (word.match(/\p{L}+/gu) ?? []))),
);

/** "R E C H N U N G" is one word, also where OCR runs some of its letters together. */
function closedUp(tokens: string[]): string[] {
  const letters = tokens.join('');
  const isSpacedOut = tokens.length >= SPACED_OUT.tokens && letters.length <= SPACED_OUT.letters * tokens.length;
  return isSpacedOut && !hasDigit(letters) ? [letters] : tokens;
}

export function rowsOf(surface: Surface): Row[] {
  const usualHeight = median(surface.words.map(heightOf)) || 1;
  return linesOf(surface).map(({ text, box, cells }) => ({
    text,
    box,
    endsInAmount: AMOUNT_AT_END.test(text),
    phrases: cells.map((cell) => {
      const tokens = closedUp(tokensOf(cell.text));
      return { cell, tokens, matches: phrasesIn(tokens), size: median(cell.words.map(heightOf)) / usualHeight };
    }),
  }));
}

export function says(row: Row, sense: Sense): boolean {
  return row.phrases.some(({ matches }) => matches.some(({ senses }) => senses.includes(sense)));
}

/** Whether the phrase opens with the sense, and has no more than `extraWords` words after it, numbers aside. */
export function opensWith({ matches: [first], tokens }: Phrase, sense: Sense, extraWords: number): boolean {
  if (!first?.senses.includes(sense) || !tokens.slice(0, first.start).every(hasDigit)) return false;
  return tokens.slice(first.end).filter((token) => !hasDigit(token)).length <= extraWords;
}
