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

/** The two rows that `mapUv` reads in shaders. The first ends with the set. */
export function packUvTransform(owner: Owner, transform: UvTransform = {}): number[] {
  const { set = 0, offset = [0, 0], rotation = 0, scale = [1, 1] } = transform;
  const [u, v] = checkVector(owner, 'UV offset', offset, 2);
  const [x, y] = checkVector(owner, 'UV scale', scale, 2);
  const cos = Math.cos(checkNumber(owner, 'UV rotation', rotation));
  const sin = Math.sin(rotation);
  return [cos * x, sin * y, u, checkChoice(owner, 'UV set', set, [0, 1]), -sin * x, cos * y, v, 0];
}
