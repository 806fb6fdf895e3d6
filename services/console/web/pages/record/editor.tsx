import { ChevronDown, ChevronUp } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { Form } from '../../../src/answers.js';
import { kindOf, pagesText, titleOf, useQueueCounts } from '../../records/listings.js';
import { useTurns } from '../../records/turns.js';
import { useViewers } from '../../records/viewers.js';
import { AlsoHere, ChangedMeanwhile, Workspace } from '../../records/workspace.js';
import { Button, Notice, StatusBadge, useApi, useCan, useShortcuts } from '../../ui/index.js';
import { DECISION_KEYS, Decisions } from './decisions.js';
import { Findings } from './findings.js';
import { ValuesForm } from './form.js';
import { focusFirstFailing, handleFormKey } from './form-keys.js';
import { highlightsOf } from './highlights.js';
import { t } from './messages.js';
import { useChecks } from './use-checks.js';
import { useDraft } from './use-draft.js';
import { usePicking } from './use-picking.js';
import type { Mark } from './value-input.js';
import { Viewer } from './viewer.js';

const SHORTCUTS: [string, string][] = [
  ['Enter', t('key.enter')],
  ...Object.entries(DECISION_KEYS).map(([name, keys]): [string, string] => [
    keys,
    t(name as keyof typeof DECISION_KEYS),
  ]),
  ['Alt+KeyJ', t('next')],
  ['Alt+KeyK', t('previous')],
  ['ArrowUp+ArrowDown', t('key.rows')],
  ['Alt+KeyI', t('key.addRow')],
  ['Alt+Delete', t('key.removeRow')],
  ['Alt+PageUp+PageDown', t('key.page')],
];

interface EditorProps {
  form: Form;
  /** Set where another person has changed the record under this one's edits. */
  showLatest?(): void;
}

export function Editor({ form, showLatest }: EditorProps): VNode {
  const { record, listing, fields, pageNumbers } = form;
  const isInQueue = useLocation().path.startsWith('/review/');
  const viewers = useViewers(record.id);
  const turns = useTurns('field', record.id, viewers, isInQueue);
  const waiting = useQueueCounts()?.field;
  const canDecide = useCan('review') && record.status !== 'superseded' && !showLatest;
  const [active, setActive] = useState<string>();
  const drafting = useDraft(record);
  const { draft, isDirty, editing: own } = drafting;
  const editing = canDecide && record.status !== 'failed' ? own : undefined;
  const { checked, error } = useChecks(record, drafting, active);
  const { issues } = checked;
  const picking = usePicking(record, editing);

  // The next document is fetched meanwhile, and the browser keeps its page.
  const coming = useApi<Form>(turns.next && `/v1/records/${turns.next}/form`).data;
  const comingPage =
    coming?.stated || !coming?.pageNumbers[0]
      ? undefined
      : `/v1/records/${coming.record.id}/pages/${coming.pageNumbers[0]}/pdf`;
  useEffect(
    () =>
      void (
        comingPage &&
        fetch(comingPage, { priority: 'low' })
          .then((page) => page.blob())
          .catch(() => {})
      ),
    [comingPage],
  );
  useShortcuts({ 'Alt+KeyJ': () => turns.go(turns.next), 'Alt+KeyK': () => turns.go(turns.previous) });
  useLayoutEffect(() => focusFirstFailing(issues), []);

  const [failing, changed] = [new Set(issues.map(({ path }) => path)), new Set(checked.changed)];
  const markOf = (path: string): Mark => (failing.has(path) ? 'failing' : changed.has(path) ? 'changed' : undefined);
  const subtitle = (
    <>
      {kindOf(listing)} · <a href={`/files/${listing.fileId}`}>{listing.fileName}</a>
      {pageNumbers.length > 0 && `, ${t('pages', { pages: pagesText(pageNumbers) })}`}
    </>
  );
  const navigation = isInQueue && (
    <>
      {waiting !== undefined && <span class="hint">{t('waiting', { count: waiting })}</span>}
      <Button
        icon={ChevronUp}
        label={t('previous')}
        disabled={!turns.previous}
        onClick={() => turns.go(turns.previous)}
      />
      <Button icon={ChevronDown} label={t('next')} disabled={!turns.next} onClick={() => turns.go(turns.next)} />
    </>
  );

  return (
    <Workspace
      title={titleOf(listing)}
      subtitle={subtitle}
      badge={<StatusBadge status={record.status} />}
      back={isInQueue ? { href: turns.listHref, label: t('toQueue') } : { href: '/', label: t('toInbox') }}
      actions={navigation}
      shortcuts={SHORTCUTS}
      isUnsaved={isDirty}
    >
      <Viewer
        form={form}
        active={active}
        highlights={highlightsOf(record, draft, issues, active)}
        onSelect={editing && active ? (selection) => picking.fill(active, selection) : undefined}
      />
      <section
        class="side-pane record-pane"
        aria-label={t('form')}
        onFocusIn={({ target }) => setActive((target as HTMLElement).dataset.path ?? active)}
        onKeyDown={(event) => editing && handleFormKey(event, editing, issues, draft.confirmed)}
      >
        <div class="scrolling stack">
          {showLatest && <ChangedMeanwhile text={t('changedMeanwhile')} showLatest={showLatest} />}
          {error && <Notice tone="danger">{error.message}</Notice>}
          <AlsoHere viewers={viewers} subject={record.id} />
          <Findings form={form} checked={checked} />
          {fields && (
            <ValuesForm
              fields={fields}
              data={draft.data}
              issues={issues}
              markOf={markOf}
              editing={editing}
              extraAt={picking.choicesAt}
            />
          )}
        </div>
        {canDecide && (
          <Decisions
            form={form}
            draft={draft}
            isDirty={isDirty}
            editing={own}
            onDecided={() => isInQueue && turns.finish()}
          />
        )}
      </section>
    </Workspace>
  );
}
