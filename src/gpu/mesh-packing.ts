import { memoize } from '../base/memoize';
import type { AttributeName } from '../geometry/geometry';
import type { Mesh } from '../geometry/mesh';
import type { Range } from '../geometry/ranges';
import { defineVertexFields, type AttributeType, type VertexFields } from '../shading/vertex-fields';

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
}

/** The attributes that packing adds to a mesh's own. */
const EXTRA_FIELDS: Record<MeshFormat['elements'], Record<string, AttributeType>> = {
  triangles: {},
  points: { a_other: 'vec4' },
  lines: { a_other: 'vec4' },
  'joined lines': { a_other: 'vec4', a_before: 'vec3', a_after: 'vec3' },
};

/** By their names in shaders: the arrays to pack, the numbers that each has for a vertex, and its field's type. */
export type Sources = Readonly<Record<string, readonly [values: Float32Array, size: number, type: AttributeType]>>;

/** What a pipeline wants of a mesh beyond its usual attributes. A mesh has a copy for each of these. */
export interface MeshExtras {
  /** Whether a mesh of triangles that has UVs gets `a_uvBounds`. */
  readonly uvBounds: boolean;
  /** Gives the user's attributes that are read. It throws if the mesh lacks one. */
  sourcesOf?(mesh: Mesh): Sources;
}

export const NO_EXTRAS: MeshExtras = { uvBounds: false };
export const UV_BOUNDS: MeshExtras = { uvBounds: true };

/** Interleaves a mesh as a list of triangles, in units that can be packed apart: vertices, lines or points. */
export interface MeshPacker {
  readonly format: MeshFormat;
  readonly units: number;
  /** How many packed vertices a unit takes. */
  readonly verticesPerUnit: number;
  listIndices(): Uint32Array;
  pack(units: Range): Float32Array;
  /** The units to pack again after an edit to some of the mesh's vertices, or `undefined` if it takes a new packer. */
  unitsWith(vertices: readonly Range[]): readonly Range[] | undefined;
}

const formatWith = memoize((elements: MeshFormat['elements'], fields: string): MeshFormat => {
  const types = Object.fromEntries(fields.split(' ').map((field) => field.split(':')));
  return { fields: defineVertexFields('vertex', { ...types, ...EXTRA_FIELDS[elements] }), elements };
});

export function meshFormat(elements: MeshFormat['elements'], sources: Sources): MeshFormat {
  return formatWith(elements, Object.entries(sources).map(([name, [, , type]]) => `${name}:${type}`).join(' '));
}

/** Gives the mesh's vertex from which a packed vertex takes its values. */
type SourceOf = (vertex: number) => number;

export function interleave(sources: Sources, format: MeshFormat, count: number, sourceOf: SourceOf): Float32Array {
  // Ones are left where a colour has no alpha.
  const vertices = new Float32Array(count * format.fields.length).fill(1);
  for (const [name, [values, size]] of Object.entries(sources)) fill(vertices, format, name, values, size, sourceOf);
  return vertices;
}

/** Fills one field of every vertex from `values`, which has `size` numbers for each of the mesh's. */
export function fill(
  vertices: Float32Array,
  { fields }: MeshFormat,
  field: string,
  values: Float32Array,
  size: number,
  sourceOf: SourceOf,
): void {
  for (let i = 0, at = fields.offsets[field]; at < vertices.length; i++, at += fields.length) {
    const from = sourceOf(i) * size;
    for (let k = 0; k < size; k++) vertices[at + k] = values[from + k];
  }
}
