import type { Config, ExtractedDocument, Issue } from '#contracts';
import type { Brief } from '#ladder';
import { Blocked } from '#privacy';
import { rungsOf } from '#providers';
import { Parked } from '#providers/calls';
import { audit } from '#runtime';
import type { ExtractionTask } from '#work';
import type { PaidContext } from './context.js';
import { costOf } from './cost.js';
import { failureOf, isLong, Outbound } from './outbound.js';
import { type Climb, estimateOf, resultsOf } from './rungs.js';

/** With `dueAt` the work goes on then, and `document`, if there is one, only stands in until that time. */
export interface PaidExtraction {
  document?: ExtractedDocument;
  dueAt?: number;
}

const adding = (document: ExtractedDocument, kind: 'issues' | 'warnings', more: Issue[]): ExtractedDocument => ({
  ...document,
  [kind]: [...document[kind], ...more],
});

/** An empty field helps a reviewer more than one filled with what is not on the page, so that counts twice. */
const weightOf = ({ issues }: ExtractedDocument): number =>
  issues.length + issues.filter(({ code }) => code === 'no_evidence').length;

function chainFor(config: Config, { settings, isComplex, suitsParsers }: Brief): string[] {
  const rungs = rungsOf(config, settings);
  const start = isComplex ? Math.max(0, rungs.indexOf(settings.complex ?? '')) : 0;
  return rungs.slice(start).filter((name) => suitsParsers || Object.hasOwn(config.models, name));
}

/** Stops once nothing is left that a reader could clear. Failing that, the result with the fewest issues stands. */
async function climbPaidRungs(climb: Climb, chain: string[], local: ExtractedDocument): Promise<PaidExtraction> {
  const { context, outbound, task } = climb;
  // A second reading was asked for, so the local one does not pass by itself.
  let best = local.issues.length > 0 ? local : undefined;
  let isSettled = false;
  const failures: Issue[] = [];
  for (const name of chain) {
    try {
      for await (const { document, isCurable } of resultsOf(climb, name)) {
        isSettled = !isCurable;
        if (!best || isSettled || weightOf(document) <= weightOf(best)) best = document;
      }
    } catch (error) {
      const sofar = best ?? local;
      if (error instanceof Blocked) {
        await context.transaction((db, emit) =>
          audit(db, emit, task.file.id, 'blocked', { provider: name, pages: task.segment.pages }),
        );
        return { document: { ...adding(sofar, 'issues', [error.toIssue()]), blocked: true } };
      }
      if (error instanceof Parked) {
        if (!isLong(error)) return { dueAt: error.dueAt };
        const next = context.lasting ? 'Run it again later.' : 'It goes on by itself.';
        const document = adding(sofar, 'issues', [
          { code: 'parked', cause: 'field', message: `${error.message} ${next}` },
        ]);
        return context.lasting ? { document } : { document, dueAt: error.dueAt };
      }
      failures.push(failureOf(name, error));
    }
    if (isSettled) break;
  }
  if (best && best !== local) await outbound.answered();
  return { document: adding(best ?? local, isSettled ? 'warnings' : 'issues', failures) };
}

/** Takes one document up the whole ladder. `isSplitInDoubt` keeps it from the paid rungs. */
export async function extractWithProviders(
  context: PaidContext,
  task: ExtractionTask,
  isSplitInDoubt: boolean,
): Promise<PaidExtraction> {
  const { file, segment } = task;
  const { document: local, brief, content, hasImages, neighbours } = await context.work.run('briefDocument', task);
  const place = { file, pages: segment.pages, region: String(segment.region ?? '') };
  const chain = brief && !isSplitInDoubt ? chainFor(context.config, brief) : [];
  const [first] = chain;
  let result: PaidExtraction = { document: local };

  if (brief && first) {
    const outbound = await Outbound.open(context, { ...place, stage: 'extract', type: local.type, chain }, content);
    const climb = { context, outbound, task, brief, hasImages };
    if (brief.isCurable || brief.settings.when === 'always') result = await climbPaidRungs(climb, chain, local);
    else if (local.issues.length === 0) await outbound.avoid(first, () => estimateOf(climb, first));
  }
  const { db } = context.lasting ?? context;
  return {
    ...result,
    document: result.document && {
      ...result.document,
      costUsd: await costOf(db, { ...place, pageList: segment.pageList, neighbours }),
    },
  };
}
