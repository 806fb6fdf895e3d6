import type { EvidenceMap, Issue } from '#contracts';
import { type Answer, isRecord, type PrintedRow, valueAt } from '#formats';
import type { OwnValues } from '../job.js';
import type { Locator } from './locator.js';

const MOST_REPORTED = 20;

export const conflictsOf = ({ conflicts }: Answer): Issue[] =>
  conflicts.map(({ path, first, later, place }) => ({
    code: 'conflict',
    cause: 'field',
    path,
    message: `It was first read as "${first}", but as "${later}" on ${place}.`,
  }));

export const junctionsOf = ({ junctions }: Answer): Issue[] =>
  junctions.map(({ path, place }) => ({
    code: 'repeated_row',
    cause: 'field',
    path,
    message: `The first row on ${place} is the same as the row before it, and was taken only once.`,
  }));

/** The part of a located answer that lies under `prefix`. No sum vouches for it, so each value must be found and legible. */
export function ownValuesOf(
  located: unknown,
  locator: Locator,
  answer: Answer,
  prefix: string,
  threshold: number,
): Omit<OwnValues, 'isTrusted'> {
  const values = valueAt(located, prefix);
  const isOwn = (path = ''): boolean => path.startsWith(`${prefix}/`);
  const evidence: EvidenceMap = Object.fromEntries(
    Object.entries(locator.evidence).flatMap(([path, found]) =>
      isOwn(path) ? [[path.slice(prefix.length), found]] : [],
    ),
  );
  const illegible = Object.entries(evidence).flatMap(([path, { text, page, confidence }]): Issue[] => {
    const message = `${path.slice(1)} was read as "${text}" on page ${page}, with a confidence of only ${confidence}.`;
    return confidence < threshold ? [{ code: 'low_confidence', cause: 'field', path, message }] : [];
  });
  const issues = [...locator.faults, ...conflictsOf(answer), ...junctionsOf(answer)]
    .filter(({ path }) => isOwn(path))
    .map((issue) => ({ ...issue, path: issue.path?.slice(prefix.length) }));
  return {
    values: isRecord(values) ? values : {},
    evidence,
    issues: [...issues, ...illegible].slice(0, MOST_REPORTED),
    warnings: [],
    rowsAt(list) {
      const rows: PrintedRow[] = [];
      for (const [path, found] of Object.entries(evidence)) {
        if (!path.startsWith(`${list}/`)) continue;
        const [index, ...key] = path.slice(list.length + 1).split('/');
        const cell = { text: String(valueAt(values, path)), evidence: found };
        rows[Number(index)] = { ...rows[Number(index)], [`/${key.join('/')}`]: cell };
      }
      return rows.filter(Boolean);
    },
  };
}
