/**
 * Reads the picture of an `<img>`, or of an SVG `<image>`. An element's attributes, CSS and `srcset` change the size
 * that it reports and that browsers upload, so the picture comes from a bare twin of it wherever the browser still has
 * the file.
 */
import type { Pixels } from '../backend/resources';
import { createCanvas } from './canvas';
import type { Texels } from './own-bitmap';
import { readTexels } from './read-texels';

type ImageElement = HTMLImageElement | SVGImageElement;

interface Size {
  readonly width: number;
  readonly height: number;
}

/** The longer side of a vector image that has a shape but no size. */
export const VECTOR_SIDE = 1024;

/** Gives `undefined` for an element that has not loaded, and throws a `SecurityError` for one from another origin. */
export function readElement(element: ImageElement): (Size & Texels) | undefined {
  if ('complete' in element && !element.complete) return undefined;
  const twin = twinOf(element);
  if (twin) return readTwin(twin);
  const size = reportedSize(element);
  if (!size.width || !size.height || !('complete' in element || hasPattern(element))) return undefined;
  return orDrawn(readDirectly(element, size), element, size);
}

/** A document keeps the images that it has loaded, and gives one to a new element at once. */
function twinOf(element: ImageElement): HTMLImageElement | undefined {
  const url = 'currentSrc' in element ? element.currentSrc : element.href.baseVal;
  if (!url) return undefined;
  const twin = element.ownerDocument.createElement('img');
  for (const name of ['crossorigin', 'referrerpolicy']) {
    const value = element.getAttribute(name);
    if (value !== null) twin.setAttribute(name, value);
  }
  twin.src = url;
  if (twin.complete) return twin;
  // This cancels the download.
  twin.removeAttribute('src');
  return undefined;
}

/**
 * Browsers make up different sizes for an image that states none, often with a side of CSS's default 300×150. All
 * stretch it to the width of its parent, though, so layout tells its shape. It is read while it is laid out, since
 * WebKit crops it otherwise.
 */
function readTwin(twin: HTMLImageElement): (Size & Texels) | undefined {
  let size = reportedSize(twin);
  const parent = twin.ownerDocument.createElement('div');
  try {
    if (size.width === 300 || size.height === 150 || !hasPattern(twin)) size = layOut(twin, parent) ?? size;
    if (!size.width || !size.height) return undefined;
    twin.style.setProperty('width', `${size.width}px`, 'important');
    twin.style.setProperty('height', `${size.height}px`, 'important');
    return orDrawn(readTexels(Object.assign(twin, size)), twin, size);
  } finally {
    parent.remove();
  }
}

function layOut(twin: HTMLImageElement, parent: HTMLElement): Size | undefined {
  parent.style.cssText = `all:initial!important;position:fixed!important;width:${VECTOR_SIDE}px!important`;
  twin.style.cssText = 'all:initial!important';
  // A broken image with no text has no size.
  twin.alt = '';
  twin.ownerDocument.documentElement.appendChild(parent).append(twin);
  const { width, height } = twin;
  if (!width || !height) return undefined;
  const scale = width === VECTOR_SIDE ? Math.min(width / height, 1) : 1;
  return { width: Math.round(scale * width) || 1, height: Math.round(scale * height) };
}

function orDrawn(pixels: Pixels<Uint8Array> | undefined, element: ImageElement, size: Size): Size & Texels {
  return { ...size, ...(pixels ? { pixels } : { image: draw(element, size).canvas }) };
}

function reportedSize(element: ImageElement): Size {
  if ('complete' in element) return { width: element.naturalWidth, height: element.naturalHeight };
  return { width: Math.round(element.width.baseVal.value), height: Math.round(element.height.baseVal.value) };
}

/** False for an image that has not loaded, and in WebKit and older Firefox for one that states no size. */
function hasPattern(element: ImageElement): boolean {
  return !!(createCanvas(1, 1) as HTMLCanvasElement).getContext('2d')!.createPattern(element, 'repeat');
}

/** WebGL takes a raster image at its own size, but a vector one at the element's, and nothing says which this is. */
function readDirectly(element: ImageElement, size: Size): Pixels<Uint8Array> | undefined {
  if (!('complete' in element) || element.srcset || element.parentElement?.localName === 'picture') return undefined;
  const pixels = readTexels(element, size);
  const isResized = element.isConnected || element.width !== size.width || element.height !== size.height;
  if (!pixels || !isResized) return pixels;
  return isRecoloring(pixels.data, draw(element, size).getImageData(0, 0, size.width, size.height).data)
    ? pixels
    : undefined;
}

/** Whether a colour profile could explain the difference: it keeps alpha, and keeps equal neighbours equal. */
function isRecoloring(stored: Uint8Array, shown: Uint8ClampedArray): boolean {
  const [before, after] = [stored, shown].map(({ buffer }) => new Uint32Array(buffer));
  return before.every((texel, at) => {
    return stored[4 * at + 3] === shown[4 * at + 3] && (texel !== before[at - 1] || after[at] === after[at - 1]);
  });
}

function draw(element: ImageElement, { width, height }: Size): CanvasRenderingContext2D {
  const context = (createCanvas(width, height) as HTMLCanvasElement).getContext('2d')!;
  context.drawImage(element, 0, 0, width, height);
  return context;
}
