import type { Engine } from '../engines/engine.js';
import type { Frame } from '../layout/frame.js';
import type { Line } from '../layout/line.js';
import { type Cut, inkBetween, stripOf, USUAL_CUT } from '../layout/strip.js';

/** A line with a word less sure than this is read a second time. */
const DOUBTFUL = 0.7;
/** In the capital heights of a framed line: how far inside the frame its letters start, and how tall they are. */
const FRAME = { inset: 0.4, letters: 0.72 };

export interface LineWord {
  text: string;
  confidence: number;
  /** In the frame. */
  left: number;
  right: number;
}

export async function readCut(engine: Engine, frame: Frame, line: Line, cut: Cut = USUAL_CUT): Promise<LineWord[]> {
  const strip = stripOf(frame, line, cut);
  const words = await engine.readStrip(strip);
  return words.map(({ text, confidence, from, to }) => ({ text, confidence, ...inkBetween(strip, from, to) }));
}

export const characterCount = (words: LineWord[]): number => words.reduce((sum, { text }) => sum + text.length, 0);

/** The mean odds of a character. */
export function sureness(words: LineWord[]): number {
  if (words.length === 0) return 0;
  return Math.exp(words.reduce((sum, { confidence }) => sum + Math.log(confidence + 1e-9), 0) / characterCount(words));
}

/** The line with the pitch that its words turned out to have. */
export function measured(line: Line, words: LineWord[]): Line {
  const count = characterCount(words);
  return count > 3 ? { ...line, pitch: words.reduce((sum, { left, right }) => sum + right - left, 0) / count } : line;
}

/** The sides of a stamp's frame read as brackets, and make its letters seem larger than they are. */
function unframed(line: Line, words: LineWord[]): Line | undefined {
  const text = words.map((word) => word.text).join('');
  if (!/^[[|]\p{L}{3,}[\]|]?$|^\p{L}{3,}[\]|]$/u.test(text)) return undefined;
  const inset = FRAME.inset * line.capital;
  const left = (words[0] as LineWord).left + (/^\p{L}/u.test(text) ? 0 : inset);
  const right = (words.at(-1) as LineWord).right - (/\p{L}$/u.test(text) ? 0 : inset);
  return right > left ? { ...line, left, right, capital: line.capital * FRAME.letters } : undefined;
}

/** Reads a doubtful line again, wider and darker or without its frame, and keeps the surer reading. */
export async function improved(engine: Engine, frame: Frame, line: Line, first: LineWord[]): Promise<LineWord[]> {
  if (first.every(({ confidence }) => confidence > DOUBTFUL)) return first;
  const inner = unframed(line, first) ?? measured(line, first);
  const second = await readCut(engine, frame, inner, { zoom: 1, stretch: 1.12, gamma: 0.75 });
  return sureness(second) > sureness(first) ? second : first;
}
