import type { FileRef } from '#contracts';
import { type Db, records } from '#store';
import type { Draft } from './draft.js';
import { isStanding, type Ledger } from './ledger.js';

type Stored = records.StoredRecord;

function sharePages({ record: a }: Stored, { record: b }: Stored): boolean {
  const [first, second] = [a.source.pages, b.source.pages];
  return !first || !second || (first[0] <= second[1] && second[0] <= first[1]);
}

/** What a person decided stands for as long as the record's pages do, and no person gives it another type. */
function stays(file: FileRef, before: Stored | undefined, draft: Stored | undefined): boolean {
  if (!before || !draft || !isStanding(before)) return false;
  const groundsOf = ({ basis }: Stored): string => JSON.stringify([basis.extraction, basis.findings]);
  const isDecided =
    before.record.review !== undefined &&
    !before.basis.failed &&
    (file.reprocess === true || before.record.type === draft.record.type);
  const isCorrected = file.reprocess === true && before.basis.uncorrected !== undefined;
  return isDecided || isCorrected || groundsOf(before) === groundsOf(draft);
}

/** Makes the drafts a file's records. What they replace is superseded first, and what did not change is left alone. */
export async function settle(db: Db, ledger: Ledger, file: FileRef, drafts: Draft[]): Promise<void> {
  const earlier = new Map((await records.latest(db, 'file_id', file.id)).map((stored) => [stored.record.id, stored]));
  const next = new Map(drafts.map((draft) => [draft.record.id, draft]));
  const leaving = [...earlier.values()].filter(
    (before) => isStanding(before) && !stays(file, before, next.get(before.record.id)),
  );
  const replaced = leaving.filter(({ record }) => !next.has(record.id));

  ledger.tallies.divide(file.receivedAt, [...earlier.values()].filter(isStanding).length, next.size);
  for (const { record } of leaving) await ledger.release(record.id);
  for (const before of replaced) await ledger.supersede(before);
  for (const draft of next.values()) {
    const before = earlier.get(draft.record.id);
    if (stays(file, before, draft)) continue;
    const predecessors = replaced.filter((old) => sharePages(old, draft));
    const supersedes = predecessors.length > 0 ? predecessors.map(({ record }) => record.id) : undefined;
    // A person who moves a boundary expects other totals. One who reprocesses has seen only a preview.
    const heirOf = before && isStanding(before) ? [before] : file.reprocess ? predecessors : [];
    const acceptedTerms = heirOf.find(({ basis }) => basis.acceptedTerms)?.basis.acceptedTerms;
    const record = { ...draft.record, ...draft.content(), supersedes };
    await ledger.judge({ record, basis: { ...draft.basis, acceptedTerms } }, before);
  }
  for (const { record } of leaving) await ledger.recheckDuplicatesOf(record.id);
}
