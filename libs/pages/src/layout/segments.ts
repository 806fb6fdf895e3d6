import { type Box, type Page, pageNumbersOf, type Segment, type Sheet } from '#contracts';
import { centreOf, contains, roundBox } from './boxes.js';
import { ontoQuad, outOfQuad, projectBox } from './projection.js';

export type Extent = Pick<Segment, 'pages' | 'pageList' | 'region' | 'sheet'>;

export function sheetOf(page: Page, segment: Pick<Segment, 'sheet'>): Sheet | undefined {
  return segment.sheet === undefined ? undefined : page.sheets?.[segment.sheet];
}

function partOf(page: Page, segment: Extent): Page {
  const { sheets: _, ...whole } = page;
  const sheet = sheetOf(page, segment);
  if (sheet) {
    const toSheet = outOfQuad(sheet.quad);
    const codes = page.codes
      ?.filter((code) => contains([0, 0, 1, 1], toSheet(centreOf(code.box))))
      .map((code) => ({ ...code, box: roundBox(projectBox(code.box, toSheet)) }));
    return { ...whole, width: sheet.width, height: sheet.height, words: sheet.words, codes };
  }
  const { region } = segment;
  if (!region) return page;
  const isInside = ({ box }: { box: Box }): boolean => contains(region, centreOf(box));
  return { ...whole, words: page.words.filter(isInside), codes: page.codes?.filter(isInside) };
}

/**
 * A document's pages. A sheet becomes a page of its own, in its own coordinates; a bare region keeps the page's
 * coordinates and only the words inside it. `pages` must be in order, and need not start at page 1.
 */
export function pagesOfSegment(pages: Page[], segment: Extent): Page[] {
  if (segment.pageList) {
    const byNumber = new Map(pages.map((page) => [page.number, page]));
    return pageNumbersOf(segment).flatMap((number) => byNumber.get(number) ?? []);
  }
  const [first, last] = segment.pages;
  const offset = pages[0]?.number ?? 1;
  const isUnbroken = pages.at(-1)?.number === offset + pages.length - 1;
  const candidates = isUnbroken ? pages.slice(Math.max(0, first - offset), Math.max(0, last - offset + 1)) : pages;
  return candidates.filter((page) => page.number >= first && page.number <= last).map((page) => partOf(page, segment));
}

/** Maps a box on a page from `pagesOfSegment` back to the physical `page`. */
export function toPageBox(page: Page, segment: Pick<Segment, 'sheet'>, box: Box): Box {
  const sheet = sheetOf(page, segment);
  return sheet ? roundBox(projectBox(box, ontoQuad(sheet.quad))) : box;
}
