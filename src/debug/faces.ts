import { mat4, vec3 } from 'gl-matrix';
import { listElements } from '../geometry/topology';
import type { Material } from '../materials/material';
import type { Primitive } from '../scene/primitive';
import type { CameraView } from './camera-view';

/** A triangle that is drawn: its middle, and its normal on the side that is seen. */
export interface Face {
  readonly point: vec3;
  readonly normal: vec3;
}

/** The primitive's triangles that have an area and are not culled, in the world. */
export function* facesSeen(primitive: Primitive, material: Material, view: CameraView): Generator<Face> {
  const { mesh, pose, transform } = primitive;
  const matrix = transform.worldMatrix.slice();
  const positions = pose?.deform(mesh) ?? mesh.positions;
  const corners = listElements(mesh.topology, mesh.indices, mesh.vertexCount);
  const front = (mat4.determinant(matrix) < 0 ? -1 : 1) * (material.cull === 'front' ? -1 : 1);
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => vec3.transformMat4([], positions.subarray(3 * corners[i + k]), matrix));
    const normal = vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a));
    const side = Math.sign(vec3.dot(normal, view.from(a)));
    if (!side || (side !== front && !material.doubleSided)) continue;
    yield { point: vec3.lerp([], vec3.lerp([], a, b, 0.5), c, 1 / 3), normal: vec3.scale(normal, normal, side) };
  }
}
