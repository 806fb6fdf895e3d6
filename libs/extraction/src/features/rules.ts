import { remembered } from '#values';
import { type Concept, hasAny } from '../lexicon/concepts.js';
import type { Caption } from './captions.js';

/** How well a label fits a role: the best of the patterns that it meets, from 0 to 1. */
export interface Rule {
  patterns: { needs: Concept[]; shuns: Concept[]; weight: number }[];
  vetoes: Concept[];
}

/** Each unknown word takes this share off a label's weight, down to a floor. */
const STRANGER_COST = 0.12;
const PROSE_FLOOR = 0.5;

const termsOf = remembered((pattern) => {
  const names = pattern.split(' ');
  const needs = names.filter((name) => !name.startsWith('!')) as Concept[];
  return { needs, shuns: names.filter((name) => name.startsWith('!')).map((name) => name.slice(1)) as Concept[] };
});

/** `patterns` maps concepts that must all be there, and `!concepts` that must not, to a weight. */
export function rule(patterns: Record<string, number>, vetoes: Concept[] = []): Rule {
  return { patterns: Object.entries(patterns).map(([pattern, weight]) => ({ weight, ...termsOf(pattern) })), vetoes };
}

export function weigh(
  { patterns, vetoes }: Rule,
  { concepts, strangers }: Pick<Caption, 'concepts' | 'strangers'>,
): number {
  if (concepts.size === 0) return 0;
  const isThere = (need: Concept): boolean => concepts.has(need);
  let best = 0;
  for (const { needs, shuns, weight } of patterns) {
    if (weight > best && needs.every(isThere) && !hasAny(concepts, shuns)) best = weight;
  }
  return best === 0 || hasAny(concepts, vetoes) ? 0 : best * Math.max(PROSE_FLOOR, 1 - STRANGER_COST * strangers);
}

const SIDE_WEIGHTS: Record<Caption['side'], number> = { left: 1, above: 0.95, offset: 0.9, after: 0.9 };

export interface Fit {
  weight: number;
  caption?: Caption;
}

/**
 * The best fit among a value's captions. Where a likelier caption is a proper label of something else
 * (`isLabel` says so), those after it count for little.
 */
export function bestFit(role: Rule, captions: Caption[], isLabel: (caption: Caption) => boolean): Fit {
  const OVERRULED = 0.3;
  let best: Fit = { weight: 0 };
  let overruling: Caption | undefined;
  for (const caption of captions) {
    const share = overruling && !overruling.terms.every((term) => caption.terms.includes(term)) ? OVERRULED : 1;
    const weight = weigh(role, caption) * SIDE_WEIGHTS[caption.side] * share;
    if (weight > best.weight) best = { weight, caption };
    if (isLabel(caption)) overruling = caption;
  }
  return best;
}
