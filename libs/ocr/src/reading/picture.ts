import type { Box, GrayImage, Point, Quad, Reading } from '#contracts';
import { boxAround, centreOf, contains, cornersOf, ontoQuad, roundBox, unionOf } from '#pages/layout';
import { Frame } from '../layout/frame.js';
import { cutSheet, findSheets } from '../sheets/index.js';
import { readSurface, type Tools } from './surface.js';

/** Where the upright page lies in the picture, given that it was read from `cut`, which lay at `quad`. */
function outlineOf({ rotation = 0, skew = 0 }: Reading, cut: GrayImage, quad: Quad): Quad {
  const frame = new Frame(cut, rotation, skew);
  const project = ontoQuad(quad);
  return cornersOf([-0.5, -0.5, 0.5, 0.5]).map(([across, down]): Point => {
    const [x, y] = frame.toImage([across * frame.page.width, down * frame.page.height]);
    return project([x / cut.width, y / cut.height]);
  }) as Quad;
}

function inPicture(quad: Quad, box: Box): Box {
  return roundBox(boxAround(cornersOf(box).map(ontoQuad(quad))));
}

/** Reads a scan as it is, and of a photo each piece of paper on its own. */
export async function readPicture(tools: Tools, image: GrayImage): Promise<Reading> {
  const readings: (Reading & { outline: Quad })[] = [];
  for (const quad of findSheets(image)) {
    const cut = cutSheet(image, quad);
    const reading = await readSurface(tools, cut);
    if (reading.words.length > 0 || reading.codes)
      readings.push({ ...reading, outline: outlineOf(reading, cut, quad) });
  }
  if (readings.length < 2) return readings[0] ?? readSurface(tools, image);
  const sheets = readings.map(({ width, height, words, outline }) => ({ width, height, words, quad: outline }));
  const placed = <Thing extends { box: Box }>(thingsOf: (reading: Reading) => Thing[]): Thing[] =>
    readings.flatMap((reading) =>
      thingsOf(reading).map((thing) => ({ ...thing, box: inPicture(reading.outline, thing.box) })),
    );
  const codes = placed((reading) => reading.codes ?? []);
  const { width, height } = image;
  return {
    width,
    height,
    engine: tools.engine.name,
    words: placed(({ words }) => words),
    sheets,
    ...(codes.length > 0 && { codes }),
  };
}

/** From a box of a reading to the flat, upright paper that it lies on, and the box there. */
export type Surfaces = (box: Box) => { frame: Frame; box: Box };

export function surfacesOf(image: GrayImage, { sheets = [], outline, rotation = 0, skew = 0 }: Reading): Surfaces {
  const frames = new Map<Quad, Frame>();
  const flattened = (quad: Quad): Frame => {
    const frame = frames.get(quad) ?? new Frame(cutSheet(image, quad), 0, 0);
    frames.set(quad, frame);
    return frame;
  };
  return (box) => {
    for (const { words, quad } of sheets) {
      const boxes = words.map((word) => word.box).filter((own) => contains(box, centreOf(inPicture(quad, own))));
      if (boxes.length > 0) return { frame: flattened(quad), box: unionOf(boxes) };
    }
    return { frame: outline ? flattened(outline) : new Frame(image, rotation, skew), box };
  };
}
