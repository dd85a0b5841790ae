import { checkChoice, checkNumber, checkVector, type Owner } from '../math/checks';
import type { Vec2 } from '../math/vectors';

/** How a texture lies on a mesh, as in glTF's `KHR_texture_transform`: UVs are scaled, then turned, then moved. */
export interface UvTransform {
  /** 0 for the mesh's `uvs`, 1 for its `uvs1`. */
  set?: 0 | 1;
  offset?: Vec2;
  /** In radians, counter-clockwise. */
  rotation?: number;
  scale?: Vec2;
}

export function checkUvTransform(owner: Owner, { set = 0, offset, rotation = 0, scale }: UvTransform = {}): void {
  checkChoice(owner, 'UV set', set, [0, 1]);
  checkNumber(owner, 'UV rotation', rotation);
  for (const pair of [offset, scale]) if (pair) checkVector(owner, 'UV offset or scale', pair, 2);
}

/** The two rows that `mapUv` reads in shaders. The first ends with the set. */
export function packUvTransform({
  set = 0,
  offset = [0, 0],
  rotation = 0,
  scale = [1, 1],
}: UvTransform = {}): number[] {
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  return [cos * scale[0], sin * scale[1], offset[0], set, -sin * scale[0], cos * scale[1], offset[1], 0];
}
