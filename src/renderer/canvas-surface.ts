import { type Canvas, DiptychError } from '../backend';
import { createCanvasLike, resizeCanvas } from '../base/canvas';
import { SizePin } from './size-pin';
import type { BackendCanvas, Surface } from './surface';

/** How renderers have used each canvas. It binds the next renderer too, since a context can't be given back. */
const claims = new WeakMap<Canvas, 'direct' | 'copy'>();

/**
 * Draws to the caller's canvas, and never replaces it. A backend with no alternative draws to it directly. Otherwise
 * each backend draws to a hidden canvas of its own, since a canvas keeps its first kind of context for life, and
 * `drawImage` copies each frame across. An `ImageBitmap` would save that copy in Chromium, but Safari and Firefox
 * make one by reading the frame back to the CPU.
 */
export class CanvasSurface implements Surface {
  readonly canvas: Canvas;
  readonly pin: SizePin | undefined;
  readonly #alpha: boolean;
  readonly #originalSize: { width: number; height: number };
  readonly #restoreStyle: (() => void) | undefined;

  constructor(canvas: Canvas, alpha: boolean) {
    this.canvas = canvas;
    this.#alpha = alpha;
    this.#originalSize = { width: canvas.width, height: canvas.height };
    if (!('style' in canvas)) return;
    this.#restoreStyle = containNaturalSize(canvas);
    this.pin = new SizePin(() => canvas, () => cloneAtSize(canvas, this.#originalSize));
    this.pin.update();
  }

  get locked(): boolean {
    return claims.get(this.canvas) === 'direct';
  }

  async open(alone: () => Promise<boolean>): Promise<BackendCanvas> {
    const { canvas } = this;
    if (this.locked || (!claims.has(canvas) && (await alone()))) {
      const attach = (): void => void claims.set(canvas, 'direct');
      return { canvas, keepCanvas: true, checkUnused: () => this.#checkUnused(), attach };
    }
    return this.reopen();
  }

  reopen(hidden = createCanvasLike(this.canvas, 1, 1)): BackendCanvas {
    let context: CanvasRenderingContext2D;
    return {
      canvas: hidden,
      keepCanvas: false,
      attach: () => void (context = this.#claimForCopies()),
      flush: () => this.#copyFrame(hidden, context),
    };
  }

  dispose(): void {
    this.pin?.release();
    this.#restoreStyle?.();
    // The next renderer takes the canvas's width and height for CSS pixels.
    if (claims.has(this.canvas)) resizeCanvas(this.canvas, this.#originalSize);
  }

  #checkUnused(): void {
    if (!claims.has(this.canvas) && hasPicture(this.canvas)) throw inUse();
  }

  #claimForCopies(): CanvasRenderingContext2D {
    const { canvas } = this;
    // Left undefined, `willReadFrequently` lets Chromium move the canvas to the CPU once the app has read from it.
    const context = (canvas as HTMLCanvasElement).getContext('2d', { willReadFrequently: false });
    if (!context) throw inUse();
    this.#checkUnused();
    claims.set(canvas, 'copy');
    return context;
  }

  #copyFrame(source: Canvas, context: CanvasRenderingContext2D): void {
    resizeCanvas(this.canvas, source);
    // A source that has just been lost is transparent. Drawn over an opaque frame, it leaves that frame on screen.
    context.globalCompositeOperation = this.#alpha ? 'copy' : 'source-over';
    context.drawImage(source, 0, 0);
  }
}

function inUse(): DiptychError {
  return new DiptychError('canvas-in-use', 'The canvas already has a context, such as 2D. Pass a new canvas.');
}

/** Whether the app has drawn on a canvas, which is the only sign that its 2D context was there before ours. */
function hasPicture(canvas: Canvas): boolean {
  const { width, height } = canvas;
  if (!width || !height) return false;
  // Reading a copy leaves the canvas itself on the GPU.
  const copy = createCanvasLike(canvas, width, height) as HTMLCanvasElement;
  const context = copy.getContext('2d', { willReadFrequently: true })!;
  const isBlank = (): boolean => {
    const { data } = context.getImageData(0, 0, width, height);
    for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha]) return false;
    return true;
  };
  // A browser that resists fingerprinting answers with noise, which says nothing of the canvas.
  if (!isBlank()) return false;
  context.drawImage(canvas, 0, 0);
  return !isBlank();
}

/**
 * Where CSS gives a canvas no size, layout uses its pixel count, which at ratio 2 would double on every frame. This
 * holds that fallback at the size that the canvas came with, overrides no size of the page's, and returns its undo.
 */
function containNaturalSize(canvas: HTMLCanvasElement): () => void {
  const { style, width, height } = canvas;
  const { contain, containIntrinsicSize, aspectRatio } = style;
  style.contain = 'size';
  style.containIntrinsicSize = `${width}px ${height}px`;
  if (getComputedStyle(canvas).aspectRatio.startsWith('auto')) style.aspectRatio = `${width}/${height}`;
  return () => void Object.assign(style, { contain, containIntrinsicSize, aspectRatio });
}

/** The clone has the canvas's classes and inline style, so the page's CSS sizes it in the same way. */
function cloneAtSize(canvas: HTMLCanvasElement, size: { width: number; height: number }): HTMLCanvasElement {
  return Object.assign(canvas.cloneNode() as HTMLCanvasElement, size);
}
