// Paper on a darker table, which may have a grain or a pattern.
import type { GrayImage, Point, Quad } from '#contracts';
import { blankImage, byteAt, byteQuantiles, quantile } from '../image/grid.js';
import { sampleAt } from '../image/sample.js';
import type { Cells } from './cells.js';
import { blurred, eroded } from './filters.js';
import { type Patch, patchesAbove, SMALLEST_SHEET } from './patches.js';
import { areaOf, centreOf, depthIn, hullOf, probesAlong, quadAround, rectangleAround, sidesOf } from './polygons.js';

const MOST_LEVELS = 16;
/** How much of its outline a patch fills: paper may be torn or curled, and bears print and logos. */
const FILL = { spanned: 0.8, cells: 0.45 };
/** A rectangle this much larger than the free quad means perspective, and not just a ragged edge. */
const PERSPECTIVE = 1.06;
/** In cells, how far to either side of an edge its step is measured. */
const EDGE_REACH = 3;
const EDGE_SAMPLES = 24;
/** In grey levels. The two halves of a folded receipt, and a pool of light on a table, differ by less. */
const FAINTEST_EDGE = 22;
/** A page that fills the picture, between dark bands, has fewer sides with a table beyond them. */
const FEWEST_EDGES = 2;
/** A patch that shrinks below this share at a higher brightness has lost paper, and not just table. */
const SAME_SHEET = 0.85;

/** Ground with such slopes all over loses this share of its brightness in the second look. */
const ROUGH = { slope: 6, dimming: 0.3 };
/** Gives back the cell that `eroded` takes from each side. */
const REGROWTH: Point[] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

interface Candidate {
  outline: Quad;
  cells: number;
  fill: number;
}

/** The step down in brightness across a side, or nothing where the side lies on the frame of the picture. */
function stepAcross(ground: GrayImage, side: [Point, Point]): number | undefined {
  const steps = probesAlong(side, EDGE_SAMPLES).flatMap((pointAt) => {
    const [x, y] = pointAt(-1);
    if (x < 0 || y < 0 || x > ground.width || y > ground.height) return [];
    const levelAt = (depth: number): number => sampleAt(ground, pointAt(depth));
    return [Math.max(levelAt(EDGE_REACH), levelAt(2 * EDGE_REACH)) - Math.min(levelAt(-1.5), levelAt(-EDGE_REACH))];
  });
  return steps.length < EDGE_SAMPLES / 2 ? undefined : quantile(steps, 0.5);
}

function candidateOf(ground: GrayImage, patch: Patch): Candidate | undefined {
  const hull = hullOf(patch.hull.flatMap(([x, y]) => REGROWTH.map(([dx, dy]): Point => [x + dx, y + dy])));
  const [rectangle, free] = [rectangleAround(hull), quadAround(hull)];
  const area = areaOf(free ?? rectangle);
  if (patch.spanned < FILL.spanned * area || patch.cells < FILL.cells * area) return undefined;
  const stepsOf = (quad: Quad): number[] => sidesOf(quad).flatMap((side) => stepAcross(ground, side) ?? []);
  // The frame of the picture is no edge of the paper, and straightening it would shear the print.
  const isSlanted = free && areaOf(rectangle) > PERSPECTIVE * area && stepsOf(free).length === 4;
  const outline = isSlanted ? free : rectangle;
  const steps = stepsOf(outline);
  const edges = steps.filter((step) => step >= FAINTEST_EDGE).length;
  return edges >= Math.max(FEWEST_EDGES, Math.min(3, steps.length))
    ? { outline, cells: patch.cells, fill: patch.spanned / area }
    : undefined;
}

/**
 * The outlines, in cells, of what is brighter than its surroundings and shaped like paper. Light is seldom even, so
 * each piece is looked for at every brightness, from the darkest up, and keeps the outline that it fills best.
 */
function outlinesIn(ground: GrayImage): Quad[] {
  const [darkest, brightest] = [0.02, 0.99].map(byteQuantiles(ground.data)) as Point;
  const step = Math.max(FAINTEST_EDGE / 3, (brightest - darkest) / MOST_LEVELS);
  const found: Candidate[] = [];
  const solid = eroded(ground);
  for (let level = darkest + step; level <= brightest; level += step) {
    for (const patch of patchesAbove(solid, level, SMALLEST_SHEET * ground.data.length)) {
      const known = found.find(({ outline }) => depthIn(outline, patch.middle) > 0);
      const candidate = known && patch.cells < SAME_SHEET * known.cells ? undefined : candidateOf(ground, patch);
      if (candidate && !known) found.push(candidate);
      if (candidate && known && candidate.fill > known.fill) Object.assign(known, { ...candidate, cells: known.cells });
    }
  }
  return found.map(({ outline }) => outline);
}

function dimmedWhereRough({ ground, slopes, print }: Cells): GrayImage {
  const [rough, dimmed] = [blankImage(ground.width, ground.height), blankImage(ground.width, ground.height)];
  for (let cell = 0; cell < rough.data.length; cell++)
    rough.data[cell] = byteAt(slopes.data, cell) >= ROUGH.slope && !print.data[cell] ? 255 : 0;
  const roughness = blurred(rough, 1).data;
  for (let cell = 0; cell < roughness.length; cell++)
    dimmed.data[cell] = byteAt(ground.data, cell) * (1 - (ROUGH.dimming * byteAt(roughness, cell)) / 255);
  return dimmed;
}

/** A grain may be as bright as the paper on it, so a second look counts roughness as darkness. */
export function* brightOutlines(cells: Cells): Generator<Quad[]> {
  const plain = outlinesIn(cells.ground);
  yield plain;
  if (plain.length === 0) return;
  const isNew = (outline: Quad): boolean =>
    plain.every((other) => depthIn(other, centreOf(outline)) < 0 && depthIn(outline, centreOf(other)) < 0);
  yield [...plain, ...outlinesIn(dimmedWhereRough(cells)).filter(isNew)];
}
