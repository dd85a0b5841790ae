import { Asset } from '../assets/asset';
import { composeAffine, POSITION, ROTATION, SCALE } from '../math/affine';
import { emptyBox, enclosePoints, type Box } from '../math/box';
import { grow } from '../math/grow';
import { Stream } from './stream';

const parts = new Float64Array(10);

/** An instancer's slots. As an asset, it has a copy on each device that draws it. */
export class Instances extends Asset {
  readonly positions = new Stream('i_position', [0, 0, 0]);
  readonly rotations = new Stream('i_rotation', [0, 0, 0, 1]);
  readonly scales = new Stream('i_scale', [1, 1, 1]);
  /** 0 for a slot that is hidden or free. */
  readonly shown = new Stream('i_shown', [1]);
  readonly colors = new Stream('i_color', [1, 1, 1, 1]);
  readonly uvRects = new Stream('i_uvRect', [0, 0, 1, 1]);
  /** The streams in use. Colours and UV rects take no memory until an instance has one. */
  streams: readonly Stream[] = [this.positions, this.rotations, this.scales, this.shown];
  /** One past the highest slot that may be live. */
  end = 0;
  live = new Uint8Array(0);
  readonly free: number[] = [];
  /** These three may overstate the truth, since edits to single instances only ever widen them. */
  positionBounds: Box = emptyBox();
  largestScale = 1;
  mirrors = false;

  constructor() {
    super('Instances');
  }

  /** Gives `stream`, with room for every slot. */
  use(stream: Stream): Stream {
    if (!this.streams.includes(stream)) {
      this.streams = [this.positions, this.rotations, this.scales, this.shown, this.colors, this.uvRects].filter(
        (other) => other === stream || this.streams.includes(other),
      );
      stream.reserve(this.end);
    }
    return stream;
  }

  resize(end: number): void {
    if (end === this.end) return;
    for (const stream of this.streams) stream.reserve(end);
    this.live = grow(this.live, end);
    this.end = end;
  }

  widenForPositions(start: number, end: number): void {
    enclosePoints(this.positionBounds, this.positions.values, 3 * start, 3 * end);
  }

  widenForScales(start: number, end: number): void {
    const scales = this.scales.values;
    let largest = this.largestScale;
    for (let at = 3 * start; at < 3 * end; at += 3) {
      const x = scales[at], y = scales[at + 1], z = scales[at + 2];
      largest = Math.max(largest, Math.abs(x), Math.abs(y), Math.abs(z));
      if (x * y * z < 0) this.mirrors = true;
    }
    this.largestScale = largest;
  }

  /** Writes one instance's matrix, relative to its instancer. */
  writeAffine(id: number, out: Float32Array, at: number): void {
    for (let i = 0; i < 3; i++) {
      parts[POSITION + i] = this.positions.values[3 * id + i];
      parts[SCALE + i] = this.scales.values[3 * id + i];
    }
    for (let i = 0; i < 4; i++) parts[ROTATION + i] = this.rotations.values[4 * id + i];
    composeAffine(out, at, parts);
  }
}
