import { type Static, Type } from '@sinclair/typebox';
import { oneOf } from './schema.js';

export const Issue = Type.Object({
  code: Type.String(),
  cause: oneOf(['split', 'field', 'type'], { description: 'The review queue that can clear it.' }),
  path: Type.Optional(Type.String({ description: 'A JSON Pointer into `data`.' })),
  message: Type.String(),
});
export type Issue = Static<typeof Issue>;

/** An issue keeps a record from passing; a warning does not. */
export interface Findings {
  issues: Issue[];
  warnings: Issue[];
}

/** `field` is a path without its first slash, such as `total_gross` or `line_items/0/amount`. */
export function fieldIssue(code: string, field: string, message: string): Issue {
  return { code, cause: 'field', path: `/${field}`, message };
}
