import { memoize } from '../base/memoize';
import { ATTRIBUTE_SIZES, type AttributeName, type OwnedGeometry } from '../geometry/geometry';
import { cornersOf, listElements } from '../geometry/topology';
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

const QUAD = [0, 1, 2, 2, 1, 3];

/** All of a mesh that a pipeline depends on. Meshes that can share a pipeline have the same format object. */
export interface MeshFormat {
  readonly fields: VertexFields;
  readonly elements: 'points' | 'lines' | 'triangles';
}

const ELEMENTS_BY_CORNERS: Record<number, MeshFormat['elements']> = { 1: 'points', 2: 'lines', 3: 'triangles' };

const meshFormat = memoize((elements: MeshFormat['elements'], ...names: AttributeName[]): MeshFormat => {
  const types: Record<string, AttributeType> = {};
  for (const name of names) types[SHADER_ATTRIBUTES[name][0]] = `vec${ATTRIBUTE_SIZES[name]}` as AttributeType;
  if (elements !== 'triangles') types.a_other = 'vec4';
  return { fields: defineVertexFields('vertex', types), elements };
});

interface PackedMesh {
  readonly format: MeshFormat;
  readonly vertices: Float32Array;
  readonly indices: Uint32Array;
}

/**
 * Interleaves a mesh as a list of triangles. The APIs rasterise lines and points differently, so each of those becomes
 * a quad for the vertex shader to widen. Its corners carry `a_other`: the far end, and their own index in the mesh.
 */
export function packMesh(geometry: OwnedGeometry): PackedMesh {
  const { positions, topology } = geometry;
  const vertexCount = positions.length / 3;
  const corners = cornersOf(topology);
  const elements = listElements(topology, geometry.indices, vertexCount);
  const quads = corners < 3 ? elements.length / corners : undefined;
  const count = quads === undefined ? vertexCount : 4 * quads;
  const sourceOf = (i: number): number => (quads ? elements[corners === 2 ? i >> 1 : i >> 2] : i);

  const names = (Object.keys(SHADER_ATTRIBUTES) as AttributeName[]).filter((name) => geometry[name]);
  const format = meshFormat(ELEMENTS_BY_CORNERS[corners], ...names);
  const { fields } = format;
  const stride = fields.length;

  // Ones are left where a colour has no alpha.
  const vertices = new Float32Array(count * stride).fill(1);
  for (const name of names) {
    const values = geometry[name]!;
    const size = values.length / vertexCount;
    for (let i = 0, at = fields.offsets[SHADER_ATTRIBUTES[name][0]]; i < count; i++, at += stride) {
      const from = sourceOf(i) * size;
      for (let k = 0; k < size; k++) vertices[at + k] = values[from + k];
    }
  }
  if (quads === undefined) return { format, vertices, indices: elements };

  for (let i = 0, at = fields.offsets.a_other; i < count; i++, at += stride) {
    for (let k = 0; k < 3; k++) vertices[at + k] = positions[3 * sourceOf(i ^ 2) + k];
    vertices[at + 3] = sourceOf(i);
  }
  return { format, vertices, indices: new Uint32Array(6 * quads).map((_, i) => 4 * Math.floor(i / 6) + QUAD[i % 6]) };
}
