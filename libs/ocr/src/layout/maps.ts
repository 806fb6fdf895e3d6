import type { GrayImage } from '#contracts';
import { blankImage, byteAt } from '../image/grid.js';
import type { Rect } from '../image/rect.js';
import { pixelsIn, type Run, regionsOf } from '../image/regions.js';
import type { Finder } from '../models/model.js';
import { BAND_HEIGHT, inkOf } from './ink.js';

/** What the finder says of each cell, as in training/ocr/network.py: bytes, with `ZERO` for 0 and so many units to 1. */
export const MAPS = { core: 0, sideways: 1, code: 2, inverted: 3, offset: 4, height: 5, pitch: 6, slope: 7 } as const;
const UNITS = { logOdds: 16, shape: 80 };
const ZERO = 128;
const MAP_COUNT = 8;
export const CELL_WIDTH = 4;
export const CELL_HEIGHT = 2;
const BAND_ROWS = BAND_HEIGHT / CELL_HEIGHT;
/** The height of a capital letter, in pixels, at which the finder works best. */
export const USUAL_CAPITAL = 9;

type MapIndex = (typeof MAPS)[keyof typeof MAPS];

export class Maps {
  private readonly rows: number;

  constructor(
    private readonly values: Uint8Array,
    private readonly columns: number,
    private readonly bandTops: number[],
  ) {
    this.rows = bandTops.length * BAND_ROWS;
  }

  private indexOf(column: number, row: number): number {
    return (((row >> 1) * this.columns + column) * 2 + (row & 1)) * MAP_COUNT;
  }

  /** Where a row of cells starts in the image. */
  topOf(row: number): number {
    return (this.bandTops[Math.floor(row / BAND_ROWS)] as number) + (row % BAND_ROWS) * CELL_HEIGHT;
  }

  get(map: MapIndex, column: number, row: number): number {
    const units = map < MAPS.offset ? UNITS.logOdds : UNITS.shape;
    return (byteAt(this.values, this.indexOf(column, row) + map) - ZERO) / units;
  }

  /** The connected cells whose log-odds are over `least`. */
  private regionsOver(map: MapIndex, least: number): Run[][] {
    const { values, columns, rows } = this;
    const plane = blankImage(columns, rows);
    for (let row = 0; row < rows; row++) {
      const start = this.indexOf(0, row) + map;
      for (let column = 0; column < columns; column++)
        plane.data[row * columns + column] = byteAt(values, start + column * 2 * MAP_COUNT);
    }
    return regionsOf(plane, ZERO + least * UNITS.logOdds + 1);
  }

  /** The rows of each column's cells whose log-odds are over `least`, from the top. */
  cellsOver(map: MapIndex, least: number): number[][] {
    const columns = Array.from({ length: this.columns }, (): number[] => []);
    const runs = this.regionsOver(map, least).flat();
    for (const { row, left, right } of runs.sort((a, b) => a.row - b.row))
      for (let column = left; column < right; column++) columns[column]?.push(row);
    return columns;
  }

  /** The connected areas whose log-odds are over `least`, in pixels of the image. */
  areas(map: MapIndex, least: number): (Rect & { pixels: number })[] {
    return this.regionsOver(map, least).map((runs) => ({
      left: runs.reduce((first, { left }) => Math.min(first, left), this.columns) * CELL_WIDTH,
      top: this.topOf((runs[0] as Run).row),
      right: runs.reduce((last, { right }) => Math.max(last, right), 0) * CELL_WIDTH,
      bottom: this.topOf((runs.at(-1) as Run).row) + CELL_HEIGHT,
      pixels: pixelsIn(runs) * CELL_WIDTH * CELL_HEIGHT,
    }));
  }
}

export async function mapsOf(finder: Finder, image: GrayImage): Promise<Maps> {
  const ink = inkOf(image);
  return new Maps(await finder.run(ink), ink.width / CELL_WIDTH, ink.tops);
}
