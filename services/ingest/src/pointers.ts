import { type FileRef, InputError, type PointerSettings } from '#contracts';
import type { StageContext } from '#runtime';
import type { Follow } from '#sources/pointers';
import { files } from '#store';

/** A file that was found in a folder, a bucket or a mail is a document, and tells Sheaf to fetch nothing. */
const POINTING_CHANNELS = ['kafka', 'http', 'cli'];

/** Each keeps its S3 client. */
const followers = new WeakMap<PointerSettings, Follow>();

async function fetchDocument({ blobs, config }: StageContext, upload: FileRef): Promise<FileRef | undefined> {
  const { followerOf, isJson, POINTER_BYTES, parsePointer } = await import('#sources/pointers');
  const start = await blobs.get(upload.sha256, POINTER_BYTES + 1);
  if (!isJson(start)) return undefined;
  const pointer = parsePointer(start);
  const follow = followers.get(config.pointers) ?? followerOf(config.pointers);
  followers.set(config.pointers, follow);

  const { fileBytes } = config.limits;
  return follow(pointer.place, async ({ name, location, size = 0, chunks }) => {
    if (size > fileBytes) throw InputError.fileTooLarge(fileBytes);
    const isWanted = async (sha256: string): Promise<boolean> => sha256 === (pointer.sha256 ?? sha256);
    const sha256 = await blobs.putStream(chunks, { fileBytes, isWanted });
    if (!(await isWanted(sha256))) {
      throw new InputError('corrupt_file', `${location} does not have the sha256 that the pointer states.`);
    }
    return {
      ...upload,
      sha256,
      name: pointer.name ?? name,
      format: pointer.format ?? upload.format,
      split: pointer.split ?? upload.split,
      headers: { ...upload.headers, location },
    };
  });
}

/** The upload as it stands: for a pointer that has been followed, the document. */
export async function storedFormOf({ db }: Pick<StageContext, 'db'>, upload: FileRef): Promise<FileRef> {
  const { file = upload } = (await files.find(db, upload.id)) ?? {};
  return file.sha256 === upload.sha256 ? upload : file;
}

/**
 * Replaces a pointer by its document, under the same id. The first download to commit stands, so a replay changes
 * nothing even if the place has changed since. Gives nothing for an upload that is already dealt with.
 */
export async function documentOf(context: StageContext, upload: FileRef): Promise<FileRef | undefined> {
  if (!POINTING_CHANNELS.includes(upload.channel) || upload.localPath) return upload;
  const { file = upload, status = 'received' } = (await files.find(context.db, upload.id)) ?? {};
  if (status !== 'received') return undefined;
  if (file.sha256 !== upload.sha256) return file;

  const document = await fetchDocument(context, upload);
  if (!document) return upload;
  return context.transaction(async (db) => {
    await files.add(db, upload, 'received');
    const stored = await files.lock(db, upload.id);
    if (stored?.status !== 'received') return undefined;
    if (stored.file.sha256 !== upload.sha256) return stored.file;
    await files.update(db, document, 'received');
    await files.useBlobs(db, document.id, [document.sha256]);
    return document;
  });
}
