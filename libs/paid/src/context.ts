import { mkdir } from 'node:fs/promises';
import type { Config } from '#contracts';
import type { StageContext } from '#runtime';
import { embeddedPathIn, openDatabase } from '#store';
import { Blobs, blobLocationOf } from '#store/blobs';
import type { PaidState } from './gate/scope.js';

/** `lasting` is set in a run that keeps nothing else, and that must end rather than wait long. */
export type PaidContext = StageContext & { lasting?: PaidState };

/** The installation's own cache, ledger and trail, for a run that has none. It sends no messages. */
export async function openLastingState(config: Config): Promise<PaidState> {
  const { url } = config.database;
  if (!url) await mkdir(config.dataDir, { recursive: true, mode: 0o700 });
  const db = await openDatabase(url ? { url } : { path: embeddedPathIn(config.dataDir) });
  return {
    db,
    blobs: new Blobs(blobLocationOf(config)),
    transaction: (change) => db.transaction().execute((on) => change(on, () => {})),
  };
}
