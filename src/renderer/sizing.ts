import { DiptychError } from '../backend';
import type { Stage } from '../frame/stage';
import type { Surface } from './surface';

/** Keeps a stage's size and pixel ratio in step with the canvas element and the screen, or with what the app sets. */
export class Sizing {
  readonly #surface: Surface;
  readonly #stage: Stage;
  readonly #changed: () => void;
  #fixedRatio: number | undefined;
  #observer: ResizeObserver | undefined;
  #resolution: MediaQueryList | undefined;

  constructor(surface: Surface, stage: Stage, pixelRatio: number | undefined, changed: () => void) {
    this.#surface = surface;
    this.#stage = stage;
    this.#fixedRatio = pixelRatio;
    this.#changed = changed;
    stage.size = { width: surface.canvas.width || 1, height: surface.canvas.height || 1 };
    stage.pixelRatio = pixelRatio ?? 1;
  }

  /** Measures the surface's canvas, and watches it in place of any before. */
  readonly watch = (): void => {
    const { canvas } = this.#surface;
    if (!('style' in canvas)) return;
    this.dispose();
    this.#observer = new ResizeObserver(() => this.#update());
    this.#observer.observe(canvas);
    // The query matches one ratio only, so each change needs a new one.
    this.#resolution = matchMedia(`(resolution:${devicePixelRatio}dppx)`);
    this.#resolution.onchange = this.watch;
    this.#update();
  };

  setSize(width: number, height: number): void {
    requirePositive('width', width);
    requirePositive('height', height);
    const { canvas } = this.#surface;
    if ('style' in canvas) Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    this.#update({ width, height });
  }

  setPixelRatio(ratio: number | undefined): void {
    if (ratio !== undefined) requirePositive('pixelRatio', ratio);
    this.#fixedRatio = ratio;
    this.#update();
  }

  dispose(): void {
    this.#observer?.disconnect();
    if (this.#resolution) this.#resolution.onchange = null;
  }

  /** @param size Holds where layout gives none: for an `OffscreenCanvas`, or an element that is hidden. */
  #update(size = this.#stage.size): void {
    const stage = this.#stage;
    const { canvas } = this.#surface;
    const onPage = 'style' in canvas;
    const { width, height } = (onPage && contentSize(canvas)) || size;
    const ratio = this.#fixedRatio ?? (onPage ? devicePixelRatio : 1);
    if (width === stage.size.width && height === stage.size.height && ratio === stage.pixelRatio) return;
    stage.size = { width, height };
    stage.pixelRatio = ratio;
    this.#changed();
  }
}

export function requirePositive(name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) {
    throw new DiptychError('invalid-option', `The renderer's ${name} is ${value}. Pass a finite number above 0.`);
  }
}

/** In fractions of a CSS pixel, and before any CSS transform. */
function contentSize(element: Element): Stage['size'] | undefined {
  const style = getComputedStyle(element);
  const pixels = (property: string): number => parseFloat(style.getPropertyValue(property));
  const inset = (side: string): number =>
    style.boxSizing === 'border-box' ? pixels(`padding-${side}`) + pixels(`border-${side}-width`) : 0;
  const width = pixels('width') - inset('left') - inset('right');
  const height = pixels('height') - inset('top') - inset('bottom');
  return element.clientWidth && width > 0 && height > 0 ? { width, height } : undefined;
}
