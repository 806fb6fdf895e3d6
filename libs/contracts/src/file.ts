import { type Static, Type } from '@sinclair/typebox';
import { GivenDocument, SplitRequest } from './segment.js';

export const Sha256 = Type.String({ pattern: '^[0-9a-f]{64}$' });

/** Travels with every message about a file, so that a stage needs no look-up to start. */
export const FileRef = Type.Object({
  id: Type.String(),
  /** The id of what was submitted: this file, or the archive or mail that held it. */
  uploadId: Type.String(),
  /** A correction raises it, and messages of an older generation are dropped. */
  generation: Type.Integer({ minimum: 1 }),
  name: Type.String(),
  path: Type.Optional(Type.String()),
  sha256: Sha256,
  /** Set by commands that read a file where it lies, in place of a blob. */
  localPath: Type.Optional(Type.String()),
  /** E-invoice XML that came with the file or inside it. */
  attachments: Type.Array(Type.Object({ name: Type.String(), sha256: Sha256 })),
  channel: Type.String(),
  receivedAt: Type.String({ format: 'date-time' }),
  headers: Type.Record(Type.String(), Type.String()),
  format: Type.Optional(Type.String()),
  split: Type.Optional(SplitRequest),
  /** Where a person moved pages or set types. The ranges of `split` then count pages in this order. */
  documents: Type.Optional(Type.Array(GivenDocument)),
  /** This generation extracts every document again, and no person has asked for its changes. */
  reprocess: Type.Optional(Type.Boolean()),
});
export type FileRef = Static<typeof FileRef>;

export const startsAsPdf = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 5)) === '%PDF-';
