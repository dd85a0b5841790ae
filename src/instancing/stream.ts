import { nextVersion, NO_VERSION } from '../base/version';
import { grow } from '../math/grow';
import type { Floats } from '../math/vectors';
import type { AttributeType } from '../shading/vertex-fields';

/** Changes are tracked, and uploaded, in runs of this many instances. */
export const CHUNK = 128;

export interface StreamFormat {
  readonly attribute: string;
  /** What an instance has until it is given something else. */
  readonly initial: readonly number[];
  /** For a stream that holds several attributes. */
  readonly fields?: Readonly<Record<string, AttributeType>>;
}

/** In the order of their vertex buffers. */
export const STREAM_FORMATS = {
  positions: { attribute: 'i_position', initial: [0, 0, 0] },
  rotations: { attribute: 'i_rotation', initial: [0, 0, 0, 1] },
  scales: { attribute: 'i_scale', initial: [1, 1, 1] },
  shown: { attribute: 'i_shown', initial: [1] },
  colors: { attribute: 'i_color', initial: [1, 1, 1, 1] },
  uvRects: { attribute: 'i_uvRect', initial: [0, 0, 1, 1] },
  remainders: { attribute: 'i_remainder', initial: [0, 0, 0] },
} satisfies Record<string, StreamFormat>;

/** One property of every instance, packed as the vertex shader reads it. */
export class Stream {
  readonly format: StreamFormat;
  /** The numbers for each instance. */
  readonly size: number;
  values = new Float32Array(0);
  version = NO_VERSION;
  /** The version at which each chunk last changed. */
  chunkVersions = new Float64Array(0);

  constructor(format: StreamFormat) {
    this.format = format;
    this.size = format.initial.length;
  }

  reserve(count: number): void {
    const { size } = this;
    const { length } = this.values;
    if (count * size <= length) return;
    const values = (this.values = grow(this.values, count * size));
    this.#fillInitial(length, values.length);
    this.chunkVersions = grow(this.chunkVersions, Math.ceil(values.length / size / CHUNK));
  }

  /** Writes one instance's numbers, which are the initial ones while the stream isn't in use. */
  read(id: number, out: Floats | number[], at: number): void {
    const { size, values, format } = this;
    for (let i = 0; i < size; i++) out[at + i] = values.length ? values[id * size + i] : format.initial[i];
  }

  get(id: number): number[] {
    const numbers: number[] = [];
    this.read(id, numbers, 0);
    return numbers;
  }

  set(id: number, value: ArrayLike<number>): void {
    const { size, values } = this;
    for (let i = 0; i < size; i++) values[id * size + i] = value[i];
    this.markChunkEdited(Math.floor(id / CHUNK));
  }

  markChunkEdited(chunk: number): void {
    this.chunkVersions[chunk] = this.version = nextVersion();
  }

  /** Gives the initial numbers to the instances from `start` up to `end`. */
  reset(start: number, end: number): void {
    this.#fillInitial(start * this.size, end * this.size);
    this.version = nextVersion();
    for (let chunk = Math.floor(start / CHUNK); chunk * CHUNK < end; chunk++) this.chunkVersions[chunk] = this.version;
  }

  /** Takes the first `count` instances from `packed`, which has `stride` numbers for each. Any that it lacks are 1. */
  setAll(packed: Floats, count: number, stride = this.size): void {
    const { size, values } = this;
    if (stride === size) values.set(packed.length === count * size ? packed : packed.subarray(0, count * size));
    else for (let at = 0, from = 0; at < count * size; at++) values[at] = at % size < stride ? packed[from++] : 1;
    this.markEdited(count);
  }

  /** Says that `values` has been written to, for the first `count` instances. */
  markEdited(count: number): void {
    this.version = nextVersion();
    this.chunkVersions.fill(this.version, 0, Math.ceil(count / CHUNK));
  }

  /** Writes one instance, and then doubles what is written, since there may be millions. */
  #fillInitial(start: number, end: number): void {
    const { size, values, format } = this;
    for (let i = 0; i < size; i++) values[start + i] = format.initial[i];
    for (let done = size; start + done < end; done *= 2) {
      values.copyWithin(start + done, start, Math.min(start + done, end - done));
    }
  }
}
