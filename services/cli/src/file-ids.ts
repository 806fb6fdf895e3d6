import { existsSync } from 'node:fs';
import { ConfigError } from '#contracts';
import type { Platform } from '#runtime';
import { files, records } from '#store';
import { identify } from './inputs.js';

/** The files that a person means: by a file's id, by a record's id, or by a copy on disk, which may have come in several times. */
export async function fileIdsOf({ db, config }: Platform, given: string): Promise<string[]> {
  if (await files.find(db, given)) return [given];
  const [stored] = await records.latest(db, 'id', given);
  if (stored) return [stored.record.source.fileId];
  const ids = existsSync(given)
    ? await files.withContent(db, (await identify(given, config.limits.fileBytes)).sha256)
    : [];
  if (ids.length === 0)
    throw new ConfigError(`Sheaf has no file or record with the id ${given}, and no file with that content.`);
  return ids;
}
