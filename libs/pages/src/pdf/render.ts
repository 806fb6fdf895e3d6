import type { Box, GrayImage } from '#contracts';
import { reductionOf } from '../images/size.js';
import { areaOf, intersectionOf, unionOf } from '../layout/boxes.js';
import { drawGray, type Patch } from './draw.js';
import { canDecode, isWholeScan, pixelSizeOf, pixelsOf, resolutionOf, undecodable } from './images.js';
import { type Drawn, without } from './objects.js';
import type { Route } from './route.js';
import type { PageView } from './view.js';

/** 250 dpi, at which six-point type is still read well. */
const VECTOR_SCALE = 250 / 72;
/** An image smaller than this share of the page is a logo, a stamp or a piece of text. */
const SCAN_PART = 0.05;
/** A frame or a few marks; more may be text drawn as outlines. */
const MOST_SEGMENTS_ON_A_SCAN = 100;
const SAMPLE_STEP = 97;

interface Content {
  images: Drawn[];
  /** Text that need not be read from pixels. */
  omitted: Drawn[];
  hasText: boolean;
  isWhole: boolean;
}

const isScanPart = (view: PageView, { box }: Drawn): boolean => areaOf(box) > SCAN_PART * areaOf(view.bounds);

function scaleOf(view: PageView, images: Drawn[], isScan: boolean): number {
  // Scanners store sharp text in small pieces over a coarse background, so a small image counts, up to a point.
  const native = images.reduce(
    (finest, image) =>
      Math.max(finest, Math.min(resolutionOf(view, image), isScanPart(view, image) ? Infinity : VECTOR_SCALE)),
    0,
  );
  const scale = isScan && native > 0 ? native : VECTOR_SCALE;
  return scale * reductionOf(view.width * scale, view.height * scale);
}

function isMostlyDark({ data }: GrayImage): boolean {
  let balance = 0;
  for (let at = 0; at < data.length; at += SAMPLE_STEP) balance += (data[at] as number) < 64 ? 1 : -1;
  return balance > 0;
}

/** A white page with only `areas` of the patch on it. */
function pasteAreas(view: PageView, patch: Patch, areas: Box[]): GrayImage {
  const { scale } = patch;
  const [width, height] = [Math.round(view.width * scale), Math.round(view.height * scale)];
  const data = new Uint8Array(width * height).fill(255);
  const drawn: Box = [patch.left, patch.top, patch.left + patch.width, patch.top + patch.height];
  for (const area of areas) {
    const [left, top, right, bottom] = intersectionOf(area.map((side) => Math.round(side * scale)) as Box, drawn) ?? [
      0, 0, 0, 0,
    ];
    for (let y = top; y < bottom; y++) {
      const from = (y - patch.top) * patch.width - patch.left;
      data.set(patch.data.subarray(from + left, from + right), y * width + left);
    }
  }
  return { data, width, height };
}

/** Enough pixels for a model, whether the page is a till roll or a plan. */
const WHOLE_PAGE_PIXELS = 2400;

export function renderWhole(view: PageView, pixels = WHOLE_PAGE_PIXELS): GrayImage {
  const { data, width, height } = drawGray(view, view.bounds, pixels / Math.max(view.width, view.height));
  return { data, width, height };
}

/** What of the page is drawn for OCR. */
function contentOf(view: PageView, { objects, sound, garbled, areas }: Route): Content {
  const images = objects.filter(({ kind }) => kind === 'image');
  const handlesOf = (words: Route['sound']): Set<number> =>
    new Set(words.flatMap(({ letters }) => letters.map(({ style }) => style.object)));
  const needed = handlesOf(areas.length > 0 ? garbled : sound);
  const isLayerless = sound.length + garbled.length === 0;
  // Text with no letters to list, as in some Type 3 fonts, may still be all that the page shows.
  const omitted = objects.filter(
    ({ kind, handle }) => kind === 'text' && !needed.has(handle) && !(isLayerless && images.length === 0),
  );
  return { images, omitted, hasText: needed.size > 0, isWhole: areas.length === 0 || areas[0] === view.bounds };
}

/** What is left for OCR to read, in its place on the page. A page that needs no OCR is drawn whole. */
export function drawForOcr(view: PageView, route: Route): GrayImage {
  const { objects, areas } = route;
  const { images, omitted, hasText, isWhole } = contentOf(view, route);
  const area = isWhole ? view.bounds : (intersectionOf(unionOf(areas), view.bounds) ?? view.bounds);
  const hasOutlines = objects.reduce((sum, { segments }) => sum + segments, 0) > MOST_SEGMENTS_ON_A_SCAN;
  const scale = scaleOf(view, images, isWhole && !hasText && !hasOutlines);
  const patch = without(view, omitted, () => drawGray(view, area, scale));
  const isEmpty = Buffer.compare(patch.data.subarray(1), patch.data.subarray(0, -1)) === 0;
  if ((isEmpty || images.length > 1) && images.some((each) => isScanPart(view, each) && !canDecode(view, each)))
    throw undecodable(view);
  return isWhole ? { data: patch.data, width: patch.width, height: patch.height } : pasteAreas(view, patch, areas);
}

/** As `drawForOcr`, but a page that is one scan gives its own pixels, or nothing if it must be drawn after all. */
export async function renderForOcr(view: PageView, route: Route): Promise<GrayImage | undefined> {
  const { images, omitted, isWhole } = contentOf(view, route);
  const image = isWhole && route.objects.length - omitted.length === 1 ? images[0] : undefined;
  if (!image || reductionOf(...pixelSizeOf(view, image)) < 1 || !isWholeScan(view, image))
    return drawForOcr(view, route);
  const pixels = await pixelsOf(view, image);
  // A dark image may be a stencil, or only the colour behind a mask, which drawing applies.
  return pixels && !isMostlyDark(pixels) ? pixels : undefined;
}
