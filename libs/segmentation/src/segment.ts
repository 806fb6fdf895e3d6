import type { PageRange, Segment, SplitRequest } from '#contracts';
import { divide, type Range } from './boundaries/divide.js';
import { chanceOfBoundary } from './boundaries/evidence.js';
import { hasContent, type PageCues, type PartCues } from './cues/model.js';
import type { Typed } from './types/built-in.js';
import { typeOf } from './types/classify.js';

/** A file is plainly single only if no boundary in it has more than this chance. */
const PLAINLY = 0.98;

const shown = (confidence: number): number => Math.round(1000 * Math.min(1, confidence)) / 1000;

function segmentOf(pages: PageRange, confidence: number, { type, typeConfidence }: Typed): Segment {
  return { pages, type, confidence: shown(confidence), typeConfidence: shown(typeConfidence) };
}

/** Bare XML is typed when it is parsed. */
function typeOfPages(pages: PageCues[]): Typed {
  if (pages.some((page) => page.method === 'xml')) return { type: 'invoice', typeConfidence: 1 };
  const content = pages.filter(hasContent);
  if (content.length === 0) return { type: 'other', typeConfidence: pages.every((page) => page.filler) ? 1 : 0 };
  return typeOf(content);
}

/** Blank pages around a page of receipts go with its first and last receipt, so that every page is in some record. */
function partSegments(page: PageCues, parts: PartCues[], [first, last]: PageRange): Segment[] {
  return parts.map((part, index) => {
    const pages: PageRange = [index === 0 ? first : page.page, index === parts.length - 1 ? last : page.page];
    const confidence = chanceOfBoundary(parts[index - 1], part) * chanceOfBoundary(part, parts[index + 1]);
    return {
      ...segmentOf(pages, confidence, typeOf([part])),
      region: part.region,
      ...(part.sheet !== undefined && { sheet: part.sheet }),
    };
  });
}

function eachPage(cues: PageCues[]): Range[] {
  const starts = cues.flatMap((page, index) => (page.filler ? [] : [index]));
  return [0, ...starts.slice(1)].map((start, index) => ({
    start,
    end: starts[index + 1] ?? cues.length,
    confidence: 1,
  }));
}

/** Whatever was asked for, each page ends in one range: a gap becomes a range, and an overlap stays with the earlier. */
function asGiven(given: PageRange[], pageCount: number): Range[] {
  const ends = new Set<number>();
  let reached = 0;
  for (const [first, last] of given.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    if (first > last) continue;
    if (first - 1 > reached) ends.add(first - 1);
    reached = Math.max(reached, last);
    ends.add(reached);
  }
  const inFile = [...[...ends].filter((end) => end < pageCount), pageCount];
  return inFile.map((end, index) => ({ start: inFile[index - 1] ?? 0, end, confidence: 1 }));
}

function rangesOf(cues: PageCues[], request: SplitRequest): Range[] {
  if (request === 'auto') return divide(cues);
  if (request === 'perPage') return eachPage(cues);
  if (request === 'none') return [{ start: 0, end: cues.length, confidence: 1 }];
  return asGiven(request, cues.length);
}

/** Divides a file into documents, and types them. `cues` holds every page of the file, in order. */
export function segmentFile(cues: PageCues[], { request }: { request: SplitRequest }): Segment[] {
  if (cues.length === 0) return [];
  return rangesOf(cues, request).flatMap(({ start, end, confidence }) => {
    const pages = cues.slice(start, end);
    const shared = request === 'auto' ? pages.find((page) => page.parts) : undefined;
    if (shared?.parts) return partSegments(shared, shared.parts, [start + 1, end]);
    return [segmentOf([start + 1, end], confidence, typeOfPages(pages))];
  });
}

/** Whether a file is so clearly one document that no paid splitter need see it. */
export function isPlainlySingle(cues: PageCues[]): boolean {
  if (cues.some((page) => page.parts || page.method === 'unread')) return false;
  const [only, ...more] = divide(cues);
  return more.length === 0 && (only?.confidence ?? 1) >= PLAINLY;
}
