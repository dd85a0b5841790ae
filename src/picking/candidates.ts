import { mat3, vec3, type mat4 } from 'gl-matrix';
import { cornersOf } from '../geometry/topology';
import type { MeshInstancer } from '../instancing';
import { effectiveMaterial } from '../materials/effective-material';
import { SPHERE_LENGTH } from '../math/affine';
import type { Mat4 } from '../math/vectors';
import type { MeshNode } from '../scene/mesh-node';
import type { Primitive } from '../scene/primitive';
import type { SceneIndex } from '../scene/scene-index';
import { ROW } from '../scene/scene-node';
import { DRAWABLE, type InstanceBounds } from '../scene/seams';
import { spanInside } from './placed-mesh';
import type { Picked } from './shape';
import type { PickView } from './pick-view';
import type { Span } from './triangle-tree';
import { reachOf, worldRadiusOf } from './widened';

/** Something whose bounding sphere a query reaches. */
export interface Candidate extends Picked {
  /** No hit on it can be nearer than this. */
  readonly entry: number;
}

/** Spheres are enlarged a little, since a mesh's corners lie exactly on them. */
const SPHERE_SLACK = 1.001;

/** Gives the `entry` for the sphere that starts at `spheres[at]`, or `Infinity` for a miss. */
type Enter = (spheres: Float64Array, at: number) => number;

const sphere = new Float64Array(SPHERE_LENGTH);

/** How a query tests spheres. */
interface SphereTests {
  /** For triangles in the world; and, where that is quicker, for those in a matrix's own space. */
  readonly triangles: Enter;
  trianglesInside?(matrix: Mat4): Enter;
  /** For lines or points that are hit within `reach` CSS pixels and `margin` units, if the query can hit any. */
  widened(reach: number, margin: number): Enter | undefined;
}

/** What is drawn on `layers` and may lie on the span, nearest first. Lines and points count only with a view. */
export function candidatesOn(span: Span, view: PickView | undefined, index: SceneIndex, layers: number): Candidate[] {
  const tests: SphereTests = {
    triangles: (spheres, at) => enter(span, spheres, at),
    trianglesInside: (matrix) => enterInside(span, matrix),
    widened: (reach, margin) => view && enterOnScreen(view, reach, reach, margin),
  };
  return findCandidates(tests, index, layers).sort((a, b) => a.entry - b.entry);
}

/** What is drawn on `layers` and may show within so many CSS pixels across and down from a view's position. */
export function candidatesAround(view: PickView, x: number, y: number, index: SceneIndex, layers: number): Candidate[] {
  const widened = (reach: number, margin: number): Enter => enterOnScreen(view, x + reach, y + reach, margin);
  return findCandidates({ triangles: widened(0, 0), widened }, index, layers);
}

/** It reads the scene's tables, and walks no tree. */
function findCandidates(tests: SphereTests, index: SceneIndex, layers: number): Candidate[] {
  index.update();
  const { masks, spheres } = index;
  const candidates: Candidate[] = [];
  const testFor = ({ mesh, material: override }: Pick<MeshNode, 'mesh' | 'material'>): Enter | undefined => {
    const material = effectiveMaterial(mesh, override);
    if (mesh.disposed || !material || material.disposed) return undefined;
    if (cornersOf(mesh.topology) === 3) return tests.triangles;
    const reach = reachOf(mesh.topology, material);
    return reach ? tests.widened(reach, worldRadiusOf(mesh.topology, material)) : undefined;
  };

  for (const bin of index.allBins()) {
    const test = testFor(bin);
    for (let place = 0; test && place < bin.size; place++) {
      const row = bin.rows[place];
      if (!(masks[row] & layers)) continue;
      const entry = test(spheres, row * SPHERE_LENGTH);
      if (entry < Infinity) candidates.push({ node: index.ownerOf(row) as Primitive, instance: undefined, entry });
    }
  }
  for (const node of index.drawables as MeshInstancer[]) {
    const { instances } = node[DRAWABLE];
    const test = instances && masks[node[ROW]] & layers ? testFor(node) : undefined;
    if (!test) continue;
    const matrix = node.transform.worldMatrix;
    const ownTest = test === tests.triangles ? tests.trianglesInside?.(matrix) : undefined;
    addInstances(candidates, node, instances!, ownTest ?? placed(test, matrix));
  }
  return candidates;
}

function addInstances(candidates: Candidate[], node: MeshInstancer, instances: InstanceBounds, test: Enter): void {
  const { min, max } = node.mesh.bounds;
  const reach = vec3.length(vec3.max([], vec3.negate([], min), max));
  for (let instance = 0; instance < instances.end; instance++) {
    if (!instances.boundInstance(instance, reach, sphere)) continue;
    const entry = test(sphere, 0);
    if (entry < Infinity) candidates.push({ node, instance, entry });
  }
}

/** For spheres in a matrix's own space. */
function enterInside(span: Span, matrix: Mat4): Enter {
  const inside = spanInside(span, matrix);
  return (spheres, at) => (inside ? enter(inside, spheres, at) : span.near);
}

/** The ray needn't touch the sphere of a line or a point, so it has no entry. */
function enterOnScreen(view: PickView, reachAcross: number, reachDown: number, margin: number): Enter {
  const isNearby = view.nearby(reachAcross, reachDown);
  return (spheres, at) => {
    const radius = (spheres[at + 3] + margin) * SPHERE_SLACK;
    return isNearby(spheres[at], spheres[at + 1], spheres[at + 2], radius) ? -Number.MAX_VALUE : Infinity;
  };
}

/** Moves a sphere from a matrix's own space to the world, and tests it there. */
function placed(test: Enter, matrix: Mat4): Enter {
  const stretch = Math.hypot(...mat3.fromMat4([], matrix as mat4));
  return (own) => {
    vec3.transformMat4(own, own, matrix as mat4);
    own[3] *= stretch;
    return test(own, 0);
  };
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
