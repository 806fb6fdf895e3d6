import { type Static, Type } from '@sinclair/typebox';
import { oneOf, strict } from '#contracts';

export const scalarTypes = ['text', 'number', 'integer', 'yes_no', 'date', 'choice'] as const;
export const fieldTypes = [...scalarTypes, 'group', 'list'] as const;
export type ScalarType = (typeof scalarTypes)[number];
export type FieldType = (typeof fieldTypes)[number];

export const KEY_RULE = /^[A-Za-z_][A-Za-z0-9_]*$/;
/** Deeper than any document needs; it also ends a schema that refers to itself. */
export const MAX_DEPTH = 8;

const phrase = (description: string) => Type.String({ pattern: '\\S', description });
const phrases = (description: string) => Type.Array(phrase(description), { minItems: 1, description });
const instructions = Type.Optional(Type.String());
const fields = Type.Array(Type.Unknown(), { minItems: 1, description: 'It needs at least one field.' });

/** One field as a file gives it. Its own fields are validated in turn, so that a message can name them. */
export const FieldSchema = Type.Object(
  {
    name: Type.String({
      pattern: KEY_RULE.source,
      description: 'A name has only unaccented letters, digits and _, and does not start with a digit.',
    }),
    type: oneOf(fieldTypes),
    description: phrase('It says what to look for, and where.'),
    required: Type.Optional(Type.Boolean()),
    instructions,
    from: Type.Optional(phrase('It names the built-in field that fills this one.')),
    labels: Type.Optional(phrases('Labels are the words printed beside or above the value.')),
    choices: Type.Optional(phrases('Choices are the allowed values.')),
    of: Type.Optional(oneOf(scalarTypes)),
    fields: Type.Optional(fields),
  },
  strict,
);

const RuleSchema = Type.Object(
  {
    rule: phrase('A rule is a CEL expression that must be true.'),
    message: Type.Optional(phrase('It tells a reviewer what is wrong.')),
    field: Type.Optional(phrase('It names the field to look at.')),
    severity: Type.Optional(oneOf(['issue', 'warning'])),
  },
  strict,
);

/** How a model reads for this format. Which models are paid, and when, is left to the settings. */
const LadderSchema = Type.Object(
  {
    reading: Type.Optional(oneOf(['text', 'images', 'text+images'])),
    imagePixels: Type.Optional(Type.Integer({ minimum: 256, maximum: 4096 })),
    windows: Type.Optional(oneOf(['auto', 'whole', 'always'])),
    pagesPerWindow: Type.Optional(Type.Integer({ minimum: 1 })),
    corrections: Type.Optional(Type.Integer({ minimum: 0, maximum: 10 })),
  },
  strict,
);

export const FormatSchema = Type.Object(
  {
    name: Type.String({
      maxLength: 80,
      pattern: '^[\\p{L}\\p{N}_][\\p{L}\\p{N}_. -]*$',
      description: 'A name has letters, digits, spaces, _, - and points.',
    }),
    version: Type.Integer({ minimum: 1, default: 1 }),
    description: Type.Optional(Type.String()),
    instructions,
    types: Type.Optional(phrases('Types are those of the documents that a saved format reads, such as invoice.')),
    locale: Type.Optional(phrase('A locale is written like fr-FR.')),
    pages: Type.Optional(phrases('Pages are written like 1, 2-3 or last.')),
    ladder: Type.Optional(LadderSchema),
    fields,
    checks: Type.Optional(Type.Array(RuleSchema)),
  },
  strict,
);

/** A group has `fields`. A list has `fields` if its items are groups, else `of`, the type of its items. */
export interface Field extends Omit<Static<typeof FieldSchema>, 'fields'> {
  fields?: Field[];
}

export type Rule = Static<typeof RuleSchema>;

export interface Format extends Omit<Static<typeof FormatSchema>, 'fields'> {
  fields: Field[];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What stands in data under these keys and indexes, one within the other. */
export function valueUnder(data: unknown, steps: string[]): unknown {
  const step = (from: unknown, key: string): unknown =>
    typeof from === 'object' && from !== null && Object.hasOwn(from, key) ? from[key as keyof object] : undefined;
  return steps.reduce(step, data);
}

/** By a path such as `/line_items/0/amount`. */
export const valueAt = (data: unknown, path: string): unknown => valueUnder(data, path.split('/').slice(1));

/** The type of a field's value, or of each value of a list of plain values. */
export function scalarTypeOf({ type, of }: Field): ScalarType {
  return type === 'list' || type === 'group' ? (of ?? 'text') : type;
}
