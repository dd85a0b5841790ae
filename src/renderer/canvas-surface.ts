import { type Canvas, DiptychError } from '../backend';
import type { Outlet, Surface } from './surface';

/** How renderers have used each canvas. It binds the next renderer too, since a context can't be given back. */
const claims = new WeakMap<Canvas, 'direct' | 'relay'>();

/**
 * Draws to the caller's canvas, and never replaces it. A backend with no alternative draws to it directly. Otherwise
 * each backend draws to its own `OffscreenCanvas`, and its frames are relayed through a `bitmaprenderer` context.
 */
export class CanvasSurface implements Surface {
  readonly canvas: Canvas;
  readonly dispose: () => void;

  constructor(canvas: Canvas) {
    const { width, height } = canvas;
    const unpin = 'style' in canvas ? pinNaturalSize(canvas) : undefined;
    this.canvas = canvas;
    this.dispose = () => {
      unpin?.();
      // The next renderer takes these for CSS pixels.
      if (claims.has(canvas)) resize(canvas, width, height);
    };
  }

  get locked(): boolean {
    return claims.get(this.canvas) === 'direct';
  }

  async open(alone: () => Promise<boolean>): Promise<Outlet> {
    const { canvas } = this;
    if (this.locked || (!claims.has(canvas) && (await alone()))) {
      return { canvas, keepCanvas: true, attach: () => void claims.set(canvas, 'direct') };
    }
    const source = new OffscreenCanvas(1, 1);
    let context: ImageBitmapRenderingContext | null;
    return {
      canvas: source,
      keepCanvas: false,
      attach() {
        context = (canvas as OffscreenCanvas).getContext('bitmaprenderer');
        if (!context) {
          throw new DiptychError('canvas-in-use', 'The canvas already has a context, such as 2D. Pass a new canvas.');
        }
        claims.set(canvas, 'relay');
      },
      flush() {
        try {
          const frame = source.transferToImageBitmap();
          resize(canvas, frame.width, frame.height);
          context?.transferFromImageBitmap(frame);
        } catch {
          // A context that has just been lost has no frame to give. The last one stays until recovery.
        }
      },
    };
  }
}

/** Setting a dimension clears a canvas, even to the value that it has. */
function resize(canvas: Canvas, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/**
 * Where CSS gives a canvas no size, layout uses its pixel count, which at ratio 2 would double on every frame. This
 * holds that fallback at the size that the canvas came with, overrides no size of the page's, and returns its undo.
 */
function pinNaturalSize(canvas: HTMLCanvasElement): () => void {
  const { style, width, height } = canvas;
  const { contain, containIntrinsicSize, aspectRatio } = style;
  style.contain = 'size';
  style.containIntrinsicSize = `${width}px ${height}px`;
  if (getComputedStyle(canvas).aspectRatio.startsWith('auto')) style.aspectRatio = `${width}/${height}`;
  return () => void Object.assign(style, { contain, containIntrinsicSize, aspectRatio });
}
