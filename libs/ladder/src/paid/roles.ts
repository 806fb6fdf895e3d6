import { type Evidence, type EvidenceMap, fieldIssue, type Issue } from '#contracts';
import type { Filled } from '#formats';
import { intersectionOf } from '#pages/layout';
import { textKey } from '#values';

export const UNLABELLED = 'unlabelled';

/** The same for every row of a list. */
const columnOf = (path: string): string => path.replace(/\/\d+(?=\/|$)/g, '');

const overlap = (a: Evidence, b: Evidence): boolean =>
  a.page === b.page && Boolean(a.box && b.box && intersectionOf(a.box, b.box));

/**
 * That a model's value is printed does not show that it is the one asked for: only the field's label beside or over it
 * does. Gives an issue for each field or column that has a value without one.
 */
export function unlabelledIn(answered: EvidenceMap, byLabel: Filled['labelled']): Issue[] {
  const witnesses = new Map<string, { texts: Set<string>; places: Evidence[] }>();
  for (const [path, { found }] of byLabel) {
    const own = witnesses.get(columnOf(path)) ?? { texts: new Set(), places: [] };
    witnesses.set(columnOf(path), own);
    for (const { text, evidence } of found) {
      own.texts.add(textKey(text));
      own.places.push(evidence);
    }
  }
  const issues = new Map<string, Issue>();
  for (const [path, evidence] of Object.entries(answered)) {
    const column = columnOf(path);
    const own = witnesses.get(column);
    if (issues.has(column) || own?.texts.has(textKey(evidence.text))) continue;
    if (own?.places.some((place) => overlap(place, evidence))) continue;
    const message = `The model takes "${evidence.text}" on page ${evidence.page} for ${path.slice(1)}, but no label says so. Give the field its labels, or list the model in extraction.trustedModels.`;
    issues.set(column, fieldIssue(UNLABELLED, path.slice(1), message));
  }
  return [...issues.values()];
}
