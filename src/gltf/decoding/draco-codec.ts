import startModule from 'emscripten:draco';
import type { Codec, Decoded } from './codec';

export interface DracoRequest {
  /** Each by its id in the stream, with glTF's number for the type of component to give it in. */
  readonly attributes: readonly { readonly id: number; readonly componentType: number }[];
}

/** Its one array holds the indices, as 32-bit numbers from its start, and then the attributes. */
export interface DracoMesh extends Decoded {
  readonly indexCount: number;
  readonly vertexCount: number;
  /** In the order of the request. */
  readonly attributes: readonly { readonly byteOffset: number; readonly components: number }[];
}

/** The part of Draco's decoder that is used here. */
interface Draco extends Record<`DT_${string}`, number> {
  readonly HEAPU8: Uint8Array<ArrayBuffer>;
  readonly TRIANGULAR_MESH: number;
  Decoder: new () => Decoder;
  Mesh: new () => Mesh;
  DecoderBuffer: new () => { Init(bytes: Uint8Array, length: number): void };
  destroy(object: object): void;
  _malloc(length: number): number;
  _free(address: number): void;
}

interface Decoder {
  GetEncodedGeometryType(buffer: object): number;
  DecodeBufferToMesh(buffer: object, mesh: Mesh): { ok(): boolean; error_msg(): string };
  GetAttributeByUniqueId(mesh: Mesh, id: number): Attribute;
  GetTrianglesUInt32Array(mesh: Mesh, length: number, address: number): boolean;
  GetAttributeDataArrayForAllPoints(mesh: Mesh, from: Attribute, type: number, length: number, to: number): boolean;
}

interface Mesh {
  num_faces(): number;
  num_points(): number;
}

interface Attribute {
  /** 0 if there is no such attribute. */
  readonly ptr: number;
  num_components(): number;
}

/** By glTF's number for each. */
const COMPONENT_TYPES: Record<number, [name: `DT_${string}`, bytes: number]> = {
  5120: ['DT_INT8', 1],
  5121: ['DT_UINT8', 1],
  5122: ['DT_INT16', 2],
  5123: ['DT_UINT16', 2],
  5125: ['DT_UINT32', 4],
  5126: ['DT_FLOAT32', 4],
};
const INDEX_BYTES = 4;
const ALIGNMENT = 4;

export async function startDraco(wasm: string): Promise<Codec<DracoRequest, DracoMesh>> {
  const draco = (await startModule(wasm)) as Draco;
  return (bytes, request) => {
    const decoder = new draco.Decoder();
    const buffer = new draco.DecoderBuffer();
    const mesh = new draco.Mesh();
    try {
      buffer.Init(bytes, bytes.length);
      if (decoder.GetEncodedGeometryType(buffer) !== draco.TRIANGULAR_MESH) throw new Error('It is not a mesh.');
      const status = decoder.DecodeBufferToMesh(buffer, mesh);
      if (!status.ok()) throw new Error(status.error_msg());
      return readMesh(draco, decoder, mesh, request);
    } finally {
      for (const object of [mesh, buffer, decoder]) draco.destroy(object);
    }
  };
}

function readMesh(draco: Draco, decoder: Decoder, mesh: Mesh, request: DracoRequest): DracoMesh {
  const indexCount = 3 * mesh.num_faces();
  const vertexCount = mesh.num_points();
  let end = INDEX_BYTES * indexCount;
  const parts = request.attributes.map(({ id, componentType }) => {
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    if (!attribute.ptr) throw new Error(`It has no attribute ${id}.`);
    const [typeName, componentBytes] = COMPONENT_TYPES[componentType];
    const components = attribute.num_components();
    const byteOffset = end;
    const length = vertexCount * components * componentBytes;
    end += ALIGNMENT * Math.ceil(length / ALIGNMENT);
    return { attribute, type: draco[typeName], components, byteOffset, length };
  });

  const start = draco._malloc(end);
  if (!start) throw new Error('The decoder is out of memory.');
  try {
    decoder.GetTrianglesUInt32Array(mesh, INDEX_BYTES * indexCount, start);
    for (const { attribute, type, byteOffset, length } of parts) {
      if (!decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, length, start + byteOffset)) {
        throw new Error("An attribute doesn't fit the type of its accessor.");
      }
    }
    const attributes = parts.map(({ byteOffset, components }) => ({ byteOffset, components }));
    return { arrays: [draco.HEAPU8.slice(start, start + end)], indexCount, vertexCount, attributes };
  } finally {
    draco._free(start);
  }
}
