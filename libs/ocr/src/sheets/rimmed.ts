// Paper on a plain table or lid of nearly its own brightness, where only faint edges and shadows show.
import type { GrayImage, Point, Quad } from '#contracts';
import { blankImage, byteAt, byteQuantiles } from '../image/grid.js';
import type { Cells } from './cells.js';
import { blurred } from './filters.js';
import { patchesAbove, SMALLEST_SHEET } from './patches.js';
import { areaOf, centreOf, depthIn, distanceOf, hullOf, probesAlong, rectangleAround, sidesOf } from './polygons.js';

/** In grey levels over two cells; and as a multiple of the picture's usual slope, which is its noise. */
const FAINTEST_SLOPE = { levels: 5, overNoise: 3 };
/** A cell belongs to a piece if a third of the cells around it are edge or print, which bridges gaps and drops specks. */
const BRIDGE = { reach: 1, level: 80 };
/** The faintest edges need the first; the soft shadows that join close neighbours need the second. */
const STRICTNESS = [1, 1.8];
const SMALLEST_PIECE = 20;
/** In cells. A piece with two corners at, or well inside, another is a part of the same sheet. */
const SAME_CORNER = 8;
const OVERLAP = 3;
const EDGE_SAMPLES = 24;
/** In cells: a curled edge wanders this far inside its outline. */
const EDGE_DEPTH = 12;
const SEEN_SHARE = 0.5;
/** Light comes from one side, so the edges that face it cast no shadow. */
const FEWEST_EDGES = 2;

/** Edges are slopes away from print; `marks` are edges and print together. */
function marksOf(
  { ground, slopes, print }: Cells,
  nearPrint: Uint8Array,
  faintest: number,
): { edges: GrayImage; marks: GrayImage } {
  const [edges, marks] = [blankImage(ground.width, ground.height), blankImage(ground.width, ground.height)];
  for (let cell = 0; cell < slopes.data.length; cell++) {
    const isSlope = byteAt(slopes.data, cell) >= faintest;
    edges.data[cell] = isSlope && !nearPrint[cell] ? 1 : 0;
    marks.data[cell] = isSlope || print.data[cell] ? 255 : 0;
  }
  return { edges, marks };
}

function hasEdges({ data, width, height }: GrayImage, outline: Quad): boolean {
  const isEdge = ([x, y]: Point): boolean =>
    x >= 0 && x < width && y < height && !!data[Math.floor(y) * width + Math.floor(x)];
  const depths = Array.from({ length: EDGE_DEPTH }, (_, depth) => depth);
  const isSeen = (side: [Point, Point]): boolean =>
    probesAlong(side, EDGE_SAMPLES).filter((pointAt) => depths.some((depth) => isEdge(pointAt(depth)))).length >=
    SEEN_SHARE * EDGE_SAMPLES;
  return sidesOf(outline).filter(isSeen).length >= FEWEST_EDGES;
}

/** Larger pieces take in those whose middle they cover, as the edge of a sheet does its lines of print. */
function gather(hulls: Point[][]): Quad[] {
  const groups: { hull: Point[]; outline: Quad }[] = [];
  for (const hull of hulls) {
    const middle = centreOf(hull);
    const corners = rectangleAround(hull);
    const meets = (outline: Quad): boolean =>
      corners.filter(
        (corner) =>
          depthIn(outline, corner) > OVERLAP || outline.some((other) => distanceOf(corner, other) < SAME_CORNER),
      ).length >= 2;
    const group = groups.find(({ outline }) => depthIn(outline, middle) > 0 || meets(outline));
    const joined = group ? hullOf([...group.hull, ...hull]) : hull;
    const grown = { hull: joined, outline: rectangleAround(joined) };
    if (group) Object.assign(group, grown);
    else groups.push(grown);
  }
  return groups.map(({ outline }) => outline);
}

/** Several readings of the picture, each a list of outlines in cells. */
export function rimmedOutlines(cells: Cells): Quad[][] {
  const nearPrint = blurred(cells.print, 1).data;
  const faintest = Math.max(FAINTEST_SLOPE.levels, FAINTEST_SLOPE.overNoise * byteQuantiles(cells.slopes.data)(0.4));
  return STRICTNESS.flatMap((strictness) => {
    const { edges, marks } = marksOf(cells, nearPrint, strictness * faintest);
    const hulls = patchesAbove(blurred(marks, BRIDGE.reach), BRIDGE.level, SMALLEST_PIECE)
      .map(({ hull }) => hull)
      .sort((a, b) => areaOf(b) - areaOf(a));
    const isSheet = (outline: Quad): boolean =>
      areaOf(outline) >= SMALLEST_SHEET * marks.data.length && hasEdges(edges, outline);
    // The largest piece may be a tray, or the edge of a photo on a page, and would take in all the others.
    return [hulls, hulls.slice(1)].map((pieces) => gather(pieces).filter(isSheet));
  });
}
