import { NO_VERSION } from '../base/version';
import { TYPE, type Material } from '../materials/material';
import type { MaterialType } from '../materials/material-type';
import { shaderOf } from '../shading/material-shader';
import { floatsType, userAttribute, type AttributeType } from '../shading/vertex-fields';
import type { Instances } from './instances';
import { CHUNK, Stream } from './stream';

/** Follows which of an instancer's attributes its material reads. */
export class ReadAttributes {
  /** By their names in shaders. */
  streams: ReadonlyMap<string, Stream> = new Map();
  #type: MaterialType | undefined;
  #count = 0;

  /** True if `streams` may have changed. An instancer never loses an attribute. */
  update({ attributes }: Instances, { [TYPE]: type }: Material): boolean {
    if (type === this.#type && attributes.size === this.#count) return false;
    this.#type = type;
    this.#count = attributes.size;
    const names = shaderOf(type).userInputs?.attributes.filter((name) => attributes.has(name)) ?? [];
    this.streams = new Map(names.map((name) => [userAttribute(name), attributes.get(name)!]));
    return true;
  }
}

export function typesOf(streams: ReadonlyMap<string, Stream>): Record<string, AttributeType> {
  return Object.fromEntries([...streams].map(([name, { size }]) => [name, floatsType(size)]));
}

const merged = new WeakMap<Instances, Map<string, MergedStream>>();

/** The streams to draw with, where the one for `shown` also holds the user's attributes, if any are read. */
export function streamsWith(instances: Instances, own: ReadonlyMap<string, Stream>): readonly Stream[] {
  const { streams, shown } = instances;
  if (!own.size) return streams;
  const known = merged.get(instances) ?? new Map<string, MergedStream>();
  const key = [...own.keys()].join();
  merged.set(instances, known);
  if (!known.has(key)) known.set(key, new MergedStream(new Map([[shown.format.attribute, shown], ...own])));
  return streams.map((stream) => (stream === shown ? known.get(key)! : stream));
}

/** Several streams side by side. A pipeline has only eight vertex buffers, and an instancer's own may take them all. */
export class MergedStream extends Stream {
  readonly #parts: readonly Stream[];

  /** `parts` are by their names in shaders. */
  constructor(parts: ReadonlyMap<string, Stream>) {
    const initial = [...parts.values()].flatMap(({ format }) => format.initial);
    super({ attribute: [...parts.keys()].join(), initial, fields: typesOf(parts) });
    this.#parts = [...parts.values()];
  }

  /** Copies the chunks that have changed in its parts, for this many instances. */
  catchUp(count: number): void {
    const seen = this.version;
    this.reserve(count);
    for (let i = 0, offset = 0; i < this.#parts.length; offset += this.#parts[i++].size) {
      const part = this.#parts[i];
      if (part.version <= seen && seen !== NO_VERSION) continue;
      for (let chunk = 0; chunk * CHUNK < count; chunk++) {
        if (seen === NO_VERSION || part.chunkVersions[chunk] > seen) this.#copyChunk(part, offset, chunk, count);
      }
    }
  }

  #copyChunk({ values, size }: Stream, offset: number, chunk: number, count: number): void {
    const end = Math.min((chunk + 1) * CHUNK, count);
    for (let id = chunk * CHUNK; id < end; id++) {
      for (let i = 0; i < size; i++) this.values[id * this.size + offset + i] = values[id * size + i];
    }
    this.markChunkEdited(chunk);
  }
}
