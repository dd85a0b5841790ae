/** Works out where a camera must stand to show a box, or a view that is spelt out. */
import { vec3 } from 'gl-matrix';
import { isEmptyBox, type Box } from '../math/box';
import { checkNumber, checkVector, invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Point, Vec3 } from '../math/vectors';
import { OrthographicCamera, type PerspectiveCamera } from '../scene/camera';
import { WORKABLE, clamp, orbitFrom, orbitOf, type Orbit, type OrbitLimits } from './orbit';

export interface FrameOptions {
  /** Multiplies the size of the box. Default 1.1. */
  margin?: number;
  /** Whether `near` and `far` are set to suit the box. Default true. */
  clip?: boolean;
}

/** A view to fly to. */
export interface OrbitView {
  /** In the world. Default: at the present distance and direction from the target. */
  position?: Vec3;
  /** Default: the present one. */
  target?: Vec3;
  /** An orthographic camera's `height`. Default: the present one. */
  height?: number;
}

/** All that the controls set of a camera. */
export interface Framing {
  readonly target: Point;
  readonly orbit: Orbit;
  /** Only an orthographic camera has one. */
  readonly height: number | undefined;
  readonly near: number;
  readonly far: number;
}

type OrbitCamera = PerspectiveCamera | OrthographicCamera;

const OWNER = 'OrbitControls';
const VIEW: OptionKinds<OrbitView> = { position: 'object', target: 'object', height: 'number' };
/** How many times nearer and farther than a framed box the clipping planes lie. */
const CLIP_SPAN = 100;

export function presentFraming(camera: OrbitCamera, target: Point): Framing {
  const height = camera instanceof OrthographicCamera ? camera.height : undefined;
  return { target: [...target], orbit: orbitOf(camera, target), height, near: camera.near, far: camera.far };
}

export function framingOfView(camera: OrbitCamera, present: Framing, view: OrbitView, limits: OrbitLimits): Framing {
  const { position, height = present.height } = checkOptions(`${OWNER}.flyTo`, view, VIEW);
  const target = [...checkVector(OWNER, 'target', view.target ?? present.target, 3)] as Point;
  const from = position && (checkVector(OWNER, 'position', position, 3) as vec3);
  const orbit = from ? orbitFrom(camera, from, target) : present.orbit;
  if (height === undefined) return { ...present, target, orbit };
  if (!present.height) throw invalid(OWNER, 'height', height, 'a position, since a perspective camera has no height');
  return { ...present, target, orbit, height: clamp(checkNumber(OWNER, 'height', height, WORKABLE[0]), limits.height) };
}

/** It keeps the present direction. An empty box gives `undefined`. */
export function framingOfBox(
  camera: OrbitCamera,
  present: Framing,
  box: Box,
  { margin = 1.1, clip = true }: FrameOptions,
  { aspect, limits }: { aspect: number; limits: OrbitLimits },
): Framing | undefined {
  checkNumber(OWNER, 'margin', margin, 0.01);
  if (box?.min && box.max && isEmptyBox(box)) return undefined;
  const min = checkVector(OWNER, 'box.min', box?.min, 3) as Point;
  const max = checkVector(OWNER, 'box.max', box.max, 3) as Point;
  const target = vec3.lerp([], min, max, 0.5) as Point;
  const radius = (margin * vec3.distance(min, max)) / 2;
  if (!radius) return { ...present, target };

  const narrowing = Math.min(aspect, 1);
  const isParallel = camera instanceof OrthographicCamera;
  const wanted = isParallel ? 2 * radius : radius / Math.sin(Math.atan(narrowing * halfSlope(camera)));
  const distance = clamp(wanted, limits.distance);
  return {
    target,
    orbit: { ...present.orbit, distance },
    height: isParallel ? clamp(clamp((2 * radius) / narrowing, limits.height), WORKABLE) : undefined,
    near: clip ? Math.min(distance, radius) / CLIP_SPAN : present.near,
    far: clip ? (distance + radius) * CLIP_SPAN : present.far,
  };
}

/** How far up the view reaches for each unit ahead. */
export function halfSlope(camera: PerspectiveCamera): number {
  return Math.tan((camera.fov * Math.PI) / 360);
}
