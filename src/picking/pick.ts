import { mat4, vec3 } from 'gl-matrix';
import type { Rectangle } from '../backend/resources';
import type { MeshInstancer } from '../instancing';
import { effectiveMaterial } from '../materials/effective-material';
import { STATE } from '../materials/material';
import { checkInteger, checkType, checkVector, invalid } from '../math/checks';
import { contains } from '../math/rectangle';
import type { Mat4, Point, Vec2 } from '../math/vectors';
import type { Camera } from '../scene/camera';
import type { Primitive } from '../scene/primitive';
import { Scene } from '../scene/scene';
import { ALL_LAYERS, INDEX } from '../scene/scene-node';
import { DEFORMER } from '../scene/seams';
import { candidatesOn, type Candidate } from './candidates';
import { crossPlaced } from './placed-mesh';
import { cameraRay, viewportAt, type Ray } from './ray';
import type { Span } from './triangle-tree';
import { Triangles, trianglesOf } from './triangles';

/** Where a ray first meets a scene. */
export interface Hit {
  readonly node: Primitive | MeshInstancer;
  /** The instance's id, where `node` is a `MeshInstancer`. */
  readonly instance: number | undefined;
  /** In the world. */
  readonly point: Point;
  /** The triangle's normal in the world, of length 1, on the side that the ray came from. */
  readonly normal: Point;
  /** From the ray's origin. */
  readonly distance: number;
  /** The triangle's number in the mesh. */
  readonly triangle: number;
  /** The mesh's `uvs` at the point, if it has any. */
  readonly uv: [u: number, v: number] | undefined;
}

export interface RaycastOptions {
  /** Only nodes whose `layers` share a bit with this are hit. Default: all 32. */
  layers?: number;
  /** The ray passes through whatever this refuses. */
  filter?: (node: Primitive | MeshInstancer, instance: number | undefined) => boolean;
}

export interface PickOptions extends RaycastOptions {
  /** The view's place on the canvas. Default: the camera's view at the position. */
  viewport?: Rectangle;
}

/** The nearest thing that a camera shows at a position in CSS pixels from the canvas's top left. */
export function pick(scene: Scene, camera: Camera, position: Vec2, options: PickOptions = {}): Hit | undefined {
  const ray = cameraRay(camera, position, options.viewport);
  const inView = contains(options.viewport ?? viewportAt(camera, position), position);
  return inView ? raycast(scene, ray, options) : undefined;
}

/** The nearest triangle on a ray, among those that would be drawn facing its origin. */
export function raycast(scene: Scene, ray: Ray, { layers = ALL_LAYERS, filter }: RaycastOptions = {}): Hit | undefined {
  checkType('raycast', 'the scene', scene, Scene, 'a Scene');
  checkInteger('raycast', 'layers', layers, -(2 ** 31), ALL_LAYERS);
  const span = spanOf(ray);
  let nearest: Hit | undefined;
  for (const candidate of candidatesOn(span, scene[INDEX], layers)) {
    if (candidate.entry > span.far) break;
    if (!filter || filter(candidate.node, candidate.instance)) nearest = hitOn(candidate, span) ?? nearest;
  }
  return nearest;
}

function spanOf(ray: Ray): Span {
  const origin = [...checkVector('A ray', 'origin', ray?.origin, 3)] as Point;
  const direction = [...checkVector('A ray', 'direction', ray.direction, 3)] as Point;
  const { near = 0, far = Infinity } = ray;
  if (!vec3.length(direction)) throw invalid('A ray', 'direction', '[0,0,0]', 'a vector with some length');
  if (!(near <= far)) throw invalid('A ray', 'near to far', `${near} to ${far}`, 'two numbers in rising order');
  return { origin, direction: vec3.normalize(direction, direction) as Point, near, far };
}

/** Shortens the span to the hit. */
function hitOn({ node, instance }: Candidate, span: Span): Hit | undefined {
  const { mesh } = node;
  const atRest = trianglesOf(mesh);
  let triangles = atRest;
  let matrix: mat4 = node.transform.worldMatrix;
  if (instance !== undefined) matrix = (node as MeshInstancer).worldMatrixOf(instance);
  const deformer = (node as Primitive).pose?.[DEFORMER];
  if (deformer) {
    triangles = new Triangles(deformer.positions(mesh), atRest.corners);
    matrix = mat4.translate([], matrix, deformer.offset);
  }
  const crossing = crossPlaced(span, triangles, matrix as Mat4, effectiveMaterial(mesh, node.material)![STATE].cull);
  if (!crossing) return undefined;

  const { triangle, weights, normal } = crossing;
  const { uvs } = mesh.geometry;
  const blend = (axis: number): number =>
    weights.reduce((sum, weight, corner) => sum + weight * uvs![2 * atRest.corners[3 * triangle + corner] + axis], 0);
  const point = vec3.scaleAndAdd([], span.origin, span.direction, span.far) as Point;
  return { node, instance, point, normal, distance: span.far, triangle, uv: uvs && [blend(0), blend(1)] };
}
