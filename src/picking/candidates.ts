import { vec3 } from 'gl-matrix';
import { cornersOf } from '../geometry/topology';
import type { MeshInstancer } from '../instancing/mesh-instancer';
import { effectiveMaterial } from '../materials/effective-material';
import { SPHERE_LENGTH } from '../math/affine';
import type { MeshNode } from '../scene/mesh-node';
import type { Primitive } from '../scene/primitive';
import type { SceneIndex } from '../scene/scene-index';
import { spanInside } from './placed-mesh';
import type { Span } from './triangle-tree';

/** Something whose bounding sphere a span passes through. */
export interface Candidate {
  readonly node: Primitive | MeshInstancer;
  readonly instance: number | undefined;
  /** No hit on it can be nearer than this. */
  readonly entry: number;
}

/** Spheres are enlarged a little, since they are rounded to 32 bits and a mesh's corners lie exactly on them. */
const SPHERE_SLACK = 1.001;

/** What is drawn on `layers` and may lie on the span, nearest first. It reads the scene's tables, and walks no tree. */
export function candidatesOn(span: Span, index: SceneIndex, layers: number): Candidate[] {
  index.update();
  const { masks, spheres } = index;
  const candidates: Candidate[] = [];
  for (const bin of index.bins) {
    if (!drawsTriangles(bin)) continue;
    for (let place = 0; place < bin.size; place++) {
      const slot = bin.slots[place];
      if (!(masks[slot] & layers)) continue;
      const entry = enter(span, spheres, slot * SPHERE_LENGTH, spheres[slot * SPHERE_LENGTH + 3]);
      if (entry < Infinity) candidates.push({ node: index.drawer(slot) as Primitive, instance: undefined, entry });
    }
  }
  // Asking for `instances`, and not for the class, keeps the instancer out of apps that have none.
  for (const node of index.drawables as MeshInstancer[]) {
    if (node.instances && masks[node.slot] & layers && drawsTriangles(node)) addInstances(candidates, span, node);
  }
  return candidates.sort((a, b) => a.entry - b.entry);
}

function drawsTriangles({ mesh, material }: Pick<MeshNode, 'mesh' | 'material'>): boolean {
  return cornersOf(mesh.topology) === 3 && !mesh.disposed && effectiveMaterial(mesh, material)?.disposed === false;
}

function addInstances(candidates: Candidate[], span: Span, node: MeshInstancer): void {
  const { end, shown, positions, scales: { values: scales } } = node.instances;
  const { min, max } = node.mesh.bounds;
  const reach = vec3.length(vec3.max([], vec3.negate([], min), max));
  const inside = spanInside(span, node.transform.worldMatrix);
  for (let instance = 0, at = 0; instance < end; instance++, at += 3) {
    if (!shown.values[instance]) continue;
    const scale = Math.max(Math.abs(scales[at]), Math.abs(scales[at + 1]), Math.abs(scales[at + 2]));
    const entry = inside ? enter(inside, positions.values, at, reach * scale) : span.near;
    if (entry < Infinity) candidates.push({ node, instance, entry });
  }
}

/** Where the span enters a sphere whose centre starts at `centres[at]`, or `Infinity` if it never does. */
function enter({ origin, direction, near, far }: Span, centres: Float32Array, at: number, radius: number): number {
  const x = centres[at] - origin[0], y = centres[at + 1] - origin[1], z = centres[at + 2] - origin[2];
  const dx = direction[0], dy = direction[1], dz = direction[2];
  const squared = dx * dx + dy * dy + dz * dz;
  const middle = (x * dx + y * dy + z * dz) / squared;
  const miss = (x - middle * dx) ** 2 + (y - middle * dy) ** 2 + (z - middle * dz) ** 2;
  const half = Math.sqrt(((radius * SPHERE_SLACK) ** 2 - miss) / squared);
  return middle + half >= near && middle - half <= far ? middle - half : Infinity;
}
