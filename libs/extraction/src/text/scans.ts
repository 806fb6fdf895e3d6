import type { Surface, Word } from '#contracts';
import { type Cell, type Line, linesOf, unionOf } from '#pages/layout';

/** What OCR makes of a table's rules and of dust. */
const SPECK = /^(?:[|[\]{}!_~^"'`„“”]+|[IlTi])$/;
const SURE = 0.97;
/** In letter widths. OCR boxes words tightly, so one space of a till's typeface can look like a gap between cells. */
const GAP_IN_WORDS = 2.4;
const GAP_IN_FIGURES = 1.7;
/** A point or comma fills little of its letter's width. */
const ROOM_OF_MARK = 0.6;

const isSpeck = ({ text, confidence }: Word): boolean =>
  SPECK.test(text) && confidence < (/\p{L}/u.test(text) ? SURE : 1);

/** OCR takes the raised letter of "Nº 17" for a digit. */
function withNumberSign(word: Word, index: number, words: Word[]): Word {
  const [, label, end] = /^((?:\p{L}{3,}-)?N)[029]([.:]*)$/u.exec(word.text) ?? [];
  const isSign = word.confidence < 1 && label && (label !== 'N' || /\d\S*\d/.test(words[index + 1]?.text ?? ''));
  return isSign ? { ...word, text: `${label}o${end}` } : word;
}

/** And the letters of the Polish "sp. z o.o." for zeros. */
function withLegalForm(word: Word, index: number, words: Word[]): Word {
  const isAfterZ = /^z[0oO]/i.test(word.text) || /(?:^|\.)z$/i.test(words[index - 1]?.text ?? '');
  return isAfterZ && /^z?[0o]\.[0o]\.?,?$/i.test(word.text) ? { ...word, text: word.text.replaceAll('0', 'o') } : word;
}

function belongTogether(cell: Cell, next: Cell, { width, height }: Surface): boolean {
  const [last, first] = [cell.words.at(-1) as Word, next.words[0] as Word];
  if (last.confidence === 1) return false;
  const size = ((last.box[3] - last.box[1] + first.box[3] - first.box[1]) / 2) * (height / width);
  const letter = (last.box[2] - last.box[0] + first.box[2] - first.box[0]) / (last.text.length + first.text.length);
  const gap = (first.box[0] - last.box[2]) / Math.min(letter, size);
  const isFigures = /\d/.test(last.text + first.text);
  const marks = Number(/[.,]$/.test(last.text)) + Number(/^[.,]/.test(first.text));
  return (
    gap - marks * ROOM_OF_MARK < (isFigures ? GAP_IN_FIGURES : GAP_IN_WORDS) &&
    !(/\d[.,]\d\d$/.test(last.text) && /\d/.test(first.text))
  );
}

/** A surface's lines, mended of what OCR does to them. A text layer's lines come back as they are. */
export function cleanLinesOf(surface: Surface): Line[] {
  if (surface.words.every(({ confidence }) => confidence === 1)) return linesOf(surface);
  return linesOf({
    ...surface,
    words: surface.words
      .filter((word) => !isSpeck(word))
      .map(withNumberSign)
      .map(withLegalForm),
  }).map((line) => {
    const cells: Cell[] = [];
    for (const cell of line.cells) {
      const last = cells.at(-1);
      if (!last || !belongTogether(last, cell, surface)) cells.push(cell);
      else
        cells[cells.length - 1] = {
          words: [...last.words, ...cell.words],
          text: `${last.text} ${cell.text}`,
          box: unionOf([last.box, cell.box]),
        };
    }
    return { ...line, cells };
  });
}
