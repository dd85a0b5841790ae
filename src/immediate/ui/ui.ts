import type { Stage } from '../../frame/stage';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import { Retainer } from '../../gpu/retainer';
import type { Renderer } from '../../renderer/renderer';
import { stageOf } from '../calls/arguments';
import { DoubleBuffer } from '../calls/double-buffer';
import { DEFAULT_SIZE, LayoutCache } from '../text/layout-cache';
import { TextAtlas } from '../text/text-atlas';
import type { TextMeasure, TextMetricsOptions } from '../text/text-style';
import { UiFrame, type Corners, type RectOptions } from './ui-frame';
import { UiRenderer } from './ui-renderer';
import { addText, UiTextPlacer, type TextOptions } from './ui-text';

/** What the UI keeps on a device while frames use it. */
class UiResources extends Retainer {}

class UiOverlay extends DoubleBuffer<UiFrame> {
  readonly layouts: LayoutCache;
  readonly #textPlacer = new UiTextPlacer();

  constructor(stage: Stage) {
    super(stage, UiFrame);
    this.layouts = stage.overlay(LayoutCache);
  }

  drawOnScreen(gpu: Gpu, screen: DeviceTexture, pixelRatio: number): void {
    const { shown: frame } = this;
    const { faults } = this.stage;
    const resources = gpu.singleton(UiResources);
    resources.sweep();
    frame.rewind();
    try {
      if (frame.texts.count) {
        this.#textPlacer.place(frame, this.layouts, resources.keep(TextAtlas, TextAtlas), screen, pixelRatio);
      }
    } catch (error) {
      faults.report(error);
    }
    if (frame.quads.count) resources.keep(UiRenderer, UiRenderer).draw(frame, screen, pixelRatio, faults);
  }
}

/**
 * Rectangles and text over the frame, in CSS pixels from the canvas's top left. Calls copy their arguments, and are
 * drawn by the next `render` alone: by `z`, and then in order. One with NaN, or with `min` beyond `max`, draws nothing.
 */
export class Ui {
  readonly #overlay: UiOverlay;

  constructor(renderer: Renderer) {
    this.#overlay = stageOf('Ui', renderer).overlay(UiOverlay);
  }

  /** A rectangle: plain, or with round corners, a border, a gradient or a texture. */
  rect(options: RectOptions): void {
    this.#overlay.next.addRect(options);
  }

  /** Text in any font that the page has. A newline ends a line. */
  text(text: string, options: TextOptions): void {
    addText(this.#overlay.next, this.#overlay.layouts, text, options);
  }

  /** The room that `text` would take, in CSS pixels, with the fonts that have loaded so far. */
  measure(text: string, options: TextMetricsOptions = {}): TextMeasure {
    return this.#overlay.layouts.measure('Ui.measure', text, options, options.size ?? DEFAULT_SIZE, 1);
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
