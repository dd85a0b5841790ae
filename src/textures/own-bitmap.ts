/**
 * Copies a caller's `ImageBitmap` to a form whose alpha is known. A bitmap doesn't say whether it is premultiplied, and
 * WebGL takes its bytes as they are. Settling that here means that no driver has to wait for the GPU to find out.
 */
import type { ImageSource, Pixels } from '../backend/resources';
import { copyToCanvas, hasFullAlpha, isOpaque } from './canvas';
import { readCanvasTexels, readTexels } from './read-texels';

/** Texels with straight alpha, as bytes or as an image that every driver uploads unchanged. */
export type Texels = { readonly pixels: Pixels<Uint8Array> } | { readonly image: ImageSource };

/** The WebGL2 driver uploads a larger canvas through 2D canvases, which would lose the faint colours. */
const MAX_CANVAS_SIDE = 4096;

/**
 * Whether a bitmap with straight alpha keeps its bytes in every API, as it does only in Chromium. WebKit premultiplies
 * as it decodes, and Firefox as it copies to WebGPU. This can't be tried out synchronously, or without a device.
 */
export function keepsStraightBitmaps(): boolean {
  return navigator.userAgent.includes('Chrome/');
}

/** `spare` is the image that this one replaces, whose canvas is used again where that is possible. */
export function ownBitmap(bitmap: ImageBitmap, spare?: ImageSource): Texels {
  const { width, height } = bitmap;
  // Without a clone the texels must be copied anyway, and Firefox 91 would premultiply them during `isOpaque`.
  if (typeof structuredClone === 'function') {
    const clone = structuredClone(bitmap);
    const fitsCanvas = Math.max(width, height) <= MAX_CANVAS_SIDE;
    if (keepsStraightBitmaps() && fitsCanvas) return { image: wrapInCanvas(clone, spare) };
    if (isOpaque(clone)) return { image: clone };
    clone.close();
  }
  const pixels = readStraight(bitmap);
  return pixels ? { pixels } : { image: copyToCanvas(bitmap, { x: 0, y: 0, width, height }) };
}

/** A `bitmaprenderer` canvas holds the bitmap's own bytes, and tells an upload whether they are premultiplied. */
function wrapInCanvas(bitmap: ImageBitmap, spare?: ImageSource): OffscreenCanvas {
  const spareContext = spare instanceof OffscreenCanvas ? spare.getContext('bitmaprenderer') : null;
  const context = spareContext ?? new OffscreenCanvas(1, 1).getContext('bitmaprenderer')!;
  const canvas = Object.assign(context.canvas as OffscreenCanvas, { width: bitmap.width, height: bitmap.height });
  context.transferFromImageBitmap(bitmap);
  return canvas;
}

/** A bitmap is premultiplied if drawing it to a 2D canvas leaves its bytes as they were. */
function readStraight(bitmap: ImageBitmap): Pixels<Uint8Array> | undefined {
  const uploaded = readTexels(bitmap);
  if (!uploaded || hasFullAlpha(uploaded.data)) return uploaded;
  const drawn = readCanvasTexels(bitmap);
  if (!drawn) return undefined;
  // WebKit takes a straight bitmap made from `ImageData` for a premultiplied one. It uploads wrong colours, and draws
  // the straight bytes unchanged.
  if (hasColorAboveAlpha(drawn.data)) return drawn;
  if (areEqual(uploaded.data, drawn.data)) unpremultiply(uploaded.data);
  return uploaded;
}

function hasColorAboveAlpha(bytes: Uint8Array): boolean {
  for (let at = 0; at < bytes.length; at += 4) {
    if (Math.max(bytes[at], bytes[at + 1], bytes[at + 2]) > bytes[at + 3]) return true;
  }
  return false;
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  for (let at = 0; at < a.length; at++) {
    if (a[at] !== b[at]) return false;
  }
  return true;
}

function unpremultiply(bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length; at += 4) {
    const alpha = bytes[at + 3];
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++) bytes[channel] = Math.round((255 * bytes[channel]) / alpha);
  }
}
