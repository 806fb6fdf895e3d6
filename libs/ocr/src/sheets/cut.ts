import type { GrayImage, Point, Quad } from '#contracts';
import { ontoQuad } from '#pages/layout';
import { blankImage } from '../image/grid.js';
import { Path, sampleAlong } from '../image/sample.js';
import { distanceOf } from './polygons.js';

/** Over this many pixels, perspective is as good as a straight line. */
const STRETCH = 32;

/** The sheet as if seen from straight above, at the resolution of its nearer sides. */
export function cutSheet(image: GrayImage, quad: Quad): GrayImage {
  const inPixels = (at: Point): Point => [at[0] * image.width, at[1] * image.height];
  const [topLeft, topRight, bottomRight, bottomLeft] = quad.map(inPixels) as Quad;
  const width = Math.ceil(Math.max(1, distanceOf(topLeft, topRight), distanceOf(bottomLeft, bottomRight)));
  const height = Math.ceil(Math.max(1, distanceOf(topLeft, bottomLeft), distanceOf(topRight, bottomRight)));
  const sheet = blankImage(width, height);
  const project = ontoQuad(quad);
  const path = new Path(width);
  for (let row = 0; row < height; row++) {
    const sourceOf = (column: number): Point => inPixels(project([(column + 0.5) / width, (row + 0.5) / height]));
    let from = sourceOf(0);
    for (let start = 0; start < width; start += STRETCH) {
      const count = Math.min(STRETCH, width - start);
      const to = sourceOf(start + count);
      const dx = (to[0] - from[0]) / count;
      const dy = (to[1] - from[1]) / count;
      for (let step = 0; step < count; step++) path.set(start + step, from[0] + step * dx, from[1] + step * dy);
      from = to;
    }
    sampleAlong(image, path, [0, 0], sheet.data, row * width);
  }
  return sheet;
}
