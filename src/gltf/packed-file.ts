import { GLB_BUFFER, type GLTF } from '@gltf-transform/core';
import { DRACO, extensionOf } from './extensions';
import type { Bytes } from './source';

/** A run of Draco data, with the accessors that it fills. Several primitives may share one. */
export interface DracoStream {
  /** Names a mesh that uses it. */
  readonly label: string;
  readonly bytes: Bytes;
  readonly indices: Set<GLTF.IAccessor>;
  /** Each with the id of its attribute in the stream. */
  readonly attributes: Map<GLTF.IAccessor, number>;
}

interface DracoExtension {
  readonly bufferView: number;
  readonly attributes: Record<string, number>;
}

/** A file's JSON and data while its geometry is unpacked. What a decoder gives joins them as one more buffer. */
export class PackedFile {
  readonly json: GLTF.IGLTF;
  readonly #resources: Record<string, Bytes>;

  constructor(json: GLTF.IGLTF, resources: Record<string, Bytes>) {
    this.json = json;
    this.#resources = resources;
  }

  bytesOf({ buffer, byteOffset = 0, byteLength }: GLTF.IBufferView): Bytes {
    return this.#resources[this.json.buffers![buffer].uri || GLB_BUFFER].subarray(byteOffset, byteOffset + byteLength);
  }

  /** Gives a view of the whole of the new buffer. */
  addBuffer(bytes: Bytes): GLTF.IBufferView {
    const buffer = this.json.buffers!.length;
    // No file has this character in its name.
    const uri = `\0${buffer}`;
    this.#resources[uri] = bytes;
    this.json.buffers!.push({ uri, byteLength: bytes.length });
    return { buffer, byteLength: bytes.length };
  }

  /** Gives the index of the new view. */
  addView(bytes: Bytes): number {
    return this.json.bufferViews!.push(this.addBuffer(bytes)) - 1;
  }

  dracoStreams(): DracoStream[] {
    const { accessors = [], bufferViews = [], meshes = [] } = this.json;
    const streams = new Map<number, DracoStream>();
    for (const [index, { primitives }] of meshes.entries()) {
      for (const primitive of primitives) {
        const packed = extensionOf<DracoExtension>(primitive, DRACO);
        if (!packed) continue;
        const stream = streams.get(packed.bufferView) ?? {
          label: `meshes[${index}]`,
          bytes: this.bytesOf(bufferViews[packed.bufferView]),
          indices: new Set(),
          attributes: new Map(),
        };
        streams.set(packed.bufferView, stream);
        if (primitive.indices !== undefined) stream.indices.add(accessors[primitive.indices]);
        for (const [name, id] of Object.entries(packed.attributes)) {
          if (name in primitive.attributes) stream.attributes.set(accessors[primitive.attributes[name]], id);
        }
      }
    }
    return [...streams.values()];
  }
}
