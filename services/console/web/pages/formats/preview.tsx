import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/preact-query';
import { Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Drop, Format } from '#formats';
import { type ApiError, api, Button, Notice, Segmented, saveAs, useCan, useDebounced } from '../../ui/index.js';
import { Code } from './code.js';
import { type Draft, definitionOf, exampleOf } from './draft.js';
import { t } from './messages.js';
import { type Sample, TrialView } from './trial.js';

export interface Checked {
  format: Format;
  drops: Drop[];
  schema: object;
  yaml: string;
}

export const check = (text: string, fileName?: string, signal?: AbortSignal): Promise<Checked> =>
  api('/v1/format-checks', { body: { text, fileName }, signal });

/** The draft as the server understands it, a moment after each change. */
export function useChecked(draft: Draft): UseQueryResult<Checked | null, ApiError> {
  const definition = definitionOf(draft);
  const text = useDebounced(definition.fields.length > 0 ? JSON.stringify(definition) : '', 300);
  return useQuery<Checked | null, ApiError>({
    queryKey: ['format check', text],
    queryFn: ({ signal }) => (text ? check(text, undefined, signal) : null),
    placeholderData: keepPreviousData,
    staleTime: 'static',
  });
}

export function Preview({
  draft,
  checked: { data, error },
}: {
  draft: Draft;
  checked: ReturnType<typeof useChecked>;
}): VNode {
  const views = (['example', 'schema', 'trial'] as const).slice(0, useCan('admin') ? 3 : 2);
  const [view, setView] = useState<string>('example');
  const [sample, setSample] = useState<Sample>();
  const definition = definitionOf(draft);
  async function exportAs(kind: 'schema.json' | 'yaml'): Promise<void> {
    const { schema, yaml } = await check(JSON.stringify(definition));
    saveAs(`${definition.name}.${kind}`, new Blob([kind === 'yaml' ? yaml : JSON.stringify(schema, null, 2)]));
  }
  const [heading = '', ...problems] = error?.message.split('\n') ?? [];
  return (
    <aside class="card format-preview" aria-label={t('preview')}>
      <div class="toolbar">
        <Segmented
          label={t('preview')}
          value={view}
          options={views.map((one) => [one, t(`view.${one}`)] as const)}
          onChange={setView}
        />
      </div>
      <div class="stack padded format-shown">
        {error && (
          <div role="alert">
            <Notice tone="danger">
              {(problems.length > 0 ? problems : [heading]).map((problem) => (
                <p key={problem}>{problem}</p>
              ))}
            </Notice>
          </div>
        )}
        {view === 'example' && (
          <Code value={exampleOf((data?.format ?? definition).fields)} label={t('view.example')} />
        )}
        {view === 'schema' && <Code value={data?.schema ?? {}} label={t('view.schema')} />}
        {view === 'trial' && <TrialView format={data?.format} sample={sample} onSample={setSample} />}
      </div>
      <div class="row format-exports">
        <Button icon={Download} disabled={!data} onClick={() => exportAs('schema.json')}>
          {t('exportSchema')}
        </Button>
        <Button icon={Download} disabled={!data} onClick={() => exportAs('yaml')}>
          {t('exportYaml')}
        </Button>
      </div>
    </aside>
  );
}
