import type { Box, Page, Point, Reading, Word } from '#contracts';
import { BoxIndex } from './layout/box-index.js';
import { heightOf, roundBox, shareInside } from './layout/boxes.js';
import { NEARLY_LEVEL } from './layout/lines.js';
import { ontoQuad, outOfQuad, type Projection, projectBox } from './layout/projection.js';
import { renderedQuadOf } from './layout/rendered.js';
import { median } from './lists.js';

/** An OCR word this much under words of the text layer is a second reading of them. */
const SAME_PLACE = 0.5;
/** A stamp's letters are this many times as tall as the page's own. Above this share of the page, so are a logo's. */
const STAMP_SIZE = 1.6;
const LETTERHEAD = 0.2;

/** The whole degrees, clockwise, by which a projection onto a reading turns level text. */
function turnOf(projection: Projection, { width, height }: Reading): number {
  const [[x0, y0], [x1, y1]] = [projection([0, 0.5]), projection([1, 0.5])];
  const degrees = (Math.atan2((y1 - y0) * height, (x1 - x0) * width) * 180) / Math.PI;
  const quarter = 90 * Math.round(degrees / 90);
  return (360 + (Math.abs(degrees - quarter) > NEARLY_LEVEL ? Math.round(degrees) : quarter)) % 360;
}

/** The words and codes of one reading, in the coordinates of another of the same page. */
function moved(from: Reading, to: Reading): Pick<Reading, 'words' | 'codes'> {
  const [onto, outOf] = [ontoQuad(renderedQuadOf(from)), outOfQuad(renderedQuadOf(to))];
  const projection = (point: Point): Point => outOf(onto(point));
  const move = (box: Box): Box => roundBox(projectBox(box, projection));
  const turn = turnOf(projection, to);
  const words = from.words.map(({ angle: own = 0, ...word }): Word => {
    const angle = (own + turn) % 360;
    return { ...word, box: move(word.box), ...(angle !== 0 && { angle }) };
  });
  return { words, ...(from.codes && { codes: from.codes.map((code) => ({ ...code, box: move(code.box) })) }) };
}

function notUnder(layer: Word[], words: Word[]): Word[] {
  const index = new BoxIndex(1, layer);
  return words.filter(
    ({ box, stamped }) =>
      stamped || index.overlapping(box).reduce((sum, other) => sum + shareInside(box, other.box), 0) < SAME_PLACE,
  );
}

/** A stamp is no second reading of the words that it lies on, and no part of their row. */
function withStampsMarked(layer: Word[], words: Word[]): Word[] {
  const index = new BoxIndex(1, layer);
  const usual = median(layer.map(heightOf));
  return words.map((word) => {
    const { box } = word;
    const row = index.overlapping([0, box[1], 1, box[3]]);
    const isLarge = heightOf(word) > STAMP_SIZE * Math.max(usual, median(row.map(heightOf)));
    const isStamp = isLarge && (index.overlapping(box).length > 0 || (box[1] > LETTERHEAD && !/\d/.test(word.text)));
    return isStamp ? { ...word, stamped: true } : word;
  });
}

/**
 * Completes a page from `readPage` with the OCR of its `renderPage`. Whichever holds more of the text decides which
 * way is up: a sideways scan is turned under its digital stamp, and a digital page is not turned for a picture on it.
 */
export function mergeReading(page: Page, reading: Reading): Page {
  const { number, issues, warnings, words: layer } = page;
  if (layer.length === 0) return { ...reading, number, method: reading.blank ? 'blank' : 'ocr', issues, warnings };

  if (reading.words.length > layer.length) {
    const { words } = moved(page, reading);
    return {
      ...reading,
      words: [...words, ...notUnder(words, reading.words)],
      number,
      method: 'mixed',
      issues,
      warnings,
    };
  }
  const found = moved(reading, page);
  const added = notUnder(layer, withStampsMarked(layer, found.words));
  if (added.length === 0) return { ...page, ...found, words: layer, method: 'text' };
  return { ...page, ...found, words: [...layer, ...added], method: 'mixed', engine: reading.engine };
}
