import { type Static, type TObject, type TProperties, Type } from '@sinclair/typebox';
import { GivenDocument, oneOf, RecordStatus, SheafRecord, strict } from '#contracts';

/** For where a misspelt name would change the result unnoticed: an approval without its correction, an export without its filter. */
export const strictObject = <Properties extends TProperties>(properties: Properties): TObject<Properties> =>
  Type.Object(properties, strict);

export const ById = Type.Object({ id: Type.String({ pattern: '^[\\w-]{1,100}$' }) });
export type ById = Static<typeof ById>;

export const Waiting = Type.Object({
  wait: Type.Optional(Type.Number({ minimum: 0, maximum: 3600, description: 'Seconds to wait for the records.' })),
});
export type Waiting = Static<typeof Waiting>;

export const SplitText = Type.String({ description: 'auto, perPage, none, or page ranges such as 1-3,4,5-9.' });

export const SplitBody = strictObject({
  split: Type.Optional(SplitText),
  documents: Type.Optional(
    Type.Array(GivenDocument, { minItems: 1, description: 'In place of `split`, to move pages or set types.' }),
  ),
  version: Type.Optional(
    Type.String({
      description: "The outline's. If this would undo what another person has done since, the answer is 409.",
    }),
  ),
});
export type SplitBody = Static<typeof SplitBody>;

export const UploadQuery = Type.Object({
  ...Waiting.properties,
  name: Type.Optional(Type.String({ maxLength: 1000, description: "The file's name, as its records will show it." })),
  format: Type.Optional(Type.String({ maxLength: 200, description: 'A format, as `name` or `name@version`.' })),
  split: Type.Optional(SplitText),
});
export type UploadQuery = Static<typeof UploadQuery>;

export const RecordsQuery = strictObject({
  after: Type.Optional(Type.Integer({ minimum: 0, description: 'A sequence number. 0 is the beginning.' })),
  status: Type.Optional(Type.Array(RecordStatus, { description: 'Only these. May be repeated.' })),
  limit: Type.Integer({ minimum: 1, maximum: 1000, default: 100 }),
});
export type RecordsQuery = Static<typeof RecordsQuery>;

const Count = Type.Object({ expected: Type.Integer(), received: Type.Integer() });

export const FileState = Type.Object(
  {
    id: Type.String(),
    name: Type.String(),
    status: oneOf(['processing', 'done']),
    progress: Type.Object({ pages: Count, documents: Count }),
    records: Type.Array(SheafRecord, { description: 'Those that stand now. All of them, once the status is `done`.' }),
  },
  { description: 'The file, how far it has come, and its records.' },
);
export type FileState = Static<typeof FileState>;

export const Problem = Type.Object(
  { code: Type.String(), message: Type.String() },
  { description: 'Why the request was refused.' },
);

export const answerOf = (description: string, type: string): object => ({
  description,
  content: { [type]: { schema: Type.String() } },
});
