import type { Faults } from '../frame/faults';
import type { Overlay } from '../frame/overlay';
import type { Stage } from '../frame/stage';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import type { Renderer } from '../renderer/renderer';
import { overlayOf } from './overlay-of';
import { UiFrame, type Corners, type RectOptions } from './ui-frame';
import { UiPainter } from './ui-painter';

class UiOverlay implements Overlay {
  next = new UiFrame();
  #shown = new UiFrame();
  readonly #faults: Faults;

  constructor({ faults }: Stage) {
    this.#faults = faults;
  }

  latch(): void {
    const spent = this.#shown;
    this.#shown = this.next;
    this.#shown.seal();
    this.next = spent;
    spent.clear();
  }

  drawOnScreen(gpu: Gpu, screen: DeviceTexture, pixelRatio: number): void {
    gpu.singleton(UiPainter).draw(this.#shown, screen, pixelRatio, this.#faults);
  }
}

/**
 * Rectangles and text over the frame, in CSS pixels from the canvas's top left. Calls copy their arguments, and are
 * drawn by the next `render` alone: by `z`, and then in order. One with NaN, or with `min` beyond `max`, draws nothing.
 */
export class Ui {
  readonly #overlay: UiOverlay;

  constructor(renderer: Renderer) {
    this.#overlay = overlayOf('Ui', renderer, UiOverlay);
  }

  rect(options: RectOptions): void {
    this.#overlay.next.addRect(options);
  }

  /** Hides what later calls draw outside this rectangle or any pushed before it, until `popClip` or the frame's end. */
  pushClip(corners: Corners): void {
    this.#overlay.next.pushClip(corners);
  }

  /** Undoes the latest `pushClip`. */
  popClip(): void {
    this.#overlay.next.popClip();
  }
}
