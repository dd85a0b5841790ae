import { vec3 } from 'gl-matrix';
import type { Rectangle } from '../backend/resources';
import { checkType, checkVector } from '../math/checks';
import type { Point, Vec2, Vec3 } from '../math/vectors';
import { Camera, SHOWN_IN } from '../scene/camera';

/** A line in the world, from `near` to `far` along `direction`. */
export interface Ray {
  readonly origin: Vec3;
  /** Of any length but 0. Distances are in the world's units whatever it is. */
  readonly direction: Vec3;
  /** Default 0. */
  readonly near?: number;
  /** Default `Infinity`. */
  readonly far?: number;
}

/** The camera's view that the user sees at a position, or its main one if none is there. */
export function viewportAt(camera: Camera, position: Vec2): Rectangle {
  return camera[SHOWN_IN].under(position) ?? camera.viewport;
}

/**
 * The ray from a camera through a position in CSS pixels from the canvas's top left, cut to what the camera shows. Its
 * direction has length 1. The viewport is the camera's view at that position, unless given.
 */
export function cameraRay(camera: Camera, position: Vec2, viewport?: Rectangle): Required<Ray> {
  checkType('cameraRay', 'the camera', camera, Camera as never, 'a camera');
  const [x, y] = checkVector('cameraRay', 'the position', position, 2);
  const area = viewport ?? viewportAt(camera, position);
  const projection = camera.projectionMatrix(area.width / area.height);
  // An off-axis projection has its shift in the third column under perspective, and otherwise in the fourth.
  const right = ((2 * (x - area.x)) / area.width - 1 + projection[8] - projection[12]) / projection[0];
  const up = (1 - (2 * (y - area.y)) / area.height + projection[9] - projection[13]) / projection[5];

  const view = camera.viewMatrix();
  const sideways = [0, 4, 8].map((at) => right * view[at] + up * view[at + 1]);
  const origin = camera.transform.worldPosition;
  const direction: Point = [-view[2], -view[6], -view[10]];
  const converging = projection[15] === 0;
  const moved = converging ? direction : origin;
  vec3.add(moved, moved, sideways);
  const stretch = vec3.length(direction);
  vec3.normalize(direction, direction);
  return { origin, direction, near: camera.near * stretch, far: camera.far * stretch };
}
