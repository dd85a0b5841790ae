import { Stateful } from '../../base/stateful';
import type { FrameRequest } from '../../frame/frame-request';
import type { ScreenContext } from '../../frame/overlay';
import type { Renderer } from '../../renderer/renderer';
import { requestOf } from '../calls/arguments';
import { DoubleBuffer } from '../calls/double-buffer';
import { DEFAULT_SIZE, LayoutCache } from '../text/layout-cache';
import { TextAtlas } from '../text/text-atlas';
import type { TextMeasure, TextMetricsOptions } from '../text/text-style';
import { UiFrame, type Corners, type RectOptions } from './ui-frame';
import { UiRenderer } from './ui-renderer';
import { addText, TEXT_NAMES, UiTextPlacer, type TextOptions } from './ui-text';

class UiOverlay extends DoubleBuffer<UiFrame> {
  readonly layouts: LayoutCache;
  readonly #textPlacer = new UiTextPlacer();

  constructor(request: FrameRequest) {
    super(request, UiFrame);
    this.layouts = request.overlay(LayoutCache);
  }

  get drawsOnScreen(): boolean {
    return this.shown.quads.count > 0 || this.shown.texts.count > 0;
  }

  addScreenDraws(context: ScreenContext): void {
    const { shown: frame } = this;
    frame.rewind();
    try {
      if (frame.texts.count) this.#textPlacer.place(frame, this.layouts, context.cache.get(TextAtlas), context);
    } catch (error) {
      context.faults.report(error);
    }
    if (frame.quads.count) context.cache.get(UiRenderer).add(context, frame);
  }
}

/**
 * Rectangles and text over the frame, in CSS pixels from the canvas's top left. Calls copy their arguments, and are
 * drawn by the next `render` alone: by `z`, and then in order. One with NaN, or with `min` beyond `max`, draws nothing.
 */
export class Ui extends Stateful {
  readonly #overlay: UiOverlay;

  constructor(renderer: Renderer) {
    super();
    this.#overlay = requestOf('Ui', renderer).overlay(UiOverlay);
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
    // It takes all that `text` does, so that one object can serve both.
    TEXT_NAMES.check('Ui.measure', options as TextOptions);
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
