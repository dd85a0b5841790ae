import type { Accessor, Primitive, PrimitiveTarget } from '@gltf-transform/core';
import type { Geometry } from '../geometry/geometry';
import { cornersOf, isList, type Topology } from '../geometry/topology';
import { readFloats } from './accessors';
import type { LoadJob } from './load-job';

/** By glTF's primitive mode. */
const TOPOLOGIES: Topology[] = [
  'points',
  'lines',
  'line-loop',
  'line-strip',
  'triangles',
  'triangle-strip',
  'triangle-fan',
];
const MORPHABLE = ['POSITION', 'NORMAL', 'TANGENT'];
const INFLUENCES = 4;

type ReadAttribute = (name: string, holder?: Primitive | PrimitiveTarget) => Promise<Float32Array | undefined>;

/** `uvSets` are the numbers of the file's UV sets that become `uvs` and `uvs1`. */
export async function readGeometry(
  primitive: Primitive,
  uvSets: readonly number[],
  label: string,
  job: LoadJob,
): Promise<Geometry> {
  const topology = TOPOLOGIES[primitive.getMode()];
  if (!topology) throw job.invalid(`${label} has the mode ${primitive.getMode()}`);
  const vertexCount = primitive.getAttribute('POSITION')!.getCount();
  const { indices, kept } = readIndices(primitive.getIndices(), topology, vertexCount, label, job);

  const read: ReadAttribute = async (name, holder = primitive) => {
    const accessor = holder.getAttribute(name);
    if (!accessor) return undefined;
    if (accessor.getCount() !== vertexCount) {
      throw job.invalid(`${label} has ${accessor.getCount()} of ${name} for its ${vertexCount} vertices`);
    }
    await job.pause();
    const values = readFloats(accessor, label, job, kept);
    // Exporters write NaN for the normals and tangents of triangles with no area, so only NaN positions are errors.
    if (name !== 'POSITION' && zeroNonFinite(values)) {
      job.warnings.add(`${label}: ${name} has NaN, which is read as 0.`);
    }
    return values;
  };

  const morphed = primitive.listTargets().flatMap((target) => target.listSemantics());
  for (const name of morphed) if (!MORPHABLE.includes(name)) job.warnings.add(`${label}: ${name} is not morphed.`);

  const normals = await read('NORMAL');
  const tangents = normals && (await read('TANGENT'));
  const morphTargets = await job.each(primitive.listTargets(), async (target) => ({
    positions: await read('POSITION', target),
    normals: normals && (await read('NORMAL', target)),
    tangents: tangents && (await read('TANGENT', target)),
  }));
  return {
    topology,
    indices,
    positions: (await read('POSITION'))!,
    normals,
    tangents,
    uvs: await read(`TEXCOORD_${uvSets[0]}`),
    uvs1: await read(`TEXCOORD_${uvSets[1]}`),
    colors: await read('COLOR_0'),
    morphTargets: morphTargets.length ? morphTargets : undefined,
    ...(await readInfluences(read, label, job)),
  };
}

/** Where only some vertices are drawn, `kept` lists them and the indices count within it. */
function readIndices(
  accessor: Accessor | null,
  topology: Topology,
  vertexCount: number,
  label: string,
  job: LoadJob,
): { indices?: Uint32Array; kept?: Uint32Array } {
  const run = accessor?.getCount() ?? vertexCount;
  const whole = isList(topology) ? run - (run % cornersOf(topology)) : run;
  if (!accessor && whole === run) return {};
  job.claim(4 * whole, label);
  if (!accessor) return { kept: new Uint32Array(whole).map((_, i) => i) };

  const indices = new Uint32Array(accessor.getArray()!.subarray(0, whole));
  let first = vertexCount;
  let last = -1;
  for (const index of indices) {
    if (index < first) first = index;
    if (index > last) last = index;
  }
  if (last >= vertexCount) throw job.invalid(`${label} has the index ${last}, but only ${vertexCount} vertices`);

  // Primitives often share one long list of vertices. Each keeps only its own, so that its size and bounds are right.
  const places = new Uint32Array(Math.max(last - first + 1, 0));
  for (const index of indices) places[index - first] = 1;
  const kept = new Uint32Array(places.reduce((sum, used) => sum + used, 0));
  if (kept.length === vertexCount) return { indices };
  for (let i = 0, next = 0; i < places.length; i++) if (places[i]) kept[(places[i] = next++)] = first + i;
  return { indices: indices.map((index) => places[index - first]), kept };
}

/** Keeps each vertex's four strongest joints. */
async function readInfluences(
  read: ReadAttribute,
  label: string,
  job: LoadJob,
): Promise<Pick<Geometry, 'joints' | 'weights'>> {
  const joints = await read('JOINTS_0');
  const weights = await read('WEIGHTS_0');
  if (!joints || !weights) return {};
  for (let set = 1; ; set++) {
    const moreJoints = await read(`JOINTS_${set}`);
    const moreWeights = await read(`WEIGHTS_${set}`);
    if (!moreJoints || !moreWeights) return { joints, weights };
    for (let i = 0; i < moreWeights.length; i++) {
      if (!moreWeights[i]) continue;
      const start = i - (i % INFLUENCES);
      let weakest = start;
      for (let k = start + 1; k < start + INFLUENCES; k++) if (weights[k] < weights[weakest]) weakest = k;
      if (weights[weakest]) job.warnings.add(`${label}: a vertex keeps only its four strongest joints.`);
      if (moreWeights[i] > weights[weakest]) [joints[weakest], weights[weakest]] = [moreJoints[i], moreWeights[i]];
    }
  }
}

function zeroNonFinite(values: Float32Array): boolean {
  let found = false;
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) continue;
    values[i] = 0;
    found = true;
  }
  return found;
}
