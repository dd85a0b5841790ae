import { BundleGroup } from 'three/webgpu';
import * as ordinary from './three.js';

/** For scenes that never change: the draws are recorded once, and no matrix is worked out again. */
export async function primitives(world, host) {
  const group = new BundleGroup();
  const drawFrame = await ordinary.primitives(world, host, group);
  group.parent.updateMatrixWorld();
  group.parent.matrixWorldAutoUpdate = false;
  return drawFrame;
}
