import type { Draw } from '../backend/pass';
import { memoize } from '../base/memoize';
import { ATTRIBUTE_SIZES, sizeOf, type AttributeName } from '../geometry/geometry';
import type { Mesh } from '../geometry/mesh';
import { describeQuantization, holds, quantizationOf } from '../geometry/quantization';
import type { Range } from '../geometry/ranges';
import { cornersOf, type Elements } from '../geometry/topology';
import { defineVertexFields, describeAttribute, floatsType } from '../shading/vertex-fields';
import type { AttributeType, VertexFields } from '../shading/vertex-fields';
import type { Releasable } from './releasable';
import type { WordTexture } from './word-texture';

/** Each attribute's name in shaders, and the constant that stands in for it where a mesh lacks it. */
export const SHADER_ATTRIBUTES: Record<AttributeName, readonly [name: string, absent: readonly number[]]> = {
  positions: ['a_position', [0, 0, 0]],
  normals: ['a_normal', [0, 0, 0]],
  uvs: ['a_uv', [0, 0]],
  uvs1: ['a_uv1', [0, 0]],
  colors: ['a_color', [1, 1, 1, 1]],
  tangents: ['a_tangent', [0, 0, 0, 0]],
  joints: ['a_joints', [0, 0, 0, 0]],
  weights: ['a_weights', [0, 0, 0, 0]],
};

/** All of a mesh that a pipeline depends on. Meshes that can share a pipeline have the same format object. */
export interface MeshFormat {
  readonly fields: VertexFields;
  readonly elements: 'points' | 'lines' | 'joined lines' | 'triangles';
  /** The words that each point or line has in its mesh's list of them, if there is one. */
  readonly entryLength?: number;
}

/** An array to pack, the numbers that it has for a vertex, its field's type, and whether that type may round them. */
export type Source = readonly [values: Float32Array, size: number, type: AttributeType, mayRound?: boolean];

/** By their names in shaders. */
export type Sources = Readonly<Record<string, Source>>;

/** What a pipeline wants of a mesh beyond its usual attributes. A mesh has a copy for each of these. */
export interface MeshExtras {
  /** Whether a mesh of triangles that has UVs gets `a_uvBounds`. */
  readonly uvBounds: boolean;
  /** Gives the user's attributes that are read. It throws if the mesh lacks one. */
  sourcesOf?(mesh: Mesh): Sources;
  /** Gives a number for each line, which ends its entry in the list of lines. */
  measure?(positions: Float32Array, lines: Elements): Float32Array;
}

export const NO_EXTRAS: MeshExtras = { uvBounds: false };
export const UV_BOUNDS: MeshExtras = { uvBounds: true };

/** One way to keep a mesh on a device. */
export interface MeshStore extends Releasable {
  readonly format: MeshFormat;
  /** What the vertex shader pulls its vertices from, where they are in no buffer. */
  readonly pulled?: WordTexture;
  upload(mesh: Mesh, extras: MeshExtras): void;
  /** Sends these vertices again. False if that is not enough to bring it up to date. */
  uploadEdits(vertices: readonly Range[]): boolean;
  /** Sets the draw's count, its indices and all of its vertex buffers. */
  fill(draw: Draw): void;
}

const formatWith = memoize((elements: MeshFormat['elements'], entryLength: number, fields: string): MeshFormat => {
  const types = Object.fromEntries(fields.split(' ').map((field) => field.split(':')));
  return { fields: defineVertexFields('vertex', types), elements, entryLength };
});

export function meshFormat(elements: MeshFormat['elements'], sources: Sources, entryLength = 0): MeshFormat {
  const fields = Object.entries(sources).map(([name, [, , type]]) => `${name}:${type}`);
  return formatWith(elements, entryLength, fields.join(' '));
}

/** The arrays of the mesh that shaders read, each in the format that it came in. */
export function sourcesOf(mesh: Mesh, extras: MeshExtras): Sources {
  const { geometry } = mesh;
  const corners = cornersOf(geometry.topology);
  const own = (Object.keys(SHADER_ATTRIBUTES) as AttributeName[]).flatMap((name): [string, Source][] => {
    const values = geometry[name];
    // Only a surface has tangents.
    if (!values || (name === 'tangents' && corners < 3)) return [];
    const exact = quantizationOf(values);
    // Colours in floats would be over half of a point cloud, and 16 bits are far finer than a screen.
    const rounds = !exact && name === 'colors' && corners === 1 && holds('unorm16', values, [0, values.length], true);
    const quantization = rounds ? 'unorm16' : exact;
    const size = ATTRIBUTE_SIZES[name];
    const type = quantization ? (`${quantization}x${size}` as AttributeType) : floatsType(size);
    return [[SHADER_ATTRIBUTES[name][0], [values, sizeOf(values, geometry), type, rounds]]];
  });
  return { ...Object.fromEntries(own), ...extras.sourcesOf?.(mesh) };
}

/** Whether each source's type can still hold these vertices, which have been edited. */
export function stillFit(sources: Sources, vertices: readonly Range[]): boolean {
  return Object.values(sources).every(([values, size, type, mayRound]) => {
    const { quantization } = describeAttribute(type);
    if (!quantization) return true;
    return vertices.every(([start, end]) => holds(quantization, values, [start * size, end * size], mayRound));
  });
}

/** A range of vertices, as the format lays them out. */
export function interleave(sources: Sources, { fields }: MeshFormat, [start, end]: Range): Uint32Array {
  const words = new Uint32Array((end - start) * fields.length);
  for (const [name, [values, given, type]] of Object.entries(sources)) {
    const { size, quantization } = describeAttribute(type);
    const { bits = 32, scale = 1 } = quantization ? describeQuantization(quantization) : {};
    // An unsigned array wraps a negative number to the right bits.
    const packed = new (bits === 8 ? Uint8Array : bits === 16 ? Uint16Array : Float32Array)(words.buffer);
    const perWord = 32 / bits;
    const stride = perWord * fields.length;
    for (let at = perWord * fields.offsets[name], from = start * given; at < packed.length; at += stride) {
      for (let k = 0; k < size; k++) {
        // A colour that has no alpha gets 1.
        const value = k < given ? values[from++] : 1;
        packed[at + k] = quantization ? Math.round(value * scale) : value;
      }
    }
  }
  return words;
}
