import { Asset, OWNER } from '../assets/asset';
import { composeAffine, POSITION, ROTATION, SCALE } from '../math/affine';
import { emptyBox, enclosePoints, type Box } from '../math/box';
import { grow } from '../math/grow';
import type { Floats, Vec3 } from '../math/vectors';
import type { InstanceBounds } from '../scene/seams';
import { ScaleBounds } from './scale-bounds';
import { Stream, STREAM_FORMATS } from './stream';

/** Rounding moves a coordinate under 256 by at most this much. An error so small is not worth a stream. */
const NEGLIGIBLE_REMAINDER = 2 ** -17;

const parts = new Float64Array(10);
const remainder = new Float64Array(3);

/** An instancer's slots. As an asset, it has a copy on each device that draws it. */
export class Instances extends Asset implements InstanceBounds {
  readonly positions = new Stream(STREAM_FORMATS.positions);
  readonly rotations = new Stream(STREAM_FORMATS.rotations);
  readonly scales = new Stream(STREAM_FORMATS.scales);
  /** 0 for a slot that is hidden or free. */
  readonly shown = new Stream(STREAM_FORMATS.shown);
  readonly colors = new Stream(STREAM_FORMATS.colors);
  readonly uvRects = new Stream(STREAM_FORMATS.uvRects);
  /** What rounding to floats took off the positions. */
  readonly remainders = new Stream(STREAM_FORMATS.remainders);
  /** The streams in use. The last three above take no memory until an instance needs them. */
  streams: readonly Stream[] = [this.positions, this.rotations, this.scales, this.shown];
  /** The user's own, by name. */
  readonly attributes = new Map<string, Stream>();
  /** One past the highest slot that may be live. */
  end = 0;
  live = new Uint8Array(0);
  readonly free: number[] = [];
  /** It may overstate the truth, since edits to single instances only ever widen it. */
  positionBounds: Box = emptyBox();
  readonly #scaleBounds = new ScaleBounds();

  override readonly [OWNER]: object;

  constructor(instancer: object) {
    super('Instances');
    this[OWNER] = instancer;
  }

  override toString(): string {
    return `${this[OWNER]}`;
  }

  get count(): number {
    return this.end - this.free.length;
  }

  get largestScale(): number {
    return this.#scaleBounds.update(this).largest;
  }

  get mirrors(): boolean {
    return this.#scaleBounds.update(this).mirrors;
  }

  /** Gives `stream`, with room for every slot. */
  use(stream: Stream): Stream {
    if (!this.streams.includes(stream)) {
      const all = [this.positions, this.rotations, this.scales, this.shown, this.colors, this.uvRects, this.remainders];
      this.streams = all.filter((other) => other === stream || this.streams.includes(other));
      stream.reserve(this.end);
    }
    return stream;
  }

  /** Gives the stream of one of the user's attributes, which is made if it is new. */
  useAttribute(name: string, size: number): Stream {
    const stream = this.attributes.get(name) ?? new Stream({ attribute: name, initial: new Array(size).fill(0) });
    this.attributes.set(name, stream);
    stream.reserve(this.end);
    return stream;
  }

  resize(end: number): void {
    if (end === this.end) return;
    for (const stream of this.streams) stream.reserve(end);
    if (this.attributes.size) for (const stream of this.attributes.values()) stream.reserve(end);
    this.live = grow(this.live, end);
    this.end = end;
  }

  /** Makes the slots from `start` up to `end` live, with none of the values that they had before. */
  revive(start: number, end: number): void {
    for (let id = start; id < end; id++) this.live[id] = 1;
    for (const stream of this.streams) stream.reset(start, end);
    if (this.attributes.size) for (const stream of this.attributes.values()) stream.reset(start, end);
  }

  /** Writes one instance's position, in doubles. */
  readPosition(id: number, out: Floats | number[], at: number): void {
    this.positions.read(id, out, at);
    if (!this.remainders.values.length) return;
    for (let axis = 0; axis < 3; axis++) out[at + axis] += this.remainders.values[3 * id + axis];
  }

  setPosition(id: number, position: Vec3): void {
    let matters = this.remainders.values.length > 0;
    for (let axis = 0; axis < 3; axis++) {
      remainder[axis] = position[axis] - Math.fround(position[axis]);
      matters ||= Math.abs(remainder[axis]) > NEGLIGIBLE_REMAINDER;
    }
    this.positions.set(id, position);
    if (matters) this.use(this.remainders).set(id, remainder);
  }

  setAllPositions(positions: Floats, count: number): void {
    this.positions.setAll(positions, count);
    if (positions instanceof Float32Array && !this.remainders.values.length) return;
    const { values } = this.use(this.remainders);
    for (let i = 0; i < 3 * count; i++) values[i] = positions[i] - Math.fround(positions[i]);
    this.remainders.markEdited(count);
  }

  widenForPositions(start: number, end: number): void {
    for (let id = start; id < end; id++) {
      this.readPosition(id, parts, 0);
      enclosePoints(this.positionBounds, parts, 0, 3);
    }
  }

  /** Whether one instance's own scale turns counter-clockwise triangles clockwise. */
  isMirrored(id: number): boolean {
    const scales = this.scales.values;
    return scales[3 * id] * scales[3 * id + 1] * scales[3 * id + 2] < 0;
  }

  boundInstance(id: number, reach: number, sphere: Float64Array): boolean {
    if (!this.shown.values[id]) return false;
    const scales = this.scales.values;
    this.readPosition(id, sphere, 0);
    sphere[3] = reach * Math.max(Math.abs(scales[3 * id]), Math.abs(scales[3 * id + 1]), Math.abs(scales[3 * id + 2]));
    return true;
  }

  /** Writes one instance's matrix, relative to its instancer. */
  writeAffine(id: number, out: Float64Array, at: number): void {
    this.readPosition(id, parts, POSITION);
    this.rotations.read(id, parts, ROTATION);
    this.scales.read(id, parts, SCALE);
    composeAffine(out, at, parts);
  }
}
