import type { ExtractedDocument, Extraction, Issue } from '#contracts';
import { documentConventions } from '#extraction';
import { type Answer, OWN_GROUP, ownFieldsOf, type Question } from '#formats';
import type { CloudReply } from '#providers/cloud';
import { PageView } from '../carried/page-view.js';
import { Printed } from '../carried/printed.js';
import type { FreeResult, Reading } from '../job.js';
import { CURABLE } from './brief.js';
import { builtInValuesOf } from './built-in-values.js';
import { corroborated } from './corroborate.js';
import { ARITHMETIC, checksOf } from './figures.js';
import { Locator } from './locator.js';
import { conflictsOf, junctionsOf, ownValuesOf } from './own-values.js';
import { UNLABELLED } from './roles.js';

interface ModelAnswer {
  name: string;
  question: Question;
  answer: Answer;
  sawOnlyImages: boolean;
}

/** A parser is sent all pages of the document, in order. */
export type PaidAnswer = ModelAnswer | { name: string; reply: CloudReply };

export interface Judged {
  document: ExtractedDocument;
  /** Those that the model may be asked to correct. */
  faults: Issue[];
  /** Another answer could still clear something. */
  isCurable: boolean;
}

/** A model is told of these only. To name a rival value or a wanted pattern would be to dictate its answer. */
const CORRECTABLE = [...ARITHMETIC, 'missing', 'wrong_type', 'rule'];

/** What an answer itself can get wrong, beside what it may fail to clear. */
const OF_ANSWERS = ['rungs_disagree', 'partial_reply', 'repeated_row', 'ambiguous'];

function judged(document: ExtractedDocument, faults: Issue[]): Judged {
  const isCurable = document.issues.some(({ code }) => CURABLE.includes(code) || OF_ANSWERS.includes(code));
  return { document, faults: isCurable ? faults : [], isCurable };
}

function viewOf({ job, reading }: FreeResult): PageView {
  return new PageView(job.filteredPages, { candidates: () => ({}), ...reading }, job.settings.extraction.threshold);
}

function judgeModel(free: FreeResult, { name, question, answer, sawOnlyImages }: ModelAnswer): Judged {
  const { job, reading: local, format } = free;
  const { extraction: settings } = job.settings;
  const by = `model:${name}`;
  const builtIn = question.fields.filter((field) => field.from === field.name && ownFieldsOf([field]).length === 0);
  const view = builtIn.length > 0 ? viewOf(free) : undefined;
  const locator = new Locator(view?.printed ?? new Printed(job.filteredPages), by, sawOnlyImages);
  const located = locator.locate(question.fields, answer.values);

  let reading: Reading = local;
  let builtInFaults: Issue[] = [];
  if (view) {
    const values = {
      type: local.type,
      pages: job.filteredPages,
      fields: builtIn,
      given: answer.values,
      located,
      locator,
      by,
    };
    const { misfits, ...paid } = builtInValuesOf(values, view, documentConventions(job.filteredPages, settings));
    const isBuiltIn = ({ path }: Issue): boolean => !path?.startsWith(`/${OWN_GROUP}/`);
    paid.issues.push(...conflictsOf(answer).filter(isBuiltIn));
    // The sums show whether a built-in list has lost a true row.
    paid.warnings.push(...junctionsOf(answer).filter(isBuiltIn));
    reading = corroborated(paid, by, view, checksOf(local, job));
    builtInFaults = [...misfits, ...checksOf(reading, job)];
  }
  const hasOwn = ownFieldsOf(format?.fields ?? []).length > 0;
  const own = hasOwn
    ? {
        ...ownValuesOf(located, locator, answer, view ? `/${OWN_GROUP}` : '', settings.threshold),
        isTrusted: settings.trustedModels.includes(name),
      }
    : undefined;
  const document = free.judge({ ...reading, own });

  const ofFormat = document.issues.filter(({ message }) => !builtInFaults.some((fault) => fault.message === message));
  // A currency's code may be printed as its symbol.
  const isUnfound = ({ path = '' }: Issue): boolean => path !== '/currency' || !reading.evidence[path];
  const faults = [
    ...locator.faults.filter(isUnfound),
    ...[...builtInFaults, ...ofFormat.filter(({ code }) => !ARITHMETIC.includes(code))].filter(({ code }) =>
      CORRECTABLE.includes(code),
    ),
  ];
  const result = judged(document, faults);
  // A trusted model further up the ladder may vouch for what this one cannot.
  const awaitsTrust = settings.trustedModels.length > 0 && document.issues.some(({ code }) => code === UNLABELLED);
  return { ...result, isCurable: result.isCurable || awaitsTrust };
}

export async function judgePaid(free: FreeResult, paid: PaidAnswer): Promise<Judged> {
  if ('answer' in paid) return judgeModel(free, paid);
  const { job, reading: local } = free;
  const by = `cloud:${paid.name}`;
  const context = { pages: job.pages, type: local.type, settings: job.settings.extraction, by, local };
  const parsed: Extraction = (await import('#providers/cloud')).extractionOf(paid.reply, context);
  return judged(free.judge(corroborated(parsed, by, viewOf(free), checksOf(local, job))), []);
}
