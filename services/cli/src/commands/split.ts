import { mkdir, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { InputError } from '#contracts';
import { documentPdf } from '#runtime';
import { EXIT } from '../exit-codes.js';
import { filesIn } from '../inputs.js';
import { extractFiles } from '../local/extract-files.js';
import { type CommonOptions, configOf } from '../options.js';
import { cannotWrite, nameOf, print, printable, rangeOf } from '../output.js';

/** Never overwrites: a name that is taken gets a number. */
async function writeNew(stem: string, bytes: Uint8Array, copy = 1): Promise<string> {
  const path = `${stem}${copy > 1 ? `-${copy}` : ''}.pdf`;
  return writeFile(path, bytes, { flag: 'wx' }).then(
    () => path,
    (error: NodeJS.ErrnoException) =>
      error.code === 'EEXIST' ? writeNew(stem, bytes, copy + 1) : cannotWrite(path)(error),
  );
}

export async function split(paths: string[], options: CommonOptions & { out: string; split?: string }): Promise<void> {
  const job = { paths: await filesIn(paths), split: options.split };
  await mkdir(options.out, { recursive: true }).catch(cannotWrite(options.out));
  await extractFiles(await configOf(options), job, async ({ id, type, status, source, issues }, platform) => {
    const complain = (message: string): void => console.error(printable(`${nameOf(source)}: ${message}`));
    const isUnread = status === 'failed' || source.pages === null;
    for (const { cause, message } of issues) if (isUnread || cause === 'split') complain(message);
    if (isUnread) return;
    const stem = `${parse(source.path ?? source.name).name.slice(0, 100)}-p${rangeOf(source.pages)}-${type}`;
    try {
      await print(
        await writeNew(join(options.out, stem.replace(/[^\p{L}\p{N}._-]+/gu, '_')), await documentPdf(platform, id)),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      complain(error.message);
      process.exitCode = EXIT.unreadFile;
    }
  });
}
