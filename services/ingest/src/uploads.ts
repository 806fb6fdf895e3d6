import { type FileRef, type MessageOf, topics } from '#contracts';
import { audit, auditArrival, defineStage, failWholeFile, fileIdOf, type Stage, type StageContext } from '#runtime';
import { files } from '#store';
import type { Member } from '#work';
import { documentOf, storedFormOf } from './pointers.js';

/** An archive may take as long to unpack as this many pages take to read. */
const UNPACKING_PAGES = 10;
/** More than there are workers, so that a few slow downloads hold up no other file. */
const UPLOADS_AT_ONCE = 16;

function fileIn(upload: FileRef, member: Exclude<Member, { kind: 'skipped' }>): FileRef {
  const { path } = member;
  const content = member.kind === 'file' ? { sha256: member.sha256, attachments: member.attachments } : {};
  if (path === undefined) return { ...upload, ...content };
  return { ...upload, ...content, id: fileIdOf(upload.sha256, upload.id, path), path, localPath: undefined };
}

function admit({ transaction }: StageContext, upload: FileRef, members: Member[]): Promise<void> {
  return transaction(async (db, emit) => {
    await files.add(db, upload, 'received');
    if ((await files.lock(db, upload.id))?.status !== 'received') return;
    await files.update(db, upload, 'done');
    await auditArrival(db, emit, upload);
    for (const member of members) {
      if (member.kind === 'skipped') {
        await audit(db, emit, upload.id, 'skipped', { path: member.path, reason: member.reason });
        continue;
      }
      const file = fileIn(upload, member);
      await (file.id === upload.id ? files.update : files.add)(db, file, 'working');
      if (member.kind === 'error') emit(topics.outcomes, failWholeFile(file, member.issue));
      else emit(topics.files, { file });
    }
  });
}

/** With `readNotes`, a mail's cover note is read like any file. Otherwise it is only audited. */
export function ingestStage({ readNotes = false } = {}): Stage<MessageOf<typeof topics.uploads>> {
  const noteAsFile = (member: Member): Member =>
    member.kind === 'skipped' && member.sha256
      ? { kind: 'file', path: member.path, sha256: member.sha256, attachments: [] }
      : member;

  return defineStage({
    name: 'ingest',
    consumes: topics.uploads,
    concurrency: UPLOADS_AT_ONCE,
    async handle({ file: upload }, context) {
      const file = await documentOf(context, upload);
      if (!file) return;
      const members = await context.work.run('unpack', file, UNPACKING_PAGES);
      await admit(context, file, readNotes ? members.map(noteAsFile) : members);
    },
    async giveUp({ file }, issue, context) {
      await admit(context, await storedFormOf(context, file), [{ kind: 'error', issue }]);
    },
  });
}
