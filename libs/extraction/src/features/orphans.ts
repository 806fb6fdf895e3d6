import { type Choice, IN_DOUBT } from '../fields/choice.js';
import type { Concept } from '../lexicon/concepts.js';
import type { TextCell, TextLine } from '../text/model.js';
import { conceptsOf, mentions } from '../text/spans.js';
import type { Caption } from './captions.js';
import { type Rule, weigh } from './rules.js';

interface Orphan {
  cell: TextCell;
  weight: number;
}

const LONGEST_LABEL = 4;
/** A bare "Date" fits this well; and "Invoice date" so well that no other label can matter. */
const [PLAIN, EXACT] = [0.75, 0.9];
/** Labels whose weights differ by less say the same. */
const ALIKE = 0.12;

/** The plain labels of a role that no value goes with: it was lost to OCR, or is written in a way that is not understood. */
export function orphansOf(role: Rule, kind: Concept, lines: TextLine[], captions: Caption[]): Orphan[] {
  const used = new Set(captions.flatMap(({ terms }) => terms));
  return lines
    .filter((line) => mentions(line, kind) && !mentions(line, 'quantity', 'price', 'description'))
    .filter((line) => line.cells.length <= 2 || mentions(line, 'invoice', 'creditNote', 'issue'))
    .flatMap(({ cells }) => cells)
    .filter(({ terms }) => terms.length <= LONGEST_LABEL && terms.every((term) => !term.isStrange && !used.has(term)))
    .filter(({ terms }) => conceptsOf(terms).has(kind))
    .map((cell) => ({ cell, weight: weigh(role, { concepts: conceptsOf(cell.terms), strangers: 0 }) }))
    .filter(({ weight }) => weight >= PLAIN);
}

/** A value only stands in for the missing one if an orphan fits better than its own label, or as well and comes first. */
export function despiteOrphans<Value>(choice: Choice<Value> | undefined, orphans: Orphan[]): Choice<Value> | undefined {
  if (!choice) return undefined;
  const own = choice.features.find(([reason]) => reason.startsWith('label '))?.[1] ?? 0;
  const isEarlier = ({ line }: TextCell): boolean => line.index < (choice.spans[0]?.line.index ?? 0);
  const orphan = orphans.find(({ cell, weight }) => weight > own + (isEarlier(cell) ? -ALIKE : 2 * ALIKE));
  if (!orphan || own >= EXACT) return choice;
  return {
    ...choice,
    features: [...choice.features, [`"${orphan.cell.text}" has no value`, 0]],
    confidence: Math.min(choice.confidence, IN_DOUBT),
  };
}
