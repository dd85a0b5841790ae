import type { Rectangle } from '../../backend/resources';
import { Stateful } from '../../base/stateful';
import type { DrawContext } from '../../frame/batching/draw-context';
import type { FrameRequest } from '../../frame/frame-request';
import type { ViewUniforms } from '../../frame/view-uniforms';
import { SPHERE_LENGTH } from '../../math/affine';
import { checkChoice } from '../../math/checks';
import { OptionNames } from '../../math/option-names';
import type { Renderer } from '../../renderer/renderer';
import { checkLayers, requestOf, showsIn } from '../calls/arguments';
import { DoubleBuffer } from '../calls/double-buffer';
import { DEFAULT_SIZE, LayoutCache } from '../text/layout-cache';
import { PAGE_SIDE, TextAtlas } from '../text/text-atlas';
import { TextCalls, type Alignment, type PatchSink, type TextCall } from '../text/text-calls';
import { TEXT_STYLE, type TextMeasure, type TextMetricsOptions, type TextStyle } from '../text/text-style';
import { BOX, COLOR, IMAGE, HDR_COLOR, IS_LABEL, RANK, STYLE, type SpriteFrame } from './sprite-frame';
import { SpriteOverlay } from './sprites';
import {
  IN_PIXELS,
  OFFSET,
  ORIGIN,
  PLACE_LENGTH,
  stretchOf,
  UNITS,
  WORLD_PLACE,
  writePlace,
  type WorldPlace,
} from './world-place';

export interface LabelOptions extends WorldPlace, TextStyle {
  /** The font's size. Default 1 world unit, or 16 pixels. */
  size?: number;
}

/** Text sized in world units is laid out in a font of this many pixels, and rasterised at multiples of that. */
const WORLD_FONT_SIZE = 32;
const MIN_SCALE = 1 / 8;
const MAX_SCALE = 8;
/** However near it comes, a label takes no more texels than this. */
const MAX_TEXELS = 2 * PAGE_SIDE * PAGE_SIDE;
/** The index in a call's `place`, after the world place itself, of the length of one pixel of its font. */
const UNIT = PLACE_LENGTH;
const CENTRED: Alignment = { align: 'center', verticalAlign: 'middle' };
const OWNER = 'Labels.text';
const LABEL_NAMES = new OptionNames<LabelOptions>({ ...WORLD_PLACE, ...TEXT_STYLE });

const sphere = new Float64Array(SPHERE_LENGTH);

function fontSizeOf({ units, size = DEFAULT_SIZE }: LabelOptions): number {
  return units === 'pixels' ? size : WORLD_FONT_SIZE;
}

function unitOf({ units, size = 1 }: LabelOptions): number {
  return units === 'pixels' ? 1 : size / WORLD_FONT_SIZE;
}

/** Turns a frame's labels into sprites, rasterised for the size at which one view shows them. */
class LabelOverlay extends DoubleBuffer<TextCalls> implements PatchSink {
  readonly layouts: LayoutCache;
  readonly #sprites: SpriteOverlay;
  #frame!: SpriteFrame;
  #call!: TextCall;
  #scale = 1;

  constructor(request: FrameRequest) {
    super(request, TextCalls);
    this.layouts = request.overlay(LayoutCache);
    this.#sprites = request.overlay(SpriteOverlay);
    this.#sprites.labels = this;
  }

  call(text: string, options: LabelOptions): void {
    LABEL_NAMES.check(OWNER, options);
    const call = this.next.open();
    call.layers = checkLayers(OWNER, options.layers);
    if (!writePlace(OWNER, options, call.place) || !call.setStyle(OWNER, options, CENTRED)) return;
    const layout = this.layouts.layOut(OWNER, text, options, fontSizeOf(options), unitOf(options));
    if (!layout) return;
    call.place[UNIT] = unitOf(options);
    call.layout = layout;
    call.rank = this.#sprites.next.nextRank;
    this.next.count++;
  }

  farthestDepth(view: ViewUniforms): number {
    const { calls, count } = this.shown;
    let farthest = 0;
    for (let i = 0; i < count; i++) farthest = Math.max(farthest, view.depthOf(calls[i].place, ORIGIN));
    return farthest;
  }

