import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { FileRef, Sha256 } from './file.js';
import { Issue } from './issue.js';
import { Review, SheafRecord } from './record.js';
import { nullable, oneOf } from './schema.js';
import { type PageRange, Segment } from './segment.js';

export interface Topic<Message = unknown> {
  /** Without the installation's prefix. */
  name: string;
  /** Of the JSON value. The one topic without a schema carries raw bytes. */
  schema?: TSchema;
  /** Messages with one key stay in order. */
  keyOf(message: Message): string;
  headersOf?(message: Message): Record<string, string>;
}

function topic<Schema extends TSchema>(
  name: string,
  schema: Schema,
  keyOf: (message: Static<Schema>) => string,
): Topic<Static<Schema>> {
  return { name, schema, keyOf };
}

/** A message as a bus carries it. */
export interface Envelope {
  topic: string;
  key: string;
  value: Buffer;
  headers: Record<string, string>;
  /** The same on every redelivery, and different for a resend. */
  deliveryId: string;
  sentAt: number;
}

/** Every key of Sheaf's own starts with the id of a file. */
export const fileIdIn = ({ key }: Pick<Envelope, 'key'>): string => key.slice(0, 32);

const pageNumber = Type.Integer({ minimum: 1 });

export const ReadPage = Type.Object({
  number: pageNumber,
  /** A blob with a list of pages, this one among them. */
  blob: Sha256,
  /** The OCR engine, or else the page's method. */
  readBy: Type.Optional(Type.String()),
  /** Of its reading in the OCR cache. */
  cacheKey: Type.Optional(Type.String()),
  /** Whether that cache had it already. */
  wasCached: Type.Optional(Type.Boolean()),
  /** What the segmenter needs of the page. Opaque to the stages. */
  cues: Type.Unknown(),
});
export type ReadPage = Static<typeof ReadPage>;

/** One of the `count` documents of a file. Its segment is null where the file did not open. */
const documentOfFile = {
  file: FileRef,
  pageCount: nullable(Type.Integer()),
  index: Type.Integer({ minimum: 0 }),
  count: Type.Integer({ minimum: 1 }),
  issues: Type.Array(Issue),
};

export const Outcome = Type.Object({
  ...documentOfFile,
  segment: nullable(Segment),
  /** A blob with the extracted document. Without it, `issues` says why there is none. */
  extraction: Type.Optional(Sha256),
  failed: Type.Optional(Type.Boolean()),
  /** Stands in for a document whose paid work is parked, so that the others go on. Its real outcome replaces it. */
  provisional: Type.Optional(Type.Boolean()),
});
export type Outcome = Static<typeof Outcome>;

/** What a person decided about a record, as it stood at `revision`. */
export const Decision = Type.Object({
  id: Type.Optional(Type.String()),
  fileId: Type.String(),
  recordId: Type.String(),
  revision: Type.Integer({ minimum: 1 }),
  action: oneOf(['approve', 'reject', 'resplit', 'supersede']),
  review: Review,
  /** A blob with the record as the person corrected it. */
  draft: Type.Optional(Sha256),
  /** The codes of issues that the person accepts, besides those of that revision. */
  overrule: Type.Optional(Type.Array(Type.String())),
});
export type Decision = Static<typeof Decision>;

export const AuditEvent = Type.Object({
  fileId: Type.String(),
  at: Type.String({ format: 'date-time' }),
  event: Type.String(),
  details: Type.Record(Type.String(), Type.Unknown()),
});
export type AuditEvent = Static<typeof AuditEvent>;

export const DeadLetter = Type.Object({
  stage: Type.String(),
  topic: Type.String(),
  deliveryId: Type.String(),
  fileId: Type.Optional(Type.String()),
  at: Type.String({ format: 'date-time' }),
  reason: Type.String(),
  /** A blob with the message's value. */
  value: Sha256,
  headers: Type.Record(Type.String(), Type.String()),
});
export type DeadLetter = Static<typeof DeadLetter>;

const byFile = ({ file }: { file: FileRef }): string => file.id;
const recordTopic = (name: string): Topic<SheafRecord> => ({
  ...topic(name, SheafRecord, ({ source }) => source.fileId),
  headersOf: ({ status, type }) => ({ status, type }),
});
const documents: Topic<Envelope> = { name: 'documents', keyOf: ({ key }) => key };

const audit: Topic<AuditEvent> = {
  ...topic('audit', AuditEvent, ({ fileId }) => fileId),
  headersOf: ({ event }) => ({ event }),
};

export const topics = {
  documents,
  records: recordTopic('records'),
  review: recordTopic('review'),
  audit,
  deadLetters: topic('dead-letters', DeadLetter, ({ fileId, deliveryId }) => fileId ?? deliveryId),

  uploads: topic('internal.uploads', Type.Object({ file: FileRef }), byFile),
  files: topic('internal.files', Type.Object({ file: FileRef }), byFile),
  scannedPages: topic(
    'internal.scanned-pages',
    Type.Object({ file: FileRef, pageCount: pageNumber, pageNumber }),
    ({ file, pageNumber }) => `${file.id}/${pageNumber}`,
  ),
  readPages: topic(
    'internal.read-pages',
    Type.Object({ file: FileRef, pageCount: pageNumber, pages: Type.Array(ReadPage) }),
    byFile,
  ),
  segments: topic(
    'internal.segments',
    Type.Object({ ...documentOfFile, segment: Segment, pageBlobs: Type.Array(Sha256) }),
    ({ file, index }) => `${file.id}/${index}`,
  ),
  outcomes: topic('internal.outcomes', Outcome, byFile),
  decisions: topic('internal.decisions', Decision, ({ fileId }) => fileId),
};

/** The topics that users consume. Their schemas may only change in ways that an older consumer can read. */
export const publicTopics: Topic[] = [topics.records, topics.review, topics.audit, topics.deadLetters];

export type MessageOf<Of> = Of extends Topic<infer Message> ? Message : never;

/** The blobs that hold a range of a file's pages, given all of its pages in order. */
export function blobsOf(pages: ReadPage[], [first, last]: PageRange): string[] {
  return [...new Set(pages.slice(first - 1, last).map(({ blob }) => blob))];
}
