import { createHash } from 'node:crypto';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { ConfigError, InputError, startsAsPdf } from '#contracts';

const CHUNK_BYTES = 2 ** 20;

/** Such as "permission denied". Nothing if the error is not the system's. */
export const systemReasonOf = (error: unknown): string | undefined =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];

async function walk(path: string, above: string[] = []): Promise<string[]> {
  // What is no folder is taken for a file, and says what is wrong with it when it is read.
  const entries = await readdir(path, { withFileTypes: true }).catch(() => undefined);
  if (!entries) return [path];
  const real = await realpath(path);
  // A link back to a folder above would list its files over and over.
  if (above.includes(real)) return [];
  const { compare } = new Intl.Collator('en', { numeric: true });
  const found = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith('.')).sort((a, b) => compare(a.name, b.name))) {
    found.push(entry.isFile() ? [join(path, entry.name)] : await walk(join(path, entry.name), [...above, real]));
  }
  return found.flat();
}

/** Files as given, and those in folders at any depth, less hidden ones. */
export async function filesIn(paths: string[]): Promise<string[]> {
  const files = (await Promise.all(paths.map((path) => walk(path)))).flat();
  if (files.length === 0) throw new ConfigError(`There are no files in ${paths.join(', ')}.`);
  return files;
}

/** A file's bytes. Throws an InputError if it is too large or cannot be read. */
export async function* chunksOf(path: string, limit: number): AsyncIterable<Buffer> {
  try {
    const stats = statSync(path);
    if (stats.size > limit) throw InputError.fileTooLarge(limit);
    // A stream's buffers would cost a small file more than its reading does.
    const isSmall = stats.isFile() && stats.size <= CHUNK_BYTES;
    let size = 0;
    for await (const chunk of isSmall ? [readFileSync(path)] : createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
      size += chunk.length;
      if (size > limit) throw InputError.fileTooLarge(limit);
      yield chunk;
    }
  } catch (error) {
    const reason = systemReasonOf(error);
    throw reason ? new InputError('unreadable_file', `The file cannot be read: ${reason}.`) : error;
  }
}

export async function identify(path: string, limit: number): Promise<{ sha256: string; isPdf: boolean }> {
  const hash = createHash('sha256');
  let isPdf: boolean | undefined;
  for await (const chunk of chunksOf(path, limit)) {
    isPdf ??= startsAsPdf(chunk);
    hash.update(chunk);
  }
  return { sha256: hash.digest('hex'), isPdf: isPdf === true };
}
