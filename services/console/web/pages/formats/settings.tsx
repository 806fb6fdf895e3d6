import { Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button, Card, Field, language, Select, typeName, useApi } from '../../ui/index.js';
import type { Draft } from './draft.js';
import { ListInput, TextInput, Tick } from './inputs.js';
import { t } from './messages.js';

type Props = { draft: Draft; change(changes: Partial<Draft>): void };
type Check = NonNullable<Draft['checks']>[number];

const LOCALES = ['en-GB', 'en-US', 'fr-FR', 'pl-PL', 'de-DE', 'de-CH', 'nl-NL', 'es-ES', 'it-IT'];
const COUNTS = [
  ['pagesPerWindow', 1, undefined],
  ['corrections', 0, 10],
  ['imagePixels', 256, 4096],
] as const;
const languages = new Intl.DisplayNames(language, { type: 'language', languageDisplay: 'standard' });

export function Types({ draft: { types = [] }, change }: Props): VNode {
  const known = useApi<{ types: string[] }>('/v1/formats').data?.types ?? [];
  const set = (type: string, isRead: boolean): void => {
    const next = isRead ? [...types, type] : types.filter((other) => other !== type);
    change({ types: next.length > 0 ? next : undefined });
  };
  return (
    <Card title={t('types')} lead={t('typesLead')}>
      <div class="format-more">
        {[...new Set([...known, ...types])].map((type) => (
          <Tick
            key={type}
            label={typeName(type)}
            value={types.includes(type)}
            onChange={(isRead) => set(type, isRead)}
          />
        ))}
      </div>
    </Card>
  );
}

export function Reading({ draft: { locale = '', pages, ladder = {} }, change }: Props): VNode {
  const locales = [...new Set([...LOCALES, locale])]
    .filter(Boolean)
    .map((tag) => [tag, languages.of(tag.replace('_', '-')) ?? tag] as const);
  const set = (changes: Draft['ladder']): void => change({ ladder: { ...ladder, ...changes } });
  const unset = ['', t('asSettings')] as const;
  const modes = (['text', 'images', 'text+images'] as const).map((mode) => [mode, t(`mode.${mode}`)] as const);
  const windows = (['auto', 'whole', 'always'] as const).map((mode) => [mode, t(`windows.${mode}`)] as const);
  return (
    <Card title={t('reading')}>
      <div class="stack">
        <div class="format-more">
          <Field label={t('locale')} hint={t('localeHint')}>
            <Select
              value={locale}
              options={[['', t('localeAuto')], ...locales]}
              onChange={(tag) => change({ locale: tag || undefined })}
            />
          </Field>
          <ListInput
            label={t('pages')}
            hint={t('pagesHint')}
            separator=","
            values={pages}
            onChange={(some) => change({ pages: some.length > 0 ? some : undefined })}
          />
        </div>
        <h3>{t('models')}</h3>
        <div class="format-more">
          <Field label={t('mode')}>
            <Select
              value={ladder.reading ?? ''}
              options={[unset, ...modes]}
              onChange={(mode) => set({ reading: mode || undefined })}
            />
          </Field>
          <Field label={t('windows')}>
            <Select
              value={ladder.windows ?? ''}
              options={[unset, ...windows]}
              onChange={(mode) => set({ windows: mode || undefined })}
            />
          </Field>
        </div>
        <div class="format-more">
          {COUNTS.map(([name, min, max]) => (
            <TextInput
              key={name}
              type="number"
              min={min}
              max={max}
              label={t(name)}
              placeholder={t('asSettings')}
              value={ladder[name]}
              onChange={(text) => set({ [name]: text ? Number(text) : undefined })}
            />
          ))}
        </div>
      </div>
    </Card>
  );
}

export function Checks({ draft: { checks = [] }, change }: Props): VNode {
  const add = (
    <Button icon={Plus} onClick={() => change({ checks: [...checks, { rule: '' }] })}>
      {t('addCheck')}
    </Button>
  );
  return (
    <Card title={t('checks')} lead={t('checksLead')}>
      <div class="format-fields">
        {checks.map((check, index) => {
          const set = (changes: Partial<Check>): void =>
            change({ checks: checks.with(index, { ...check, ...changes }) });
          return (
            <div key={index} class="format-field">
              <div class="format-more">
                <TextInput
                  label={t('rule')}
                  class="format-key"
                  placeholder="total <= 5000"
                  spellcheck={false}
                  value={check.rule}
                  onChange={(rule) => set({ rule })}
                />
                <TextInput
                  label={t('message')}
                  value={check.message}
                  onChange={(text) => set({ message: text.trim() ? text : undefined })}
                />
              </div>
              <div class="format-tools">
                <Tick
                  label={t('warning')}
                  value={check.severity === 'warning'}
                  onChange={(isWarning) => set({ severity: isWarning ? 'warning' : undefined })}
                />
                <span class="spacer" />
                <Button
                  kind="quiet"
                  icon={Trash2}
                  label={t('removeCheck')}
                  onClick={() => change({ checks: checks.toSpliced(index, 1) })}
                />
              </div>
            </div>
          );
        })}
        <div class="row">{add}</div>
      </div>
    </Card>
  );
}
