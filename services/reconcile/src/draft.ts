import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { ExtractedDocument, Identity, Issue, Outcome, PageRange, SheafRecord } from '#contracts';
import { recordIdOf } from '#runtime';
import type { records } from '#store';
import type { Blobs } from '#store/blobs';

/** What the checks across the file made of one document. */
export interface Judgement {
  issues: Issue[];
  identity: Identity;
}

const distinct = (issues: Issue[]): Issue[] => [
  ...new Map(issues.map((issue) => [JSON.stringify(issue), issue])).values(),
];

/** A record with all but its verdict, and without its values and their evidence. */
export interface Draft extends records.StoredRecord {
  /** They take several times the room of their JSON, and a file may hold thousands of documents. */
  content(): Pick<SheafRecord, 'data' | 'evidence'>;
}

/** From this many documents in a file on, even their JSON takes too much room. */
const PACKED_FROM = 100;

function contentIn(json: Buffer, isPacked: boolean): Draft['content'] {
  // Copied, since zlib's result holds on to a much larger buffer.
  const kept = isPacked ? Buffer.from(deflateRawSync(json, { level: 1 })) : json;
  return () => {
    const text = (isPacked ? inflateRawSync(kept) : kept).toString();
    const { data = {}, evidence = {} }: Partial<ExtractedDocument> = JSON.parse(text);
    return { data, evidence };
  };
}

export async function draftOf(blobs: Blobs, outcome: Outcome, judgement?: Judgement): Promise<Draft> {
  const { file, segment, pageCount, extraction } = outcome;
  const json = extraction ? await blobs.get(extraction) : undefined;
  const extracted: ExtractedDocument | undefined = json && JSON.parse(json.toString());
  // An e-invoice states its own type.
  const isTypeProven = extracted?.evidence['/invoice_number']?.by === 'xml' || extracted?.isTypeTaught;
  const splitIssues = outcome.issues.filter(({ code }) => !(isTypeProven && code === 'type_uncertain'));
  const findings = {
    issues: distinct([...splitIssues, ...(judgement?.issues ?? []), ...(extracted?.issues ?? [])]),
    warnings: distinct(extracted?.warnings ?? []),
  };
  // Nothing could be read, so there is nothing that a reviewer could correct.
  const isUnreadable = extracted?.unreadable === true;
  const failed = outcome.failed || isUnreadable;
  const wholeFile: PageRange | null = pageCount ? [1, pageCount] : null;
  const { name, path, sha256, channel, receivedAt, headers } = file;
  const place = { pages: segment?.pages ?? wholeFile, pageList: segment?.pageList, region: segment?.region, pageCount };
  return {
    content: contentIn(json ?? Buffer.from('{}'), outcome.count >= PACKED_FROM),
    record: {
      id: recordIdOf(file.id, segment),
      revision: 1,
      status: 'needs_review',
      type: extracted?.type ?? segment?.type ?? 'other',
      format: extracted?.format ?? null,
      source: { fileId: file.id, name, path, sha256, ...place, channel, receivedAt, headers },
      split: { confidence: segment?.confidence ?? 0, typeConfidence: segment?.typeConfidence ?? 0 },
      data: {},
      evidence: {},
      valid: extracted !== undefined && extracted.issues.length === 0,
      ...findings,
      cost: { usd: extracted?.costUsd === undefined ? 0 : extracted.costUsd },
    },
    basis: {
      uploadId: file.uploadId,
      segment,
      extraction,
      failed,
      blocked: extracted?.blocked,
      identity: judgement?.identity,
      findings,
    },
  };
}
