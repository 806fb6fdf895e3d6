import type { GrayImage } from '#contracts';
import { blankImage, byteAt, byteQuantiles, clamp, floatAt, mapLevels } from '../image/grid.js';
import type { Rect } from '../image/rect.js';
import type { Model } from '../models/model.js';

/** What the finder says of each cell, in the order of training/ocr/network.py. The first four are log-odds. */
const MAPS = { core: 0, sideways: 1, code: 2, inverted: 3, offset: 4, height: 5, pitch: 6, slope: 7 } as const;
const MAP_COUNT = 8;
export const CELL_WIDTH = 4;
export const CELL_HEIGHT = 2;
/** The height of a capital letter, in pixels, at which the finder works best. */
export const USUAL_CAPITAL = 9;
/** The network halves its input four times. */
const GRAIN = 16;

export class Maps {
  constructor(
    private readonly values: Float32Array,
    readonly columns: number,
    readonly rows: number,
  ) {}

  private indexOf(column: number, row: number): number {
    return (((row >> 1) * this.columns + column) * 2 + (row & 1)) * MAP_COUNT;
  }

  get(name: keyof typeof MAPS, column: number, row: number): number {
    return floatAt(this.values, this.indexOf(column, row) + MAPS[name]);
  }

  /** The rows of each column's cells whose log-odds are over `least`, from the top. */
  cellsOver(name: keyof typeof MAPS, least: number): number[][] {
    const columns = Array.from({ length: this.columns }, (): number[] => []);
    const map = MAPS[name];
    for (let row = 0; row < this.rows; row++) {
      for (
        let column = 0, index = this.indexOf(0, row) + map;
        column < this.columns;
        column++, index += 2 * MAP_COUNT
      ) {
        if (floatAt(this.values, index) > least) columns[column]?.push(row);
      }
    }
    return columns;
  }

  /** The connected areas in which a map is over `least`, in pixels of the finder's input. */
  areas(name: keyof typeof MAPS, least: number): (Rect & { pixels: number })[] {
    const left = new Set(
      this.cellsOver(name, least).flatMap((rows, column) => rows.map((row) => row * (this.columns + 1) + column)),
    );
    const areas = [];
    for (const seed of left) {
      const area = { left: Infinity, top: Infinity, right: 0, bottom: 0, pixels: 0 };
      left.delete(seed);
      for (const queue = [seed]; queue.length > 0; area.pixels += CELL_WIDTH * CELL_HEIGHT) {
        const cell = queue.pop() as number;
        const x = (cell % (this.columns + 1)) * CELL_WIDTH;
        const y = Math.floor(cell / (this.columns + 1)) * CELL_HEIGHT;
        area.left = Math.min(area.left, x);
        area.top = Math.min(area.top, y);
        area.right = Math.max(area.right, x + CELL_WIDTH);
        area.bottom = Math.max(area.bottom, y + CELL_HEIGHT);
        for (const step of [1, -1, this.columns + 1, -this.columns - 1])
          if (left.delete(cell + step)) queue.push(cell + step);
      }
      areas.push(area);
    }
    return areas;
  }
}

/** Light ink on black, with the grey range stretched and the sides padded to whole grains. */
function inkOf({ data, width, height }: GrayImage): GrayImage {
  const ink = blankImage(Math.ceil(width / GRAIN) * GRAIN, Math.ceil(height / GRAIN) * GRAIN);
  const levelAt = byteQuantiles(data, 3);
  const light = levelAt(0.995);
  const range = Math.max(light - levelAt(0.0005), light * 0.45, 32);
  const levels = Uint8Array.from({ length: 256 }, (_, level) => clamp(((light - level) * 255) / range, 0, 255));
  ink.data.fill(byteAt(levels, levelAt(0.9)));
  for (let row = 0; row < height; row++)
    mapLevels(data.subarray(row * width, (row + 1) * width), levels, ink.data.subarray(row * ink.width));
  return ink;
}

export async function mapsOf(finder: Model, image: GrayImage): Promise<Maps> {
  const ink = inkOf(image);
  return new Maps(await finder.run(ink), ink.width / CELL_WIDTH, ink.height / CELL_HEIGHT);
}
