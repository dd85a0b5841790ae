import { vec3 } from 'gl-matrix';
import { AFFINE_LENGTH, transformPoint } from '../../math/affine';
import { checkBoolean, type Owner } from '../../math/checks';
import type { Color } from '../../math/color';
import type { Mat4, Point, Vec3 } from '../../math/vectors';
import type { Transform } from '../../scene/transform';
import { allFinite, checkLayers, checkLength, EVERY_VIEW, writeTransform } from '../calls/arguments';
import { writeColor } from '../calls/packed-color';
import { WorldRecords } from '../quads/world-records';

export interface GizmoStyle {
  /** Default white. */
  color?: Color;
  /** In CSS pixels. Default 1. */
  width?: number;
  /** False draws it over the scene. Default true. */
  depthTest?: boolean;
  /** It shows in the views whose `layers` share a bit with this. Default: in every view. */
  layers?: number;
}

/** Where each part starts in a line's record. */
const START = 0;
const WIDTH = 3;
const END = 4;
const COLOR = 7;
export const LINE_LENGTH = 8;

/** Kept in the lowest bits of the width: whether a neighbouring line draws the round end that the two share. */
const JOINED_START = 1;
const JOINED_END = 2;

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];
const X: Point = [1, 0, 0];
const Y: Point = [0, 1, 0];
const axes: Point[] = [[0, 0, 0], [0, 0, 0], [0, 0, 0]];

/** Writes one frame's lines, a gizmo at a time. If any number is invalid, the whole gizmo is dropped. */
export class GizmoPen {
  readonly tested = new WorldRecords(LINE_LENGTH, [START, END]);
  readonly onTop = new WorldRecords(LINE_LENGTH, [START, END]);
  #owner: Owner = '';
  #lines = this.tested;
  #first = 0;
  #valid = true;
  #joins = 0;
  #layers = EVERY_VIEW;
  /** The matrix that points pass through, if any does. */
  readonly #space = new Float64Array(AFFINE_LENGTH);
  #inWorld = true;
  /** The next line's two points. The second is where the pen is. */
  readonly #points = new Float64Array(6);
  /** The rest of its record. */
  readonly #floats = new Float32Array(LINE_LENGTH);
  readonly #words = new Uint32Array(this.#floats.buffer);

  begin(owner: Owner, { color = '#fff', depthTest = true, layers }: GizmoStyle, width: number): this {
    this.#owner = owner;
    this.#lines = checkBoolean(owner, 'depthTest', depthTest) ? this.tested : this.onTop;
    this.#layers = checkLayers(owner, layers);
    this.#first = this.#lines.count;
    this.#inWorld = true;
    this.#floats[WIDTH] = width;
    this.#valid = width > 0 && width < 1e30;
    return this.useColor(color);
  }

  useColor(color: Color): this {
    return this.require(writeColor(this.#owner, 'color', color, this.#words, COLOR));
  }

  require(condition: boolean): this {
    this.#valid &&= condition;
    return this;
  }

  /** Points are in the space of `transform` from now on. */
  within(transform: Transform | Mat4 | undefined): this {
    if (transform != null) writeTransform(this.#owner, transform, this.#space, 0);
    else this.#space.set(IDENTITY);
    this.#inWorld = false;
    return this;
  }

  /** Points are measured from `origin` from now on, with z along `normal`. */
  facing(origin: Vec3, normal: Vec3): this {
    const x = axes[0], y = axes[1], z = axes[2];
    checkLength(this.#owner, 'a point', origin, 3);
    vec3.normalize(z, checkLength(this.#owner, 'normal', normal, 3) as vec3);
    vec3.normalize(x, vec3.cross(x, Math.abs(z[1]) < 0.999 ? Y : X, z));
    vec3.cross(y, z, x);
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 3; column++) this.#space[4 * row + column] = axes[column][row];
      this.#space[4 * row + 3] = origin[row];
    }
    this.#inWorld = false;
    return this.require(vec3.squaredLength(z) > 0);
  }

  moveTo(point: Vec3): this {
    const points = this.#points;
    checkLength(this.#owner, 'a point', point, 3);
    this.#joins = 0;
    for (let axis = 0; axis < 3; axis++) {
      points[axis] = points[3 + axis];
      points[3 + axis] = point[axis];
    }
    if (!this.#inWorld) transformPoint(points, 3, this.#space, 0, point);
    return this;
  }

  lineTo(point: Vec3): this {
    const lines = this.#lines;
    const at = lines.open();
    this.#words[WIDTH] = (this.#words[WIDTH] & ~(JOINED_START | JOINED_END)) | this.#joins;
    this.moveTo(point).require(allFinite(this.#points, 0, 6));
    lines.words[at + WIDTH] = this.#words[WIDTH];
    lines.words[at + COLOR] = this.#words[COLOR];
    lines.place(this.#points, this.#layers);
    lines.count++;
    if (!this.#valid) lines.count = this.#first;
    this.#joins = JOINED_START;
    return this;
  }

  /** The last line of a loop, back to where it began. */
  closeAt(point: Vec3): this {
    this.#joins |= JOINED_END;
    return this.lineTo(point);
  }

  clear(): void {
    this.tested.count = this.onTop.count = 0;
  }
}
