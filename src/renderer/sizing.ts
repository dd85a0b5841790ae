import type { FrameRequest } from '../frame/frame-request';
import { checkNumber } from '../math/checks';
import { contentBoxOf, observedPixels, screenPixelsOf, screenRatioOf, type ObservedPixels } from './layout';
import type { Surface } from './surface';

type Size = FrameRequest['size'];

/** This also tells of a move or a zoom that changes how many pixels the canvas covers. */
const IN_PIXELS: ResizeObserverOptions = { box: 'device-pixel-content-box' };

/** Keeps a request's size and pixel ratio in step with the canvas element and the screen, or with what the app sets. */
export class Sizing {
  readonly #surface: Surface;
  readonly #request: FrameRequest;
  readonly #changed: () => void;
  #fixedRatio: number | undefined;
  #observer: ResizeObserver | undefined;
  #observed: ObservedPixels | undefined;
  #resolution: MediaQueryList | undefined;
  #pendingWatch: number | undefined;
  /** The screen's ratio at the last update. */
  #screenRatio = 0;
  /** The canvas's pixels as the renderer left them. */
  #pixelWidth = 0;
  #pixelHeight = 0;

  constructor(surface: Surface, request: FrameRequest, pixelRatio: number | undefined, changed: () => void) {
    this.#surface = surface;
    this.#request = request;
    this.#fixedRatio = pixelRatio;
    this.#changed = changed;
    request.size = { width: surface.canvas.width || 1, height: surface.canvas.height || 1 };
    request.pixelRatio = pixelRatio ?? 1;
  }

  /** Measures the surface's canvas, and watches it in place of any before. */
  readonly watch = (): void => {
    const { canvas } = this.#surface;
    this.notePixels();
    if (!('style' in canvas)) return;
    this.dispose();
    this.#observer = new ResizeObserver((entries) => this.#onResize(canvas, entries));
    this.#observer.observe(canvas, 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype ? IN_PIXELS : {});
    // A pinned canvas keeps its size when its parent is given one, so only the parent tells of that.
    if (canvas.parentElement) this.#observer.observe(canvas.parentElement);
    // The query matches one ratio only, so each change needs a new one. Safari 15 knows only the prefixed name.
    this.#resolution = matchMedia(`(-webkit-device-pixel-ratio:${devicePixelRatio})`);
    this.#resolution.onchange = this.watch;
    this.#update();
  };

  /** Follows every present, which may have resized the canvas. */
  notePixels(): void {
    const { width, height } = this.#surface.canvas;
    if (width === this.#pixelWidth && height === this.#pixelHeight) return;
    this.#pixelWidth = width;
    this.#pixelHeight = height;
    this.#surface.pin?.update();
  }

  /** Detects changes that raise no event: the app setting `width` or `height` on the canvas, or an emulated screen. */
  poll(): void {
    const { width, height } = this.#surface.canvas;
    const { pixelRatio } = this.#request;
    if (width === this.#pixelWidth && height === this.#pixelHeight) {
      if ('style' in this.#surface.canvas && this.#screenRatio !== devicePixelRatio) this.#update();
      return;
    }
    this.notePixels();
    this.#update({ width: width / pixelRatio, height: height / pixelRatio });
  }

  setSize(width: number, height: number): void {
    checkNumber('Renderer', 'width', width, 0);
    checkNumber('Renderer', 'height', height, 0);
    const { canvas } = this.#surface;
    this.#surface.pin?.release();
    if ('style' in canvas) Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    this.#update({ width, height });
  }

  setPixelRatio(ratio: number | undefined): void {
    this.#fixedRatio = checkPixelRatio(ratio);
    this.#update();
  }

  dispose(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
    if (this.#resolution) this.#resolution.onchange = null;
    if (this.#pendingWatch) cancelAnimationFrame(this.#pendingWatch);
  }

  #onResize(canvas: HTMLCanvasElement, entries: readonly ResizeObserverEntry[]): void {
    const { clientWidth, clientHeight } = canvas;
    for (const entry of entries) if (entry.target === canvas) this.#observed = observedPixels(entry);
    this.#update();
    // A listener may have disposed the renderer.
    if (!this.#observer) return;
    if (canvas.clientWidth === clientWidth && canvas.clientHeight === clientHeight) return;
    // The browser reports an error if an observed size changes inside the callback, as it does when a pin is set.
    this.#observer.disconnect();
    this.#pendingWatch = requestAnimationFrame(this.watch);
  }

  /** @param asked The size to use where layout gives none: for an `OffscreenCanvas`, or an element that is hidden. */
  #update(asked?: Size): void {
    const request = this.#request;
    const { canvas, pin } = this.#surface;
    pin?.update();
    const element = 'style' in canvas ? canvas : undefined;
    const box = element && withArea(contentBoxOf(element));
    const { width, height } = box ?? withArea(asked) ?? request.size;
    const screenRatio = element ? screenRatioOf(element) : 1;
    const ratio = this.#fixedRatio ?? screenRatio;
    if (element) this.#screenRatio = devicePixelRatio;
    const isSame = width === request.size.width && height === request.size.height && ratio === request.pixelRatio;
    if (isSame && !box) return;

    const pixels = box && ratio === screenRatio ? screenPixelsOf(element, box, this.#observed) : undefined;
    if (isSame && pixels?.width === request.pixels?.width && pixels?.height === request.pixels?.height) return;
    request.size = { width, height };
    request.pixelRatio = ratio;
    request.pixels = pixels;
    this.#changed();
  }
}

export function checkPixelRatio(ratio: number | undefined): number | undefined {
  return ratio === undefined ? ratio : checkNumber('Renderer', 'pixelRatio', ratio, 0.01);
}

/** Nothing can be drawn at a size of 0, so the previous size is kept. */
function withArea<Area extends Size>(size: Area | undefined): Area | undefined {
  return size && size.width > 0 && size.height > 0 ? size : undefined;
}
