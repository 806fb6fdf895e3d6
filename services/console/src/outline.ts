import { type FileRef, type Issue, type Listing, pageNumbersOf, type ReadPage } from '#contracts';
import { versionOf } from '#operations';
import { knownTypes } from '#operations/formats';
import type { Platform } from '#runtime';
import type { PageCues } from '#segmentation';
import { files, gathers, records } from '#store';
import { listingOf } from '#store/listings';
import { sumOf } from '#values';
import { doubtsOf } from './doubts.js';

export interface OutlinePage {
  method: PageCues['method'];
  filler?: PageCues['filler'];
  /** What it prints: "page 2 of 3", and a document's number. */
  counter?: { page: number; of?: number };
  number?: string;
  /** Set where it is in doubt whether a document starts on this page: the chance that one does, if that is known. */
  doubt?: { chance: number | null };
}

export interface OutlineDocument extends Listing {
  pageNumbers: number[];
  /** One of several documents on its page. */
  isPart: boolean;
  /** Of its boundaries and its type. */
  issues: Issue[];
}

/** A file, its pages and its documents, without their values. An archive or mail has documents, but no pages. */
export interface Outline extends Pick<FileRef, 'id' | 'uploadId' | 'name' | 'path' | 'channel' | 'receivedAt'> {
  status: 'processing' | 'done';
  version: string;
  costUsd: number | null;
  /** The types that a document may be given. */
  types: string[];
  pages: OutlinePage[];
  documents: OutlineDocument[];
}

export async function outlineOf(platform: Platform, file: FileRef, withDoubts: boolean): Promise<Outline> {
  const { db } = platform;
  // Read first, so that it is never newer than what is shown.
  const version = await versionOf(db, file);
  const isDone = await files.isDone(db, file);
  const stored = await records.standingWithBasis(db, file);
  const own = stored.map(({ record }) => record).filter(({ source }) => source.fileId === file.id);
  const cues = isDone ? (await gathers.partsOf<ReadPage>(db, file, 'pages')).map((page) => page.cues as PageCues) : [];
  const doubts = withDoubts && cues.length > 0 && !file.documents ? await doubtsOf(platform, cues, own) : new Map();
  const costs = stored.map(({ record }) => record.cost.usd);
  const { id, uploadId, name, path, channel, receivedAt } = file;
  return {
    ...{ id, uploadId, name, path, channel, receivedAt, version },
    status: isDone ? 'done' : 'processing',
    costUsd: costs.includes(null) ? null : sumOf(costs),
    types: [...new Set([...(await knownTypes(platform)), ...own.map(({ type }) => type)])],
    pages: cues.map(({ page, method, filler, counter, number }) => ({
      method,
      filler,
      counter: counter && { page: counter.page, of: counter.of },
      number,
      doubt: doubts.has(page) ? { chance: doubts.get(page) } : undefined,
    })),
    documents: stored.map(({ record, basis }) => ({
      ...listingOf(record, basis),
      pageNumbers: pageNumbersOf(record.source),
      isPart: record.source.region !== undefined,
      issues: record.issues.filter(({ cause }) => cause !== 'field'),
    })),
  };
}
