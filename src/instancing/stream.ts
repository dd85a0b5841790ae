import { grow } from '../math/grow';
import { defineVertexFields, type AttributeType, type VertexFields } from '../shading/vertex-fields';

/** Changes are tracked, and uploaded, in runs of this many instances. */
export const CHUNK = 1024;

/** One property of every instance, packed as the vertex shader reads it. */
export class Stream {
  readonly attribute: string;
  readonly fields: VertexFields;
  /** What an instance has until it is given something else. */
  readonly initial: readonly number[];
  readonly size: number;
  values = new Float32Array(0);
  /** Rises with each edit. */
  version = 0;
  /** The version at which each chunk last changed. */
  chunkVersions = new Float64Array(0);

  constructor(attribute: string, initial: readonly number[]) {
    this.attribute = attribute;
    this.initial = initial;
    this.size = initial.length;
    this.fields = defineVertexFields('instance', {
      [attribute]: (this.size > 1 ? `vec${this.size}` : 'float') as AttributeType,
    });
  }

  reserve(count: number): void {
    const { size, initial, values: { length } } = this;
    if (count * size <= length) return;
    const values = (this.values = grow(this.values, count * size));
    for (let at = length; at < values.length; at++) values[at] = initial[at % size];
    this.chunkVersions = grow(this.chunkVersions, Math.ceil(values.length / size / CHUNK));
  }

  get(id: number): number[] {
    return this.values.length ? [...this.values.subarray(id * this.size, (id + 1) * this.size)] : [...this.initial];
  }

  set(id: number, value: ArrayLike<number>): void {
    const { size, values } = this;
    for (let i = 0; i < size; i++) values[id * size + i] = value[i];
    this.chunkVersions[Math.floor(id / CHUNK)] = ++this.version;
  }

  /** Takes the first `count` instances from `packed`, which has `stride` numbers for each. Any that it lacks are 1. */
  setAll(packed: Float32Array, count: number, stride = this.size): void {
    const { size, values } = this;
    if (stride === size) values.set(packed.length === count * size ? packed : packed.subarray(0, count * size));
    else for (let at = 0, from = 0; at < count * size; at++) values[at] = at % size < stride ? packed[from++] : 1;
    this.chunkVersions.fill(++this.version, 0, Math.ceil(count / CHUNK));
  }
}
