import type { Config, DocumentSettings, ExtractedDocument, Issue, PartySettings } from '#contracts';
import { type Catalogue, filterPages, type LoadedFormat, loadCatalogue, loadSaved, takesBuiltInFields } from '#formats';
import type { Approval, Teaching } from '#learning';
import { type PartyLists, readPartyList } from '#parties';
import { type ExtractionRequest, emptyReading, type FreeResult, type Job, type Reading } from './job.js';
import { isCommercial, judge } from './judge.js';
import type { Brief } from './paid/brief.js';
import type { Judged, PaidAnswer } from './paid/judge-paid.js';
import type { Rechecked, RecheckRequest } from './review/recheck.js';
import { climb, rungsFor } from './rungs.js';

export interface Ladder {
  formatNames: string[];
  /** Climbs the free rungs. */
  extract(request: ExtractionRequest): Promise<ExtractedDocument>;
  /** The same, with what the paid rungs need, if they apply. */
  brief(request: ExtractionRequest, ladder: Config['ladder']): Promise<{ document: ExtractedDocument; brief?: Brief }>;
  /** Proves a paid rung's answer against the pages. */
  judgePaid(request: ExtractionRequest, paid: PaidAnswer): Promise<Judged>;
  /** Checks a document again, as a reviewer corrected it. */
  recheck(request: RecheckRequest): Promise<Rechecked>;
  /** What a person's approval teaches about the issuer's layout. */
  teach(request: ExtractionRequest, approval: Approval): Promise<Teaching>;
}

async function loadLists({ suppliers, companies }: PartySettings): Promise<PartyLists> {
  return {
    suppliers: suppliers ? await readPartyList(suppliers) : undefined,
    companies: companies ? await readPartyList(companies) : undefined,
  };
}

function unknownFormat(name: string, { all }: Catalogue): Issue {
  const known = [...new Set(all.map(({ format }) => format.name))].join(', ');
  return { code: 'unknown_format', cause: 'type', message: `There is no format "${name}". The formats are: ${known}.` };
}

async function climbFreeRungs(
  request: ExtractionRequest,
  settings: DocumentSettings,
  catalogue: Catalogue,
  lists: PartyLists,
): Promise<FreeResult> {
  const { pages, formatName } = request;
  const lessons = request.layouts?.length ? await import('./lessons.js') : undefined;
  const taughtType = lessons?.typeFor(request);
  const type = taughtType ?? request.type;
  const saved = await loadSaved(request.savedFormats ?? []);
  const asked = formatName ? (catalogue.byName(formatName) ?? saved[0]) : undefined;
  const formatFor = (documentType: string): LoadedFormat | undefined => asked ?? catalogue.forType(documentType, saved);
  const format = formatFor(type)?.format;
  const job: Job = {
    ...request,
    type,
    filteredPages: format ? filterPages(format, pages) : pages,
    settings: format?.locale
      ? { ...settings, extraction: { ...settings.extraction, locale: format.locale } }
      : settings,
    lists,
    carried: [],
  };
  lessons?.recallFor(job);
  const judged = (reading: Reading): ExtractedDocument => judge(reading, formatFor(reading.type), job);
  const rungs = rungsFor(isCommercial(type) || takesBuiltInFields(format ?? {}));
  const { reading = emptyReading(type), result = judged(reading) } = (await climb(rungs, job, judged)) ?? {};

  const carried =
    job.attachments.length > 0 ? (await import('./carried/attachments.js')).attachmentFindings(job) : undefined;
  const completed = (document: ExtractedDocument): ExtractedDocument => ({
    ...document,
    issues: [
      ...(carried?.issues ?? []),
      ...(formatName && !asked ? [unknownFormat(formatName, catalogue)] : []),
      ...document.issues,
    ],
    warnings: [...(carried?.warnings ?? []), ...document.warnings],
    ...(taughtType && { isTypeTaught: true }),
    ...(job.carried.length > 0 && { carried: job.carried }),
  });
  return {
    job,
    reading,
    format: formatFor(reading.type)?.format,
    document: completed(result),
    judge: (other) =>
      completed(judged(lessons && other.evidence !== reading.evidence ? lessons.withLessons(other, job) : other)),
  };
}

/** Loads the formats and the lists that the settings name. Throws a `ConfigError` for one that is wrong. */
export async function createLadder(settings: DocumentSettings): Promise<Ladder> {
  const catalogue = await loadCatalogue(settings.extraction);
  const lists = await loadLists(settings.parties);
  const free = (request: ExtractionRequest): Promise<FreeResult> => climbFreeRungs(request, settings, catalogue, lists);
  return {
    formatNames: catalogue.all.map(({ format }) => format.name),
    extract: async (request) => (await free(request)).document,
    brief: async (request, ladder) => (await import('./paid/brief.js')).briefOf(await free(request), ladder),
    recheck: async (request) => (await import('./review/recheck.js')).recheck(request, settings, lists),
    teach: async (request, approval) => (await import('./lessons.js')).teachFrom(free, request, approval),
    judgePaid: async (request, paid) => (await import('./paid/judge-paid.js')).judgePaid(await free(request), paid),
  };
}
