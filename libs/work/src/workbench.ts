import { readFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { type Config, type FileRef, InputError, type Page } from '#contracts';
import type { Ladder } from '#ladder';
import type { ImageReader } from '#ocr';
import { type OpenFile, openFile } from '#pages';
import { type BlobLocation, Blobs } from '#store/blobs';
import { KEPT_PAGES, OPEN_FILES } from './warmth.js';

export interface Setup {
  settings: Config;
  blobs: BlobLocation;
  /** Pages are only read, so they need no cues for splitting. */
  wordsOnly: boolean;
}

/** A larger file is kept open too, but alone. */
const OPEN_BYTES = 128 * 2 ** 20;

/** What one worker keeps warm between tasks. It runs one task at a time. */
export class Workbench {
  readonly settings: Config;
  readonly blobs: Blobs;
  readonly wordsOnly: boolean;
  private readonly openFiles = new LRUCache<string, OpenFile>({
    max: OPEN_FILES,
    maxSize: OPEN_BYTES,
    dispose: (file) => void file.close(),
  });
  private readonly pageBlobs = new LRUCache<string, Page[]>({
    maxSize: KEPT_PAGES,
    sizeCalculation: (pages) => Math.min(pages.length, KEPT_PAGES),
    fetchMethod: (sha256) => this.blobs.getJson<Page[]>(sha256),
  });
  private loadedReader?: ImageReader;
  private loadedLadder?: Ladder;

  constructor({ settings, blobs, wordsOnly }: Setup) {
    this.wordsOnly = wordsOnly;
    this.settings = settings;
    this.blobs = new Blobs({ ...blobs, mayBlock: true });
  }

  async bytesOf({ localPath, sha256 }: FileRef): Promise<Buffer> {
    if (localPath === undefined) return this.blobs.get(sha256);
    try {
      return readFileSync(localPath);
    } catch (error) {
      throw new InputError('unreadable_file', (error as Error).message);
    }
  }

  async open(file: FileRef): Promise<OpenFile> {
    const known = this.openFiles.get(file.sha256);
    if (known) return known;
    const bytes = await this.bytesOf(file);
    const opened = await openFile(bytes, this.settings);
    this.openFiles.set(file.sha256, opened, { size: Math.min(bytes.length, OPEN_BYTES) });
    return opened;
  }

  async pagesIn(blobs: string[]): Promise<Page[]> {
    const pages: Page[] = [];
    for (const sha256 of blobs) pages.push(...(await this.pageBlobs.forceFetch(sha256)));
    return pages.sort((a, b) => a.number - b.number);
  }

  async putPages(pages: Page[]): Promise<string> {
    const sha256 = await this.blobs.putJson(pages);
    this.pageBlobs.set(sha256, pages);
    return sha256;
  }

  async reader(): Promise<ImageReader> {
    this.loadedReader ??= await (await import('#ocr')).createImageReader(this.settings.ocr);
    return this.loadedReader;
  }

  async ladder(): Promise<Ladder> {
    this.loadedLadder ??= await (await import('#ladder')).createLadder(this.settings);
    return this.loadedLadder;
  }
}
