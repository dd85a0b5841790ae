import { vec3, type mat4 } from 'gl-matrix';
import type { Rectangle } from '../backend/resources';
import { cornersOf } from '../geometry/topology';
import type { MeshInstancer } from '../instancing';
import { effectiveMaterial } from '../materials/effective-material';
import { STATE, type Material } from '../materials/material';
import { affineToMat4 } from '../math/affine';
import { checkInteger, checkType, checkVector, invalid, type Owner } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { contains } from '../math/rectangle';
import type { Mat4, Point, Vec2 } from '../math/vectors';
import type { Camera } from '../scene/camera';
import type { Primitive } from '../scene/primitive';
import { Scene } from '../scene/scene';
import { ALL_LAYERS, INDEX } from '../scene/scene-node';
import { DEFORMER } from '../scene/seams';
import { candidatesOn, type Candidate } from './candidates';
import { cutOut, interpolate, type Spot } from './cut-out';
import { crossPlaced } from './placed-mesh';
import { locateIfShown, type PointerInput } from './pointer';
import { viewportAt, type Ray } from './ray';
import { Sight } from './sight';
import type { Span } from './triangle-tree';
import { Triangles, trianglesOf } from './triangles';
import { crossWidened, reachOf } from './widened';

/** Where a ray first meets a scene. */
export interface Hit {
  readonly node: Primitive | MeshInstancer;
  /** The instance's id, where `node` is a `MeshInstancer`. */
  readonly instance: number | undefined;
  /** In the world. On a line or a point, it is the place that shows nearest to the pointer. */
  readonly point: Point;
  /** The triangle's normal in the world, of length 1, on the side that the ray came from. Lines face the ray. */
  readonly normal: Point;
  /** From the ray's origin. */
  readonly distance: number;
  /** The number of the triangle in the mesh, or of the line or the point. */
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

const RAY: OptionKinds<Ray> = { origin: 'object', direction: 'object', near: 'number', far: 'number' };
const RAYCAST_OPTIONS: OptionKinds<RaycastOptions> = { layers: 'number', filter: 'function' };
const PICK_OPTIONS: OptionKinds<PickOptions> = { layers: 'number', filter: 'function', viewport: 'object' };

/** Hits whose distances differ by less than this share lie in one plane, where the greater `depthBias` shows. */
const SAME_PLANE = 2 ** -16;

/** The nearest thing that a camera shows at an event, or at a position in CSS pixels from the canvas's top left. */
export function pick(
  scene: Scene,
  camera: Camera,
  at: PointerInput | Vec2,
  options: PickOptions = {},
): Hit | undefined {
  checkQuery('pick', scene, checkOptions('pick', options, PICK_OPTIONS));
  const point = locateIfShown('pick', camera, at);
  if (!point) return undefined;
  const viewport = viewportAt('pick', camera, point, options.viewport);
  if (!contains(viewport, point.position)) return undefined;
  const sight = new Sight(camera, point.position, viewport);
  return nearestHit(scene, sight.span, sight, options);
}

/** The nearest triangle on a ray, among those that would be drawn facing its origin. */
export function raycast(scene: Scene, ray: Ray, options: RaycastOptions = {}): Hit | undefined {
  checkQuery('raycast', scene, checkOptions('raycast', options, RAYCAST_OPTIONS));
  return nearestHit(scene, spanOf(ray), undefined, options);
}

function checkQuery(owner: Owner, scene: Scene, { layers = ALL_LAYERS }: RaycastOptions): void {
  checkType(owner, 'the scene', scene, Scene, 'a Scene');
  checkInteger(owner, 'layers', layers, -(2 ** 31), ALL_LAYERS);
}

function spanOf(ray: Ray): Span {
  const { near = 0, far = Infinity } = checkOptions('A ray', ray, RAY);
  const origin = [...checkVector('A ray', 'origin', ray.origin, 3)] as Point;
  const direction = [...checkVector('A ray', 'direction', ray.direction, 3)] as Point;
  if (!vec3.length(direction)) throw invalid('A ray', 'direction', '[0,0,0]', 'a vector with some length');
  if (!(near <= far)) throw invalid('A ray', 'near to far', `${near} to ${far}`, 'two numbers in rising order');
  return { origin, direction: vec3.normalize(direction, direction) as Point, near, far };
}

function nearestHit(scene: Scene, span: Span, sight: Sight | undefined, options: RaycastOptions): Hit | undefined {
  const { layers = ALL_LAYERS, filter } = options;
  let nearest: Hit | undefined;
  let nearestBias = 0;
  for (const candidate of candidatesOn(span, sight, scene[INDEX], layers)) {
    const { node, instance, entry } = candidate;
    const material = effectiveMaterial(node.mesh, node.material)!;
    if (nearest) {
      const slack = SAME_PLANE * Math.abs(nearest.distance);
      if (entry > nearest.distance + slack) break;
      span.far = nearest.distance + slack * Math.sign(material.depthBias - nearestBias);
    }
    const hit = (!filter || filter(node, instance)) && hitOn(candidate, material, span, sight);
    if (hit) [nearest, nearestBias] = [hit, material.depthBias];
  }
  return nearest;
}

/** A candidate's vertices as they are posed now, and the matrix that places them in the world. */
function shapeOf({ node, instance }: Candidate): { triangles: Triangles; matrix: mat4 } {
  const atRest = trianglesOf(node.mesh);
  const matrix = instance === undefined ? node.transform.worldMatrix : (node as MeshInstancer).worldMatrixOf(instance);
  const deformer = (node as Primitive).pose?.[DEFORMER];
  if (!deformer) return { triangles: atRest, matrix };
  const triangles = new Triangles(deformer.positions(node.mesh), atRest.corners);
  const { placement } = deformer;
  return { triangles, matrix: placement ? affineToMat4(new Float64Array(16), placement, 0) : matrix };
}

/** Shortens the span to the hit. */
function hitOn(candidate: Candidate, material: Material, span: Span, sight: Sight | undefined): Hit | undefined {
  const { node, instance } = candidate;
  const { topology, uvs } = node.mesh.geometry;
  const { triangles, matrix } = shapeOf(candidate);
  const values = instance === undefined ? undefined : (node as MeshInstancer).get(instance);
  const isDrawn = cutOut(node.mesh, material, values);
  const spot: (Spot & Partial<Pick<Hit, 'point' | 'normal'>>) | undefined =
    cornersOf(topology) === 3
      ? crossPlaced(span, triangles, matrix as Mat4, material[STATE].cull, isDrawn)
      : crossWidened(sight!, triangles, matrix, topology, reachOf(topology, material), isDrawn);
  if (!spot) return undefined;
  return {
    node,
    instance,
    point: spot.point ?? (vec3.scaleAndAdd([], span.origin, span.direction, span.far) as Point),
    normal: spot.normal ?? (vec3.negate([], span.direction) as Point),
    distance: span.far,
    triangle: spot.element,
    uv: uvs && [interpolate(spot, uvs, 2, 0), interpolate(spot, uvs, 2, 1)],
  };
}
