import { ConfigError, type FileRef } from '#contracts';
import { type Change, previewReprocess, reprocess as reprocessFile } from '#operations';
import type { Platform } from '#runtime';
import { files } from '#store';
import { fileIdsOf } from '../file-ids.js';
import { withInstallation } from '../installation.js';
import { operator } from '../operator.js';
import { type CommonOptions, configOf } from '../options.js';
import { nameOf, print, printable, rangeOf } from '../output.js';
import { showProgress } from '../progress.js';

interface Options extends CommonOptions {
  since?: string;
  apply?: boolean;
}

async function* chosenFiles(platform: Platform, given: string[], since?: string): AsyncIterable<FileRef> {
  const { db } = platform;
  if (since) for await (const { file } of files.receivedBetween(db, Date.parse(since), Date.now(), 'done')) yield file;
  for (const name of given) {
    for (const id of await fileIdsOf(platform, name)) {
      const { file } = (await files.find(db, id)) as files.StoredFile;
      yield* file.uploadId === id ? await files.ofUpload(db, id) : [file];
    }
  }
}

/** A list or a group by the values that differ, since its start alone may look the same. */
function differences(path: string, from: unknown, to: unknown): string[] {
  if (from && to && typeof from === 'object' && typeof to === 'object') {
    return Object.keys({ ...from, ...to }).flatMap((key) =>
      differences(`${path}/${key}`, Reflect.get(from, key), Reflect.get(to, key)),
    );
  }
  const shown = (value: unknown): string => JSON.stringify(value ?? null).slice(0, 100);
  return from === to ? [] : [`  ${path}: ${shown(from)} -> ${shown(to)}`];
}

function describe({ record: { source, status }, values }: Change): string {
  const lines = values.flatMap(({ field, from, to }) => differences(field, from, to));
  return printable([`${nameOf(source)}, p. ${rangeOf(source.pages)} (${status})`, ...lines].join('\n'));
}

export async function reprocess(given: string[], options: Options): Promise<void> {
  const { since, apply, json } = options;
  if (since ? new Date(since).toJSON()?.slice(0, 10) !== since : given.length === 0) {
    throw new ConfigError('Name the files, or pass --since with a day such as 2027-01-31.');
  }
  await withInstallation(await configOf(options), async (platform) => {
    const counts = { files: 0, changes: 0 };
    const progress = showProgress(() => `${counts.files} files looked at`);
    for await (const file of chosenFiles(platform, given, since)) {
      counts.files += apply ? Number(await reprocessFile(platform, file.id, operator())) : 1;
      for (const change of apply ? [] : await previewReprocess(platform, file)) {
        counts.changes += 1;
        progress.clear();
        await print(json ? JSON.stringify({ recordId: change.record.id, values: change.values }) : describe(change));
      }
    }
    progress.stop();
    console.error(
      apply
        ? `${counts.files} files are being extracted again. A delivered record whose amount, account or seller changes is held for approval.`
        : `${counts.changes} records would change, in ${counts.files} files looked at. Nothing was changed: pass --apply for that.`,
    );
  });
}
