import { randomUUID } from 'node:crypto';
import { createReadStream, existsSync, readFileSync, renameSync, type Stats, writeFileSync } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Area, type Draft, isSha256, keyOf, type Shelf, type StoredBlob } from './shelf.js';

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

const namesIn = async (folder: string): Promise<string[]> => (await readdir(folder).catch(unlessMissing)) ?? [];
const statOf = (path: string): Promise<Stats | undefined> => stat(path).catch(unlessMissing);

/** The folder is nearly always there, and asking so takes a fraction of the time of making it again. */
async function ensureFolder(folder: string): Promise<void> {
  if (!existsSync(folder)) await mkdir(folder, { recursive: true, mode: 0o700 });
}

export async function newDraftPath(folder: string): Promise<string> {
  await ensureFolder(join(folder, 'drafts'));
  return join(folder, 'drafts', randomUUID());
}

interface FileCalls {
  read(path: string): Promise<Buffer>;
  write(path: string, bytes: Uint8Array | string, options: { flush: boolean }): Promise<void>;
  rename(from: string, to: string): Promise<void>;
}

const IN_BACKGROUND: FileCalls = { read: (path) => readFile(path), write: writeFile, rename };
/** These spare a small file its trips through the thread pool. */
const BLOCKING: FileCalls = {
  read: async (path) => readFileSync(path),
  write: async (path, bytes, options) => writeFileSync(path, bytes, options),
  rename: async (from, to) => renameSync(from, to),
};

/** A folder that any number of processes share. */
export class FolderShelf implements Shelf {
  private readonly calls: FileCalls;

  constructor(
    private readonly folder: string,
    private readonly durable: boolean,
    mayBlock = false,
  ) {
    this.calls = mayBlock ? BLOCKING : IN_BACKGROUND;
  }

  async write(area: Area, sha256: string, bytes: Uint8Array | string): Promise<void> {
    const draft = await this.draftOf(area, (path, options) => this.calls.write(path, bytes, options));
    await draft.publish(sha256).catch(async (error) => {
      await draft.discard();
      throw error;
    });
  }

  draft(chunks: AsyncIterable<Uint8Array>): Promise<Draft> {
    return this.draftOf('blobs', (path, options) => writeFile(path, chunks, options));
  }

  read(area: Area, sha256: string, mostBytes?: number): Promise<Buffer | undefined> {
    const path = this.pathOf(area, sha256);
    return (mostBytes ? buffer(createReadStream(path, { end: mostBytes - 1 })) : this.calls.read(path)).catch(
      unlessMissing,
    );
  }

  async writtenAt(area: Area, sha256: string): Promise<number | undefined> {
    return (await statOf(this.pathOf(area, sha256)))?.mtimeMs;
  }

  remove(area: Area, sha256: string): Promise<void> {
    return rm(this.pathOf(area, sha256), { force: true });
  }

  async *list(area: Area): AsyncIterable<StoredBlob> {
    for (const start of (await namesIn(join(this.folder, area))).filter((name) => /^[0-9a-f]{2}$/.test(name))) {
      for (const sha256 of (await namesIn(join(this.folder, area, start))).filter(isSha256)) {
        const stats = await statOf(this.pathOf(area, sha256));
        if (stats) yield { sha256, bytes: stats.size, writtenAt: stats.mtimeMs };
      }
    }
  }

  async removeDrafts(olderThan: number): Promise<number> {
    let removed = 0;
    // `dataDir` may be a folder with a "drafts" of the user's own.
    for (const name of (await namesIn(join(this.folder, 'drafts'))).filter((name) => /^[0-9a-f-]{36}$/.test(name))) {
      const path = join(this.folder, 'drafts', name);
      if (((await statOf(path))?.mtimeMs ?? olderThan) >= olderThan) continue;
      await rm(path, { force: true });
      removed += 1;
    }
    return removed;
  }

  private pathOf(area: Area, sha256: string): string {
    return join(this.folder, keyOf(area, sha256));
  }

  private async draftOf(
    area: Area,
    fill: (path: string, options: { flush: boolean }) => Promise<void>,
  ): Promise<Draft> {
    const path = await newDraftPath(this.folder);
    const discard = (): Promise<void> => rm(path, { force: true });
    await fill(path, { flush: this.durable }).catch(async (error) => {
      await discard();
      throw error;
    });
    return { publish: (sha256) => this.publish(path, this.pathOf(area, sha256)), discard };
  }

  private async publish(draft: string, path: string): Promise<void> {
    await ensureFolder(dirname(path));
    await this.calls.rename(draft, path);
    // A rename lasts only once its folder is synced. Windows cannot open a folder, and journals the rename itself.
    if (!this.durable || process.platform === 'win32') return;
    const folder = await open(dirname(path));
    await folder.sync().finally(() => folder.close());
  }
}
