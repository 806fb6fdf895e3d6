import { type Static, Type } from '@sinclair/typebox';
import type { Box } from './page.js';
import { fixedArray, oneOf } from './schema.js';

export const builtInTypes = ['invoice', 'credit_note', 'receipt', 'purchase_order', 'delivery_note', 'other'] as const;
export type BuiltInType = (typeof builtInTypes)[number];
/** What a ledger may book. An order or a delivery note also has a total, and would be paid beside its invoice. */
export const payableTypes = ['invoice', 'credit_note', 'receipt'];

export type PageRange = [first: number, last: number];
export const PageRange = fixedArray<PageRange>(Type.Integer({ minimum: 1 }), 2, 'First and last page, from 1.');
export const BoxSchema = fixedArray<Box>(Type.Number(), 4, 'Left, top, right, bottom, as shares of the upright page.');

export const splitModes = ['auto', 'perPage', 'none'] as const;
export const SplitMode = oneOf(splitModes);
export type SplitMode = Static<typeof SplitMode>;

/** How to divide one file: by a mode, or into the ranges that a person gave. */
export const SplitRequest = Type.Union([SplitMode, Type.Array(PageRange, { minItems: 1 })]);
export type SplitRequest = Static<typeof SplitRequest>;

export const PageList = Type.Array(Type.Integer({ minimum: 1 }), {
  minItems: 1,
  description:
    'Where a reviewer moved a page: all pages, in reading order. `pages` then gives only the lowest and highest.',
});

/** A document as a person laid it out. */
export const GivenDocument = Type.Object(
  {
    pages: Type.Array(Type.Integer({ minimum: 1 }), { minItems: 1, description: 'Each page, in reading order.' }),
    type: Type.Optional(Type.String({ minLength: 1, maxLength: 200, description: 'Unset, Sheaf decides.' })),
  },
  { additionalProperties: false },
);
export type GivenDocument = Static<typeof GivenDocument>;

/** One document of a file. */
export const Segment = Type.Object({
  pages: PageRange,
  pageList: Type.Optional(PageList),
  region: Type.Optional(BoxSchema),
  /** With `region`: the index into the page's `sheets`, where the region is one of them. */
  sheet: Type.Optional(Type.Integer({ minimum: 0 })),
  type: Type.String(),
  confidence: Type.Number(),
  typeConfidence: Type.Number(),
});
export type Segment = Static<typeof Segment>;

/** The pages of a segment or of a record's source, in reading order. */
export function pageNumbersOf({ pages, pageList }: { pages: PageRange | null; pageList?: number[] }): number[] {
  const [first, last] = pages ?? [1, 0];
  if (pageList) return pageList.filter((number) => number >= first && number <= last);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
