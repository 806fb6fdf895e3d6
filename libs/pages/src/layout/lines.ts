import type { Box, Surface, Word } from '#contracts';
import { cutAt, median } from '../lists.js';
import { centreOf, unionOf } from './boxes.js';
import { followsClosely, LEVEL, offsetBetween, type Run, runsOf } from './runs.js';

/** Words with no more than a space between them. */
export interface Cell {
  words: Word[];
  text: string;
  box: Box;
}

/** The words on one baseline across the surface, left to right. Its `text` has single spaces, between cells too. */
export interface Line extends Cell {
  cells: Cell[];
}

interface Row {
  runs: Run[];
  middle: number;
  height: number;
}

/** Only a run this many times as long as it is tall shows the tilt of the page. */
const LONG_RUN = 8;
const RUNS_THAT_SHOW_TILT = 3;
/** How many runs further down may still share a row with a run; the rest join through their neighbours. */
const NEIGHBOURS = 6;

/** Text within this many degrees of level is read with its row. */
export const NEARLY_LEVEL = 10;

const cache = new WeakMap<Word[], Line[]>();

export function cellOf(words: Word[]): Cell {
  return { words, text: words.map((word) => word.text).join(' '), box: unionOf(words.map((word) => word.box)) };
}

const lineOfCells = (words: Word[], cells: Word[][]): Line => ({ cells: cells.map(cellOf), ...cellOf(words) });

function tiltOf(runs: Run[]): number {
  const long = runs.filter((run) => run.words.length > 1 && run.right - run.left > LONG_RUN * run.height);
  return long.length < RUNS_THAT_SHOW_TILT ? 0 : median(long.map((run) => run.slope));
}

function stacked(a: Run, b: Run): boolean {
  const overlap = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return overlap > Math.min(a.height, b.height, a.right - a.left, b.right - b.left) / 2;
}

/** Joins the most level runs first, so a block whose baselines are offset cannot pull two rows into one. */
function rowsOf(runs: Run[]): Row[] {
  const tilt = tiltOf(runs);
  for (const run of runs) run.middle -= (tilt * (run.left + run.right)) / 2;
  runs.sort((a, b) => a.middle - b.middle);

  const rows = new Map(runs.map((run): [Run, Row] => [run, { runs: [run], middle: run.middle, height: run.height }]));
  const pairs: { a: Run; b: Run; offset: number }[] = [];
  runs.forEach((a, index) => {
    for (const b of runs.slice(index + 1, index + 1 + NEIGHBOURS)) {
      const offset = offsetBetween(a, b);
      if (offset < LEVEL) pairs.push({ a, b, offset });
    }
  });
  for (const { a, b } of pairs.sort((first, second) => first.offset - second.offset)) {
    const [row, other] = [rows.get(a) as Row, rows.get(b) as Row];
    if (row === other || offsetBetween(row, other) >= LEVEL) continue;
    if (other.runs.some((run) => row.runs.some((member) => stacked(run, member)))) continue;
    const share = other.runs.length / (row.runs.length + other.runs.length);
    row.middle += share * (other.middle - row.middle);
    row.height += share * (other.height - row.height);
    for (const run of other.runs) {
      row.runs.push(run);
      rows.set(run, row);
    }
  }
  return [...new Set(rows.values())].sort((a, b) => a.middle - b.middle);
}

function lineOf(row: Row, surface: Surface): Line {
  const words = row.runs.flatMap((run) => run.words).sort((a, b) => a.box[0] - b.box[0]);
  const groups = cutAt(words, (word, next) => word.cell !== next.cell || !followsClosely(word, next, surface));
  return lineOfCells(words, groups);
}

/** Text up a margin, across the page or of a stamp belongs to no row. */
const isApart = ({ angle, stamped }: Word): boolean => Boolean(angle || stamped);

/** The words come in reading order. */
function turnedLinesOf({ words, width, height }: Surface): Line[] {
  const turned = words.filter(isApart);
  return cutAt(turned, (a, b) => {
    const radians = ((a.angle ?? 0) * Math.PI) / 180;
    const [[ax, ay], [bx, by]] = [centreOf(a.box), centreOf(b.box)];
    const forward = (bx - ax) * width * Math.cos(radians) + (by - ay) * height * Math.sin(radians);
    const aside = (by - ay) * height * Math.cos(radians) - (bx - ax) * width * Math.sin(radians);
    return a.angle !== b.angle || Math.abs(aside) > forward / 10;
  }).map((line) => lineOfCells(line, [line]));
}

/**
 * The surface's lines from top to bottom, and then any that do not run across it.
 * The result is shared between callers, who must not change it.
 */
export function linesOf(surface: Surface): Line[] {
  let lines = cache.get(surface.words);
  if (!lines) {
    const level = { ...surface, words: surface.words.filter((word) => !isApart(word)) };
    lines = [...rowsOf(runsOf(level)).map((row) => lineOf(row, surface)), ...turnedLinesOf(surface)];
    cache.set(surface.words, lines);
  }
  return lines;
}
