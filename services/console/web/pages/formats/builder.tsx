import { Trash2, Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { Drop, Format } from '#formats';
import type { openFormat } from '#operations/formats';
import {
  api,
  Badge,
  Button,
  Card,
  Dialog,
  formatTime,
  Notice,
  Page,
  Select,
  toast,
  useAction,
  useApi,
  useCan,
  useLeaveWarning,
} from '../../ui/index.js';
import { blankField, type Draft, definitionOf, draftOf, hasFaults, isFormatName } from './draft.js';
import { Fields } from './fields.js';
import { ImportReport } from './import-report.js';
import { FileButton, TextInput } from './inputs.js';
import { t } from './messages.js';
import { check, Preview, useChecked } from './preview.js';
import { Checks, Reading, Types } from './settings.js';

export type Opened = Awaited<ReturnType<typeof openFormat>>;
export const pathOf = (name: string): string => `/formats/${encodeURIComponent(name)}`;

export function Builder({ opened }: { opened?: Opened }): VNode {
  const { route } = useLocation();
  const mayChange = useCan('admin');
  const [first] = useState<Draft>(() => (opened ? draftOf(opened.format) : { name: '', fields: [blankField()] }));
  const [draft, setDraft] = useState(first);
  const [report, setReport] = useState<{ file: string; drops: Drop[]; at: number }>();
  const [showsAllFaults, setShowsAllFaults] = useState(false);
  const [isRemoving, setRemoving] = useState(false);
  const change = (changes: Partial<Draft>): void => setDraft((now) => ({ ...now, ...changes }));
  const checked = useChecked(draft);
  const offered = useApi<Opened>('/v1/formats/invoice').data?.format.fields ?? [];
  const savedName = opened?.origin === 'saved' ? opened.format.name : undefined;
  const isChanged = draft !== first;
  useLeaveWarning(isChanged);

  const after = draft.name === savedName ? opened?.versions[0]?.version : 0;
  const save = useAction(
    () =>
      api<{ format: Format }>('/v1/formats', { body: { format: definitionOf(draft), after } }).catch((error) => {
        throw error.code === 'name_taken' ? new Error(t('nameTaken')) : error;
      }),
    ({ format: { name, version } }) => {
      toast(t('saved', { version }));
      setDraft((now) => (version === opened?.format.version && name === savedName ? first : now));
      route(pathOf(`${name}@${version}`));
    },
  );
  const remove = useAction(
    () => api(`/v1${pathOf(savedName ?? '')}`, { method: 'DELETE' }),
    () => route('/formats'),
  );
  const load = useAction(
    async (file: File) => check(await file.text(), file.name),
    ({ format, drops }, file) => {
      setDraft({ ...draftOf(format), name: savedName ?? format.name });
      setReport({ file: file.name, drops, at: Date.now() });
    },
  );
  function trySave(): void {
    setShowsAllFaults(true);
    if (isFormatName(draft.name) && draft.fields.length > 0 && !hasFaults(draft.fields)) return void save.mutate();
    toast(t('fixFirst'), 'danger');
    requestAnimationFrame(() => document.querySelector<HTMLElement>('[aria-invalid=true]')?.focus());
  }

  const versions = opened?.versions.map(
    ({ version, at }) => [`${version}`, t('versionOf', { version, time: formatTime(at) })] as const,
  );
  const actions = (
    <>
      {isChanged && <Badge tone="warning">{t('unsaved')}</Badge>}
      {savedName && versions && (
        <Select
          label={t('version')}
          value={`${opened?.format.version}`}
          options={versions}
          onChange={(version) => route(pathOf(`${savedName}@${version}`))}
        />
      )}
      <FileButton icon={Upload} accept=".json,.yaml,.yml" onFile={load.mutate}>
        {t('import')}
      </FileButton>
      {savedName && mayChange && <Button icon={Trash2} label={t('remove')} onClick={() => setRemoving(true)} />}
      <Button kind="primary" disabled={!mayChange} busy={save.isPending} onClick={trySave}>
        {t('save')}
      </Button>
    </>
  );
  const nameFault = !isFormatName(draft.name) && (showsAllFaults || draft.name !== '') && t('fault.formatName');
  return (
    <Page title={opened?.format.name ?? t('new')} lead={<a href="/formats">{t('all')}</a>} actions={actions}>
      {!mayChange && <Notice>{t('readOnly')}</Notice>}
      {mayChange && opened && !savedName && <Notice>{t('fixed')}</Notice>}
      {report && <ImportReport {...report} />}
      <div class="format-builder">
        <div key={report?.at} class="stack">
          <Card title={t('about')}>
            <div class="stack">
              <div class="format-more">
                <TextInput
                  label={t('name')}
                  value={draft.name}
                  fault={nameFault}
                  onChange={(name) => change({ name })}
                />
                <TextInput
                  label={t('description')}
                  value={draft.description}
                  onChange={(text) => change({ description: text || undefined })}
                />
              </div>
              <TextInput
                label={t('instructions')}
                placeholder={t('instructionsHint')}
                value={draft.instructions}
                onChange={(text) => change({ instructions: text || undefined })}
              />
            </div>
          </Card>
          <Card title={t('fields')}>
            <Fields
              fields={draft.fields}
              scope={{ offered, checked: checked.data?.format.fields ?? [], showsAllFaults }}
              onChange={(fields) => change({ fields })}
            />
          </Card>
          <Types draft={draft} change={change} />
          <Reading draft={draft} change={change} />
          <Checks draft={draft} change={change} />
        </div>
        <Preview draft={draft} checked={checked} />
      </div>
      {isRemoving && (
        <Dialog
          title={t('removeTitle', { name: savedName ?? '' })}
          onClose={() => setRemoving(false)}
          confirm={{ label: t('remove'), kind: 'danger', busy: remove.isPending, run: remove.mutate }}
        >
          <p>{t('removeText')}</p>
        </Dialog>
      )}
    </Page>
  );
}
