import { vec3 } from 'gl-matrix';
import type { Box } from '../math/box';
import { PerspectiveCamera } from '../scene/camera';
import type { RenderOptions } from './options';

const FOV = 30;
/** The share of the picture that the model's box may reach across. */
const FILL = 0.92;

/** A camera that looks at the middle of a box from the options' angles, from as near as shows all of it. */
export function frame({ min, max }: Box, { width, height, azimuth, elevation }: RenderOptions): PerspectiveCamera {
  const radius = vec3.distance(min, max) / 2;
  if (!(radius > 0 && radius < Infinity)) throw new Error('It has nothing to draw.');
  const centre = vec3.lerp([], min, max, 0.5);
  const level = Math.cos(elevation);
  const back = [level * Math.sin(azimuth), Math.sin(elevation), level * Math.cos(azimuth)];
  const right = [Math.cos(azimuth), 0, -Math.sin(azimuth)];
  const up = vec3.cross([], back, right);
  const slope = FILL * Math.tan((FOV * Math.PI) / 360);

  let distance = 0;
  for (let corner = 0; corner < 8; corner++) {
    const offset = [0, 1, 2].map((axis) => (corner & (1 << axis) ? max : min)[axis] - centre[axis]);
    const reach = Math.max((Math.abs(vec3.dot(offset, right)) * height) / width, Math.abs(vec3.dot(offset, up)));
    distance = Math.max(distance, vec3.dot(offset, back) + Math.max(reach / slope, radius / 10));
  }
  const position = vec3.scaleAndAdd([], centre, back, distance);
  const camera = new PerspectiveCamera({ fov: FOV, position, near: radius / 20, far: distance + 2 * radius });
  camera.transform.lookAt(centre, up);
  return camera;
}
