import type { RectShader } from '../../custom';
import { invalid } from '../../math/checks';
import { grow } from '../../math/grow';
import type { Vec2 } from '../../math/vectors';
import { WHITE, writeColor } from '../calls/packed-color';
import { QuadFrame } from '../quads/quad-frame';
import { Records } from '../quads/records';
import { EDGES, FADED_OFF_GRID, isStyled, openStyle, writeStyle, type RectStyle } from '../quads/rect-style';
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
    const { min, max, color, texture, z = 0, shader } = options;
    const { quads } = this;
    const at = quads.open();
    const { words, floats } = quads;
    if (!min || !max) throw invalid(OWNER, min ? 'max' : 'min', undefined, '[x, y]');
    const width = max[0] - min[0];
    const height = max[1] - min[1];
    if (!(width > 0 && height > 0 && width + height < 1e30) || Number.isNaN(z)) return;
    floats[at] = min[0];
    floats[at + 1] = min[1];
    floats[at + 2] = max[0];
    floats[at + 3] = max[1];
    if (color === undefined) words[at + COLOR] = WHITE;
    else if (!writeColor(OWNER, 'color', color, words, at + COLOR)) return;
    words[at + IMAGE] = this.imageWord(OWNER, texture);
    words[at + STYLE] = 0;
    words[at + CLIP] = this.clip;
    if ((shader || options.snap === false || isStyled(options)) && !this.#addStyle(options, at)) return;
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

  pushClip({ min, max }: Corners): void {
    if (!min || !max) throw invalid('Ui.pushClip', min ? 'max' : 'min', undefined, '[x, y]');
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
