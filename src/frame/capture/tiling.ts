import type { Rectangle } from '../../backend/resources';
import type { Size } from '../view-target';

/** Every device takes this size, so all cut a picture alike. A larger tile's samples would take a gigabyte. */
const LARGEST_TILE = 2048;

/** A picture, cut into equal tiles. The last of each row and column may overhang it. */
export interface Tiling {
  readonly size: Size;
  readonly tile: Size;
  /** Row by row. */
  readonly tiles: readonly Rectangle[];
}

export function cutIntoTiles(size: Size): Tiling {
  const width = tileSide(size.width);
  const height = tileSide(size.height);
  const tiles = [];
  for (let y = 0; y < size.height; y += height) {
    for (let x = 0; x < size.width; x += width) tiles.push({ x, y, width, height });
  }
  return { size: { width: size.width, height: size.height }, tile: { width, height }, tiles };
}

/** Shaders take derivatives over 2×2 pixels, so tiles start at even places. */
function tileSide(length: number): number {
  if (length <= LARGEST_TILE) return length;
  return 2 * Math.ceil(length / Math.ceil(length / LARGEST_TILE) / 2);
}
