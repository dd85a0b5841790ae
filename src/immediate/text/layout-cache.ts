import type { Overlay } from '../../frame/overlay';
import type { FrameRequest } from '../../frame/frame-request';
import { checkBoolean, checkChoice, invalid, spell, type Owner } from '../../math/checks';
import { checkNumeric } from '../calls/arguments';
import { checkLive } from '../calls/double-buffer';
import { FontWatch } from './font-watch';
import { TextCanvas } from './text-canvas';
import { TextLayout, type LayoutSettings } from './text-layout';
import type { TextMeasure, TextMetricsOptions } from './text-style';

export const DEFAULT_SIZE = 16;
const MAX_SIZE = 4096;
const MAX_LENGTH = 100000;
/** Layouts that the latest frames didn't draw are dropped once there are this many in all. */
const MIN_LIMIT = 256;
const DIRECTIONS = ['ltr', 'rtl', undefined] as const;
const NOTHING: TextMeasure = Object.freeze({ width: 0, height: 0, baseline: 0, lines: Object.freeze([]) });

/** Lays out the text of one renderer, and remembers the layouts of recent frames. It draws nothing itself. */
export class LayoutCache implements Overlay {
  readonly #request: FrameRequest;
  #canvas: TextCanvas | undefined;
  #fonts: FontWatch | undefined;
  readonly #layouts = new Map<string, TextLayout[]>();
  readonly #settings = {} as LayoutSettings;
  #count = 0;
  #limit = MIN_LIMIT;
  #frame = 0;
  /** Whether a font came or went, and no frame has been drawn since. */
  #unseenChange = false;

  constructor(request: FrameRequest) {
    this.#request = request;
  }

  /** The canvas is replaced when the fonts change, so a layout or an atlas that came from another is stale. */
  get canvas(): TextCanvas {
    const canvas = (this.#canvas ??= new TextCanvas());
    this.#fonts ??= new FontWatch(() => this.#redraw());
    return canvas;
  }

  /** The layout of a text for the next frame, or nothing if a number is invalid. One font pixel is `unit` long. */
  layOut(owner: Owner, text: string, options: TextMetricsOptions, size: number, unit: number): TextLayout | undefined {
    const layout = this.#find(owner, textOf(owner, text), options, size, unit);
    if (layout) layout.lastFrame = this.#frame;
    return layout;
  }

  measure(owner: Owner, text: string, options: TextMetricsOptions, size: number, unit: number): TextMeasure {
    checkLive(this.#request);
    this.#pollFonts();
    const layout = this.#find(owner, textOf(owner, text), options, size, unit);
    return layout ? this.refresh(layout).measure : NOTHING;
  }

  /** Lays it out again if the fonts have changed. */
  refresh(layout: TextLayout): TextLayout {
    const { canvas } = this;
    if (layout.canvas !== canvas) layout.layOut(canvas);
    return layout;
  }

  swap(): void {
    this.#frame++;
    this.#pollFonts();
  }

  addDraws(): void {
    this.#unseenChange = false;
  }

  addScreenDraws(): void {
    this.#unseenChange = false;
  }

  dispose(): void {
    this.#fonts?.dispose();
    this.#layouts.clear();
    this.#canvas = undefined;
  }

  #find(owner: Owner, text: string, options: TextMetricsOptions, size: number, unit: number): TextLayout | undefined {
    const { font = 'sans-serif', weight = 'normal', italic = false, maxWidth = Infinity, lineHeight = 1.2 } = options;
    if (typeof options.size !== 'number' && options.size !== undefined) checkNumeric(owner, 'size', options.size);
    checkNumeric(owner, 'maxWidth', maxWidth);
    checkNumeric(owner, 'lineHeight', lineHeight);
    const valid = size > 0 && unit > 0 && maxWidth >= 0 && Number.isFinite(size + unit + lineHeight);
    if (!valid || Number.isNaN(weight)) return undefined;
    const settings = this.#settings;
    settings.size = size;
    settings.font = font;
    settings.weight = weight;
    settings.italic = italic;
    settings.maxWidth = maxWidth / unit;
    settings.lineHeight = lineHeight;
    settings.direction = options.direction;
    const known = this.#layouts.get(text);
    for (let i = 0; known && i < known.length; i++) if (known[i].has(settings)) return known[i];
    return this.#add(owner, text, settings);
  }

  #add(owner: Owner, text: string, settings: LayoutSettings): TextLayout {
    if (text.length > MAX_LENGTH) throw invalid(owner, "the text's length", text.length, `at most ${MAX_LENGTH}`);
    if (settings.size > MAX_SIZE) throw invalid(owner, 'size', settings.size, `at most ${MAX_SIZE}`);
    if (typeof settings.font !== 'string') throw invalid(owner, 'font', settings.font, 'a CSS font-family');
    checkBoolean(owner, 'italic', settings.italic);
    checkChoice(owner, 'direction', settings.direction, DIRECTIONS);
    const layout = this.refresh(new TextLayout(text, settings));
    if (this.#count++ >= this.#limit) this.#sweep();
    this.#layouts.set(text, [...(this.#layouts.get(text) ?? []), layout]);
    return layout;
  }

  #sweep(): void {
    this.#count = 0;
    for (const [text, layouts] of this.#layouts) {
      const recent = layouts.filter(({ lastFrame }) => lastFrame >= this.#frame - 1);
      if (recent.length) this.#layouts.set(text, recent);
      else this.#layouts.delete(text);
      this.#count += recent.length;
    }
    this.#limit = Math.max(MIN_LIMIT, 2 * this.#count);
  }

  #pollFonts(): void {
    if (!this.#fonts?.poll()) return;
    this.#canvas = undefined;
    this.#unseenChange = true;
    queueMicrotask(() => this.#unseenChange && this.#request.listener.stale());
  }

  #redraw(): void {
    this.#canvas = undefined;
    this.#request.listener.stale();
  }
}

/** A number is shown as its digits. Anything else would show as "undefined" or "[object Object]". */
function textOf(owner: Owner, text: string | number): string {
  if (typeof text === 'string' || typeof text === 'number') return `${text}`;
  throw invalid(owner, 'the text', spell(text), 'a string, and then the options');
}
