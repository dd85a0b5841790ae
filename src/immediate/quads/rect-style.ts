import type { Rectangle } from '../../backend/resources';
import { invalid, spell, type Owner } from '../../math/checks';
import type { Color } from '../../math/color';
import { OptionNames } from '../../math/option-names';
import type { OptionKinds } from '../../math/options';
import type { Numbers } from '../../math/vectors';
import type { Texture } from '../../textures/texture';
import { allFinite, checkLength, checkNumeric } from '../calls/arguments';
import { WHITE, writeColor } from '../calls/packed-color';
import type { Records } from './records';

/** How a rectangle looks, on the screen or in the world. Lengths are in the units of its size. */
export interface RectStyle {
  /** Default white. It multiplies `colors` and `texture`. */
  color?: Color;
  /** One for each corner, clockwise from the top left. */
  colors?: readonly Color[];
  /** For all corners, or one for each, clockwise from the top left. None exceeds half the shorter side. */
  radius?: number | Numbers;
  /** It lies inside the rectangle, over the fill. */
  border?: { width: number; color: Color };
  /** In radians, clockwise. */
  rotation?: number;
  texture?: Texture;
  /** The part of the texture to show: `[left, top, right, bottom]`, from 0 to 1. Swap a pair to flip it. */
  uv?: Numbers;
  /** The part of the texture to show, in texels, in place of `uv`. */
  frame?: Rectangle;
}

/** @internal */
export const RECT_STYLE: OptionKinds<RectStyle> = {
  color: 'any',
  colors: 'object',
  radius: 'any',
  border: 'object',
  rotation: 'number',
  texture: 'object',
  uv: 'object',
  frame: 'object',
};

const BORDER_NAMES = new OptionNames<NonNullable<RectStyle['border']>>({ width: 'number', color: 'any' });

/** Where each part starts in a style's record. */
export const UV = 0;
const RADII = 4;
const CORNER_COLORS = 8;
const BORDER_WIDTH = 12;
const BORDER_COLOR = 13;
export const ROTATION = 14;
export const EDGES = 15;
export const STYLE_LENGTH = 16;

/** At 0, a rect's edges are those of its triangles. Otherwise the shader fades them, on the pixel grid or off it. */
const FADED = 1;
export const FADED_OFF_GRID = 2;

/** Whether it takes more than a colour and a whole texture. */
export function isStyled({ colors, radius, border, rotation, uv, frame }: RectStyle): boolean {
  return (colors ?? border ?? uv ?? frame) != null || (radius ?? 0) !== 0 || (rotation ?? 0) !== 0;
}

/** Fills the next record with a style that changes nothing, and gives where it starts. */
export function openStyle(styles: Records): number {
  const at = styles.open();
  const { words } = styles;
  // For so few numbers, a loop is several times faster than `fill`.
  for (let i = 0; i < STYLE_LENGTH; i++) words[at + i] = 0;
  for (let i = 0; i < 4; i++) words[at + CORNER_COLORS + i] = WHITE;
  styles.floats[at + UV + 2] = styles.floats[at + UV + 3] = 1;
  return at;
}

/** Fills the next record. False if a number isn't finite. */
export function writeStyle(owner: Owner, styles: Records, style: RectStyle): boolean {
  const { colors, radius = 0, border, rotation = 0, texture, uv, frame } = style;
  const at = openStyle(styles);
  const { words, floats } = styles;
  let valid = true;
  if (colors != null && !(Array.isArray(colors) && colors.length === 4)) {
    throw invalid(owner, 'colors', spell(colors), 'four colours');
  }
  if (uv != null) checkLength(owner, 'uv', uv, 4);
  if (typeof radius !== 'number') checkLength(owner, 'radius', radius, 4);
  for (let i = 0; i < 4; i++) {
    if (colors) valid &&= writeColor(owner, 'colors', colors[i], words, at + CORNER_COLORS + i);
    if (uv) floats[at + UV + i] = uv[i];
    // An infinite radius is a fair way to ask for a pill.
    floats[at + RADII + i] = Math.min(Math.max(typeof radius === 'number' ? radius : radius[i], 0), 1e30);
    if (border || floats[at + RADII + i]) floats[at + EDGES] = FADED;
  }
  if (frame != null) checkFrame(owner, frame);
  if (frame && texture) {
    floats[at + UV] = frame.x / texture.width;
    floats[at + UV + 1] = frame.y / texture.height;
    floats[at + UV + 2] = (frame.x + frame.width) / texture.width;
    floats[at + UV + 3] = (frame.y + frame.height) / texture.height;
  }
  if (border != null) {
    BORDER_NAMES.check('A border', border);
    floats[at + BORDER_WIDTH] = Math.max(checkNumeric(owner, 'border.width', border.width), 0);
    valid &&= writeColor(owner, 'border.color', border.color, words, at + BORDER_COLOR);
  }
  floats[at + ROTATION] = checkNumeric(owner, 'rotation', rotation) % (2 * Math.PI);
  if (rotation) floats[at + EDGES] = FADED_OFF_GRID;
  return valid && allFinite(floats, at, CORNER_COLORS) && Number.isFinite(floats[at + BORDER_WIDTH] + rotation);
}

function checkFrame(owner: Owner, frame: Rectangle): void {
  checkNumeric(owner, 'frame.x', frame.x);
  checkNumeric(owner, 'frame.y', frame.y);
  checkNumeric(owner, 'frame.width', frame.width);
  checkNumeric(owner, 'frame.height', frame.height);
}
