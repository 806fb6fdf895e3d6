import type { Surface, Word } from '#contracts';
import { pageFacts } from '#extraction/facts';
import { heightOf, median } from '#pages/layout';
import { readAmount } from '#values';
import { counterOf } from './counter.js';
import { fingerprintsOf } from './fingerprints.js';
import type { Cues } from './model.js';
import { structureOf } from './structure.js';
import { hasDigit, type Row, rowsOf } from './text.js';
import { titlesOf } from './titles.js';
import { hintSenses, phrasesIn } from './vocabulary.js';

const MOST_TAX_IDS = 8;
const MOST_AMOUNTS = 4;
const UNSURE = 0.7;
/** The share of words at either side that may be specks or scribbles beside the text. */
const STRAY = 0.03;

function hintsOf(rows: Row[]): Cues['hints'] {
  // A till's spaces are so wide that one phrase falls into several cells.
  const matches = rows.flatMap(({ phrases }) => phrasesIn(phrases.flatMap(({ tokens }) => tokens)));
  const counts = hintSenses.map((sense): [string, number] => [
    sense,
    new Set(matches.filter(({ senses }) => senses.includes(sense)).map(({ key }) => key)).size,
  ]);
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

function lettersAcross({ words }: Surface): number {
  const letter = median(
    words.filter(({ text }) => text.length > 2).map(({ box, text }) => (box[2] - box[0]) / text.length),
  );
  const strays = Math.floor(words.length * STRAY);
  const left = words.map(({ box }) => box[0]).sort((a, b) => a - b)[strays] ?? 0;
  const right = words.map(({ box }) => box[2]).sort((a, b) => b - a)[strays] ?? 0;
  return letter > 0 ? Math.round((right - left) / letter) : 0;
}

function largestAmounts(rows: Row[]): number[] {
  const ends = rows
    .filter((row) => row.endsInAmount)
    .flatMap(({ phrases }) => readAmount(phrases.at(-1)?.cell.text ?? ''));
  return [...new Set(ends.map(Math.abs))].sort((a, b) => b - a).slice(0, MOST_AMOUNTS);
}

function settingOf(rows: Row[], { words }: Surface): Cues['setting'] {
  const starts = rows.map(({ box }) => box[0]).sort((a, b) => a - b);
  const margin = starts[Math.floor(starts.length / 10)] ?? 0;
  return { margin: Number(margin.toFixed(3)), size: Number(median(words.map(heightOf)).toPrecision(3)) };
}

function factsOf(
  surface: Surface,
  isAlone: boolean,
): Pick<Cues, 'number' | 'date' | 'total' | 'issuer' | 'taxIds' | 'namesInvoice'> {
  if (surface.words.length === 0) return { taxIds: [] };
  const { number, date, total, taxIds, namesInvoice } = pageFacts(surface, { withTaxIds: !isAlone });
  const issuer = taxIds.find((taxId) => taxId.issuer)?.key;
  // A word with one digit in it is a misread word.
  const isNumber = number !== undefined && !/^\p{L}+\d\p{L}+$/u.test(number);
  return {
    number: isNumber ? number : undefined,
    date,
    total,
    issuer,
    ...(namesInvoice && { namesInvoice }),
    taxIds: [...new Set(taxIds.map(({ key }) => key))].slice(0, MOST_TAX_IDS),
  };
}

/** A page that is alone in its file is compared with no other, so it needs no tax ids and no fingerprints. */
export function surfaceCues(surface: Surface, isAlone = false): Cues {
  const { width, height, words } = surface;
  const rows = rowsOf(surface);
  const facts = factsOf(surface, isAlone);
  const shareOf = (test: (word: Word) => boolean): number =>
    Number((words.filter(test).length / (words.length || 1)).toFixed(2));
  const scanned = words.some((word) => word.confidence < 1);
  return {
    words: words.length,
    scanned,
    unsure: shareOf(({ confidence }) => confidence < UNSURE),
    numeric: shareOf(({ text }) => hasDigit(text)),
    shape: Math.round((1000 * Math.min(width, height)) / (Math.max(width, height) || 1)) / 1000,
    lettersAcross: lettersAcross(surface),
    setting: scanned || words.length === 0 ? undefined : settingOf(rows, surface),
    titles: titlesOf(rows, scanned),
    hints: hintsOf(rows),
    counter: counterOf(rows),
    amounts: rows.filter((row) => row.endsInAmount).length,
    largest: largestAmounts(rows),
    ...facts,
    ...structureOf(rows, facts.date !== undefined),
    ...fingerprintsOf(isAlone ? [] : rows),
  };
}
