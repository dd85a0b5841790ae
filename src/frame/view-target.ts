import type { Rectangle, TextureFormat } from '../backend/resources';
import type { KeptView } from './view';

/** How light above 1 is kept until tone mapping: in half floats, or in 8 bits that stop at 4. */
export type ColorTier = 'float' | 'fixed';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The fixed tier gives up two bits of its precision to hold light up to 4. */
export const FIXED_TIER_SCALE = 1 / 4;

/** The texture that a view's light is drawn into, and where that lies in the view's destination. */
export class ViewTarget {
  format: TextureFormat = 'rgba8unorm-srgb';
  samples: 1 | 4 = 1;
  /** What the display's white is stored as. */
  displayScale = 1;
  /** What light is multiplied by before it is stored: that, times the exposure. */
  lightScale = 1;
  hasToneMask = false;
  pixelRatio = 1;
  /** The whole view, in its destination's pixels. */
  readonly full: Rectangle = { x: 0, y: 0, width: 1, height: 1 };
  /** The part of that which lies inside the destination. The texture has this size. */
  readonly shown: Rectangle = { x: 0, y: 0, width: 1, height: 1 };
  /** Whether `shown` is all of the destination. */
  fillsDestination = true;
  /** Whether nothing lies behind the view but black. */
  opaque = false;
  /** Whether earlier views show through it. */
  isOverlay = false;

  /**
   * Works out the rectangles, and says whether any of the view shows.
   * @param scale The destination's pixels for each unit of a viewport.
   */
  place({ whole, viewport }: KeptView, { width, height }: Size, scale: number): boolean {
    const { full, shown } = this;
    full.x = whole ? 0 : Math.round(viewport.x * scale);
    full.y = whole ? 0 : Math.round(viewport.y * scale);
    full.width = whole ? width : farEdge((viewport.x + viewport.width) * scale, width) - full.x;
    full.height = whole ? height : farEdge((viewport.y + viewport.height) * scale, height) - full.y;
    shown.x = Math.max(full.x, 0);
    shown.y = Math.max(full.y, 0);
    shown.width = Math.min(full.x + full.width, width) - shown.x;
    shown.height = Math.min(full.y + full.height, height) - shown.y;
    this.fillsDestination = shown.width === width && shown.height === height;
    this.pixelRatio = scale;
    return shown.width > 0 && shown.height > 0;
  }

  overlaps({ shown: other }: ViewTarget): boolean {
    const { x, y, width, height } = this.shown;
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height;
  }

  coincides({ full: other }: ViewTarget): boolean {
    const { x, y, width, height } = this.full;
    return x === other.x && y === other.y && width === other.width && height === other.height;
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

/** Layout can make a canvas up to a pixel larger or smaller. An edge that is so near to its side is that side. */
function farEdge(edge: number, side: number): number {
  return Math.abs(edge - side) < 1 ? side : Math.round(edge);
}
