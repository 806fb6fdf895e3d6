import type { GrayImage } from '#contracts';
import { countEdges } from '../image/blank.js';
import { scaled } from '../image/resize.js';
import type { Finder } from '../models/model.js';
import { Frame } from './frame.js';
import { USUAL_CAPITAL } from './maps.js';
import { type View, viewOf } from './view.js';

/** The shorter side, in pixels, at which ordinary print on a letter and on a till roll has the size that the finder likes. */
const SHORT_SIDE = { page: 800, roll: 420 };
const ROLL_ASPECT = 1.65;
/** The finder's time and memory go by its pixels. */
const MAX_PIXELS = 5e6;
/** Capitals outside this range, in the finder's pixels, call for another look at a better size. */
const CAPITAL = { least: 5.6, most: 19 };
/** In degrees: the finder and the strips follow a smaller slope as it is. */
const MAX_TILT = 4;
const MAX_LOOKS = 5;
/** Not even one letter has fewer sharp pixels. */
const MIN_EDGES = 10;
/** Specks, punch holes and a scanner's borders make fewer of a page's pixels sharp. */
const DIRT_SHARE = 0.004;

function largestScale({ width, height }: GrayImage, skew: number): number {
  const corners = ((width ** 2 + height ** 2) * Math.abs(Math.sin((skew * Math.PI) / 90))) / 2;
  return Math.min(2, Math.sqrt(MAX_PIXELS / (width * height + corners)));
}

/** Which scale would suit the finder better, as a factor. */
function zoomFor({ across, smallCapital, usualCapital }: View): number {
  if (across === 0) return 1;
  if (smallCapital < CAPITAL.least) return 7.5 / smallCapital;
  return usualCapital > CAPITAL.most ? (USUAL_CAPITAL * 1.2) / usualCapital : 1;
}

/**
 * Looks at an image until its lines run across, nearly level and at a good size. Most pages need one look.
 * The result may still be upside down. Gives nothing for a blank page.
 */
export async function survey(finder: Finder, image: GrayImage): Promise<View | undefined> {
  const { width, height } = image;
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  const most = largestScale(image, 0);
  let scale = Math.min(1, most, (long > short * ROLL_ASPECT ? SHORT_SIDE.roll : SHORT_SIDE.page) / short);
  const reduced = await scaled(image, scale);
  const edges = countEdges(reduced);
  if (edges < MIN_EDGES) return undefined;
  let view = await viewOf(finder, new Frame(image, 0, 0), reduced);
  const isDirt = edges < reduced.data.length * DIRT_SHARE;
  if (isDirt && view.lines.length + view.upwards + view.codes.length === 0) return undefined;
  // Print that is far too small or too large for the first look leaves many edges and few lines.
  for (const zoom of isDirt ? [] : [2.2, 0.3]) {
    const other = Math.min(most, scale * zoom);
    if (view.across + view.upwards > Math.min(400, edges / 40) || other === scale) continue;
    const next = await viewOf(finder, view.frame, await scaled(image, other));
    if ((next.across + next.upwards) / other > ((view.across + view.upwards) / scale) * 1.5)
      [view, scale] = [next, other];
  }
  for (let looks = 1; looks < MAX_LOOKS; looks++) {
    const { frame } = view;
    if (frame.rotation === 0 && view.upwards > view.across) {
      view = await viewOf(finder, frame.turned(90), view.reduced);
      continue;
    }
    const skew = frame.skew - (Math.abs(view.tilt) > MAX_TILT ? view.tilt : 0);
    const better = Math.min(largestScale(image, skew), scale * zoomFor(view));
    if (skew === frame.skew && Math.abs(Math.log(better / scale)) < 0.15) break;
    scale = better;
    view = await viewOf(finder, new Frame(image, frame.rotation, skew), await scaled(image, scale));
  }
  return view;
}
