import './workspace.css';
import { ArrowLeft, Keyboard } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Issue } from '#contracts';
import {
  Button,
  causeName,
  Dialog,
  Keys,
  LinkButton,
  Notice,
  useLeaveWarning,
  useShortcuts,
  useTitle,
} from '../ui/index.js';
import { t } from './messages.js';

interface WorkspaceProps {
  title: string;
  subtitle: ComponentChildren;
  badge?: ComponentChildren;
  back: { href: string; label: string };
  actions?: ComponentChildren;
  shortcuts: [keys: string, meaning: string][];
  /** The browser asks before it closes the tab. */
  isUnsaved: boolean;
  children: ComponentChildren;
}

/** A page that fills the window with one document or file. */
export function Workspace({
  title,
  subtitle,
  badge,
  back,
  actions,
  shortcuts,
  isUnsaved,
  children,
}: WorkspaceProps): VNode {
  const [isHelping, setHelping] = useState(false);
  useTitle(title);
  useShortcuts({ 'Alt+KeyH': () => setHelping(true), 'Shift+?': () => setHelping(true) });
  useLeaveWarning(isUnsaved);
  return (
    <div class="workspace">
      <header>
        <LinkButton kind="quiet" icon={ArrowLeft} href={back.href} label={back.label} />
        <div class="titles">
          <h1 class="clipped">{title}</h1>
          <span class="clipped hint">{subtitle}</span>
        </div>
        {badge}
        <span class="spacer" />
        {actions}
        <Button kind="quiet" icon={Keyboard} label={t('shortcuts')} onClick={() => setHelping(true)} />
      </header>
      <div class="panes">{children}</div>
      {isHelping && (
        <Dialog title={t('shortcuts')} onClose={() => setHelping(false)}>
          <dl class="shortcuts">
            {[...shortcuts, ['Alt+KeyH', t('shortcuts')]].map(([keys = '', meaning]) => (
              <div key={keys}>
                <dt>{meaning}</dt>
                <dd>
                  <Keys of={keys} />
                </dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </div>
  );
}

export function AlsoHere({
  viewers,
  subject,
}: {
  viewers: { subject: string; name: string }[];
  subject: string;
}): VNode | null {
  const names = [...new Set(viewers.flatMap((viewer) => (viewer.subject === subject ? viewer.name : [])))];
  return names.length > 0 ? <Notice>{t('alsoHere', { names: names.join(', ') })}</Notice> : null;
}

export function ChangedMeanwhile({ text, showLatest }: { text: string; showLatest(): void }): VNode {
  return (
    <div role="alert">
      <Notice tone="danger">
        <p>{text}</p>
        <Button onClick={showLatest}>{t('showLatest')}</Button>
      </Notice>
    </div>
  );
}

/** The cause in the reader's language, over the message with its figures. */
export function IssueText({ issue, about }: { issue: Pick<Issue, 'code' | 'message'>; about?: string }): VNode {
  return (
    <span class="issue-text">
      <strong>{[about, causeName(issue.code)].filter(Boolean).join(' · ')}</strong>
      <span lang="en">{issue.message}</span>
    </span>
  );
}
