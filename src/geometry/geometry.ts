import { DiptychError } from '../backend/error';
import { checkChoice, type Owner } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { rememberQuantization } from './quantization';
import type { Range } from './ranges';
import { cornersOf, isList, topologies, type Topology } from './topology';

/** Offsets from a mesh's own values, three numbers a vertex, that a morph weight of 1 adds in full. */
export interface MorphTarget<Values = Float32Array> {
  readonly positions?: Values;
  readonly normals?: Values;
  readonly tangents?: Values;
}

/** A mesh's vertices, packed one attribute to an array. */
export interface Geometry<Values = ArrayLike<number>, Indices = ArrayLike<number>> {
  /** x, y, z. */
  positions: Values;
  /** x, y, z. Without them, faces are flat. */
  normals?: Values;
  /** u, v, from the top left of a texture. */
  uvs?: Values;
  /** A second set of u, v. */
  uvs1?: Values;
  /** Linear r, g, b, or r, g, b, a. */
  colors?: Values;
  /** x, y, z, and the sign of the bitangent. */
  tangents?: Values;
  /** Four joint numbers, for skinning. */
  joints?: Values;
  /** Four weights, one for each of `joints`. */
  weights?: Values;
  /** Values of your own for custom shaders, by name. Each has from one to four numbers for a vertex. */
  attributes?: Readonly<Record<string, Values | undefined>>;
  morphTargets?: readonly MorphTarget<Values>[];
  indices?: Indices;
  /** Default `'triangles'`. */
  topology?: Topology;
}

const MORPH_TARGET_OPTIONS: OptionKinds<MorphTarget> = { positions: 'object', normals: 'object', tangents: 'object' };

export const GEOMETRY_OPTIONS: OptionKinds<Geometry> = {
  ...MORPH_TARGET_OPTIONS,
  uvs: 'object',
  uvs1: 'object',
  colors: 'object',
  joints: 'object',
  weights: 'object',
  attributes: 'object',
  morphTargets: 'object',
  indices: 'object',
  topology: 'string',
};

export type OwnedGeometry = Geometry<Float32Array, Uint32Array> & { topology: Topology };

/** The numbers that each attribute has for a vertex. Colours may leave out their fourth. */
export const ATTRIBUTE_SIZES = {
  positions: 3,
  normals: 3,
  uvs: 2,
  uvs1: 2,
  colors: 4,
  tangents: 4,
  joints: 4,
  weights: 4,
};

export type AttributeName = keyof typeof ATTRIBUTE_SIZES;

/** Checks all of `geometry`, and copies each array that `owned` doesn't hold already. */
export function ownGeometry(owner: Owner, geometry: Geometry, owned?: OwnedGeometry): OwnedGeometry {
  const fault = (cause: string): DiptychError => invalidGeometry(owner, cause);
  const vertexCount = geometry.positions?.length / 3;
  if (!Number.isInteger(vertexCount)) {
    throw fault(`positions has ${geometry.positions?.length ?? 'no'} numbers. Give three for each vertex`);
  }

  const own = (name: string, values: ArrayLike<number>, size: number, kept?: Float32Array): Float32Array => {
    if (values.length !== size * vertexCount && !(name === 'colors' && values.length === 3 * vertexCount)) {
      throw fault(`${name} has ${values.length} numbers for ${vertexCount} vertices. Give ${size * vertexCount}`);
    }
    const copy = kept === values ? kept : new Float32Array(values);
    const inBytes = name === 'colors' && (values as Uint8Array).BYTES_PER_ELEMENT === 1;
    for (let i = 0; i < copy.length; i++) {
      if (inBytes) copy[i] /= 255;
      if (!Number.isFinite(copy[i])) throw fault(`${name}[${i}] is ${values[i]}. Give finite 32-bit floats`);
    }
    rememberQuantization(copy, values, inBytes);
    return copy;
  };

  const topology = checkChoice(owner, 'topology', geometry.topology ?? 'triangles', topologies());
  const result = { topology } as OwnedGeometry;
  for (const [name, size] of Object.entries(ATTRIBUTE_SIZES) as [AttributeName, number][]) {
    const values = geometry[name];
    if (values) result[name] = own(name, values, size, owned?.[name]);
  }

  const ownAttribute = ([name, values]: [string, ArrayLike<number> | undefined]): [string, Float32Array][] => {
    if (values === undefined) return [];
    const label = `attributes.${name}`;
    const size = [1, 2, 3, 4].find((each) => typeof values === 'object' && values?.length === each * vertexCount);
    if (size) return [[name, own(label, values, size, owned?.attributes?.[name])]];
    throw fault(`${label} has ${values?.length ?? 'no'} numbers for ${vertexCount} vertices. Give 1 to 4 for each`);
  };
  const { attributes } = geometry;
  result.attributes = attributes && Object.freeze(Object.fromEntries(Object.entries(attributes).flatMap(ownAttribute)));

  const ownTarget = (target: MorphTarget<ArrayLike<number>>, i: number): MorphTarget => {
    const label = `morphTargets[${i}]`;
    const given = Object.entries(checkOptions(`${owner}: ${label}`, target, MORPH_TARGET_OPTIONS));
    const copies = given.map(([name, values]) => [name, values && own(`${label}.${name}`, values, 3)]);
    return Object.freeze(Object.fromEntries(copies));
  };
  const { morphTargets, indices } = geometry;
  if (morphTargets && !Array.isArray(morphTargets)) throw fault('morphTargets is not an array. Give a list of them');
  result.morphTargets = morphTargets ? Object.freeze(Array.from(morphTargets, ownTarget)) : undefined;

  const run = indices?.length ?? vertexCount;
  const corners = cornersOf(topology);
  if (isList(topology) && run % corners) {
    throw fault(
      `${run} ${indices ? 'indices' : 'vertices'} don't make whole ${topology}. Give a multiple of ${corners}`,
    );
  }
  if (!indices) return result;
  for (let i = 0; i < run; i++) {
    if (!(Number.isInteger(indices[i]) && indices[i] >= 0 && indices[i] < vertexCount)) {
      throw fault(
        `indices[${i}] is ${indices[i]}, out of range for ${vertexCount} vertices. Give 0 to ${vertexCount - 1}`,
      );
    }
  }
  result.indices = indices === owned?.indices ? owned.indices : new Uint32Array(indices);
  return result;
}

/** Checks the numbers that a range of vertices has in each array, after they were written in place. */
export function checkVertices(owner: Owner, geometry: OwnedGeometry, [start, end]: Range): void {
  const check = (name: string, values: Float32Array | undefined): void => {
    if (!values) return;
    const size = sizeOf(values, geometry);
    for (let i = start * size; i < end * size; i++) {
      if (Number.isFinite(values[i])) continue;
      throw invalidGeometry(owner, `${name}[${i}] is ${values[i]}. Give finite 32-bit floats`);
    }
  };
  for (const name in ATTRIBUTE_SIZES) check(name, geometry[name as AttributeName]);
  for (const name in geometry.attributes) check(`attributes.${name}`, geometry.attributes[name]);
}

/** How many numbers one of the geometry's arrays has for a vertex. It is `NaN` where there is no vertex. */
export function sizeOf(values: Float32Array, { positions }: OwnedGeometry): number {
  return (3 * values.length) / positions.length;
}

function invalidGeometry(owner: Owner, cause: string): DiptychError {
  return new DiptychError('invalid-geometry', `${owner}: ${cause}.`);
}
