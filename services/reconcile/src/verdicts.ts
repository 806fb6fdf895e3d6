import { type FileRef, type Outcome, type ReadPage, topics } from '#contracts';
import {
  audit,
  defineStage,
  failWholeFile,
  fireGather,
  type Gathered,
  gather,
  type StageContext,
  VERSION,
} from '#runtime';
import { files, gathers } from '#store';
import { type Draft, draftOf, type Judgement } from './draft.js';
import { withLedger } from './ledger.js';
import { settle } from './settle.js';

async function judge(
  { work, config }: StageContext,
  file: FileRef,
  pages: ReadPage[],
  outcomes: Outcome[],
): Promise<Judgement[]> {
  const documents = outcomes.flatMap(({ segment, extraction }) => (segment ? [{ segment, extraction }] : []));
  if (documents.length < outcomes.length) return [];
  return work.run('judgeFile', {
    documents,
    cues: pages.map(({ cues }) => cues),
    request: file.split ?? config.split.mode,
  });
}

function countByReader(pages: ReadPage[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { readBy = 'unknown' } of pages) counts[readBy] = (counts[readBy] ?? 0) + 1;
  return counts;
}

async function conclude(
  context: StageContext,
  file: FileRef,
  { parts: outcomes, fire }: Gathered<Outcome>,
): Promise<void> {
  const pages = await gathers.partsOf<ReadPage>(context.db, file, 'pages');
  const judged = await judge(context, file, pages, outcomes);
  const drafts: Draft[] = [];
  for (const [index, outcome] of outcomes.entries()) drafts.push(await draftOf(context.blobs, outcome, judged[index]));
  await fire(async (db, emit) => {
    await files.update(db, file, 'done');
    await audit(db, emit, file.id, 'read', {
      version: VERSION,
      generation: file.generation,
      pages: countByReader(pages),
      documents: drafts.length,
    });
    await withLedger(db, emit, context.config.checks, (ledger) => settle(db, ledger, file, drafts));
  });
}

export const reconcileStage = defineStage({
  name: 'reconcile',
  consumes: topics.outcomes,
  async handle(outcome, context) {
    const { file, count, index, provisional, extraction } = outcome;
    const gathered = await gather(context, {
      file,
      name: 'documents',
      expected: count,
      parts: [[index, outcome]],
      blobs: extraction ? [extraction] : [],
      replaces: (stored: Outcome) => stored.provisional === true && !provisional,
    });
    if (gathered) await conclude(context, file, gathered);
  },
  giveUp: ({ file, pageCount }, issue, context) =>
    conclude(context, file, {
      parts: [failWholeFile(file, issue, pageCount)],
      fire: (conclusion) => fireGather(context, file, 'documents', conclusion),
    }),
});
