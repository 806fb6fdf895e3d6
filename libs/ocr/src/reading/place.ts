import type { Box, Word } from '#contracts';
import { quantile } from '../image/grid.js';
import { heightOf } from '../image/rect.js';
import { Frame } from '../layout/frame.js';
import { type Line, lengthOf, middleAt, slopeOf } from '../layout/line.js';
import type { LineWord } from './line.js';

/** In capital heights from the middle of a line: about the box that a text layer gives a word. */
const BOX = { above: 0.6, below: 0.7 };
/** A guess at the width of a character, in capital heights. */
const USUAL_PITCH = 0.72;

/** The frame in which the lines are level. Long lines count for more, as their slope is better known. */
export function levelled(frame: Frame, lines: Line[]): Frame {
  const votes = lines.flatMap((line) =>
    Array<number>(Math.floor(lengthOf(line) / line.capital / 6)).fill(slopeOf(line)),
  );
  const skew = frame.skew - (Math.atan(quantile(votes, 0.5)) * 180) / Math.PI;
  return new Frame(frame.image, frame.rotation, Math.round(skew * 100) / 100 + 0);
}

/** A word that was read in `frame`, with its box on the upright `page`. */
export function placed(word: LineWord, line: Line, frame: Frame, page: Frame): Word {
  const centre = (word.left + word.right) / 2;
  const [x, y] = page.fromImage(
    frame.toImage([centre, middleAt(line, centre) + (line.capital * (BOX.below - BOX.above)) / 2]),
  );
  const halves = [(word.right - word.left) / 2, (line.capital * (BOX.above + BOX.below)) / 2];
  const [across, down] = ((frame.rotation - page.rotation) % 180 ? halves.reverse() : halves) as [number, number];
  const box = page.toBox({ left: x - across, top: y - down, right: x + across, bottom: y + down });
  return { text: word.text, box, confidence: Math.round(word.confidence * 1000) / 1000 };
}

/** The line that words with this box stand on. */
export function lineIn(page: Frame, box: Box): Line {
  const rect = page.toRect(box);
  const capital = heightOf(rect) / (BOX.above + BOX.below);
  const middle = rect.top + capital * BOX.above;
  return {
    left: rect.left,
    right: rect.right,
    middles: [middle, middle],
    capital,
    pitch: capital * USUAL_PITCH,
    inverted: false,
  };
}
