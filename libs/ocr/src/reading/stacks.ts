// To the finder, a column of one- and two-digit numbers looks like a line of text that runs up the page.
import type { Box, Word } from '#contracts';
import { intersectionOf } from '#pages/layout';
import type { Engine } from '../engines/engine.js';
import type { Frame } from '../layout/frame.js';
import { readCut } from './line.js';
import { lineIn, placed } from './place.js';

/** In word heights: how far a number reaches from the middle of its column, and the column beyond what was seen of it. */
const REACH = { across: 1.5, down: 3 };
/** A slice of real sideways text reads as nothing, or as letters. */
const SURE = 0.6;
const MOST_MISSES = 4;
const MOST_STACKS = 40;
const READ_SHARE = 0.4;

const middleOf = ([, top, , bottom]: Box): number => (top + bottom) / 2;
const isOnRow = (word: Word, [, top, , bottom]: Box): boolean =>
  middleOf(word.box) > top && middleOf(word.box) < bottom;

const touches = ({ box }: Word, stack: Box): boolean => intersectionOf(box, stack) !== undefined;

/** Whether words have been read in so much of a stack that it is a column, and no sideways line. */
export function isCovered(stack: Box, words: Word[]): boolean {
  const covered = words.reduce((sum, word) => sum + (touches(word, stack) ? word.box[3] - word.box[1] : 0), 0);
  return covered >= READ_SHARE * (stack[3] - stack[1]);
}

/** The places where a column crosses the rows of words, and no word has been read. The nearest word gives each its height. */
function gapsIn(stack: Box, words: Word[], { page }: Frame): Box[] {
  const x = (stack[0] + stack[2]) / 2;
  const distance = ({ box }: Word): number => Math.max(box[0] - x, x - box[2]);
  const near = words.filter(({ box }) => {
    const reach = REACH.down * (box[3] - box[1]);
    return box[3] > stack[1] - reach && box[1] < stack[3] + reach;
  });
  const rows: Word[] = [];
  for (const word of near.sort((a, b) => distance(a) - distance(b)))
    if (!rows.some(({ box }) => isOnRow(word, box))) rows.push(word);
  return rows
    .flatMap((word): Box[] => {
      const [, top, , bottom] = word.box;
      const size = ((bottom - top) * page.height) / page.width;
      const half = Math.min(REACH.across * size, distance(word) - size / 2);
      return half > size / 2 ? [[x - half, top, x + half, bottom]] : [];
    })
    .sort((a, b) => Math.abs(middleOf(a) - middleOf(stack)) - Math.abs(middleOf(b) - middleOf(stack)));
}

async function readStack(engine: Engine, page: Frame, stack: Box, words: Word[]): Promise<Word[]> {
  const found: Word[] = [];
  let misses = 0;
  for (const gap of gapsIn(stack, words, page)) {
    const wide = lineIn(page, gap);
    const rough = (await readCut(engine, page, wide)).find(({ text }) => /[\p{L}\d]/u.test(text));
    if (!rough) continue;
    // The recogniser is sure only of a strip with no empty margins.
    const line = { ...wide, left: rough.left, right: rough.right };
    const [word, ...more] = await readCut(engine, page, line);
    if (word && more.length === 0 && word.confidence > SURE && /^\d{1,3}[.x]?$/.test(word.text)) {
      found.push(placed(word, line, page, page));
    } else if (++misses > found.length + MOST_MISSES) return [];
  }
  return found.length >= misses ? found : [];
}

/** The page's words with the numbers of its stacks. A lone digit in a stack may be half of a number, so it is read anew. */
export async function withStacks(engine: Engine, page: Frame, stacks: Box[], words: Word[]): Promise<Word[]> {
  let all = words;
  for (const stack of stacks.slice(0, MOST_STACKS)) {
    const isLoneDigit = (word: Word): boolean => /^\d$/.test(word.text) && touches(word, stack);
    const found = await readStack(
      engine,
      page,
      stack,
      all.filter((word) => !isLoneDigit(word)),
    );
    all = [...all.filter((word) => !(isLoneDigit(word) && found.some(({ box }) => isOnRow(word, box)))), ...found];
  }
  return all;
}
