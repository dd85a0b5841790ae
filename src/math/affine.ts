/**
 * 3×4 matrices, packed row by row in larger arrays, as a scene keeps them and shaders read them. gl-matrix has neither
 * this shape nor offsets into an array, so the few operations on them are here.
 */
import type { Box } from './box';
import type { Floats, Mat4, Vec3 } from './vectors';

export const AFFINE_LENGTH = 12;
/** A bounding sphere is its centre, then its radius. */
export const SPHERE_LENGTH = 4;

/** Where position, rotation and scale start in the ten numbers that hold them. */
export const POSITION = 0;
export const ROTATION = 3;
export const SCALE = 7;

/** The quaternion may have any length but 0. */
export function composeAffine(out: Floats, at: number, parts: ArrayLike<number>): void {
  const x = parts[ROTATION], y = parts[ROTATION + 1], z = parts[ROTATION + 2], w = parts[ROTATION + 3];
  const scaleX = parts[SCALE], scaleY = parts[SCALE + 1], scaleZ = parts[SCALE + 2];
  const k = 2 / (x * x + y * y + z * z + w * w);
  out[at] = (1 - k * (y * y + z * z)) * scaleX;
  out[at + 1] = k * (x * y - z * w) * scaleY;
  out[at + 2] = k * (x * z + y * w) * scaleZ;
  out[at + 3] = parts[POSITION];
  out[at + 4] = k * (x * y + z * w) * scaleX;
  out[at + 5] = (1 - k * (x * x + z * z)) * scaleY;
  out[at + 6] = k * (y * z - x * w) * scaleZ;
  out[at + 7] = parts[POSITION + 1];
  out[at + 8] = k * (x * z - y * w) * scaleX;
  out[at + 9] = k * (y * z + x * w) * scaleY;
  out[at + 10] = (1 - k * (x * x + y * y)) * scaleZ;
  out[at + 11] = parts[POSITION + 2];
}

/** Writes the matrix at `left[from]` times the one at `right[at]`. The result may take the place of the latter. */
export function multiplyAffine(out: Floats, to: number, left: Floats, from: number, right: Floats, at: number): void {
  const xx = right[at], xy = right[at + 1], xz = right[at + 2], xw = right[at + 3];
  const yx = right[at + 4], yy = right[at + 5], yz = right[at + 6], yw = right[at + 7];
  const zx = right[at + 8], zy = right[at + 9], zz = right[at + 10], zw = right[at + 11];
  for (const end = to + AFFINE_LENGTH; to < end; to += 4, from += 4) {
    const x = left[from], y = left[from + 1], z = left[from + 2];
    out[to] = x * xx + y * yx + z * zx;
    out[to + 1] = x * xy + y * yy + z * zy;
    out[to + 2] = x * xz + y * yz + z * zz;
    out[to + 3] = x * xw + y * yw + z * zw + left[from + 3];
  }
}

/** Multiplies the matrix at `at`, in place, by its parent's on the left. */
export function applyParent(out: Floats, at: number, parent: Floats, from: number): void {
  multiplyAffine(out, at, parent, from, out, at);
}

export function affineFromMat4(out: Floats, at: number, matrix: Mat4): void {
  for (let i = 0; i < AFFINE_LENGTH; i++) out[at + i] = matrix[4 * (i & 3) + (i >> 2)];
}

export function affineToMat4<Out extends Floats>(out: Out, affine: Floats, at: number): Out {
  for (let i = 0; i < AFFINE_LENGTH; i++) out[4 * (i & 3) + (i >> 2)] = affine[at + i];
  out[3] = out[7] = out[11] = 0;
  out[15] = 1;
  return out;
}

/** Writes a point as the matrix at `at` places it. */
export function transformPoint(out: Floats, to: number, m: Floats, at: number, point: Vec3): void {
  const x = point[0], y = point[1], z = point[2];
  for (const end = to + 3; to < end; to++, at += 4) out[to] = m[at] * x + m[at + 1] * y + m[at + 2] * z + m[at + 3];
}

/** Copies the matrix at `at`, with its origin moved to `offset` in its own space. */
export function translateAffine(out: Floats, to: number, m: Floats, at: number, offset: Vec3): void {
  for (const end = to + AFFINE_LENGTH; to < end; to += 4, at += 4) {
    for (let column = 0; column < 3; column++) out[to + column] = m[at + column];
    out[to + 3] = m[at] * offset[0] + m[at + 1] * offset[1] + m[at + 2] * offset[2] + m[at + 3];
  }
}

/** Whether the first matrix in the array is the identity. */
export function isIdentity(m: Floats): boolean {
  return m.subarray(0, AFFINE_LENGTH).every((value, i) => value === (i % 5 ? 0 : 1));
}

/** Whether the matrix turns counter-clockwise triangles clockwise. */
export function isMirrored(m: Floats, at: number): boolean {
  const determinant =
    m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) -
    m[at + 1] * (m[at + 4] * m[at + 10] - m[at + 6] * m[at + 8]) +
    m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8]);
  return determinant < 0;
}

/** Writes a box as its centre and then its half size, each side moved out by `padding`. */
export function boxToExtent(out: Float64Array, box: Box, padding: number): Float64Array {
  for (let axis = 0; axis < 3; axis++) {
    out[axis] = (box.max[axis] + box.min[axis]) / 2;
    out[axis + 3] = (box.max[axis] - box.min[axis]) / 2 + padding;
  }
  return out;
}

/** Writes a sphere that holds an extent as the matrix places it, sheared or not. */
export function boundingSphere(out: Floats, to: number, m: Floats, at: number, extent: Float64Array): void {
  const x = extent[0], y = extent[1], z = extent[2], halfX = extent[3], halfY = extent[4], halfZ = extent[5];
  let squared = 0;
  for (const end = to + 3; to < end; to++, at += 4) {
    const a = m[at], b = m[at + 1], c = m[at + 2];
    out[to] = a * x + b * y + c * z + m[at + 3];
    const reach = Math.abs(a) * halfX + Math.abs(b) * halfY + Math.abs(c) * halfZ;
    squared += reach * reach;
  }
  out[to] = Math.sqrt(squared);
}
