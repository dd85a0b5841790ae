import type { RectShader } from '../../custom';
import { checkBoolean, invalid, spell } from '../../math/checks';
import { grow } from '../../math/grow';
import { OptionNames } from '../../math/option-names';
import type { Vec2 } from '../../math/vectors';
import { checkNumeric } from '../calls/arguments';
import { WHITE, writeColor } from '../calls/packed-color';
import { QuadFrame } from '../quads/quad-frame';
import { Records } from '../quads/records';
import {
  EDGES,
  FADED_OFF_GRID,
  isStyled,
  openStyle,
  RECT_STYLE,
  writeStyle,
  type RectStyle,
} from '../quads/rect-style';
import { TextCalls } from '../text/text-calls';
import { ShaderUses } from './rect-shader';

/** A rectangle on the screen, in CSS pixels from the canvas's top left. */
export interface Corners {
  min: Vec2;
  max: Vec2;
}

export interface RectOptions extends Corners, RectStyle {
  /** Higher is drawn later. Default 0. */
  z?: number;
  /** Whether the edges move to the nearest device pixel, as they do in CSS. Default true, unless it is rotated. */
  snap?: boolean;
  shader?: RectShader;
}

/** Where each part starts in a rect's record, after its corners. */
export const COLOR = 4;
export const IMAGE = 5;
export const STYLE = 6;
export const CLIP = 7;
export const RECT_LENGTH = 8;

/** Where each part starts in a rect's sort keys, which are never uploaded. */
export const Z = 0;
export const RANK = 1;
export const SHADER = 2;
export const KEYS_LENGTH = 3;

/** Far past any screen, and still exact in a float. */
const FAR = 2 ** 20;
/** A clip rect is kept in the first four words of a style's record. This one hides nothing. */
const NO_CLIP = 1;
const OWNER = 'Ui.rect';
const RECT_NAMES = new OptionNames<RectOptions>({
  min: 'object',
  max: 'object',
  ...RECT_STYLE,
  z: 'number',
  snap: 'boolean',
  shader: 'object',
});

/** One frame's UI calls. */
export class UiFrame extends QuadFrame {
  keys = new Float32Array(0);
  readonly shaders = new ShaderUses();
  readonly texts = new TextCalls();
  /** Whether any rect needs the full shader, and whether the order of calls is also the order of z. */
  styled = false;
  inOrder = true;
  clip = NO_CLIP;
  readonly #outerClips: number[] = [];

  constructor() {
    super(new Records(RECT_LENGTH));
    this.clear();
  }

  addRect(options: RectOptions): void {
    RECT_NAMES.check(OWNER, options);
    const { min, max, color, texture, z = 0, snap = true, shader } = options;
    const { quads } = this;
    const at = quads.open();
    const { words, floats } = quads;
    checkCorners(OWNER, min, max);
    checkNumeric(OWNER, 'z', z);
    checkBoolean(OWNER, 'snap', snap);
    const width = max[0] - min[0];
    const height = max[1] - min[1];
    const reach = Math.abs(min[0]) + Math.abs(min[1]) + width + height;
    if (!(width > 0 && height > 0 && reach < 1e30) || Number.isNaN(z)) return;
    floats[at] = min[0];
    floats[at + 1] = min[1];
    floats[at + 2] = max[0];
    floats[at + 3] = max[1];
    if (color === undefined) words[at + COLOR] = WHITE;
    else if (!writeColor(OWNER, 'color', color, words, at + COLOR)) return;
    words[at + IMAGE] = this.imageWord(OWNER, texture);
    words[at + STYLE] = 0;
    words[at + CLIP] = this.clip;
    if ((shader || !snap || isStyled(options)) && !this.#addStyle(options, at)) return;
    this.commit(z, this.nextRank + 1, shader ? this.shaders.add(shader) : 0);
  }

  /** Adds the open record to the frame. */
  commit(z: number, rank: number, shader: number): void {
    const at = KEYS_LENGTH * this.quads.count++;
    if (at + KEYS_LENGTH > this.keys.length) this.keys = grow(this.keys, at + KEYS_LENGTH);
    const { keys } = this;
    keys[at + Z] = z;
    keys[at + RANK] = rank;
    keys[at + SHADER] = shader;
    if (at && keys[at + Z] < keys[at + Z - KEYS_LENGTH]) this.inOrder = false;
  }

  pushClip(corners: Corners): void {
    checkCorners('Ui.pushClip', corners?.min, corners?.max);
    const { min, max } = corners;
    const { styles } = this;
    const at = openStyle(styles);
    const { floats } = styles;
    const outer = this.clip * styles.stride;
    for (let axis = 0; axis < 2; axis++) {
      const low = Math.max(min[axis], floats[outer + axis]);
      const high = Math.min(max[axis], floats[outer + 2 + axis]);
      floats[at + axis] = low < high ? low : 0;
      floats[at + 2 + axis] = low < high ? high : 0;
    }
    this.#outerClips.push(this.clip);
    this.clip = styles.count++;
  }

  popClip(): void {
    this.clip = this.#outerClips.pop() ?? NO_CLIP;
  }

  override clear(): void {
    super.clear();
    const at = openStyle(this.styles);
    this.styles.floats.fill(-FAR, at, at + 2).fill(FAR, at + 2, at + 4);
    this.styles.count++;
    while (this.#outerClips.length) this.popClip();
    this.shaders.clear();
    this.texts.clear();
    this.styled = false;
    this.inOrder = true;
  }

  #addStyle(options: RectOptions, at: number): boolean {
    const { styles } = this;
    if (!writeStyle(OWNER, styles, options)) return false;
    if (options.snap === false) styles.floats[styles.count * styles.stride + EDGES] = FADED_OFF_GRID;
    this.quads.words[at + STYLE] = styles.count++;
    this.styled = true;
    return true;
  }
}

/** A corner may have more than two numbers, as a point from `camera.project` has. */
function checkCorners(owner: string, min: Vec2, max: Vec2): void {
  if (!(min?.length >= 2)) throw invalid(owner, 'min', spell(min), '[x, y]');
  if (!(max?.length >= 2)) throw invalid(owner, 'max', spell(max), '[x, y]');
}
