import type { GrayImage } from '#contracts';
import { countEdges } from '../image/blank.js';
import { blankImage, byteAt, byteQuantiles, clamp, mapLevels } from '../image/grid.js';

/** The finder halves its input four times. */
const GRAIN = 16;
export const BAND_HEIGHT = 8;
/** A band with fewer sharp pixels holds a speck at most. */
const MIN_EDGES = 6;

/** Light ink on black, with the grey range stretched. The finder's time goes by its pixels, so bands of bare paper are left out. */
export interface Ink extends GrayImage {
  /** The row of the image at which each band starts. */
  tops: number[];
}

/** The bands with print, and their neighbours, which keep lines apart. */
function printedBands({ data, width, height }: GrayImage): number[] {
  const tops = Array.from({ length: Math.ceil(height / BAND_HEIGHT) }, (_, band) => band * BAND_HEIGHT);
  const hasPrint = tops.map((top) => {
    const band = data.subarray(top * width, (top + BAND_HEIGHT) * width);
    return countEdges({ data: band, width, height: band.length / width }, MIN_EDGES) >= MIN_EDGES;
  });
  return tops.filter((_, band) => band === 0 || hasPrint[band - 1] || hasPrint[band] || hasPrint[band + 1]);
}

const roundedUp = (length: number): number => Math.ceil(length / GRAIN) * GRAIN;

export function inkOf(image: GrayImage): Ink {
  const { data, width, height } = image;
  const tops = printedBands(image);
  const ink = blankImage(roundedUp(width), roundedUp(tops.length * BAND_HEIGHT));
  const levelAt = byteQuantiles(data, 3);
  const light = levelAt(0.995);
  const range = Math.max(light - levelAt(0.0005), light * 0.45, 32);
  const levels = Uint8Array.from({ length: 256 }, (_, level) => clamp(((light - level) * 255) / range, 0, 255));
  ink.data.fill(byteAt(levels, levelAt(0.9)));
  tops.forEach((top, band) => {
    for (let row = top; row < Math.min(height, top + BAND_HEIGHT); row++) {
      const target = ink.data.subarray((band * BAND_HEIGHT + row - top) * ink.width);
      mapLevels(data.subarray(row * width, (row + 1) * width), levels, target);
    }
  });
  return { ...ink, tops };
}
