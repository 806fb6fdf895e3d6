import { type Config, parseSplitRequest, type RecordBasis, type SheafRecord } from '#contracts';
import type { Platform } from '#runtime';
import { EXIT } from '../exit-codes.js';
import { runLocally } from './run.js';

/** Takes files all the way to their records, from an empty history. */
export async function extractFiles(
  config: Config,
  { paths, split, explain }: { paths: string[]; split?: string; explain?: boolean },
  onRecord: (record: SheafRecord, platform: Platform, basis: RecordBasis) => Promise<void>,
): Promise<void> {
  await runLocally(config, {
    paths,
    explain,
    split: split === undefined ? undefined : parseSplitRequest(split),
    until: 'records',
    async onDone(_upload, stored, platform) {
      for await (const { record, basis } of stored) {
        if (record.status === 'failed') process.exitCode = EXIT.unreadFile;
        await onRecord(record, platform, basis);
      }
    },
  });
}
