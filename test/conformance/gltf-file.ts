/** Writes small glTF files and images byte by byte, with none of the loader's libraries, so that they can be odd. */
import { zlibSync } from 'fflate';

type Values = Float32Array | Uint32Array | Uint16Array | Int16Array | Uint8Array | Int8Array;
type Bytes = Uint8Array<ArrayBuffer>;
export type Item = Record<string, unknown>;

const COMPONENT_TYPES: Record<string, number> = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const TYPES: Record<number, string> = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };

/** A unit square that faces +Z. */
export const SQUARE = {
  positions: [-0.5, 0.5, 0, -0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0],
  uvs: [0, 0, 0, 1, 1, 1, 1, 0],
  indices: [0, 1, 2, 0, 2, 3],
};

export class GltfFile {
  readonly json: Item = { asset: { version: '2.0' } };
  readonly #parts: Uint8Array[] = [];
  #length = 0;

  /** Appends to one of the file's lists, and gives the index. */
  add(list: string, item: unknown): number {
    return ((this.json[list] ??= []) as unknown[]).push(item) - 1;
  }

  /** Declares an extension, and gives the property that holds its settings. */
  extension(name: string, settings: Item = {}): Item {
    if (!(this.json.extensionsUsed as string[] | undefined)?.includes(name)) this.add('extensionsUsed', name);
    return { extensions: { [name]: settings } };
  }

  view(values: ArrayBufferView, more?: Item): number {
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const view = { buffer: 0, byteOffset: this.#length, byteLength: bytes.length, ...more };
    this.#length += this.#parts[this.#parts.push(padded(bytes, 0)) - 1].length;
    return this.add('bufferViews', view);
  }

  /** A plain array is stored as floats. */
  accessor(values: Values | number[], size: number, more?: Item): number {
    const array = Array.isArray(values) ? new Float32Array(values) : values;
    const componentType = COMPONENT_TYPES[array.constructor.name];
    const bufferView = this.view(array);
    return this.add('accessors', { bufferView, componentType, type: TYPES[size], count: array.length / size, ...more });
  }

  /** A primitive that is `SQUARE`, but for what is given. */
  square({ attributes, ...more }: Item = {}): Item {
    const own = { POSITION: this.accessor(SQUARE.positions, 3), TEXCOORD_0: this.accessor(SQUARE.uvs, 2) };
    const indices = this.accessor(new Uint16Array(SQUARE.indices), 1);
    return { attributes: { ...own, ...(attributes as Item) }, indices, ...more };
  }

  /** A node with a mesh of its own. */
  node(primitives: Item | Item[], more?: Item): number {
    return this.add('nodes', { mesh: this.add('meshes', { primitives: [primitives].flat() }), ...more });
  }

  unlit(baseColorFactor: number[], baseColorTexture?: Item): number {
    const pbrMetallicRoughness = { baseColorFactor, baseColorTexture };
    return this.add('materials', { pbrMetallicRoughness, ...this.extension('KHR_materials_unlit') });
  }

  /** Unfiltered, unless `sampler` says otherwise. */
  texture(image: Uint8Array, sampler?: Item): number {
    const source = this.add('images', { bufferView: this.view(image), mimeType: 'image/png' });
    return this.add('textures', {
      source,
      sampler: this.add('samplers', { magFilter: 9728, minFilter: 9728, ...sampler }),
    });
  }

  /** A clip of one channel. */
  clip(name: string, node: number, path: string, times: number[], values: number[], interpolation = 'LINEAR'): number {
    const output = this.accessor(values, path === 'weights' ? 1 : path === 'rotation' ? 4 : 3);
    const samplers = [{ input: this.accessor(times, 1), output, interpolation }];
    return this.add('animations', { name, samplers, channels: [{ sampler: 0, target: { node, path } }] });
  }

  /** A clip of one second that takes one property between two values, unless `sampler` says otherwise. */
  pointerClip(pointer: string, from: number[], to: number[], sampler?: Item): number {
    const output = sampler?.output ?? this.accessor([...from, ...to], from.length);
    const samplers = [{ input: this.accessor([0, 1], 1), output, ...sampler }];
    const target = { path: 'pointer', ...this.extension('KHR_animation_pointer', { pointer }) };
    return this.add('animations', { samplers, channels: [{ sampler: 0, target }] });
  }

  /** Names the file's variants, and gives their indices. */
  variants(...names: string[]): number[] {
    const { extensions } = this.extension('KHR_materials_variants', { variants: names.map((name) => ({ name })) });
    this.json.extensions = { ...(this.json.extensions as Item), ...(extensions as Item) };
    return [...names.keys()];
  }

  /** The property that gives a primitive its materials in variants. */
  mapped(...mappings: [material: number, ...variants: number[]][]): Item {
    const settings = { mappings: mappings.map(([material, ...variants]) => ({ material, variants })) };
    return this.extension('KHR_materials_variants', settings);
  }

  binary(): Bytes {
    return join(this.#parts);
  }

  /** The `.gltf` form, whose buffer is `binary()` at `uri`. */
  text(uri?: string): string {
    return JSON.stringify({ buffers: this.#length ? [{ uri, byteLength: this.#length }] : undefined, ...this.json });
  }

  glb(): Bytes {
    const text = padded(new TextEncoder().encode(this.text()), 0x20);
    const header = words(true, 0x46546c67, 2, 28 + text.length + this.#length, text.length, 0x4e4f534a);
    return join([header, text, words(true, this.#length, 0x004e4942), this.binary()]);
  }
}

/** An RGBA image. `chunks` go before its pixels, by their four-letter names. */
export async function png(
  width: number,
  texels: Iterable<number>,
  chunks: Record<string, Uint8Array> = {},
): Promise<Bytes> {
  const data = [...texels];
  const rows = data.flatMap((byte, i) => (i % (4 * width) ? [byte] : [0, byte]));
  const header = join([words(false, width, data.length / (4 * width)), new Uint8Array([8, 6, 0, 0, 0])]);
  const all = { IHDR: header, ...chunks, IDAT: zlibSync(new Uint8Array(rows)), IEND: new Uint8Array(0) };
  const encoded = Object.entries(all).flatMap(([name, body]) => {
    const named = join([new TextEncoder().encode(name), body]);
    return [words(false, body.length), named, words(false, crc32(named))];
  });
  return join([words(false, 0x89504e47, 0x0d0a1a0a), ...encoded]);
}

export function words(littleEndian: boolean, ...values: number[]): Bytes {
  const view = new DataView(new ArrayBuffer(4 * values.length));
  values.forEach((value, i) => view.setUint32(4 * i, value, littleEndian));
  return new Uint8Array(view.buffer);
}

export function join(parts: Uint8Array[]): Bytes {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

function padded(bytes: Uint8Array, filler: number): Bytes {
  return join([bytes, new Uint8Array(-bytes.length & 3).fill(filler)]);
}

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
