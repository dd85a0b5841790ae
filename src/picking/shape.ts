import type { mat4 } from 'gl-matrix';
import { cornersOf } from '../geometry/topology';
import type { MeshInstancer } from '../instancing';
import { effectiveMaterial } from '../materials/effective-material';
import { STATE, type Material } from '../materials/material';
import { affineToMat4 } from '../math/affine';
import type { Primitive } from '../scene/primitive';
import type { SceneIndex } from '../scene/scene-index';
import { INDEX, ROW } from '../scene/scene-node';
import { CAPPER, DEFORMER } from '../scene/seams';
import type { ClipPlane } from '../scene/section';
import { MeshElements, elementsOf } from './mesh-elements';

/** A primitive, or one instance of an instancer. */
export interface Picked {
  readonly node: Primitive | MeshInstancer;
  /** The instance's id, where `node` is a `MeshInstancer`. */
  readonly instance: number | undefined;
}

/** What one primitive or instance draws. */
export interface Shape {
  readonly material: Material;
  /** Its vertices as they are posed now, and the matrix that places them in the world. */
  readonly triangles: MeshElements;
  readonly matrix: mat4;
  /** Its own clip planes, and those of all above it. */
  readonly planes: readonly ClipPlane[];
  /** Whether the cuts that they make are filled. */
  readonly isCapped: boolean;
}

/** The scene's index must be up to date. */
export function shapeOf({ node, instance }: Picked): Shape {
  const { mesh } = node;
  const material = effectiveMaterial(mesh, node.material)!;
  const deformer = (node as Primitive).pose?.[DEFORMER];
  const atRest = elementsOf(mesh);
  const triangles = deformer ? new MeshElements(deformer.positions(mesh), atRest.corners) : atRest;
  const own = instance === undefined ? node.transform.worldMatrix : (node as MeshInstancer).worldMatrixOf(instance);
  const matrix = deformer?.placement ? affineToMat4(new Float64Array(16), deformer.placement, 0) : own;

  const section = (node[INDEX] as SceneIndex).sectionOf(node[ROW]);
  const planes: ClipPlane[] = [];
  for (let above = section; above; above = above.parent) planes.push(...above.planes);
  const { depthTest, isTransparent, transmits } = material[STATE];
  const isSolid = planes.length > 0 && depthTest && !isTransparent && !transmits && cornersOf(mesh.topology) === 3;
  const isCapped = isSolid && !!section!.cap?.[CAPPER].isClosed(mesh);
  return { material, triangles, matrix, planes, isCapped };
}
