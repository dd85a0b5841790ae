/** Why a node puts no pixel on the screen. */
import { vec3 } from 'gl-matrix';
import { cornersOf } from '../geometry/topology';
import { effectiveMaterial } from '../materials/effective-material';
import { MAPS, REACH, type Material } from '../materials/material';
import { SPHERE_LENGTH } from '../math/affine';
import type { MeshNode } from '../scene/mesh-node';
import { Primitive } from '../scene/primitive';
import type { SceneIndex } from '../scene/scene-index';
import { ROW, type SceneNode } from '../scene/scene-node';
import { DRAWABLE } from '../scene/seams';
import { facesSeen } from './faces';
import { figure, type Finding } from './finding';
import type { CameraView } from './camera-view';

type Cause = readonly [code: string, predicate: string];

/** What one view draws. */
export interface ViewScope {
  readonly index: SceneIndex;
  readonly view: CameraView;
  readonly layers: number;
  /** The view's own, in place of every mesh's. */
  readonly material: Material | undefined;
}

/** Under this many CSS pixels across, a mesh is unlikely to cover a sample. */
const SMALLEST_SEEN = 0.25;

export function materialOf(node: MeshNode, scope: ViewScope): Material | undefined {
  return scope.material ?? effectiveMaterial(node.mesh, node.material);
}

export function sphereOf(node: MeshNode, { index }: ViewScope): Float64Array {
  const sphere = index.spheres.slice(node[ROW] * SPHERE_LENGTH, (node[ROW] + 1) * SPHERE_LENGTH);
  node[DRAWABLE]?.bound?.(sphere);
  return sphere;
}

/** The first reason that applies, if any does. */
export function whyMissing(node: MeshNode, scope: ViewScope): Finding | undefined {
  const material = materialOf(node, scope);
  const cause =
    whyLeftOut(node, scope) ??
    whyUndrawable(node, material) ??
    whySizeless(node, scope) ??
    whyOutside(node, scope) ??
    whyUnseen(node, material!, scope);
  return cause && { code: cause[0], subject: node, message: `${node} ${cause[1]}` };
}

/** It holds for lights too. */
export function whyLeftOut(node: SceneNode, { index, layers }: ViewScope): Cause | undefined {
  if (index.masks[node[ROW]] & layers) return undefined;
  const hidden = lineOf(node).find(({ visible }) => !visible);
  if (hidden === node) return ['hidden', 'is hidden. Set its visible to true.'];
  if (hidden) return ['hidden-parent', `is hidden, because ${hidden} above it is. Set that one's visible to true.`];
  const masks = `Its layers are 0b${node.layers.toString(2)}, and the view's 0b${(layers >>> 0).toString(2)}`;
  return ['wrong-layer', `is on no layer that the view draws. ${masks}.`];
}

/** The node and all above it. */
function lineOf(node: SceneNode): SceneNode[] {
  const line = [node];
  for (let above = node.parent; above; above = above.parent) line.push(above);
  return line;
}

function whyUndrawable({ mesh }: MeshNode, material: Material | undefined): Cause | undefined {
  if (!material) return ['no-material', `has no material. Give it one, or set the material of ${mesh}.`];
  const disposed = [mesh, material, ...Object.values(material[MAPS])].find((asset) => asset?.disposed);
  return disposed && ['disposed', `uses ${disposed}, which is disposed. Give it a new one.`];
}

