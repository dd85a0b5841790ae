/** Hidden 2D canvases, for copying and examining images. */
import type { Rectangle } from '../backend/resources';

/** The side of the canvas into which `isOpaque` gathers an image's alpha. */
const GATHER_SIDE = 256;

/** A worker has only `OffscreenCanvas`, and an older browser has only the element. */
export function createCanvas(width: number, height: number): HTMLCanvasElement | OffscreenCanvas {
  if (typeof document === 'undefined') return new OffscreenCanvas(width, height);
  return Object.assign(document.createElement('canvas'), { width, height });
}

/** Copies a rectangle of an image to a canvas, which takes the rectangle's size. */
export function copyToCanvas(image: CanvasImageSource, area: Rectangle, canvas = createCanvas(1, 1)): typeof canvas {
  // Setting the size also clears the canvas.
  canvas.width = area.width;
  canvas.height = area.height;
  (canvas as HTMLCanvasElement).getContext('2d')!.drawImage(image, -area.x, -area.y);
  return canvas;
}

/**
 * Whether every texel has full alpha. The alpha of all the image's tiles is multiplied together in one small canvas,
 * so only that canvas is read, however large the image is.
 */
export function isOpaque(bitmap: ImageBitmap): boolean {
  const width = Math.min(bitmap.width, GATHER_SIDE);
  const height = Math.min(bitmap.height, GATHER_SIDE);
  const context = (createCanvas(width, height) as HTMLCanvasElement).getContext('2d', { willReadFrequently: true })!;
  context.fillRect(0, 0, width, height);
  context.globalCompositeOperation = 'destination-in';
  for (let y = 0; y < bitmap.height; y += height) {
    for (let x = 0; x < bitmap.width; x += width) {
      // The last tile overlaps the one before it, since anything beyond the image's edge would count as transparent.
      const left = Math.min(x, bitmap.width - width);
      const top = Math.min(y, bitmap.height - height);
      context.drawImage(bitmap, left, top, width, height, 0, 0, width, height);
    }
  }
  return hasFullAlpha(context.getImageData(0, 0, width, height).data);
}

export function hasFullAlpha(rgba: ArrayLike<number>): boolean {
  for (let at = 3; at < rgba.length; at += 4) {
    if (rgba[at] !== 255) return false;
  }
  return true;
}
