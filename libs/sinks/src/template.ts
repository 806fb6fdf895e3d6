import { closest } from 'fastest-levenshtein';
import { ConfigError } from '#contracts';
import { taxIdKey } from '#values';
import { type Document, type Values, valueAt } from './document.js';

const PLACEHOLDER = /\{([A-Za-z_][\w.]*)(?:\|(\w+))?\}/g;
const ONE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);
/** As other tools write them: with spaces or double braces. */
const NEARLY_A_PLACEHOLDER = /\{\{?([\w.| -]+)\}/g;
const ALWAYS_KNOWN = ['record', 'data', 'pages', 'received_year', 'received_month'];
const RECORD_PARTS = [
  'id',
  'revision',
  'status',
  'type',
  'format',
  'source',
  'split',
  'warnings',
  'supersedes',
  'review',
  'cost',
];

const FILTERS: Record<string, (text: string) => string> = {
  text: (text) => text,
  digits: (text) => text.replace(/\D/g, ''),
  tax_id: taxIdKey,
  year: (date) => date.slice(0, 4),
  month: (date) => date.slice(0, 7),
};

export const isBlank = (value: unknown): boolean => value === null || value === undefined || value === '';

export const textOf = (value: unknown): string =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');

/** Cuts between characters, and shows that it did. */
export const shortened = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 1).replace(/\p{Surrogate}$/u, '')}…`;

/** No database or URL takes a NUL or half a character, and a damaged text layer can hold both. */
export const wellFormed = (text: string): string => text.replace(/[\0\p{Surrogate}]/gu, '\uFFFD');

export function pagesOf({ record }: Document): string {
  return record.source.pageList?.join('+') ?? [...new Set(record.source.pages ?? [])].join('-');
}

/** What a template's names stand for. */
export function scopeOf(document: Document): Values {
  const { record, standard } = document;
  const { receivedAt } = record.source;
  const received = { received_year: receivedAt.slice(0, 4), received_month: receivedAt.slice(0, 7) };
  return { pages: pagesOf(document), ...received, ...standard, ...record.data, record, data: record.data };
}

function lookUp(scope: Values, name: string, filter?: string): unknown {
  const value = valueAt(scope, name) ?? null;
  return filter && value !== null ? FILTERS[filter]?.(textOf(value)) : value;
}

export interface Slot {
  name: string;
  /** The quote that is open where it stands in the template. */
  quote?: string;
}

/** An apostrophe inside a word opens nothing. */
const openQuoteIn = (text: string): string | undefined =>
  /(?<!\p{L})['"]/u.exec(
    text
      .replace(/%27/g, "'")
      .replace(/%22/g, '"')
      .replace(/(?<!\p{L})('[^']*'|"[^"]*")/gu, ''),
  )?.[0];

/** `encode` keeps a value from meaning anything where the text is going. */
export function fillText(
  template: string,
  scope: Values,
  encode: (text: string, slot: Slot) => string = (text) => text,
): string {
  return template.replace(PLACEHOLDER, (_match, name: string, filter: string | undefined, at: number) =>
    encode(wellFormed(textOf(lookUp(scope, name, filter))), { name, quote: openQuoteIn(template.slice(0, at)) }),
  );
}

/** A template that is one placeholder gives the value itself, so that a number stays a number. */
export function fillValue(template: string, scope: Values, encode?: (text: string, slot: Slot) => string): unknown {
  const [, name, filter] = ONE_PLACEHOLDER.exec(template) ?? [];
  return name ? lookUp(scope, name, filter) : fillText(template, scope, encode);
}

export const namesIn = (template: string): string[] => [...template.matchAll(PLACEHOLDER)].map(([, name = '']) => name);

/** A misspelt name would deliver blanks, so it is refused before anything is sent. */
export function checkTemplate(template: string, setting: string, fields: Iterable<string>): void {
  const known = [...fields, ...ALWAYS_KNOWN];
  const demand = (word: string, offered: string[]): void => {
    if (offered.includes(word)) return;
    throw new ConfigError(`${setting} names ${word}, which is not known. Did you mean ${closest(word, offered)}?`);
  };
  for (const [written, inner = ''] of template.matchAll(NEARLY_A_PLACEHOLDER)) {
    if (ONE_PLACEHOLDER.test(written)) continue;
    const nearest = closest(inner.trim(), known);
    throw new ConfigError(`${setting} has a placeholder that is not well formed. Write {${nearest}}.`);
  }
  for (const [, name = '', filter] of template.matchAll(PLACEHOLDER)) {
    const [first = '', second] = name.split('.');
    demand(first, known);
    if (first === 'record' && second) demand(second, RECORD_PARTS);
    if (filter) demand(filter, Object.keys(FILTERS));
  }
}
