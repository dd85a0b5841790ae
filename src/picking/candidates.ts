import { vec3 } from 'gl-matrix';
import { cornersOf } from '../geometry/topology';
import type { MeshInstancer } from '../instancing';
import { effectiveMaterial } from '../materials/effective-material';
import { SPHERE_LENGTH } from '../math/affine';
import type { MeshNode } from '../scene/mesh-node';
import type { Primitive } from '../scene/primitive';
import type { SceneIndex } from '../scene/scene-index';
import { ROW } from '../scene/scene-node';
import { DRAWABLE, type InstanceBounds } from '../scene/seams';
import { spanInside } from './placed-mesh';
import type { Span } from './triangle-tree';

/** Something whose bounding sphere a span passes through. */
export interface Candidate {
  readonly node: Primitive | MeshInstancer;
  readonly instance: number | undefined;
  /** No hit on it can be nearer than this. */
  readonly entry: number;
}

/** Spheres are enlarged a little, since a mesh's corners lie exactly on them. */
const SPHERE_SLACK = 1.001;

const sphere = new Float64Array(SPHERE_LENGTH);

/** What is drawn on `layers` and may lie on the span, nearest first. It reads the scene's tables, and walks no tree. */
export function candidatesOn(span: Span, index: SceneIndex, layers: number): Candidate[] {
  index.update();
  const { masks, spheres } = index;
  const candidates: Candidate[] = [];
  for (const bin of index.bins) {
    if (!drawsTriangles(bin)) continue;
    for (let place = 0; place < bin.size; place++) {
      const row = bin.rows[place];
      if (!(masks[row] & layers)) continue;
      const entry = enter(span, spheres, row * SPHERE_LENGTH);
      if (entry < Infinity) candidates.push({ node: index.ownerOf(row) as Primitive, instance: undefined, entry });
    }
  }
  for (const node of index.drawables as MeshInstancer[]) {
    const { instances } = node[DRAWABLE];
    if (instances && masks[node[ROW]] & layers && drawsTriangles(node)) addInstances(candidates, span, node, instances);
  }
  return candidates.sort((a, b) => a.entry - b.entry);
}

function drawsTriangles({ mesh, material }: Pick<MeshNode, 'mesh' | 'material'>): boolean {
  return cornersOf(mesh.topology) === 3 && !mesh.disposed && effectiveMaterial(mesh, material)?.disposed === false;
}

function addInstances(candidates: Candidate[], span: Span, node: MeshInstancer, instances: InstanceBounds): void {
  const { min, max } = node.mesh.bounds;
  const reach = vec3.length(vec3.max([], vec3.negate([], min), max));
  const inside = spanInside(span, node.transform.worldMatrix);
  for (let instance = 0; instance < instances.end; instance++) {
    if (!instances.boundInstance(instance, reach, sphere)) continue;
    const entry = inside ? enter(inside, sphere, 0) : span.near;
    if (entry < Infinity) candidates.push({ node, instance, entry });
  }
}

/** Where the span enters the sphere that starts at `spheres[at]`, or `Infinity` if it never does. */
function enter({ origin, direction, near, far }: Span, spheres: Float64Array, at: number): number {
  const x = spheres[at] - origin[0], y = spheres[at + 1] - origin[1], z = spheres[at + 2] - origin[2];
  const dx = direction[0], dy = direction[1], dz = direction[2];
  const squared = dx * dx + dy * dy + dz * dz;
  const middle = (x * dx + y * dy + z * dz) / squared;
  const miss = (x - middle * dx) ** 2 + (y - middle * dy) ** 2 + (z - middle * dz) ** 2;
  const half = Math.sqrt(((spheres[at + 3] * SPHERE_SLACK) ** 2 - miss) / squared);
  return middle + half >= near && middle - half <= far ? middle - half : Infinity;
}
