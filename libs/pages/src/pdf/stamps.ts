import type { Box } from '#contracts';
import { areaOf, centreOf, contains, intersectionOf, padded, unionOf } from '../layout/boxes.js';
import { placementOf } from './images.js';
import type { Drawn } from './objects.js';
import type { PageView } from './view.js';

/** In points. Anything smaller is an icon, and anything more oblong a bar or a rule. */
const SMALLEST = { width: 40, height: 14 };
const MOST_OBLONG = 8;
/** A picture over a larger share of the page is the paper that it is printed on. */
const LARGEST = 0.5;
/** Logos stand above and below this part of the page. */
const BODY = { from: 0.21, to: 0.86 };
/** A QR code, with its caption. */
const CODE_ASPECT = 1.25;
/** The sine of a turn that is no accident. */
const LEAST_TURN = 0.03;
/** The outline of a letter has more segments than the first, and that of a short word more than the second. */
const SEGMENTS = { letter: 8, word: 40 };
/** As a share of a picture's shorter side. */
const EDGE = 0.25;
const MARGIN = 4;

type Candidate = Pick<Drawn, 'box' | 'order'> & { isTurned: boolean };

function isTurned(view: PageView, image: Drawn): boolean {
  const [a, b] = placementOf(view, image);
  return Math.min(Math.abs(a), Math.abs(b)) > LEAST_TURN * Math.hypot(a, b);
}

/** A stamp is added to a finished page. Earlier outlines are its frames and panels. */
function outlinesOnTop(objects: Drawn[]): Candidate[] {
  const order = objects.findLastIndex(({ kind }) => kind === 'text') + 1;
  const shapes = objects.slice(order).filter(({ kind, segments }) => kind === 'shape' && segments >= SEGMENTS.letter);
  if (shapes.reduce((sum, { segments }) => sum + segments, 0) < SEGMENTS.word) return [];
  return [{ box: unionOf(shapes.map(({ box }) => box)), order, isTurned: false }];
}

function hasStampSize(view: PageView, box: Box): boolean {
  const [width, height] = [box[2] - box[0], box[3] - box[1]];
  return (
    width >= SMALLEST.width &&
    height >= SMALLEST.height &&
    width <= MOST_OBLONG * height &&
    areaOf(box) <= LARGEST * areaOf(view.bounds)
  );
}

function liesLikeAStamp(view: PageView, { box, order }: Candidate, objects: Drawn[]): boolean {
  const centre = centreOf(box);
  if (view.stamps.some((stamp) => contains(stamp, centre))) return true;
  // A picture's empty edge may touch the text beside it.
  const middle = padded(box, -EDGE * Math.min(box[2] - box[0], box[3] - box[1]));
  const crossed = objects.filter((other) => other.kind === 'text' && intersectionOf(other.box, middle));
  if (crossed.some((text) => text.order < order)) return true;
  const aspect = (box[2] - box[0]) / (box[3] - box[1]);
  const mayBeCode = crossed.length === 0 && Math.max(aspect, 1 / aspect) <= CODE_ASPECT;
  return !mayBeCode && centre[1] > BODY.from * view.height && centre[1] < BODY.to * view.height;
}

/**
 * Where a digital page may be stamped "PAID" or "VOID". One word is too little to find by counting letters, so a stamp
 * is known by how it lies: as an annotation, askew, over the text, or where no logo stands.
 */
export function stampAreasOf(view: PageView, objects: Drawn[]): Box[] {
  const pictures = objects
    .filter(({ kind, box }) => kind === 'image' && hasStampSize(view, box))
    .map((image) => ({ ...image, isTurned: isTurned(view, image) }));
  return [...pictures, ...outlinesOnTop(objects).filter(({ box }) => hasStampSize(view, box))]
    .filter((candidate) => candidate.isTurned || liesLikeAStamp(view, candidate, objects))
    .map(({ box }) => intersectionOf(padded(box, MARGIN), view.bounds) ?? box);
}
