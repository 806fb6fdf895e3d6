import { type SchemaOptions, type TNull, type TSchema, type TUnion, type TUnsafe, Type } from '@sinclair/typebox';

/** For an object that refuses unknown keys. */
export const strict = { additionalProperties: false };

/** A plain `enum`, which reads better in error messages and OpenAPI than a union of constants. */
export function oneOf<const Values extends readonly string[]>(
  values: Values,
  options: SchemaOptions = {},
): TUnsafe<Values[number]> {
  return Type.Unsafe<Values[number]>({ type: 'string', enum: values, ...options });
}

export function nullable<Schema extends TSchema>(schema: Schema): TUnion<[Schema, TNull]> {
  return Type.Union([schema, Type.Null()]);
}

/** A fixed-length array, written with keywords that every JSON Schema draft and OpenAPI read alike. */
export function fixedArray<Tuple>(items: TSchema, length: number, description: string): TUnsafe<Tuple> {
  return Type.Unsafe<Tuple>(Type.Array(items, { minItems: length, maxItems: length, description }));
}
