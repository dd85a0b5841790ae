import { SPHERE_LENGTH } from './affine';
import type { Mat4 } from './vectors';

/** Each plane as the weights of clip space's x, y, z and w. Depth runs from 0 to w. */
const CLIP_PLANES = [1, 0, 0, 1, -1, 0, 0, 1, 0, 1, 0, 1, 0, -1, 0, 1, 0, 0, 1, 0, 0, 0, -1, 1];

/** Where a box lies. */
export const [OUTSIDE, ACROSS, INSIDE] = [0, 1, 2];

/** The six planes around what a camera sees. Until it is set, everything is inside it. */
export class Frustum {
  readonly #planes = new Float64Array(CLIP_PLANES.length);

  set(viewProjection: Mat4): void {
    const planes = this.#planes;
    for (let at = 0; at < planes.length; at += 4) {
      for (let column = 0; column < 4; column++) {
        let sum = 0;
        for (let row = 0; row < 4; row++) sum += CLIP_PLANES[at + row] * viewProjection[4 * column + row];
        planes[at + column] = sum;
      }
      // A far plane at infinity has no normal.
      const length = Math.sqrt(planes[at] ** 2 + planes[at + 1] ** 2 + planes[at + 2] ** 2) || 1;
      for (let column = 0; column < 4; column++) planes[at + column] /= length;
    }
  }

  /** Whether the sphere that starts at `spheres[at]` may be in view. */
  intersects(spheres: Float64Array, at: number): boolean {
    const p = this.#planes;
    const x = spheres[at], y = spheres[at + 1], z = spheres[at + 2], limit = -spheres[at + 3];
    return (
      p[0] * x + p[1] * y + p[2] * z + p[3] >= limit &&
      p[4] * x + p[5] * y + p[6] * z + p[7] >= limit &&
      p[8] * x + p[9] * y + p[10] * z + p[11] >= limit &&
      p[12] * x + p[13] * y + p[14] * z + p[15] >= limit &&
      p[16] * x + p[17] * y + p[18] * z + p[19] >= limit &&
      p[20] * x + p[21] * y + p[22] * z + p[23] >= limit
    );
  }

  /** Whether all of a sphere is in view. */
  contains(sphere: Float64Array): boolean {
    const p = this.#planes;
    for (let i = 0; i < p.length; i += 4) {
      if (!(p[i] * sphere[0] + p[i + 1] * sphere[1] + p[i + 2] * sphere[2] + p[i + 3] >= sphere[3])) return false;
    }
    return true;
  }

  /** For the box whose centre and half size start at `extents[at]`. One that isn't a number lies across. */
  locate(extents: Float64Array, at: number): number {
    const p = this.#planes;
    const x = extents[at], y = extents[at + 1], z = extents[at + 2];
    const halfX = extents[at + 3], halfY = extents[at + 4], halfZ = extents[at + 5];
    let side = INSIDE;
    for (let i = 0; i < p.length; i += 4) {
      const distance = p[i] * x + p[i + 1] * y + p[i + 2] * z + p[i + 3];
      const reach = Math.abs(p[i]) * halfX + Math.abs(p[i + 1]) * halfY + Math.abs(p[i + 2]) * halfZ;
      if (distance < -reach) return OUTSIDE;
      if (!(distance >= reach)) side = ACROSS;
    }
    return side;
  }

  /**
   * Keeps those of `rows[start]` up to `rows[end]` whose spheres may be in view, in order, and gives their new end.
   * It is `intersects` for many spheres. It reads the planes once, and has no branch for the CPU to mispredict.
   */
  filter(spheres: Float64Array, rows: Uint32Array, start: number, end: number): number {
    const p = this.#planes;
    const leftX = p[0], leftY = p[1], leftZ = p[2], left = p[3];
    const rightX = p[4], rightY = p[5], rightZ = p[6], right = p[7];
    const bottomX = p[8], bottomY = p[9], bottomZ = p[10], bottom = p[11];
    const topX = p[12], topY = p[13], topZ = p[14], top = p[15];
    const nearX = p[16], nearY = p[17], nearZ = p[18], near = p[19];
    const farX = p[20], farY = p[21], farZ = p[22], far = p[23];
    let kept = start;
    for (let i = start; i < end; i++) {
      const at = rows[i] * SPHERE_LENGTH;
      const x = spheres[at], y = spheres[at + 1], z = spheres[at + 2], limit = -spheres[at + 3];
      rows[kept] = rows[i];
      kept +=
        +(leftX * x + leftY * y + leftZ * z + left >= limit) &
        +(rightX * x + rightY * y + rightZ * z + right >= limit) &
        +(bottomX * x + bottomY * y + bottomZ * z + bottom >= limit) &
        +(topX * x + topY * y + topZ * z + top >= limit) &
        +(nearX * x + nearY * y + nearZ * z + near >= limit) &
        +(farX * x + farY * y + farZ * z + far >= limit);
    }
    return kept;
  }
}
