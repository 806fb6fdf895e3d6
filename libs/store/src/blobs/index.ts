import { createHash } from 'node:crypto';
import { type BlobSettings, type Config, ConfigError, InputError } from '#contracts';
import { FolderShelf } from './folder.js';
import type { Area, Shelf, StoredBlob } from './shelf.js';

export type { StoredBlob };

export const sha256Of = (bytes: Uint8Array | string): string => createHash('sha256').update(bytes).digest('hex');

export interface BlobLocation {
  folder: string;
  /** Whether a blob must survive a power cut before `put` returns. */
  durable: boolean;
  /** For a process with nothing else to do meanwhile, or a folder that is known to be local. */
  mayBlock?: boolean;
  /** With a bucket, the blobs lie there. */
  s3?: BlobSettings;
}

export const blobLocationOf = ({ dataDir, blobs }: Config, { ephemeral = false } = {}): BlobLocation => ({
  folder: dataDir,
  durable: !ephemeral,
  mayBlock: ephemeral,
  s3: ephemeral ? undefined : blobs,
});

export class MissingBlob extends Error {
  override readonly name = 'MissingBlob';

  constructor(sha256: string) {
    super(`The blob ${sha256} is missing: it was erased, or the stages do not share one dataDir or blobs.bucket.`);
  }
}

interface StreamOptions {
  /** `limits.fileBytes`. Past it, reading stops with the error `too_large`. */
  fileBytes?: number;
  /** Asked once the hash is known. On a no, nothing is stored. */
  isWanted?(sha256: string): Promise<boolean>;
}

async function shelfAt({ folder, durable, mayBlock, s3 }: BlobLocation): Promise<Shelf> {
  if (!s3?.bucket) return new FolderShelf(folder, durable, mayBlock);
  return new (await import('./s3.js')).S3Shelf(s3.bucket, s3, folder);
}

/** Bytes by their hash, in a folder or an S3 bucket. A blob appears whole or not at all. */
export class Blobs {
  private opening?: Promise<Shelf>;

  constructor(private readonly location: BlobLocation) {}

  /** Known content is written again, which renews its `writtenAt`. */
  async put(bytes: Uint8Array | string): Promise<string> {
    const sha256 = sha256Of(bytes);
    await (await this.shelf()).write('blobs', sha256, bytes);
    return sha256;
  }

  /** For uploads, which need not fit in memory. */
  async putStream(chunks: AsyncIterable<Uint8Array>, { fileBytes, isWanted }: StreamOptions = {}): Promise<string> {
    const hash = createHash('sha256');
    async function* hashed(): AsyncIterable<Uint8Array> {
      let size = 0;
      for await (const chunk of chunks) {
        size += chunk.length;
        if (fileBytes && size > fileBytes) throw InputError.fileTooLarge(fileBytes);
        hash.update(chunk);
        yield chunk;
      }
    }
    const draft = await (await this.shelf()).draft(hashed());
    try {
      const sha256 = hash.digest('hex');
      if (!isWanted || (await isWanted(sha256))) await draft.publish(sha256);
      return sha256;
    } finally {
      await draft.discard();
    }
  }

  /** With `mostBytes`, only its start. Throws `MissingBlob`. */
  async get(sha256: string, mostBytes?: number): Promise<Buffer> {
    const bytes = await (await this.shelf()).read('blobs', sha256, mostBytes);
    if (!bytes) throw new MissingBlob(sha256);
    return bytes;
  }

  putJson(value: unknown): Promise<string> {
    return this.put(JSON.stringify(value));
  }

  async getJson<Value>(sha256: string): Promise<Value> {
    return JSON.parse((await this.get(sha256)).toString());
  }

  /** Computes a value once for each key. The cache may be emptied at any time. */
  async cached<Value>(key: string, compute: () => Promise<Value>): Promise<Value> {
    const shelf = await this.shelf();
    const known = await shelf.read('cache', sha256Of(key)).catch(() => undefined);
    if (known?.length) return JSON.parse(known.toString());
    const value = await compute();
    await shelf.write('cache', sha256Of(key), JSON.stringify(value));
    return value;
  }

  /** Every blob, in no order. Blobs may be removed meanwhile. */
  async *list(): AsyncIterable<StoredBlob> {
    yield* (await this.shelf()).list('blobs');
  }

  /** With `olderThan` (epoch milliseconds), a blob that has been put again since then is spared. */
  remove(sha256: string, { olderThan }: { olderThan?: number } = {}): Promise<void> {
    return this.removeFrom('blobs', sha256, olderThan);
  }

  removeCached(key: string): Promise<void> {
    return this.removeFrom('cache', sha256Of(key));
  }

  /** Removes the cache entries and the drafts last written before a time, in epoch milliseconds. Never a blob. */
  async sweep({ olderThan }: { olderThan: number }): Promise<{ cached: number; drafts: number }> {
    const shelf = await this.shelf();
    let cached = 0;
    for await (const { sha256, writtenAt } of shelf.list('cache')) {
      if (writtenAt >= olderThan) continue;
      await shelf.remove('cache', sha256);
      cached += 1;
    }
    return { cached, drafts: await shelf.removeDrafts(olderThan) };
  }

  /** The connection test: writes, reads and removes an entry of the cache. */
  async check(): Promise<void> {
    const { folder, s3 } = this.location;
    const name = sha256Of(`check ${Math.random()}`);
    try {
      const shelf = await this.shelf();
      await shelf.write('cache', name, 'true');
      if (!(await shelf.read('cache', name))) throw new MissingBlob(name);
      await shelf.remove('cache', name);
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      const place = s3?.bucket ? `the bucket ${s3.bucket} (blobs.bucket)` : `${folder} (dataDir)`;
      throw new ConfigError(`Blobs cannot be kept in ${place}: ${message || code}`);
    }
  }

  private async removeFrom(area: Area, sha256: string, olderThan?: number): Promise<void> {
    const shelf = await this.shelf();
    if (olderThan !== undefined && ((await shelf.writtenAt(area, sha256)) ?? olderThan) >= olderThan) return;
    await shelf.remove(area, sha256);
  }

  private shelf(): Promise<Shelf> {
    this.opening ??= shelfAt(this.location);
    return this.opening;
  }
}
