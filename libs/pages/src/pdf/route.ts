import type { Box, Issue, Limits } from '#contracts';
import { areaOf, padded } from '../layout/boxes.js';
import { checkPixels } from '../limits.js';
import { withAccentsAttached } from './accents.js';
import { letteredAreasOf } from './artwork.js';
import { repairEncodings } from './encoding.js';
import { isCutShort, pixelSizeOf, undecodable } from './images.js';
import type { Piece } from './letters.js';
import { type Drawn, objectsOf } from './objects.js';
import { judge } from './soundness.js';
import { stampAreasOf } from './stamps.js';
import type { PageView } from './view.js';
import { visibleTextOf } from './visibility.js';
import { wordsOf } from './words.js';

/** How a page is to be read. */
export interface Route {
  objects: Drawn[];
  /** The words that are seen and can be trusted. */
  sound: Piece[];
  /** The words that are seen, but only OCR can read. */
  garbled: Piece[];
  /** The parts of the page that need OCR; none, for most digital pages. */
  areas: Box[];
  issues: Issue[];
}

/** Pictures over this share of a page, with no more digital words than a stamp or a fax header has, are a scan. */
const SCAN_SHARE = 0.5;
const MOST_STAMP_WORDS = 25;

export function routeOf(view: PageView, limits: Limits): Route {
  const objects = objectsOf(view);
  const images = objects.filter(({ kind }) => kind === 'image');
  for (const image of images) checkPixels(...pixelSizeOf(view, image), limits);
  const pieces = visibleTextOf(view, objects);
  repairEncodings(pieces);
  const { sound, garbled } = judge(wordsOf(withAccentsAttached(pieces, view.height)));
  const route = { objects, sound, garbled };

  const isScan = images.reduce((sum, { box }) => sum + areaOf(box), 0) > SCAN_SHARE * areaOf(view.bounds);
  if (sound.length === 0 || (isScan && sound.length <= MOST_STAMP_WORDS)) {
    const message = `The scan on page ${view.number} breaks off, so some of it may be missing. Scan the page again.`;
    const issues: Issue[] = images.some((image) => isCutShort(view, image))
      ? [{ code: 'unreadable_page', cause: 'field', message }]
      : [];
    return { ...route, areas: objects.length > 0 ? [view.bounds] : [], issues };
  }
  const { areas, isDamaged } = letteredAreasOf(view, objects);
  return {
    ...route,
    areas: [...areas, ...stampAreasOf(view, objects), ...garbled.map(({ box, style }) => padded(box, style.size / 4))],
    issues: isDamaged ? [undecodable(view).toIssue()] : [],
  };
}
