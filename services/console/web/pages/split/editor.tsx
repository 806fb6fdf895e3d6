import { ArrowRight, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { Outline } from '../../../src/outline.js';
import { useTurns } from '../../records/turns.js';
import { useViewers } from '../../records/viewers.js';
import { AlsoHere, ChangedMeanwhile, Workspace } from '../../records/workspace.js';
import { Badge, Button, useCan, useShortcuts } from '../../ui/index.js';
import { Confirmation } from './confirmation.js';
import { type Division, divisionOf, lotsOf, moved, toggled, typed } from './division.js';
import { Grid } from './grid.js';
import { Inspector } from './inspector.js';
import { t } from './messages.js';
import { doubtsIn, type Tile, tilesOf } from './places.js';
import type { TileActions } from './tile.js';

const SHORTCUTS: [string, string][] = [
  ['ArrowLeft+ArrowRight+ArrowUp+ArrowDown', t('key.arrows')],
  ['B', t('key.boundary')],
  ['N', t('nextDoubt')],
  ['M', t('key.move')],
  ['T', t('key.type')],
  ['$mod+Z', t('undo')],
  ['$mod+Enter', t('confirm')],
];

/** By file and version, so that a look at another page of the console loses no work. */
const unsaved = new Map<string, Division[]>();

interface EditorProps {
  outline: Outline;
  /** Set where the file has changed since this outline. */
  showLatest?(): void;
}

export function Editor({ outline, showLatest }: EditorProps): VNode {
  const { id, name, path, pages, documents } = outline;
  const { query, route } = useLocation();
  const viewers = useViewers(id);
  const turns = useTurns('split', id, viewers);
  const canEdit = useCan('review');
  const key = `${id}@${outline.version}`;
  const lots = useMemo(() => lotsOf(outline), []);
  const [history, setHistory] = useState<Division[]>(() => unsaved.get(key) ?? [divisionOf(lots)]);
  unsaved.set(key, history);
  const division = history.at(-1) as Division;
  const tiles = useMemo(() => tilesOf(division, pages, lots), [division]);
  const [doubts] = useState(() => doubtsIn(tiles));
  const [seen] = useState(new Set<number>());
  const [cursor, select] = useState(
    documents.find((each) => each.id === query.record)?.pageNumbers[0] ?? doubts[0] ?? 1,
  );

  const change = (page: number, update: (now: Division) => Division): void => {
    setHistory((before) => [...before, update(before.at(-1) as Division)]);
    select(page);
  };
  const actions: TileActions = canEdit
    ? {
        select,
        toggle: (page) => change(page, (now) => toggled(now, page)),
        move: (page, after) => change(page, (now) => moved(now, page, after)),
      }
    : { select };
  const undo = (): void => setHistory((before) => before.slice(0, Math.max(1, before.length - 1)));
  const toNextDoubt = (): void => select(doubts.find((page) => page > cursor) ?? doubts[0] ?? cursor);
  useShortcuts({ n: toNextDoubt, '$mod+z': undo });

  const subtitle = (
    <>
      {t('pageCount', { count: pages.length })} · {t('documentCount', { count: division.length })} ·{' '}
      <a href={`/files/${id}`}>{t('toFile')}</a>
    </>
  );
  const wasQueued = documents.some(({ queue }) => queue === 'split');
  const nextDoubt = doubts.length > 0 && (
    <Button icon={ArrowRight} keys="N" onClick={toNextDoubt}>
      {t('nextDoubt')}
    </Button>
  );
  return (
    <Workspace
      title={path ?? name}
      subtitle={subtitle}
      badge={doubts.length > 0 && <Badge tone="warning">{t('doubtCount', { count: doubts.length })}</Badge>}
      back={{ href: turns.listHref, label: t('toQueue') }}
      actions={nextDoubt}
      shortcuts={SHORTCUTS}
      isUnsaved={history.length > 1}
    >
      <Grid fileId={id} tiles={tiles} cursor={cursor} actions={actions} seen={seen} />
      <aside class="side-pane split-pane">
        <div class="scrolling stack">
          {showLatest && <ChangedMeanwhile text={t('changedMeanwhile')} showLatest={showLatest} />}
          <AlsoHere viewers={viewers} subject={id} />
          <Inspector
            outline={outline}
            division={division}
            tile={tiles.find(({ page }) => page === cursor) as Tile}
            actions={actions}
            setType={canEdit ? (type) => change(cursor, (now) => typed(now, cursor, type)) : undefined}
          />
        </div>
        {canEdit && (
          <footer class="row">
            <Button kind="quiet" icon={Undo2} disabled={history.length === 1} onClick={undo}>
              {t('undo')}
            </Button>
            <span class="spacer" />
            <Confirmation
              outline={outline}
              division={division}
              countUnseen={() => doubts.filter((page) => !seen.has(page)).length}
              onSaved={() => (wasQueued ? turns.finish() : route(`/files/${id}`))}
            />
          </footer>
        )}
      </aside>
    </Workspace>
  );
}
