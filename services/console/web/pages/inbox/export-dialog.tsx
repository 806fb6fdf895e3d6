import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog, Field, formatNumber, type Query, Select, saveAs, useAction, withQuery } from '../../ui/index.js';
import { t } from './messages.js';

const KINDS = ['xlsx', 'csv', 'lines.csv'] as const;

/** Fetched and not linked to, so that a refusal is shown and not saved as the file. */
async function download(path: string): Promise<void> {
  const response = await fetch(path);
  if (!response.ok) throw new Error((await response.json()).message);
  const name = response.headers.get('content-disposition')?.match(/"(.+)"/)?.[1];
  saveAs(name, await response.blob());
}

export function ExportDialog({ filter, onClose }: { filter: Query; onClose(): void }): VNode {
  const [as, setAs] = useState<(typeof KINDS)[number]>('xlsx');
  const decimalMark = formatNumber(0.5).includes(',') ? ',' : '.';
  const save = useAction(() => download(withQuery('/v1/export', { ...filter, as, decimalMark })).finally(onClose));
  return (
    <Dialog
      title={t('export')}
      onClose={onClose}
      confirm={{ label: t('download'), run: save.mutate, busy: save.isPending }}
    >
      <p>{t('exportText')}</p>
      <Field label={t('exportAs')}>
        <Select
          value={as}
          onChange={(kind) => setAs(kind)}
          options={KINDS.map((kind) => [kind, t(`as.${kind}`)] as const)}
        />
      </Field>
    </Dialog>
  );
}
