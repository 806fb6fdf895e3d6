import type { Page, Sheet, SplitSettings, Surface } from '#contracts';
import { toPageBox } from '#pages/layout';
import { chanceOfBoundary } from '../boundaries/evidence.js';
import { loadTypeModel, userTypeOdds } from '../types/user-model.js';
import { fillerOf } from './filler.js';
import type { Cues, PageCues, PartCues } from './model.js';
import { regionsOf } from './regions.js';
import { surfaceCues } from './surface.js';

/** A scrap with fewer words is a label, a coin or a note, not a document. */
const FEWEST_WORDS_ON_A_SHEET = 8;

/** Sheets that touch are found as one, and are then parted by their words like receipts on a white page. */
function partsOfSheet(page: Page, surface: Sheet, sheet: number, read: (surface: Surface) => Cues): PartCues[] {
  const regions = regionsOf(surface);
  if (regions) return regions.map((part) => ({ ...part, region: toPageBox(page, { sheet }, part.region) }));
  const cues = read(surface);
  const isDocument = cues.words >= FEWEST_WORDS_ON_A_SHEET || cues.amounts > 0;
  return isDocument ? [{ ...cues, sheet, region: toPageBox(page, { sheet }, [0, 0, 1, 1]) }] : [];
}

/** Nothing where the sheets are more likely the panels of one page, or one document laid out page by page. */
function sheetsOf(page: Page, read: (surface: Surface) => Cues): PartCues[] | undefined {
  const parts = (page.sheets ?? []).flatMap((surface, sheet) => partsOfSheet(page, surface, sheet, read));
  const areApart = parts.some((part, index) => index > 0 && chanceOfBoundary(parts[index - 1], part) > 0.5);
  return areApart ? parts : undefined;
}

/** All that splitting and typing need to know of a page. It is small, so a file's words need never be in memory at once. */
export function cuesOf(page: Page, { typeModel }: Pick<SplitSettings, 'typeModel'> = {}, pageCount?: number): PageCues {
  const model = typeModel === undefined ? undefined : loadTypeModel(typeModel);
  const read = (surface: Surface): Cues => {
    const cues = surfaceCues(surface, pageCount === 1 && surface === page);
    return model ? { ...cues, userTypes: userTypeOdds(model, surface, cues) } : cues;
  };
  const identity = { page: page.number, method: page.method };
  if (page.method === 'xml') return { ...surfaceCues({ ...page, words: [] }), ...identity };
  const cues = read(page);
  const mayHoldReceipts = cues.scanned || (cues.hasTime && page.method !== 'office');
  const parts = sheetsOf(page, read) ?? (mayHoldReceipts ? regionsOf(page) : undefined);
  return { ...cues, ...identity, filler: fillerOf(page), parts };
}