  place(frame: SpriteFrame, context: DrawContext): void {
    const { calls, count } = this.shown;
    if (!count) return;
    const atlas = context.cache.get(TextAtlas);
    atlas.begin(this.layouts.canvas, context.view);
    this.#frame = frame;
    for (let i = 0; i < count; i++) {
      const call = (this.#call = calls[i]);
      if (!showsIn(call.layers, context.content.layers)) continue;
      this.layouts.refresh(call.layout);
      if (this.#chooseScale(context)) call.emit(frame, atlas, this.#scale, this);
    }
  }

  shows(): boolean {
    return true;
  }

  add({ x, y, width, height }: Rectangle, image: number, tint: Uint32Array): void {
    const { quads, styles } = this.#frame;
    const { place, rank, layers } = this.#call;
    const at = this.#frame.openAt(place, layers);
    const { words, floats } = quads;
    const texel = place[UNIT] / this.#scale;
    floats[at + BOX] = place[OFFSET] + x * texel;
    floats[at + BOX + 1] = place[OFFSET + 1] + y * texel;
    floats[at + BOX + 2] = floats[at + BOX] + width * texel;
    floats[at + BOX + 3] = floats[at + BOX + 1] + height * texel;
    floats.fill(1, at + HDR_COLOR, at + HDR_COLOR + 4);
    words[at + IS_LABEL] = 1;
    words[at + RANK] = rank;
    words[at + COLOR] = tint[0];
    words[at + IMAGE] = image;
    words[at + STYLE] = styles.count - 1;
    quads.count++;
  }

  /** Chooses the texels for each pixel of the call's font, and says whether the view may show it. */
  #chooseScale({ view }: DrawContext): boolean {
    const { place, layout: { measure: { width, height }, settings } } = this.#call;
    const { projection, pixelRatio: ratio } = view;
    const w = Math.max(projection[15] - projection[11] * view.depthOf(place, 0), 1e-9);
    const pixelsPerWorldUnit = (projection[5] * view.height) / 2 / w;
    const stretch = stretchOf(place) * (place[IN_PIXELS] ? ratio / pixelsPerWorldUnit : 1);
    // Steps of √2 let a camera move with little rasterising, and never shrink text by enough to need mipmaps.
    const wanted = Math.max(pixelsPerWorldUnit * stretch * place[UNIT], MIN_SCALE);
    const allowed = Math.min(wanted, MAX_SCALE, Math.sqrt(MAX_TEXELS / 2 / (width * height)));
    this.#scale = place[IN_PIXELS] ? ratio : 2 ** (Math.ceil(2 * Math.log2(allowed) - 0.01) / 2);

    for (let axis = 0; axis < 3; axis++) sphere[axis] = place[axis];
    const offset = Math.abs(place[OFFSET]) + Math.abs(place[OFFSET + 1]);
    sphere[3] = stretch * (offset + (width + height + settings.size) * place[UNIT]);
    return view.frustum.intersects(sphere, 0);
  }
}

/**
 * Text that stands in the world, and sorts with sprites and transparent meshes. Calls copy their arguments, and are
 * drawn by the next `render` alone. One with NaN draws nothing.
 */
export class Labels extends Stateful {
  readonly #overlay: LabelOverlay;

  constructor(renderer: Renderer) {
    super();
    this.#overlay = requestOf('Labels', renderer).overlay(LabelOverlay);
  }

  /** Centred on its position, unless `align` or `verticalAlign` says otherwise. */
  text(text: string, options: LabelOptions = {}): void {
    this.#overlay.call(text, options);
  }

  /** The room that `text` would take, in the label's units. */
  measure(text: string, options: TextMetricsOptions & Pick<WorldPlace, 'units'> = {}): TextMeasure {
    // It takes all that `text` does, so that one object can serve both.
    LABEL_NAMES.check('Labels.measure', options);
    checkChoice('Labels.measure', 'units', options.units ?? 'world', UNITS);
    const unit = unitOf(options);
    const measure = this.#overlay.layouts.measure('Labels.measure', text, options, fontSizeOf(options), unit);
    const { width, height, baseline, lines } = measure;
    if (unit === 1 || !lines.length) return measure;
    return Object.freeze({ width: width * unit, height: height * unit, baseline: baseline * unit, lines });
  }
}
