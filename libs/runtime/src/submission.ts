import { type FileRef, type Issue, type Outcome, type SplitRequest, topics } from '#contracts';
import { type Db, files } from '#store';
import { fileIdOf } from './ids.js';
import { audit, type Emit } from './outbox.js';
import type { Platform } from './platform.js';

export interface Delivery {
  /** The same for a replay, and different for a resend: an offset, or an idempotency key. */
  id: string;
  name: string;
  sha256: string;
  channel: string;
  localPath?: string;
  receivedAt?: Date;
  headers?: Record<string, string>;
  format?: string;
  split?: SplitRequest;
}

export function fileOf({ id: delivery, receivedAt = new Date(), headers = {}, ...rest }: Delivery): FileRef {
  const id = fileIdOf(rest.sha256, `${rest.channel}/${delivery}`);
  return { ...rest, id, uploadId: id, generation: 1, attachments: [], headers, receivedAt: receivedAt.toISOString() };
}

/** The outcome of a file that could not be divided into documents. */
export function failWholeFile(file: FileRef, issue: Issue, pageCount: number | null = null): Outcome {
  // A mail with no document is no fault of Sheaf's or the file's: a person should see it.
  const failed = issue.code !== 'no_document';
  return { file, pageCount, index: 0, count: 1, segment: null, issues: [issue], failed };
}

/** Takes a file in, or with `refusal` gives it a failed record. Once this returns, the file cannot be lost. */
export function submit({ transaction }: Pick<Platform, 'transaction'>, file: FileRef, refusal?: Issue): Promise<void> {
  return transaction(async (db, emit) => {
    if (!(await files.add(db, file, refusal ? 'working' : 'received'))) return;
    if (refusal) emit(topics.outcomes, failWholeFile(file, refusal));
    else emit(topics.uploads, { file });
  });
}

export const auditArrival = (db: Db, emit: Emit, { id, name, channel, sha256 }: FileRef): Promise<void> =>
  audit(db, emit, id, 'received', { name, channel, sha256 });

/** The same for a PDF within the size limit. It is no pointer and no archive, so `ingest` has nothing left to do. */
export function submitPdf({ transaction }: Pick<Platform, 'transaction'>, file: FileRef): Promise<void> {
  return transaction(async (db, emit) => {
    if (!(await files.add(db, file, 'working'))) return;
    await auditArrival(db, emit, file);
    emit(topics.files, { file });
  });
}
