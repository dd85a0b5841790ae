import { vec3 } from 'gl-matrix';
import { SPHERE_LENGTH } from '../math/affine';
import type { SceneIndex } from '../scene/scene-index';
import { DRAWABLE } from '../scene/seams';

/** How far from `eye` a scene's meshes may reach in any direction, hidden ones included. */
export function sceneReach(index: SceneIndex, eye: Float64Array): number {
  const { spheres, drawables } = index;
  let farthest = 0;
  const include = (sphere: Float64Array): void => {
    // The sphere of something empty isn't a number, and fails this test.
    const reach = vec3.distance(sphere, eye) + sphere[3];
    if (reach > farthest) farthest = reach;
  };
  for (const { rows, size } of index.allBins()) {
    for (let place = 0; place < size; place++) include(spheres.subarray(rows[place] * SPHERE_LENGTH));
  }
  for (const node of drawables) {
    const drawable = node[DRAWABLE]!;
    if (!drawable.bound) continue;
    const sphere = new Float64Array(SPHERE_LENGTH);
    drawable.bound(sphere);
    include(sphere);
  }
  return farthest;
}
