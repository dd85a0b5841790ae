import { OptionNames } from '../../math/option-names';
import type { Vec2 } from '../../math/vectors';
import { allFinite, checkLayers, checkLength } from '../calls/arguments';
import { checkChannels, WHITE, writeColor } from '../calls/packed-color';
import { QuadFrame } from '../quads/quad-frame';
import { isStyled, RECT_STYLE, writeStyle, type RectStyle } from '../quads/rect-style';
import { WorldRecords } from '../quads/world-records';
import { OFFSET, ORIGIN, PLACE_LENGTH, WORLD_PLACE, writePlace, type WorldPlace } from './world-place';

export interface SpriteOptions extends WorldPlace, RectStyle {
  /** One length for a square, or the width and the height. Default 1. */
  size?: number | Vec2;
  /** The point that lies at `position`, from `[0, 0]` at the top left to `[1, 1]`. Default: the centre. */
  anchor?: Vec2;
}

/** Where each part starts in a sprite's record, after its place. */
export const RANK = 15;
/** Min then max, from the origin, with y down. */
export const BOX = 16;
/** A colour given as numbers, which may be brighter than bytes can hold. It multiplies the packed one. */
export const HDR_COLOR = 20;
export const COLOR = 24;
export const IMAGE = 25;
export const STYLE = 26;
/** 1 for a patch of a label, and otherwise 0. */
export const IS_LABEL = 27;
export const SPRITE_LENGTH = 28;

const CENTRE = [0.5, 0.5];
const OWNER = 'Sprites.draw';
const SPRITE_NAMES = new OptionNames<SpriteOptions>({ ...WORLD_PLACE, size: 'any', anchor: 'object', ...RECT_STYLE });

const place = new Float64Array(PLACE_LENGTH);

/** One frame's sprites. */
export class SpriteFrame extends QuadFrame<WorldRecords> {
  constructor() {
    super(new WorldRecords(SPRITE_LENGTH, [ORIGIN]));
  }

  /** Starts the next record with a place from `writePlace`, and gives where the record starts. */
  openAt(place: Float64Array, layers: number): number {
    const { quads } = this;
    const at = quads.open();
    for (let i = 0; i < PLACE_LENGTH; i++) quads.floats[at + i] = place[i];
    quads.place(place, layers);
    return at;
  }

  add(options: SpriteOptions): void {
    SPRITE_NAMES.check(OWNER, options);
    const { size = 1, anchor = CENTRE, color = '#fff', texture } = options;
    const { quads, styles } = this;
    if (!writePlace(OWNER, options, place)) return;
    const at = this.openAt(place, checkLayers(OWNER, options.layers));
    const { words, floats } = quads;
    checkLength(OWNER, 'anchor', anchor, 2);
    for (let axis = 0; axis < 2; axis++) {
      const length = typeof size === 'number' ? size : checkLength(OWNER, 'size', size, 2)[axis];
      if (!(length > 0)) return;
      floats[at + BOX + axis] = floats[at + OFFSET + axis] - anchor[axis] * length;
      floats[at + BOX + 2 + axis] = floats[at + BOX + axis] + length;
    }
    for (let i = 0; i < 4; i++) floats[at + HDR_COLOR + i] = 1;
    words[at + COLOR] = WHITE;
    if (typeof color === 'string') writeColor(OWNER, 'color', color, words, at + COLOR);
    else floats.set(checkChannels(OWNER, 'color', color), at + HDR_COLOR);
    if (!allFinite(floats, at + BOX, 8)) return;

    const styled = isStyled(options);
    words[at + IMAGE] = this.imageWord(OWNER, texture);
    if (styled && !writeStyle(OWNER, styles, options)) return;
    words[at + STYLE] = styled ? styles.count++ : 0;
    words[at + IS_LABEL] = 0;
    words[at + RANK] = this.nextRank + 1;
    quads.count++;
  }
}
