import type { EvidenceMap, Findings, Issue } from '#contracts';
import { documentConventions, findLabelled, readLabelledTable } from '#extraction';
import {
  type BuiltInData,
  type Field,
  type Filled,
  fill,
  filterPages,
  type LoadedFormat,
  normalise,
  type PageSources,
  readingsOf,
  scalarTypeOf,
} from '#formats';
import { type Conventions, conventionsOfLocale } from '#values';
import type { Job, OwnValues } from './job.js';
import { overlay } from './paid/overlay.js';
import { unlabelledIn } from './paid/roles.js';

export interface Formatted extends Findings {
  data: Record<string, unknown>;
  evidence: EvidenceMap;
  explanation: string[];
  /** The path in the format of a built-in value that it takes. */
  pathOf(builtInPath: string): string | undefined;
}

/** A second value under the same label is a rival unless it fits its label this much worse. */
const RIVAL_MARGIN = 0.02;

function kindOf(field: Field): 'text' | 'number' | 'date' {
  const type = scalarTypeOf(field);
  return type === 'integer' ? 'number' : type === 'number' || type === 'date' ? type : 'text';
}

/** No arithmetic proves a value that was found by its label, so it must be legible and have no rival. */
function doubtsAbout({ labelled }: Filled, conventions: Conventions, threshold: number): Issue[] {
  return [...labelled].flatMap(([path, { field, found }]): Issue[] => {
    const [best, ...others] = found;
    if (!best) return [];
    const meaningOf = (text: string): string => String(readingsOf(text, field, conventions));
    const rival = others.find(
      ({ text, evidence }) =>
        evidence.confidence > best.evidence.confidence - RIVAL_MARGIN &&
        ![meaningOf(best.text), ''].includes(meaningOf(text)),
    );
    const subject = `${path.slice(1)} was read as "${best.text}" on page ${best.evidence.page}`;
    if (rival) {
      return [
        {
          code: 'conflict',
          cause: 'field',
          path,
          message: `${subject}, but as "${rival.text}" on page ${rival.evidence.page}.`,
        },
      ];
    }
    const { confidence } = best.evidence;
    return confidence < threshold
      ? [
          {
            code: 'low_confidence',
            cause: 'field',
            path,
            message: `${subject}, with a confidence of only ${confidence}.`,
          },
        ]
      : [];
  });
}

/** Fills one of the user's formats from the built-in fields and the pages, and runs the format's own checks. */
export function inFormat(
  { format, check, dropped }: LoadedFormat,
  builtIn: BuiltInData,
  evidence: EvidenceMap,
  job: Job,
  answered?: OwnValues,
): Formatted {
  const { extraction } = job.settings;
  const filtered = filterPages(format, job.pages);
  const pages = filtered.filter(({ method }) => method !== 'xml');
  const byLabel: PageSources = {
    labelled: (labels, field) => findLabelled(pages, { labels, kind: kindOf(field) }),
    table: (columns) => readLabelledTable(pages, columns),
  };
  const printed: PageSources = {
    ...byLabel,
    table(columns, path) {
      const rows = answered?.rowsAt(path) ?? [];
      return rows.length > 0 ? rows : byLabel.table(columns, path);
    },
  };
  const taught = job.ownSources?.(printed, format.name);
  const filled = fill(format, { data: builtIn, evidence, ...(taught ?? printed) });
  const usual =
    filled.labelled.size === 0 && !answered
      ? {}
      : format.locale
        ? conventionsOfLocale(format.locale)
        : documentConventions(pages, extraction);
  const conventions = { ...usual, ...job.recall?.conventions };
  const disputes = answered ? overlay(filled, format.fields, answered, conventions, extraction.threshold) : [];
  const given = new Set(Object.values(answered?.evidence ?? {}));
  const unlabelled =
    answered && !answered.isTrusted
      ? unlabelledIn(
          Object.fromEntries(
            Object.entries(filled.evidence).filter(
              ([path, found]) => given.has(found) && !disputes.some((issue) => issue.path === path),
            ),
          ),
          fill(format, { data: builtIn, evidence, ...(job.ownSources?.(byLabel, format.name) ?? byLabel) }).labelled,
        )
      : [];
  const { data, issues } = normalise(filled.raw, format, conventions);
  const own = check?.(data, job.today) ?? { issues: [], warnings: [] };
  const noPages: Issue = {
    code: 'no_pages',
    cause: 'split',
    message: `The format reads pages ${format.pages}, and the document has none of them.`,
  };
  const notApplied: Issue = {
    code: 'schema_not_applied',
    cause: 'field',
    message: `Parts of the JSON Schema were not taken over. ${dropped.join(' ')}`,
  };
  return {
    data,
    evidence: filled.evidence,
    issues: [
      ...(filtered.length === 0 ? [noPages] : []),
      ...issues,
      ...disputes,
      ...unlabelled,
      ...(taught?.issues ?? []),
      ...(answered?.issues ?? []),
      ...doubtsAbout(filled, conventions, extraction.threshold),
      ...own.issues,
    ],
    warnings: [...(dropped.length > 0 ? [notApplied] : []), ...(answered?.warnings ?? []), ...own.warnings],
    explanation: [...filled.labelled].map(
      ([path, { found }]) =>
        `${path.slice(1)}: by its label, ${found.map(({ text, evidence }) => `"${text}" (page ${evidence.page}, ${evidence.confidence})`).join(' before ')}`,
    ),
    pathOf: (path) => filled.paths.get(path),
  };
}
