import { type Config, parseSplitRequest, type SheafRecord } from '#contracts';
import type { Platform } from '#runtime';
import { EXIT } from '../exit-codes.js';
import { runLocally } from './run.js';

/** Takes files all the way to their records, from an empty history. */
export async function extractFiles(
  config: Config,
  { paths, split, explain }: { paths: string[]; split?: string; explain?: boolean },
  onRecord: (record: SheafRecord, platform: Platform) => Promise<void>,
): Promise<void> {
  await runLocally(config, {
    paths,
    explain,
    split: split === undefined ? undefined : parseSplitRequest(split),
    until: 'records',
    async onDone(_upload, records, platform) {
      for (const record of records) {
        if (record.status === 'failed') process.exitCode = EXIT.unreadFile;
        await onRecord(record, platform);
      }
    },
  });
}
