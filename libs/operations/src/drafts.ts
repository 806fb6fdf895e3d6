import { identityOf } from '#checks/history';
import {
  type Config,
  type Correction,
  type ExtractedDocument,
  type Findings,
  headingOf,
  type Issue,
  pageNumbersOf,
  type SheafRecord,
} from '#contracts';
import type { LoadedFormat } from '#formats';
import type { Ladder } from '#ladder';
import { found, type Platform, Refusal } from '#runtime';
import { type Db, records } from '#store';
import { onceFor } from '#values';
import { verdictNow } from './verdicts/index.js';

/** A record as it would be with a reviewer's correction, before its verdict. */
export interface Draft extends records.StoredRecord {
  /** The paths whose values changed. */
  changed: string[];
}

/** In this process, so that a check answers while the person types, however busy the workers are. */
const ladderOf = onceFor(async (config: Config): Promise<Ladder> => (await import('#ladder')).createLadder(config));

export async function storedRecord(db: Db, id: string): Promise<records.StoredRecord> {
  return found((await records.latest(db, 'id', id))[0], 'record');
}

export async function formatOfRecord(platform: Platform, { format }: SheafRecord): Promise<LoadedFormat | undefined> {
  return format
    ? (await import('./formats/index.js')).formatOf(platform, `${format.name}@${format.version}`)
    : undefined;
}

export async function corrected(
  platform: Platform,
  { record, basis }: records.StoredRecord,
  correction: Correction,
): Promise<{ draft: Draft; document: ExtractedDocument }> {
  const format = await formatOfRecord(platform, record);
  if (!format || !basis.extraction) {
    const reason = record.format ? 'its format is no longer in the settings' : 'it has no values';
    throw new Refusal(409, 'not_possible', `This record cannot be corrected: ${reason}.`);
  }
  const pages = pageNumbersOf(record.source);
  const stray = Object.values(correction.places ?? {}).find(({ page }) => !pages.includes(page));
  if (stray) throw new Refusal(400, 'bad_place', `Page ${stray.page} is not one of this record's pages.`);

  const read = await platform.blobs.getJson<ExtractedDocument>(basis.extraction);
  const today = record.source.receivedAt.slice(0, 10);
  const ladder = await ladderOf(platform.config);
  const { document, changed } = await ladder.recheck({
    document: read,
    format,
    correction,
    firstPage: pages[0] ?? 1,
    today,
  });
  const replaced = (kind: keyof Findings): Issue[] => {
    const earlier = new Set(read[kind].map((issue) => JSON.stringify(issue)));
    return [...basis.findings[kind].filter((issue) => !earlier.has(JSON.stringify(issue))), ...document[kind]];
  };
  const { type, builtIn, accountListed = false, data, evidence, issues } = document;
  const draft = {
    record: { ...record, data, evidence, valid: issues.length === 0 },
    basis: {
      ...basis,
      identity: { ...identityOf(type, builtIn, accountListed), heading: headingOf(builtIn) },
      findings: { issues: replaced('issues'), warnings: replaced('warnings') },
    },
    changed,
  };
  return { draft, document };
}

export type Checked = Pick<SheafRecord, 'data' | 'issues' | 'warnings' | 'duplicateOf'> & Pick<Draft, 'changed'>;

/** What the checks and history say of a correction. Nothing is saved. */
export async function checkCorrection(platform: Platform, recordId: string, correction: Correction): Promise<Checked> {
  const { draft } = await corrected(platform, await storedRecord(platform.db, recordId), correction);
  const { issues, warnings, duplicateOf } = await verdictNow(platform.db, draft, platform.config.checks);
  return { data: draft.record.data, changed: draft.changed, issues, warnings, duplicateOf };
}