function whySizeless(node: MeshNode, scope: ViewScope): Cause | undefined {
  const { mesh } = node;
  const corners = cornersOf(mesh.topology);
  if ((mesh.indices?.length ?? mesh.vertexCount) < corners) return ['no-size', `draws ${mesh}, which is empty.`];
  const instances = node[DRAWABLE]?.instances;
  const isShown = (_: unknown, id: number): boolean => instances!.boundInstance(id, 1, new Float64Array(SPHERE_LENGTH));
  if (instances && !Array.from({ length: instances.end }).some(isShown)) return ['no-size', 'has no visible instance.'];
  if (corners < 3) return undefined;
  // A skin's joints place it, whatever its own scale.
  const isFlattened = ({ transform }: SceneNode): boolean => transform.scale.filter((each) => !each).length > 1;
  const flattened = node instanceof Primitive && node.pose ? undefined : lineOf(node).find(isFlattened);
  if (flattened) return ['no-size', `has no size, because ${flattened === node ? 'it' : flattened} has a scale of 0.`];
  return sphereOf(node, scope)[3] > 0 ? undefined : ['no-size', `has no size: all of ${mesh} lies at one point.`];
}

function whyOutside(node: MeshNode, scope: ViewScope): Cause | undefined {
  const { view, index } = scope;
  const { camera, near, far, frustum } = view;
  const sphere = sphereOf(node, scope);
  const corners = cornersAround(node, materialOf(node, scope)!, sphere);
  const depths = corners.map((corner) => view.depthOf(corner));
  const [nearest, farthest] = [Math.min(...depths), Math.max(...depths)];
  const at = `It is at ${[0, 1, 2].map((axis) => figure(sphere[axis]).replace(/,/g, '')).join(', ')}`;
  if (nearest > far) return ['beyond-far', `is ${figure(nearest)} away, and the far of ${camera} is ${figure(far)}.`];
  if (farthest <= 0 && farthest < near) return ['out-of-view', `is behind ${camera}, which looks down its −Z. ${at}.`];
  if (farthest < near) return ['before-near', `is closer than the near of ${camera}, which is ${figure(near)}.`];
  if (!frustum.intersects(sphere, 0)) return ['out-of-view', `is outside the view of ${camera}. ${at}.`];

  for (let section = index.sectionOf(node[ROW]); section; section = section.parent) {
    const cutsAll = section.planes.some(({ point, normal }) =>
      corners.every((corner) => vec3.dot(vec3.subtract([], corner, point as vec3), normal as vec3) < 0));
    if (cutsAll) return ['cut-away', 'is wholly behind a clip plane. A plane keeps the side that its normal faces.'];
  }
  return undefined;
}

/** Those of a box in the world that holds all that the node draws. */
function cornersAround(node: MeshNode, material: Material, sphere: Float64Array): vec3[] {
  const isExact = node instanceof Primitive && !node.pose && !material[REACH];
  const around = (sign: number): number[] => [0, 1, 2].map((axis) => sphere[axis] + sign * sphere[3]);
  const { min, max } = isExact ? node.mesh.bounds : { min: around(-1), max: around(1) };
  return Array.from({ length: 8 }, (_, i) => {
    const corner = [0, 1, 2].map((axis) => (i & (1 << axis) ? max : min)[axis]);
    return isExact ? vec3.transformMat4([], corner, node.transform.worldMatrix) : corner;
  });
}

function whyUnseen(node: MeshNode, material: Material, scope: ViewScope): Cause | undefined {
  const { alphaMode, opacity, color, alphaCutoff } = material;
  const least = alphaMode === 'mask' ? alphaCutoff : Number.MIN_VALUE;
  if (alphaMode !== 'opaque' && opacity * color[3] < least) {
    return ['transparent', `is wholly transparent: ${material} has an alpha of ${figure(opacity * color[3])}.`];
  }
  if (cornersOf(node.mesh.topology) < 3) return undefined;
  const pixels = scope.view.pixelsAcross(sphereOf(node, scope));
  if (pixels < SMALLEST_SEEN) return ['too-small', `is ${figure(pixels)} pixels across. Check its units.`];
  if (!(node instanceof Primitive) || material[REACH]) return undefined;
  if (!facesSeen(node, material, scope.view).next().done) return undefined;
  const cure = 'The camera may be inside it or edge on, or its triangles may wind clockwise. Try doubleSided';
  return ['facing-away', `turns no front face to the camera. ${cure}.`];
}
