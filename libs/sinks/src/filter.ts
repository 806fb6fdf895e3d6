import { closest, distance } from 'fastest-levenshtein';
import { ConfigError, type DestinationSettings, payableTypes } from '#contracts';
import type { Format } from '#formats';
import { type Document, valueAt } from './document.js';
import { isBlank, scopeOf } from './template.js';

/** Archives and people, which book nothing. */
const TAKE_EVERY_TYPE: DestinationSettings['type'][] = ['jsonl', 'pdf', 'slack', 'teams'];

/** Further from every known type than this, a name is taken for a type of the user's own. */
const TYPO_DISTANCE = 2;

function takesType({ type: kind, types }: DestinationSettings, type: string): boolean {
  if (types) return types.includes('all') || types.includes(type);
  return TAKE_EVERY_TYPE.includes(kind) || payableTypes.includes(type);
}

export function takes(settings: DestinationSettings, document: Document): boolean {
  const { type, status } = document.record;
  if ('statuses' in settings && !(settings.statuses as string[]).includes(status)) return false;
  const isMissing = (name: string): boolean => isBlank(valueAt(scopeOf(document), name));
  return takesType(settings, type) && !settings.onlyWith?.some(isMissing);
}

/** A misspelt type would filter out every record of the type that was meant. */
export function checkTypes({ types = [] }: DestinationSettings, formats: Format[], ownTypes: string[]): void {
  const known = ['all', 'other', ...formats.map(({ name }) => name), ...ownTypes];
  for (const type of types.filter((name) => !known.includes(name))) {
    const nearest = closest(type.toLowerCase(), known);
    if (distance(type.toLowerCase(), nearest) > Math.min(TYPO_DISTANCE, nearest.length / 3)) continue;
    throw new ConfigError(`types names ${type}, which is not known. Did you mean ${nearest}?`);
  }
}
