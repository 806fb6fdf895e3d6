import type { FileRef, MessageOf, ReadPage, topics } from '#contracts';
import { type Db, files, gathers } from '#store';
import type { Emit } from './outbox.js';
import type { Platform } from './platform.js';

type State = Pick<Platform, 'db' | 'transaction'>;
type Conclusion = (db: Db, emit: Emit) => Promise<void>;

export interface Arrival<Part> {
  file: FileRef;
  name: gathers.GatherName;
  expected: number;
  /** In the order of their positions. */
  parts: [position: number, part: Part][];
  /** Those that the parts name. */
  blobs: string[];
  /** Whether these parts replace one that is already stored in their place. If they do, the gather fires again. */
  replaces?(stored: Part): boolean;
}

export interface Gathered<Part> {
  parts: Part[];
  /** Commits what follows from the parts, unless another handler already has. */
  fire(conclude: Conclusion): Promise<void>;
}

const isCurrent = async (db: Db, file: FileRef): Promise<boolean> =>
  (await files.lock(db, file.id))?.file.generation === file.generation;

/**
 * Stores a message's parts under the file's lock, and returns all parts once they are there.
 * It returns them again until `fire` commits, so that a crash between the two loses nothing.
 */
export async function gather<Part>(
  state: State,
  { file, name, expected, parts, blobs, replaces }: Arrival<Part>,
): Promise<Gathered<Part> | undefined> {
  const addition = await state.transaction(async (db) => {
    if (!(await isCurrent(db, file))) return undefined;
    await files.useBlobs(db, file.id, blobs);
    const first = await gathers.addParts(db, file, name, expected, parts);
    if (!replaces || first.added === parts.length) return first;
    for (const part of parts) await gathers.replacePart(db, file, name, part, replaces);
    return gathers.addParts(db, file, name, expected, []);
  });
  const { added, version } = addition ?? {};
  if (version === undefined) return undefined;
  const all = added === expected ? parts.map(([, part]) => part) : await gathers.partsOf<Part>(state.db, file, name);
  // A correction may have taken the parts to the next generation meanwhile.
  if (all.length !== expected) return undefined;
  return { parts: all, fire: (conclude) => fireGather(state, file, name, conclude, version) };
}

/** Called directly, it ends a gather whose parts will not all come. */
export function fireGather(
  { transaction }: State,
  file: FileRef,
  name: gathers.GatherName,
  conclude: Conclusion,
  version?: number,
): Promise<void> {
  return transaction(async (db, emit) => {
    if ((await isCurrent(db, file)) && (await gathers.fire(db, file, name, version))) await conclude(db, emit);
  });
}

/** The arrival of some of a file's pages. */
export const pagesArriving = ({ file, pageCount, pages }: MessageOf<typeof topics.readPages>): Arrival<ReadPage> => ({
  file,
  name: 'pages',
  expected: pageCount,
  parts: pages.map((page) => [page.number, page]),
  blobs: pages.map(({ blob }) => blob),
});
