import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseSplitRequest, type SheafRecord } from '#contracts';
import { runIn } from '../local/run.js';
import { formatOverrides } from '../options.js';
import type { ExtractOptions, Input } from './api.js';
import { configFrom, expanded } from './inputs.js';

export async function extractAll(inputs: Input[], options: ExtractOptions): Promise<SheafRecord[]> {
  const config = await configFrom(options, formatOverrides(options.format));
  const split = options.split === undefined ? undefined : parseSplitRequest(options.split);
  const files = await expanded(inputs);
  const folder = await mkdtemp(join(tmpdir(), 'sheaf-'));
  try {
    const paths: string[] = [];
    for (const [index, file] of files.entries()) {
      const path = typeof file === 'string' ? file : join(folder, `input-${index}`);
      if (typeof file !== 'string') await writeFile(path, file.bytes);
      paths.push(path);
    }
    const found: SheafRecord[] = [];
    await runIn(folder, config, {
      paths,
      names: files.map((file) => (typeof file === 'string' ? file : file.name)),
      split,
      quiet: true,
      until: 'records',
      async onDone(_upload, stored) {
        for await (const { record } of stored) found.push(record);
      },
    });
    return found;
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
