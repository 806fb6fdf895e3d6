import type { ExtractedDocument, RecordBasis } from '#contracts';
import type { Platform } from '#runtime';
import { EXIT } from '../exit-codes.js';
import { filesIn } from '../inputs.js';
import { extractFiles } from '../local/extract-files.js';
import { type CommonOptions, configOf, formatOverrides } from '../options.js';
import { print, printable, recordPrinter } from '../output.js';

interface Options extends CommonOptions {
  format?: string;
  split?: string;
  explain?: boolean;
  strict?: boolean;
}

async function explanationOf({ blobs }: Platform, { extraction }: RecordBasis): Promise<string[]> {
  return (extraction && (await blobs.getJson<ExtractedDocument>(extraction)).explanation) || [];
}

export async function extract(paths: string[], options: Options): Promise<void> {
  const { split, explain, json, strict } = options;
  const config = await configOf(options, formatOverrides(options.format));
  const printRecord = recordPrinter(json);
  await extractFiles(config, { paths: await filesIn(paths), split, explain }, async (record, platform, basis) => {
    if (strict && record.status !== 'accepted') process.exitCode ??= EXIT.held;
    if (!explain) return printRecord(record);
    const explanation = await explanationOf(platform, basis);
    if (json) return print(JSON.stringify({ ...record, explanation }));
    await printRecord(record);
    await print(printable(explanation.map((line) => `      ${line}\n`).join('')));
  });
}
