import { vec3 } from 'gl-matrix';
import { VERSION } from '../assets/asset';
import type { Version } from '../base/version';
import type { Mesh } from '../geometry/mesh';
import { cornersOf, listElements } from '../geometry/topology';

/** Gaps may add up to this share of the surface. */
const TOLERANCE = 1e-4;

const known = new WeakMap<Mesh, { readonly version: Version; readonly closed: boolean }>();
const corners = [new Float64Array(3), new Float64Array(3), new Float64Array(3)];
const area = new Float64Array(3);
const edge = new Float64Array(3);

/** Whether the mesh's triangles enclose a volume, and face out of it. */
export function isClosed(mesh: Mesh): boolean {
  if (known.get(mesh)?.version !== mesh[VERSION]) known.set(mesh, { version: mesh[VERSION], closed: measure(mesh) });
  return known.get(mesh)!.closed;
}

/**
 * By the divergence theorem, the area vectors of a closed surface add up to 0, and their first moments to the volume
 * times the identity. Unlike a count of shared edges, that test allows for split seams and T-junctions.
 */
function measure({ geometry, vertexCount, bounds: { min, max } }: Mesh): boolean {
  const { positions, indices, topology } = geometry;
  if (cornersOf(topology) < 3) return false;
  const size = vec3.distance(min, max);
  const triangles = listElements(topology, indices, vertexCount);
  // Four rows: the moments about each axis, and then the plain sum.
  const sums = new Float64Array(12);
  let surface = 0;
  for (let first = 0; first < triangles.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      const at = 3 * triangles[first + corner];
      for (let axis = 0; axis < 3; axis++) corners[corner][axis] = (positions[at + axis] - min[axis]) / size;
    }
    const [a, b, c] = corners;
    surface += vec3.length(vec3.cross(area, vec3.subtract(area, b, a), vec3.subtract(edge, c, a)));
    for (let row = 0; row < 4; row++) {
      const arm = row < 3 ? (a[row] + b[row] + c[row]) / 3 : 1;
      for (let axis = 0; axis < 3; axis++) sums[3 * row + axis] += arm * area[axis];
    }
  }
  const volume = sums[0];
  return volume > 0 && sums.every((sum, at) => Math.abs(sum - (at % 4 ? 0 : volume)) <= TOLERANCE * surface);
}
