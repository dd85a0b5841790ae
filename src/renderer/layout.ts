/** Measures a canvas element as the page has laid it out. */
import type { Size } from '../frame/view-target';

/** Layout works in 64ths of a pixel, and computed styles round what they report. */
const LAYOUT_ERROR = 0.05;

/** An element's content box: its size, and how far its top left lies inside the border box. */
export interface ContentBox extends Size {
  readonly left: number;
  readonly top: number;
  /** The size of the border box. */
  readonly outerWidth: number;
  readonly outerHeight: number;
}

/** In fractions of a CSS pixel, and before any CSS transform or zoom. An element that isn't laid out has none. */
export function contentBoxOf(element: Element): ContentBox | undefined {
  if (!element.clientWidth) return undefined;
  const style = getComputedStyle(element);
  const pixels = (property: string): number => parseFloat(style.getPropertyValue(property));
  const inset = (side: string): number => pixels(`padding-${side}`) + pixels(`border-${side}-width`);
  const [left, top] = [inset('left'), inset('top')];
  const [across, down] = [left + inset('right'), top + inset('bottom')];
  const isBorderBox = style.boxSizing === 'border-box';
  const width = pixels('width') - (isBorderBox ? across : 0);
  const height = pixels('height') - (isBorderBox ? down : 0);
  return { width, height, left, top, outerWidth: width + across, outerHeight: height + down };
}

/** The screen's pixels for each of the element's CSS pixels. */
export function screenRatioOf(element: Element): number {
  return devicePixelRatio * zoomOf(element);
}

/** What a browser has said of an element's content box, at one size and ratio. */
export interface ObservedPixels extends Size {
  readonly ratio: number;
  readonly pixels: Size;
  /** The pixels for each CSS pixel on which the page is laid out. Under an emulated screen they are the real one's. */
  readonly grid: number;
}

/** Reads an observer's entry. Safari and Firefox 91 don't tell the pixels. */
export function observedPixels(entry: ResizeObserverEntry): ObservedPixels | undefined {
  const [told] = entry.devicePixelContentBoxSize ?? [];
  const { target, contentRect: { width, height } } = entry;
  if (!told?.inlineSize || !told.blockSize) return undefined;
  const isUpright = getComputedStyle(target).writingMode.startsWith('horizontal');
  const [across, down] = isUpright ? [told.inlineSize, told.blockSize] : [told.blockSize, told.inlineSize];

  const ratio = screenRatioOf(target);
  const isReal = Math.abs(across - ratio * width) <= 1 && Math.abs(down - ratio * height) <= 1;
  const quarters = Math.ceil((4 * (across + down)) / (zoomOf(target) * (width + height)) - 0.5);
  const grid = isReal ? devicePixelRatio : (quarters || 4) / 4;
  return { width, height, ratio, grid, pixels: { width: across, height: down } };
}

/**
 * How many of the screen's pixels the content box covers. A browser moves each edge to the nearest pixel, so that
 * depends on where the box is as well as on its size. It is unknown for a transformed box that hasn't been `observed`.
 */
export function screenPixelsOf(element: Element, box: ContentBox, observed?: ObservedPixels): Size | undefined {
  const latest = observed?.ratio === screenRatioOf(element) ? observed : undefined;
  const grid = latest?.grid ?? devicePixelRatio;
  // Chromium's report leaves out where the element's own padding puts the box.
  const isReported = latest && isNear(latest, box.width, box.height) && !box.left && !box.top;
  const pixels = isReported ? latest.pixels : snapToGrid(element, box, grid);
  const onScreen = (side: number): number => Math.round((side * devicePixelRatio) / grid) || 1;
  return pixels && { width: onScreen(pixels.width), height: onScreen(pixels.height) };
}

function snapToGrid(element: Element, box: ContentBox, grid: number): Size | undefined {
  const zoom = zoomOf(element);
  const outer = element.getBoundingClientRect();
  if (!isNear(outer, zoom * box.outerWidth, zoom * box.outerHeight)) return undefined;
  const span = (start: number, side: number): number => Math.round(grid * (start + side)) - Math.round(grid * start);
  return {
    width: span(outer.left + zoom * box.left, zoom * box.width),
    height: span(outer.top + zoom * box.top, zoom * box.height),
  };
}

function isNear(size: Size, width: number, height: number): boolean {
  return Math.abs(size.width - width) < LAYOUT_ERROR && Math.abs(size.height - height) < LAYOUT_ERROR;
}

function zoomOf(element: Element): number {
  return (element as { currentCSSZoom?: number }).currentCSSZoom ?? 1;
}
