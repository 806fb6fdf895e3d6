import { CELL_HEIGHT, CELL_WIDTH, MAPS, type Maps, USUAL_CAPITAL } from './maps.js';

/** Log-odds. A line goes on through cells that are less likely than not, since the recogniser has the last word. */
const FAINT = -1;
/** In capital heights: a narrower break in a line is bridged. */
const MAX_BREAK = 0.9;
/** In capital heights: a larger step up or down belongs to another line. */
const MAX_STEP = 0.42;

/** Type that is this much larger, over at least this many columns, is a line of its own. */
const SIZE_CHANGE = 1.4;
const MIN_PART = 6;

/** Where a line crosses one column of cells, in pixels of the finder's input. */
export interface Crossing {
  x: number;
  y: number;
  capital: number;
  pitch: number;
  slope: number;
  inverted: number;
  odds: number;
}

function crossingsOf(maps: Maps, column: number, rows: number[]): Crossing[] {
  const crossings: Crossing[] = [];
  let weight = 0;
  for (const row of rows) {
    const capital = USUAL_CAPITAL * Math.exp(maps.get(MAPS.height, column, row));
    const cell: Crossing = {
      x: (column + 0.5) * CELL_WIDTH,
      y: maps.topOf(row) + CELL_HEIGHT / 2 + maps.get(MAPS.offset, column, row) * capital,
      capital,
      pitch: capital * Math.exp(maps.get(MAPS.pitch, column, row)),
      slope: maps.get(MAPS.slope, column, row),
      inverted: maps.get(MAPS.inverted, column, row),
      odds: 1 / (1 + Math.exp(-maps.get(MAPS.core, column, row))),
    };
    const above = crossings.at(-1);
    // Cells of one line all point to its middle, which keeps lines apart even where their cells touch.
    if (above && Math.abs(cell.y - above.y) < above.capital * 0.55) {
      weight += cell.odds;
      const share = cell.odds / weight;
      above.y += (cell.y - above.y) * share;
      above.capital += (cell.capital - above.capital) * share;
      above.pitch += (cell.pitch - above.pitch) * share;
      above.odds = Math.max(above.odds, cell.odds);
    } else {
      weight = cell.odds;
      crossings.push(cell);
    }
  }
  return crossings;
}

/** Parts a line where its type changes size, as at a large total after a small label: one strip can have only one scale. */
function splitBySize(trace: Crossing[]): Crossing[][] {
  const sizes = trace.map(({ pitch, capital }) => Math.log(pitch * capital) / 2);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  let best = { index: 0, change: 0, evidence: 0 };
  let before = 0;
  sizes.forEach((size, index) => {
    const rest = sizes.length - index;
    if (Math.min(index, rest) >= MIN_PART) {
      const change = Math.abs(before / index - (total - before) / rest);
      const evidence = change ** 2 * index * rest;
      if (evidence > best.evidence) best = { index, change, evidence };
    }
    before += size;
  });
  if (best.change < Math.log(SIZE_CHANGE)) return [trace];
  return [trace.slice(0, best.index), trace.slice(best.index)].flatMap(splitBySize);
}

/** Follows each line of text from left to right. */
export function traceLines(maps: Maps): Crossing[][] {
  const traces: Crossing[][] = [];
  let open: Crossing[][] = [];
  maps.cellsOver(MAPS.core, FAINT).forEach((rows, column) => {
    const endOf = (trace: Crossing[]): Crossing => trace[trace.length - 1] as Crossing;
    open = open.filter((trace) => (column - 0.5) * CELL_WIDTH - endOf(trace).x <= endOf(trace).capital * MAX_BREAK);
    for (const crossing of crossingsOf(maps, column, rows)) {
      let nearest: Crossing[] | undefined;
      let least = MAX_STEP;
      for (const trace of open) {
        const end = endOf(trace);
        const step =
          Math.abs(end.y + end.slope * (crossing.x - end.x) - crossing.y) / Math.min(end.capital, crossing.capital);
        if (step < least && end.x < crossing.x && end.inverted * crossing.inverted > -4)
          [nearest, least] = [trace, step];
      }
      if (nearest) nearest.push(crossing);
      else open.push(traces[traces.push([crossing]) - 1] as Crossing[]);
    }
  });
  return traces.flatMap(splitBySize);
}
