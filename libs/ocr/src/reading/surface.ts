import type { GrayImage, Reading, Word } from '#contracts';
import type { Engine } from '../engines/engine.js';
import type { Frame } from '../layout/frame.js';
import { lengthOf } from '../layout/line.js';
import { survey } from '../layout/survey.js';
import { type View, viewOf } from '../layout/view.js';
import type { Finder } from '../models/model.js';
import { codesIn } from './codes.js';
import { improved, type LineWord, readCut, sureness } from './line.js';
import { findUpright, type Trial } from './orientation.js';
import { levelled, placed } from './place.js';
import { isCovered, withStacks } from './stacks.js';

/** No letter fits in a smaller image. */
const MIN_SIDE = 6;
/**
 * Below this mean confidence of a character, a line is a picture, handwriting or dirt. A doubtful number is kept
 * longer, because a value that is unsure holds its record, and one that is gone may let another take its place.
 */
const MIN_SURENESS = { line: 0.55, number: 0.4, sideways: 0.9 };
/** In capital heights. Shorter lines that seem to run up a page are columns of digits. */
const MIN_SIDEWAYS_LENGTH = 6;
/** In the finder's pixels: so little that looks like a line, with no word in it, is a punch hole or a staple. */
const MAX_SPECKS = 60;

export interface Tools {
  finder: Finder;
  engine: Engine;
}

function isText(words: LineWord[], isSideways: boolean): boolean {
  const text = words.map((word) => word.text).join('');
  const isOrnament = text.length > 3 && !/[\p{L}\p{N}]/u.test(text);
  return (
    !isOrnament &&
    sureness(words) >= MIN_SURENESS[isSideways ? 'sideways' : /^\d$|\d[.,]?\d/.test(text) ? 'number' : 'line']
  );
}

async function readLines(engine: Engine, { frame, lines, readings }: Trial, page: Frame): Promise<Word[]> {
  const words: Word[] = [];
  const angle = (360 + page.rotation - frame.rotation) % 360;
  for (const line of lines) {
    const found = await improved(engine, frame, line, readings.get(line) ?? (await readCut(engine, frame, line)));
    if (!isText(found, angle !== 0)) continue;
    for (const word of found) words.push({ ...placed(word, line, frame, page), ...(angle !== 0 && { angle }) });
  }
  return words;
}

/** Lines that run up the margin, where many issuers print their register and tax numbers. */
async function readSideways({ finder, engine }: Tools, view: View, page: Frame): Promise<Word[]> {
  const { frame, lines } = await viewOf(finder, view.frame.turned(90), view.reduced);
  const long = lines.filter((line) => lengthOf(line) >= line.capital * MIN_SIDEWAYS_LENGTH);
  return readLines(engine, await findUpright(engine, frame, long), page);
}

/** Reads one flat piece of paper, whichever way up it lies. */
export async function readSurface(tools: Tools, image: GrayImage): Promise<Reading> {
  const { width, height } = image;
  const view = Math.min(width, height) < MIN_SIDE ? undefined : await survey(tools.finder, image);
  if (!view) return { width, height, words: [], blank: true };
  const trial = await findUpright(tools.engine, view.frame, view.lines);
  const page = levelled(trial.frame, trial.lines);
  const stacks = view.stacks.map((corners) => page.boxAround(corners));
  const words = await withStacks(tools.engine, page, stacks, await readLines(tools.engine, trial, page));
  if (view.upwards > 0 && !stacks.every((stack) => isCovered(stack, words)))
    words.push(...(await readSideways(tools, view, page)));
  const codes = (await codesIn(image, view.codes)).map(({ corners, ...code }) => ({
    ...code,
    box: page.boxAround(corners),
  }));
  if (words.length + codes.length === 0 && view.across < MAX_SPECKS) return { width, height, words, blank: true };
  return {
    ...page.page,
    engine: tools.engine.name,
    rotation: page.rotation,
    skew: page.skew,
    words,
    ...(codes.length > 0 && { codes }),
  };
}
