import type { Box, GrayImage, Point, Rotation } from '#contracts';
import { clamp } from '../image/grid.js';
import { boundsOf, type Rect } from '../image/rect.js';

type Size = Pick<GrayImage, 'width' | 'height'>;

/** An image turned clockwise about its centre, by `rotation` and then `skew`. Its coordinates are pixels from that centre. */
export class Frame {
  readonly page: Size;
  readonly cos: number;
  readonly sin: number;

  constructor(
    readonly image: GrayImage,
    readonly rotation: Rotation,
    readonly skew: number,
  ) {
    const { width, height } = image;
    const angle = ((rotation + skew) * Math.PI) / 180;
    this.page = rotation % 180 ? { width: height, height: width } : { width, height };
    this.cos = Math.cos(angle);
    this.sin = Math.sin(angle);
  }

  turned(degrees: 90 | 180): Frame {
    return new Frame(this.image, ((this.rotation + degrees) % 360) as Rotation, this.skew);
  }

  toImage([x, y]: Point): Point {
    return [this.image.width / 2 + x * this.cos + y * this.sin, this.image.height / 2 - x * this.sin + y * this.cos];
  }

  fromImage([imageX, imageY]: Point): Point {
    const x = imageX - this.image.width / 2;
    const y = imageY - this.image.height / 2;
    return [x * this.cos - y * this.sin, x * this.sin + y * this.cos];
  }

  toBox({ left, top, right, bottom }: Rect): Box {
    const share = (value: number, side: keyof Size): number =>
      Math.round(clamp(value / this.page[side] + 0.5, 0, 1) * 1e5) / 1e5;
    return [share(left, 'width'), share(top, 'height'), share(right, 'width'), share(bottom, 'height')];
  }

  /** The box on the page around points of the image. */
  boxAround(points: Point[]): Box {
    return this.toBox(boundsOf(points.map((point) => this.fromImage(point))));
  }

  toRect([left, top, right, bottom]: Box): Rect {
    const { width, height } = this.page;
    return {
      left: (left - 0.5) * width,
      top: (top - 0.5) * height,
      right: (right - 0.5) * width,
      bottom: (bottom - 0.5) * height,
    };
  }
}
