import type { Rectangle, TextureFormat } from '../backend/resources';
import type { KeptView } from './view';

/** How light above 1 is kept until tone mapping: in half floats, or in 8 bits that stop at 4. */
export type ColorTier = 'float' | 'fixed';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The texture that a view's light is drawn into, and where that lies in the view's destination. */
export class ViewTarget {
  format: TextureFormat = 'rgba8unorm-srgb';
  samples: 1 | 4 = 1;
  /** What light is multiplied by before it is stored. */
  lightScale = 1;
  pixelRatio = 1;
  /** The whole view, in its destination's pixels. */
  readonly full: Rectangle = { x: 0, y: 0, width: 1, height: 1 };
  /** The part of that which lies inside the destination. The texture has this size. */
  readonly shown: Rectangle = { x: 0, y: 0, width: 1, height: 1 };
  /** Whether `shown` is all of the destination. */
  fillsDestination = true;
  /** Whether nothing lies behind the view but black. */
  opaque = false;

  /**
   * Works out the rectangles, and says whether any of the view shows.
   * @param scale The destination's pixels for each unit of a viewport.
   */
  place({ whole, viewport }: KeptView, destination: Size, scale: number): boolean {
    const { full, shown } = this;
    full.x = whole ? 0 : Math.round(viewport.x * scale);
    full.y = whole ? 0 : Math.round(viewport.y * scale);
    full.width = whole ? destination.width : Math.round((viewport.x + viewport.width) * scale) - full.x;
    full.height = whole ? destination.height : Math.round((viewport.y + viewport.height) * scale) - full.y;
    shown.x = Math.max(full.x, 0);
    shown.y = Math.max(full.y, 0);
    shown.width = Math.min(full.x + full.width, destination.width) - shown.x;
    shown.height = Math.min(full.y + full.height, destination.height) - shown.y;
    this.fillsDestination = shown.width === destination.width && shown.height === destination.height;
    this.pixelRatio = scale;
    return shown.width > 0 && shown.height > 0;
  }

  /** Narrows a projection of the whole view to the part that shows. */
  crop(projection: Float64Array): void {
    const { full, shown } = this;
    const shiftX = 2 * (full.x - shown.x) + full.width - shown.width;
    const shiftY = 2 * (full.y - shown.y) + full.height - shown.height;
    for (let at = 0; at < 16; at += 4) {
      projection[at] = (projection[at] * full.width + projection[at + 3] * shiftX) / shown.width;
      projection[at + 1] = (projection[at + 1] * full.height - projection[at + 3] * shiftY) / shown.height;
    }
  }
}
