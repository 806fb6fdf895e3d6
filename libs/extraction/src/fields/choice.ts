import type { Span } from '../text/model.js';
import { legibilityOf } from '../text/spans.js';

/** A reason for or against a candidate, with its weight. */
export type Feature = [reason: string, weight: number];

export interface Candidate<Value> {
  value: Value;
  spans: Span[];
  features: Feature[];
  /** Candidates with one key are the same value, printed more than once. By default, the value. */
  key?: string;
}

export interface Choice<Value> extends Candidate<Value> {
  score: number;
  confidence: number;
  /** The other values considered, best first. */
  rivals: Scored<Value>[];
}

export interface Scored<Value> extends Candidate<Value> {
  score: number;
  /** How likely it is that its characters were read right. */
  legibility: number;
}

/** A score of 1 is an exact label; the confidence of a half-fitting one (0.5) lies just at the default threshold. */
const CONFIDENCE_AT_ZERO = 0.62;
const CONFIDENCE_PER_POINT = 0.36;
/** Without a checksum or arithmetic, nothing is certain. */
const MOST_UNPROVEN = 0.94;
/** A rival this far behind costs nothing; a level one costs this share. */
const SAFE_MARGIN = 0.25;
const TIE_COST = 0.35;
const REPETITION = 0.1;
/** A record has several key values and may be wrong once in a hundred, so the OCR's doubt in one counts many times. */
const DOUBT_COST = 3;

/** A feature, and whether it applies. */
export type Sign = [reason: string, weight: number, applies: unknown];

export function applying(signs: Sign[]): Feature[] {
  return signs.filter(([, , applies]) => applies).map(([reason, weight]) => [reason, weight]);
}

export const scoreOf = (features: Feature[]): number => features.reduce((sum, [, weight]) => sum + weight, 0);

/** How far the characters can be trusted of a value that reads the same in all these places. */
export function jointLegibility(spans: Span[]): number {
  const doubt = spans.reduce((product, span) => product * (1 - legibilityOf(span)), 1);
  return Math.max(1 - DOUBT_COST * doubt, (1 - doubt) * (1 - 1 / DOUBT_COST));
}

export function rank<Value>(candidates: Candidate<Value>[]): Scored<Value>[] {
  const groups = new Map<unknown, Candidate<Value>[]>();
  for (const candidate of candidates) {
    const key = candidate.key ?? candidate.value;
    if (!groups.get(key)?.push(candidate)) groups.set(key, [candidate]);
  }
  return [...groups.values()]
    .map((group) => {
      const best = group.reduce((a, b) => (scoreOf(b.features) > scoreOf(a.features) ? b : a));
      const isRepeated = group.filter(({ features }) => scoreOf(features) > 0).length > 1;
      const features: Feature[] = isRepeated ? [...best.features, ['repeated', REPETITION]] : best.features;
      const legibility = jointLegibility(group.flatMap(({ spans }) => spans.slice(0, 1)));
      return { score: scoreOf(features), legibility, ...best, features };
    })
    .sort((a, b) => b.score - a.score);
}

export function confidenceOf(score: number, margin = Infinity): number {
  const sure = Math.min(MOST_UNPROVEN, CONFIDENCE_AT_ZERO + CONFIDENCE_PER_POINT * score);
  return sure * (1 - TIE_COST * Math.max(0, 1 - margin / SAFE_MARGIN));
}

interface Judging<Value> {
  /** How far a candidate's characters can be trusted; by default, its legibility. */
  trustIn?: (best: Scored<Value>) => number;
  safeMargin?: number;
}

/** The best candidate that reaches `floor`. Its confidence falls with a weak score, a close rival and doubtful OCR. */
export function choose<Value>(
  candidates: Candidate<Value>[],
  floor: number,
  { trustIn, safeMargin = SAFE_MARGIN }: Judging<Value> = {},
): Choice<Value> | undefined {
  const [best, ...rivals] = rank(candidates);
  if (!best || best.score < floor) return undefined;
  const margin = ((best.score - (rivals[0]?.score ?? -Infinity)) * SAFE_MARGIN) / safeMargin;
  const confidence = Math.min(confidenceOf(best.score, margin), trustIn?.(best) ?? best.legibility);
  return { ...best, confidence, rivals: rivals.filter(({ score }) => score > 0) };
}

export function certain<Value>(value: Value, spans: Span[], reason: string, confidence: number): Choice<Value> {
  return { value, spans, features: [[reason, 1]], score: 1, confidence, rivals: [] };
}

/** The confidence of a value that its check digits confirm. */
export const CHECKED = 0.99;

/** The confidence of a value that may be another. It lies below the default threshold, so a key value holds its record. */
export const IN_DOUBT = 0.7;
