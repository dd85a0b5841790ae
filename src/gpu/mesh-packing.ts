import { memoize } from '../base/memoize';
import { ATTRIBUTE_SIZES, type AttributeName, type OwnedGeometry } from '../geometry/geometry';
import { cornersOf, listElements } from '../geometry/topology';
import { defineVertexFields, type AttributeType, type VertexFields } from '../shading/vertex-fields';
import { linkLines } from './line-links';
import { uvIslandBounds } from './uv-islands';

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

/** The triangles of a quad, and of a second one that goes on from its end. */
const QUADS = [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5];

/** Every device takes a buffer of this many floats. Lines whose joins would need more go without them. */
const MAX_JOINED_FLOATS = 2 ** 26;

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

const meshFormat = memoize(
  (elements: MeshFormat['elements'], withUvBounds: boolean, ...names: AttributeName[]): MeshFormat => {
    const types: Record<string, AttributeType> = {};
    for (const name of names) types[SHADER_ATTRIBUTES[name][0]] = `vec${ATTRIBUTE_SIZES[name]}` as AttributeType;
    if (withUvBounds) types.a_uvBounds = 'vec4';
    return { fields: defineVertexFields('vertex', { ...types, ...EXTRA_FIELDS[elements] }), elements };
  },
);

interface PackedMesh {
  readonly format: MeshFormat;
  readonly vertices: Float32Array;
  readonly indices: Uint32Array;
}

/** Gives the mesh's vertex from which a packed vertex takes its values. */
type SourceOf = (vertex: number) => number;

/** Interleaves a mesh as a list of triangles. `withUvBounds` adds `a_uvBounds` to one of triangles that has UVs. */
export function packMesh(geometry: OwnedGeometry, withUvBounds: boolean): PackedMesh {
  const { positions, topology, uvs } = geometry;
  const vertexCount = positions.length / 3;
  const elements = listElements(topology, geometry.indices, vertexCount);
  const names = (Object.keys(SHADER_ATTRIBUTES) as AttributeName[]).filter((name) => geometry[name]);
  // Only a surface has tangents, and their attribute is needed for a line's neighbours.
  if (cornersOf(topology) < 3) return packQuads(geometry, names.filter((name) => name !== 'tangents'), elements);

  const bounds = withUvBounds && uvs && uvIslandBounds(uvs, elements);
  const format = meshFormat('triangles', !!bounds, ...names);
  const itself: SourceOf = (vertex) => vertex;
  const vertices = interleave(geometry, names, format, vertexCount, itself);
  if (bounds) fill(vertices, format, 'a_uvBounds', bounds, 4, itself);
  return { format, vertices, indices: elements };
}

/**
 * The APIs rasterise lines and points differently, so each becomes a quad for the vertex shader to widen. Its corners
 * carry `a_other`: the far end, and their own index in the mesh. Where lines meet, each also carries the points before
 * and after it, and has a second quad for the bend at its end.
 */
function packQuads(geometry: OwnedGeometry, names: AttributeName[], elements: Uint32Array): PackedMesh {
  const { positions, topology, joints, morphTargets } = geometry;
  const isPoints = topology === 'points';
  const joinedFormat = meshFormat('joined lines', false, ...names);
  // The shader can't pose a line's neighbours.
  const mayJoin = !isPoints && !joints && !morphTargets;
  const fits = 3 * elements.length * joinedFormat.fields.length <= MAX_JOINED_FLOATS;
  const links = mayJoin && fits ? linkLines(positions, elements) : undefined;

  const format = links ? joinedFormat : meshFormat(isPoints ? 'points' : 'lines', false, ...names);
  const ends = links?.ends ?? elements;
  const count = isPoints ? ends.length : ends.length / 2;
  const [corners, indexCount] = links ? [6, 12] : [4, 6];
  const elementOf = (vertex: number): number => Math.floor(vertex / corners);
  const endOf = (vertex: number, flip: number): number =>
    isPoints ? ends[elementOf(vertex)] : ends[2 * elementOf(vertex) + (+(vertex % corners > 1) ^ flip)];

  const vertices = interleave(geometry, names, format, count * corners, (vertex) => endOf(vertex, 0));
  fill(vertices, format, 'a_other', positions, 3, (vertex) => endOf(vertex, 1));
  const { offsets, length } = format.fields;
  for (let i = 0; i < count * corners; i++) vertices[i * length + offsets.a_other + 3] = endOf(i, 0);
  if (links) {
    fill(vertices, format, 'a_before', positions, 3, (vertex) => links.before[elementOf(vertex)]);
    fill(vertices, format, 'a_after', positions, 3, (vertex) => links.after[elementOf(vertex)]);
  }

  const cornerAt = (_: number, i: number): number => corners * Math.floor(i / indexCount) + QUADS[i % indexCount];
  return { format, vertices, indices: new Uint32Array(count * indexCount).map(cornerAt) };
}

function interleave(
  geometry: OwnedGeometry,
  names: readonly AttributeName[],
  format: MeshFormat,
  count: number,
  sourceOf: SourceOf,
): Float32Array {
  // Ones are left where a colour has no alpha.
  const vertices = new Float32Array(count * format.fields.length).fill(1);
  for (const name of names) {
    const values = geometry[name]!;
    const size = (3 * values.length) / geometry.positions.length;
    fill(vertices, format, SHADER_ATTRIBUTES[name][0], values, size, sourceOf);
  }
  return vertices;
}

/** Fills one field of every vertex from `values`, which has `size` numbers for each of the mesh's. */
function fill(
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
