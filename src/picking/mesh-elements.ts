import { VERSION } from '../assets/asset';
import type { Version } from '../base/version';
import type { Mesh } from '../geometry/mesh';
import { listElements } from '../geometry/topology';
import type { MaterialState } from '../materials/material-state';
import type { MeshPoint } from './cut-out';
import { TriangleTree, type Span } from './triangle-tree';

/** Up to here, testing every triangle is as quick as walking a tree. */
const FEW_TRIANGLES = 64;
/** Triangles overlap by this share of their size, so that no ray slips between two that share an edge. */
const OVERLAP = 1e-9;

type Accepts = (spot: MeshPoint, distance: number) => boolean;

/** The triangles, lines or points of a mesh. Only triangles can be crossed by a ray. */
export class MeshElements {
  readonly positions: Float32Array;
  /** Three vertices for each triangle, two for each line, or one for each point. */
  readonly corners: Uint32Array;
  #searched = false;
  #tree: TriangleTree | undefined;

  constructor(positions: Float32Array, corners: Uint32Array) {
    this.positions = positions;
    this.corners = corners;
  }

  /** Finds the first crossing in the span, and shortens the span to it. */
  cross(span: Span, cull: MaterialState['cull'], accepts: Accepts | undefined): MeshPoint | undefined {
    const { positions: p, corners } = this;
    const [ox, oy, oz] = span.origin, [dx, dy, dz] = span.direction;
    let crossing: MeshPoint | undefined;
    // Möller and Trumbore's test.
    const test = (triangle: number): void => {
      const a = 3 * corners[3 * triangle], b = 3 * corners[3 * triangle + 1], c = 3 * corners[3 * triangle + 2];
      const abx = p[b] - p[a], aby = p[b + 1] - p[a + 1], abz = p[b + 2] - p[a + 2];
      const acx = p[c] - p[a], acy = p[c + 1] - p[a + 1], acz = p[c + 2] - p[a + 2];
      const hx = dy * acz - dz * acy, hy = dz * acx - dx * acz, hz = dx * acy - dy * acx;
      const facing = abx * hx + aby * hy + abz * hz;
      if (facing === 0 || cull === (facing > 0 ? 'front' : 'back')) return;
      const sx = ox - p[a], sy = oy - p[a + 1], sz = oz - p[a + 2];
      const u = (sx * hx + sy * hy + sz * hz) / facing;
      if (u < -OVERLAP || u > 1 + OVERLAP) return;
      const qx = sy * abz - sz * aby, qy = sz * abx - sx * abz, qz = sx * aby - sy * abx;
      const v = (dx * qx + dy * qy + dz * qz) / facing;
      const distance = (acx * qx + acy * qy + acz * qz) / facing;
      if (!(v >= -OVERLAP && u + v <= 1 + OVERLAP && distance >= span.near && distance <= span.far)) return;
      const spot = { element: triangle, vertices: [a / 3, b / 3, c / 3], weights: [1 - u - v, u, v] };
      if (accepts && !accepts(spot, distance)) return;
      span.far = distance;
      crossing = spot;
    };

    // A tree costs many searches to build, so geometry that changes before every ray never gets one.
    const count = corners.length / 3;
    if (this.#searched && count > FEW_TRIANGLES) this.#tree ??= new TriangleTree(p, corners);
    this.#searched = true;
    if (this.#tree) this.#tree.search(span, test);
    else for (let triangle = 0; triangle < count; triangle++) test(triangle);
    return crossing;
  }
}

const known = new WeakMap<Mesh, { version: Version; triangles: MeshElements }>();

/** Kept until the mesh is updated or collected. */
export function elementsOf(mesh: Mesh): MeshElements {
  const entry = known.get(mesh);
  if (entry?.version === mesh[VERSION]) return entry.triangles;
  const triangles = new MeshElements(mesh.positions, listElements(mesh.topology, mesh.indices, mesh.vertexCount));
  known.set(mesh, { version: mesh[VERSION], triangles });
  return triangles;
}
