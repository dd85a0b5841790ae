import type { Rectangle } from '../backend/resources';
import { checkNumber, checkRectangle, type Owner } from '../math/checks';
import type { Vec2, Vec3 } from '../math/vectors';
import { SHOWN_IN, type Camera } from '../scene/camera';
import { locate, type CanvasPoint, type PointerInput } from './pointer';
import { PickView } from './pick-view';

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

/** The viewport that is given; or the camera's view that the user sees at a point, or its main one if none is there. */
export function viewportAt(owner: Owner, camera: Camera, point: CanvasPoint, given: Rectangle | undefined): Rectangle {
  if (given === undefined) return camera[SHOWN_IN].under(point.position, point.place) ?? camera.viewport;
  checkRectangle(owner, 'viewport', given);
  for (const name of ['width', 'height'] as const) checkNumber(owner, `viewport.${name}`, given[name], 1e-6);
  return given;
}

/**
 * The ray from a camera through an event, or through a position in CSS pixels from the canvas's top left, cut to what
 * the camera shows. Its direction has length 1. The viewport is the camera's view at that position, unless given.
 */
export function cameraRay(camera: Camera, at: PointerInput | Vec2, viewport?: Rectangle): Required<Ray> {
  const point = locate('cameraRay', camera, at);
  return new PickView(camera, point.position, viewportAt('cameraRay', camera, point, viewport)).span;
}
