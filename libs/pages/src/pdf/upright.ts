import type { Reading, Rotation, Word } from '#contracts';
import { cleanWord } from '../clean-text.js';
import { roundBox, turnBox } from '../layout/boxes.js';
import { NEARLY_LEVEL } from '../layout/lines.js';
import { type Piece, textOfPiece } from './letters.js';
import { type PageView, toShares } from './view.js';
import { angleOf } from './words.js';

/** The turn that makes most of the letters run from left to right. */
function rotationOf(words: Piece[]): Rotation {
  const letters = [0, 0, 0, 0];
  for (const word of words) {
    const turns = (4 - Math.round(angleOf(word.style) / 90)) % 4;
    letters[turns] = (letters[turns] as number) + word.letters.length;
  }
  return (90 * letters.indexOf(Math.max(...letters))) as Rotation;
}

export function uprightReadingOf(view: PageView, pieces: Piece[]): Reading {
  const rotation = rotationOf(pieces);
  const words: Word[] = [];
  for (const piece of pieces) {
    const text = cleanWord(textOfPiece(piece));
    if (!text) continue;
    const word: Word = { text, box: roundBox(turnBox(toShares(view, piece.box), rotation)), confidence: 1 };
    const angle = (angleOf(piece.style) + rotation) % 360;
    if (angle > NEARLY_LEVEL && angle < 360 - NEARLY_LEVEL) word.angle = angle;
    if (piece.style.font.bold) word.bold = true;
    words.push(word);
  }
  const [width, height] = rotation % 180 ? [view.height, view.width] : [view.width, view.height];
  return { width, height, words, ...(rotation !== 0 && { rotation }) };
}
