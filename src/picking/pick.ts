import { vec3 } from 'gl-matrix';
import type { Rectangle } from '../backend/resources';
import { cornersOf } from '../geometry/topology';
import type { MeshInstancer } from '../instancing';
import { STATE } from '../materials/material';
import { checkInteger, checkType, checkVector, invalid, type Owner } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { contains } from '../math/rectangle';
import type { Mat4, Point, Vec2 } from '../math/vectors';
import type { Camera } from '../scene/camera';
import type { Primitive } from '../scene/primitive';
import { Scene } from '../scene/scene';
import { ALL_LAYERS, INDEX } from '../scene/scene-node';
import type { ClipPlane } from '../scene/section';
import { candidatesOn, type Candidate } from './candidates';
import { cutOut, interpolate, type MeshPoint } from './cut-out';
import { compareDrawOrder, stateOf } from './draw-order';
import { crossPlaced } from './placed-mesh';
import { locateIfShown, type PointerInput } from './pointer';
import { viewportAt, type Ray } from './ray';
import { capDistance, keptSpan } from './section';
import { shapeOf, type Picked } from './shape';
import { PickView } from './pick-view';
import type { Span } from './triangle-tree';
import { crossWidened } from './widened';

/** Where a ray first meets a scene. */
export interface Hit extends Picked {
  /** In the world. On a line or a point, it is the place that shows nearest to the pointer. */
  readonly point: Point;
  /** The triangle's normal in the world, of length 1, on the side that the ray came from. Lines face the ray. */
  readonly normal: Point;
  /** From the ray's origin. */
  readonly distance: number;
  /** The number of the triangle in the mesh, or of the line or the point. It is −1 on a cap. */
  readonly triangle: number;
  /** The mesh's `uvs` at the point, if it has any. */
  readonly uv: [u: number, v: number] | undefined;
  /** Where the hit is on the cap of a section, the plane that it lies in. */
  readonly cap: ClipPlane | undefined;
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

/** The thing that a camera shows at an event, or at a position in CSS pixels from the canvas's top left. */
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
  const view = new PickView(camera, point.position, viewport);
  return topHit(candidatesOn(view.span, view, scene[INDEX], options.layers ?? ALL_LAYERS), view, options.filter);
}

/** The nearest triangle on a ray, among those that would be drawn facing its origin. */
export function raycast(scene: Scene, ray: Ray, options: RaycastOptions = {}): Hit | undefined {
  checkQuery('raycast', scene, checkOptions('raycast', options, RAYCAST_OPTIONS));
  const { layers = ALL_LAYERS, filter } = options;
  const span = spanOf(ray);
  return nearestHit(candidatesOn(span, undefined, scene[INDEX], layers), span, undefined, filter);
}

/** @internal */
export function checkQuery(owner: Owner, scene: Scene, { layers = ALL_LAYERS }: RaycastOptions): void {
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

/** What doesn't test depth covers all that was drawn before it, however near that is. */
function topHit(candidates: Candidate[], view: PickView, filter: RaycastOptions['filter']): Hit | undefined {
  const { span } = view;
  const untested = candidates.filter((each) => !stateOf(each).depthTest);
  if (!untested.length) return nearestHit(candidates, span, view, filter);
  const hits = untested.flatMap((each) => nearestHit([each], { ...span }, view, filter) ?? []);
  const top = hits.sort((a, b) => compareDrawOrder(a, b, view)).pop();
  const tested = candidates.filter((each) => stateOf(each).depthTest);
  const later = top ? tested.filter((each) => compareDrawOrder(each, top, view) > 0) : tested;
  return nearestHit(later, { ...span, far: top?.distance ?? span.far }, view, filter) ?? top;
}

function nearestHit(
  candidates: Candidate[],
  span: Span,
  view: PickView | undefined,
  filter: RaycastOptions['filter'],
): Hit | undefined {
  let nearest: Hit | undefined;
  let nearestBias = 0;
  for (const candidate of candidates) {
    const { node, instance, entry } = candidate;
    const { depthBias } = stateOf(candidate);
    if (nearest) {
      const slack = SAME_PLANE * Math.abs(nearest.distance);
      if (entry > nearest.distance + slack) break;
      span.far = nearest.distance + slack * Math.sign(depthBias - nearestBias);
    }
    const hit = (!filter || filter(node, instance)) && hitOn(candidate, span, view);
    if (hit) [nearest, nearestBias] = [hit, depthBias];
  }
  return nearest;
}

function hitOn({ node, instance }: Picked, span: Span, view: PickView | undefined): Hit | undefined {
  const { topology, uvs } = node.mesh.geometry;
  const shape = shapeOf({ node, instance });
  const { triangles, matrix, material } = shape;
  const isWidened = cornersOf(topology) < 3;
  // A line or a point is hit beside the ray, so its planes are tested there.
  const kept = keptSpan(span, isWidened ? [] : shape.planes);
  const along = (distance: number): Point => vec3.scaleAndAdd([], span.origin, span.direction, distance) as Point;
  const toCap = capDistance(kept, shape);
  if (toCap !== undefined) {
    const cap = kept.entry!;
    const normal = vec3.subtract([], [0, 0, 0], cap.normal as vec3) as Point;
    return { node, instance, point: along(toCap), normal, distance: toCap, triangle: -1, uv: undefined, cap };
  }

  const values = instance === undefined ? undefined : (node as MeshInstancer).get(instance);
  const isDrawn = cutOut(node.mesh, material, values);
  const spot: (MeshPoint & Partial<Pick<Hit, 'point' | 'normal'>>) | undefined = isWidened
    ? crossWidened(view!, kept, shape, node.mesh, isDrawn)
    : crossPlaced(kept, triangles, matrix as Mat4, material[STATE].cull, isDrawn);
  if (!spot) return undefined;
  return {
    node,
    instance,
    point: spot.point ?? along(kept.far),
    normal: spot.normal ?? (vec3.negate([], span.direction) as Point),
    distance: kept.far,
    triangle: spot.element,
    uv: uvs && [interpolate(spot, uvs, 2, 0), interpolate(spot, uvs, 2, 1)],
    cap: undefined,
  };
}
