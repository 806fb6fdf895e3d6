import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { useEffect } from 'preact/hooks';
import type { Issue, SheafRecord } from '#contracts';
import type { Checked } from '#operations';
import { type ApiError, api, locale, useDebounced } from '../../ui/index.js';
import { correctionOf, type Draft, valueAt, withValue } from './draft.js';
import type { useDraft } from './use-draft.js';

/** These only ask for a look at the page, which an approval is. Any other issue asks before it is overruled. */
const DOUBTS = [
  'low_confidence',
  'unproven',
  'no_evidence',
  'conflict',
  'rungs_disagree',
  'unlabelled',
  'lesson_unmet',
  'first_document',
  'parked',
  'provider_failed',
  'blocked',
];

export const isDoubt = ({ code }: Issue): boolean => DOUBTS.includes(code);
export const isMisfit = ({ code }: Issue): boolean => code === 'wrong_type' || code === 'ambiguous';

export const check = (record: SheafRecord, draft: Draft, signal?: AbortSignal): Promise<Checked> =>
  api(`/v1/records/${record.id}/check`, { body: correctionOf(draft, record.data, locale), signal });

/** The paths at which text that was typed has been read as something else, such as "1/7/24" as a date. */
function reread(typed: unknown, read: unknown, path = ''): string[] {
  if (typeof typed === 'string') return typed !== read && path ? [path] : [];
  if (typeof typed !== 'object' || typed === null) return [];
  return Object.entries(typed).flatMap(([key, value]) => reread(value, valueAt(read, `/${key}`), `${path}/${key}`));
}

/**
 * The checks, run again whenever the typing pauses. Until there is a change, the record's own.
 * A value that the cursor has left is then shown as it was understood.
 */
export function useChecks(
  record: SheafRecord,
  { draft, isDirty, editing }: ReturnType<typeof useDraft>,
  active: string | undefined,
): { checked: Checked; error: ApiError | null } {
  const settled = useDebounced(draft, 120);
  const correction = correctionOf(settled, record.data, locale);
  const { data, error, isPlaceholderData } = useQuery<Checked, ApiError>({
    queryKey: ['checks', record.id, record.revision, correction],
    queryFn: ({ signal }) => check(record, settled, signal),
    enabled: isDirty && settled === draft,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const current = isDirty && settled === draft && !isPlaceholderData ? data : undefined;
  useEffect(() => {
    const paths = reread(current && correction.data, current?.data).filter((path) => path !== active);
    const asRead = (before: Draft, path: string): Draft => withValue(before, path, valueAt(current?.data, path));
    if (paths.length > 0) editing.tidy((now) => (now === settled ? paths.reduce(asRead, now) : now));
  }, [current, active]);
  return { checked: (isDirty && data) || { ...record, changed: [] }, error: isDirty ? error : null };
}
