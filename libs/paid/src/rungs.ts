import { type Issue, pageNumbersOf } from '#contracts';
import type { Usage } from '#costs';
import type { Brief, Judged } from '#ladder';
import {
  barePrompt,
  DocumentReader,
  inputTokensOf,
  type Model,
  TOKENS_PER_IMAGE,
  tokensOf,
  tokenUsage,
} from '#providers/models';
import type { ExtractionTask } from '#work';
import type { PaidContext } from './context.js';
import type { Outbound, Upload } from './outbound.js';

/** One document before the paid rungs. */
export interface Climb {
  context: PaidContext;
  outbound: Outbound;
  task: ExtractionTask;
  brief: Brief;
  hasImages: boolean;
}

/** About what an invoice's fields take. */
const USUAL_REPLY_TOKENS = 400;

const READ_AS_TEXT: Issue = {
  code: 'read_as_text',
  cause: 'type',
  message: 'An Office file has no page images, so the model was given its text.',
};

const pageCountOf = ({ segment }: ExtractionTask): number => pageNumbersOf(segment).length;
const wantedReading = ({ brief }: Climb, { profile }: Model): Brief['settings']['reading'] =>
  profile.reading ?? brief.settings.reading;

function uploadOf({ context, task, brief }: Climb): Upload {
  const { file, segment } = task;
  return {
    task: 'parse',
    mimeType: 'application/pdf',
    pageCount: pageCountOf(task),
    type: brief.question.type,
    id: [file.sha256, pageNumbersOf(segment), segment.region],
    bytes: () => context.work.run('exportPdf', task, pageCountOf(task)),
  };
}

export async function estimateOf(climb: Climb, name: string): Promise<Usage> {
  const model = climb.outbound.model(name);
  if (!model) return (await climb.outbound.planOf(name, uploadOf(climb))).usage;
  const reading = wantedReading(climb, model);
  const input = climb.brief.pages.reduce(
    (sum, { text }) => sum + (reading === 'images' ? 0 : tokensOf(text)) + (reading === 'text' ? 0 : TOKENS_PER_IMAGE),
    inputTokensOf(barePrompt(climb.brief)),
  );
  return tokenUsage(model.profile, input, USUAL_REPLY_TOKENS, model.profile.batch);
}

/** A message may quote a masked value in another form, such as a date in ISO. */
const withoutValues = (fault: Issue): Issue => ({ ...fault, message: `It fails the check "${fault.code}".` });

async function* readWithModel(climb: Climb, name: string, model: Model): AsyncIterable<Judged> {
  const { context, outbound, task, brief, hasImages } = climb;
  const { question, pages, settings } = brief;
  const reading = hasImages ? wantedReading(climb, model) : 'text';
  const warnings = reading === wantedReading(climb, model) ? [] : [READ_AS_TEXT];
  const reader = new DocumentReader({
    question,
    pages,
    settings: { ...settings, reading },
    profile: model.profile,
    ask: outbound.ask(name),
    imagesOf: (numbers) =>
      context.work.run('pageImages', { ...task, numbers, pixels: settings.imagePixels }, numbers.length),
    mayWait: !context.lasting,
  });
  let answer = await reader.read();
  for (let pass = 0; ; pass++) {
    const paid = { name, question, answer, sawOnlyImages: reading === 'images' };
    const { document, faults, isCurable } = await context.work.run('judgePaid', { ...task, paid }, pageCountOf(task));
    yield { document: { ...document, warnings: [...document.warnings, ...warnings] }, faults, isCurable };
    if (faults.length === 0 || pass >= settings.corrections) return;
    const corrected = await reader.correct(outbound.masksFreeForm ? faults.map(withoutValues) : faults);
    if (!corrected) return;
    answer = corrected;
  }
}

/** What one rung makes of the document: its first answer, and then each correction. */
export async function* resultsOf(climb: Climb, name: string): AsyncIterable<Judged> {
  const { context, outbound, task } = climb;
  const model = outbound.model(name);
  if (model) return yield* readWithModel(climb, name, model);
  const reply = await outbound.upload(name, uploadOf(climb));
  yield await context.work.run('judgePaid', { ...task, paid: { name, reply } }, pageCountOf(task));
}
