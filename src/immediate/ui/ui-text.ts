import type { Rectangle } from '../../backend/resources';
import type { ScreenContext } from '../../frame/overlay';
import { OptionNames } from '../../math/option-names';
import type { Vec2 } from '../../math/vectors';
import { allFinite, checkLength, checkNumeric } from '../calls/arguments';
import { EDGES, FADED_OFF_GRID } from '../quads/rect-style';
import { DEFAULT_SIZE, type LayoutCache } from '../text/layout-cache';
import type { TextAtlas } from '../text/text-atlas';
import type { Alignment, PatchSink, TextCall } from '../text/text-calls';
import { TEXT_STYLE, type TextStyle } from '../text/text-style';
import { CLIP, COLOR, IMAGE, STYLE, type UiFrame } from './ui-frame';

export interface TextOptions extends TextStyle {
  /** In CSS pixels: the text's top left, unless `align` or `verticalAlign` says otherwise. */
  position: Vec2;
  /** Higher is drawn later. Default 0. */
  z?: number;
}

/** @internal */
export const TEXT_NAMES = new OptionNames<TextOptions>({ position: 'object', ...TEXT_STYLE, z: 'number' });

/** What a call keeps in its `place`, after x and y. */
const PLACE_CLIP = 2;
const PLACE_Z = 3;
const TOP_LEFT: Alignment = { align: 'left', verticalAlign: 'top' };
const OWNER = 'Ui.text';

export function addText(frame: UiFrame, layouts: LayoutCache, text: string, options: TextOptions): void {
  TEXT_NAMES.check(OWNER, options);
  const call = frame.texts.open();
  const { place } = call;
  const position = checkLength(OWNER, 'position', options.position, 2);
  place[0] = position[0];
  place[1] = position[1];
  place[PLACE_CLIP] = frame.clip;
  place[PLACE_Z] = checkNumeric(OWNER, 'z', options.z ?? 0);
  if (!call.setStyle(OWNER, options, TOP_LEFT) || !allFinite(place, 0, 2) || Number.isNaN(place[PLACE_Z])) return;
  const layout = layouts.layOut(OWNER, text, options, options.size ?? DEFAULT_SIZE, 1);
  if (!layout) return;
  call.layout = layout;
  call.rank = frame.nextRank;
  frame.texts.count++;
}

/** Turns a frame's texts into rects, with one texel on each device pixel. */
export class UiTextPlacer implements PatchSink {
  #frame!: UiFrame;
  #call!: TextCall;
  #screen!: ScreenContext;
  /** The latest area that `shows` was asked about, in CSS pixels: its centre, then half its size. */
  readonly #box = new Float64Array(4);

  place(frame: UiFrame, layouts: LayoutCache, atlas: TextAtlas, screen: ScreenContext): void {
    this.#frame = frame;
    this.#screen = screen;
    frame.styled = true;
    frame.inOrder = false;
    atlas.begin(layouts.canvas, screen);
    for (let i = 0; i < frame.texts.count; i++) {
      const call = (this.#call = frame.texts.calls[i]);
      layouts.refresh(call.layout);
      call.emit(frame, atlas, screen.pixelRatio, this);
    }
  }

  shows({ x, y, width, height }: Rectangle): boolean {
    const { place, rotation } = this.#call;
    const { floats, stride } = this.#frame.styles;
    const box = this.#box, ratio = this.#screen.pixelRatio;
    const cos = Math.cos(rotation), sin = Math.sin(rotation);
    box[0] = (Math.round(place[0] * ratio) + (x + width / 2) * cos - (y + height / 2) * sin) / ratio;
    box[1] = (Math.round(place[1] * ratio) + (x + width / 2) * sin + (y + height / 2) * cos) / ratio;
    box[2] = width / 2 / ratio;
    box[3] = height / 2 / ratio;
    for (let axis = 0, clip = place[PLACE_CLIP] * stride; axis < 2; axis++, clip++) {
      const reach = rotation ? box[2] + box[3] : box[2 + axis];
      const end = Math.min(floats[clip + 2], (axis ? this.#screen.height : this.#screen.width) / ratio);
      if (box[axis] + reach <= Math.max(floats[clip], 0) || box[axis] - reach >= end) return false;
    }
    return true;
  }

  add(_: Rectangle, image: number, tint: Uint32Array): void {
    const { quads, styles } = this.#frame;
    const { place, rank, rotation } = this.#call;
    const at = quads.open();
    const { words, floats } = quads;
    for (let axis = 0; axis < 2; axis++) {
      floats[at + axis] = this.#box[axis] - this.#box[2 + axis];
      floats[at + 2 + axis] = this.#box[axis] + this.#box[2 + axis];
    }
    words[at + COLOR] = tint[0];
    words[at + IMAGE] = image;
    words[at + STYLE] = styles.count - 1;
    words[at + CLIP] = place[PLACE_CLIP];
    if (rotation) styles.floats[(styles.count - 1) * styles.stride + EDGES] = FADED_OFF_GRID;
    this.#frame.commit(place[PLACE_Z], rank, 0);
  }
}
