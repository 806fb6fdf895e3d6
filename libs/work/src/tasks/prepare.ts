import { distance } from 'fastest-levenshtein';
import { type Config, ConfigError, callSlotsOf } from '#contracts';
import { cuesOf } from '#segmentation';
import { conventionsOfLocale } from '#values';
import type { Workbench } from '../workbench.js';
import { pageWithoutWords } from './read.js';

const TYPO_DISTANCE = 2;

async function checkProviders(config: Config, configured: string[], savedNames?: string[]): Promise<void> {
  const { ladder, remote, interceptors } = config;
  const formatNames = [...new Set([...configured, ...(savedNames ?? [])])];
  // With no database to ask, a name far from all of these may be a saved format's.
  const isMistake = (name: string): boolean =>
    savedNames !== undefined || formatNames.some((known) => distance(name, known) <= TYPO_DISTANCE);
  const stray = Object.keys(ladder.formats).find((name) => !formatNames.includes(name) && isMistake(name));
  if (stray) throw new ConfigError(`ladder.formats names "${stray}", but the formats are: ${formatNames.join(', ')}.`);
  const mentions = [ladder.rungs ?? [], Object.keys(ladder.formats), remote.ocr, remote.split, interceptors];
  if (callSlotsOf(config) > 0 || mentions.flat().length > 0) await (await import('#providers')).openProviders(config);
}

/** Loads all that the settings name, so that a wrong one stops the start and not the first document. */
export async function checkSettings(
  bench: Workbench,
  { ocr, savedNames }: { ocr: boolean; savedNames?: string[] },
): Promise<void> {
  conventionsOfLocale(bench.settings.extraction.locale);
  await checkProviders(bench.settings, (await bench.ladder()).formatNames, savedNames);
  cuesOf(pageWithoutWords(1, 'blank'), bench.settings.split);
  if (ocr) await bench.reader();
}
