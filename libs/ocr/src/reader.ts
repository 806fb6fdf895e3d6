import type { Box, GrayImage, OcrSettings, Page, Reading } from '#contracts';
import { createEngine } from './engines/choose.js';
import { plainImage, thresholded } from './image/grid.js';
import { loadModel } from './models/model.js';
import { type Alternative, readAgain } from './reading/again.js';
import { readPicture, type Surfaces, surfacesOf } from './reading/picture.js';

export interface ImageReader {
  read(image: GrayImage): Promise<Reading>;
  /** Other readings of the text in `box`, which is on one line of the `page` that `image` gave. */
  reread(image: GrayImage, page: Page, box: Box): Promise<Alternative[]>;
  close(): Promise<void>;
}

export async function createImageReader(settings: OcrSettings): Promise<ImageReader> {
  const engine = await createEngine(settings);
  const finder = await loadModel('finder');
  const prepared = (image: GrayImage): GrayImage =>
    settings.threshold ? thresholded(image, settings.threshold) : plainImage(image);
  // Several words of a page are read again, and its paper is flattened once for all of them.
  const known = new WeakMap<GrayImage, Surfaces>();
  return {
    read: (image) => readPicture({ finder, engine }, prepared(image)),
    reread(image, page, box) {
      const surfaceUnder = known.get(image) ?? surfacesOf(prepared(image), page);
      known.set(image, surfaceUnder);
      const surface = surfaceUnder(box);
      return readAgain(engine, surface.frame, surface.box);
    },
    async close() {
      await Promise.all([engine.close(), finder.close()]);
    },
  };
}
