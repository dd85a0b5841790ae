/**
 * The one form in which the renderer, picking and gizmos see every camera, and how any two matrices are put in it.
 *
 * The view matrix turns, moves and may mirror, and has no scale. The projection's rows are
 *
 *     x: + ·  · 0      The entry at + is positive, so the view's +X and +Y are the picture's right and up.
 *     y: 0 +  · 0
 *     z: · ·  · ·      Depth runs from 0 at the near plane to 1 at the far one. Both may be oblique.
 *     w: 0 0 −1 0
 *
 * A parallel projection has 0 in the third column of x and y, and its w is 0 0 0 1.
 */
import { mat4, vec3, vec4 } from 'gl-matrix';
import type { Floats } from './vectors';

/** More than a product of doubles strays from having no scale. */
const DOUBLE_ROUNDING = 1e-12;
/** A plane that tilts by less than this share of the range of depth was square, until floats rounded its matrix. */
const FLOAT_ROUNDING = 1e-6;
/** Directions that are as nearly dependent as this are taken to be so. */
const SINGULAR = 1e-12;

const toClip = new Float64Array(16);
/** The rows of `toClip`, each of which is a plane in the world. */
const rows = [new Float64Array(4), new Float64Array(4), new Float64Array(4), new Float64Array(4)];
const [X, Y, Z, W] = rows;
/** The view's axes in the world. */
const axes = [new Float64Array(3), new Float64Array(3), new Float64Array(3)];
const [right, up, back] = axes;
const eye = new Float64Array(3);
const crossed = new Float64Array(3);
/** The plane that the eye lies in. */
const eyePlane = new Float64Array(4);

/**
 * Rewrites two matrices in the normal form, with the same picture as their product gave. Either may hold any part of
 * that product. False if it has no inverse, or isn't finite.
 */
export function normalizeCamera(view: Float64Array, projection: Float64Array): boolean {
  if (hasNoScale(view) && isNormal(projection)) return true;
  mat4.multiply(toClip, projection, view);
  const isParallel = !toClip[3] && !toClip[7] && !toClip[11];
  const scale = isParallel ? toClip[15] : Math.sqrt(toClip[3] ** 2 + toClip[7] ** 2 + toClip[11] ** 2);
  for (let i = 0; i < 16; i++) rows[i & 3][i >> 2] = toClip[i] / scale;

  if (isParallel) findParallelEyePlane(view);
  else vec4.copy(eyePlane, W);
  if (!findEye()) return false;
  vec3.negate(back, eyePlane);
  vec3.normalize(up, vec3.scaleAndAdd(up, Y, back, -vec3.dot(Y, back)));
  if (vec3.dot(X, vec3.cross(right, up, back)) < 0) vec3.negate(right, right);

  mat4.identity(view);
  projection.fill(0);
  for (let axis = 0; axis < 3; axis++) {
    for (let i = 0; i < 3; i++) view[4 * i + axis] = axes[axis][i];
    view[12 + axis] = -vec3.dot(axes[axis], eye);
    for (let row = 0; row < 3; row++) projection[4 * axis + row] = vec3.dot(rows[row], axes[axis]);
  }
  projection[1] = 0;
  projection[14] = vec3.dot(Z, eye) + Z[3];
  if (isParallel) projection[8] = projection[9] = 0;
  projection[isParallel ? 15 : 11] = isParallel ? 1 : -1;
  tidyDepth(projection);
  return isNormal(projection);
}

/** Writes the point in the view's space that a normal projection shows at `x` and `y`, from −1 to 1, and at `depth`. */
export function unproject(out: Floats | number[], projection: Float64Array, x: number, y: number, depth: number): void {
  const w = projection[15] - projection[11] * depth;
  out[1] = (y * w + projection[9] * depth - projection[13]) / projection[5];
  out[0] = (x * w + projection[8] * depth - projection[12] - projection[4] * out[1]) / projection[0];
  out[2] = -depth;
}

/**
 * Writes how far in front of the camera each corner of a normal projection's frustum lies, or `Infinity` where its
 * edge never meets that plane. The three bits of a corner's index are set for right, top and far.
 */
export function writeCornerDepths(out: Float64Array, p: Float64Array): Float64Array {
  const tiltX = p[2] / p[0];
  const tiltY = (p[6] - tiltX * p[4]) / p[5];
  for (let corner = 0; corner < 8; corner++) {
    // Along an edge of the frustum, this is how clip z less the plane's share of w starts and grows with depth.
    const perW = (corner & 1 ? tiltX : -tiltX) + (corner & 2 ? tiltY : -tiltY) - (corner >> 2);
    const start = p[14] - tiltX * p[12] - tiltY * p[13] + perW * p[15];
    const slope = tiltX * p[8] + tiltY * p[9] - p[10] - perW * p[11];
    out[corner] = slope > 0 ? -start / slope : Infinity;
  }
  return out;
}

/** Writes where a view matrix that has no scale looks from. Its inverse is a transpose and a translation. */
export function writeEye(out: Floats | number[], view: Float64Array): void {
  for (let axis = 0, at = 0; axis < 3; axis++, at += 4) {
    out[axis] = -(view[at] * view[12] + view[at + 1] * view[13] + view[at + 2] * view[14]);
  }
}

function hasNoScale(view: Float64Array): boolean {
  for (let a = 0; a < 12; a += 4) {
    for (let b = a; b < 12; b += 4) {
      const product = view[a] * view[b] + view[a + 1] * view[b + 1] + view[a + 2] * view[b + 2];
      if (!(Math.abs(product - +(a === b)) < DOUBLE_ROUNDING)) return false;
    }
  }
  return !view[3] && !view[7] && !view[11] && view[15] === 1 && Number.isFinite(view[12] + view[13] + view[14]);
}

function isNormal(p: Float64Array): boolean {
  if (!(p[0] > 0 && p[5] > 0) || p[1] || p[3] || p[7] || p[12] || p[13]) return false;
  if (!Number.isFinite(p[0] + p[2] + p[4] + p[5] + p[6] + p[8] + p[9] + p[10] + p[14])) return false;
  if (p[11] === -1) return p[15] === 0 && p[14] < 0;
  return p[11] === 0 && p[15] === 1 && !p[8] && !p[9] && p[10] < 0;
}

/**
 * A parallel view faces along its rays. Depth is measured from where the view matrix stands, or from the near plane if
 * that matrix is the identity, since the world's origin may then be any distance from what is seen.
 */
function findParallelEyePlane(view: Float64Array): void {
  vec3.normalize(eyePlane, vec3.cross(crossed, X, Y));
  if (vec3.dot(eyePlane, Z) < 0) vec3.negate(eyePlane, eyePlane);
  let isIdentity = true;
  for (let i = 0; i < 16; i++) isIdentity &&= view[i] === (i % 5 ? 0 : 1);
  if (isIdentity || !mat4.invert(toClip, view)) meet(X, Y, Z);
  else mat4.getTranslation(eye, toClip);
  eyePlane[3] = -vec3.dot(eyePlane, eye);
}

function findEye(): boolean {
  const volume = vec3.dot(eyePlane, vec3.cross(crossed, X, Y));
  meet(X, Y, eyePlane);
  return Math.abs(volume) > SINGULAR * vec3.length(X) * vec3.length(Y) && Number.isFinite(eye[0] + eye[1] + eye[2]);
}

/** Puts the eye at the point that three planes share. */
function meet(a: Float64Array, b: Float64Array, c: Float64Array): void {
  vec3.scale(eye, vec3.cross(crossed, a, b), c[3]);
  vec3.scaleAndAdd(eye, eye, vec3.cross(crossed, c, a), b[3]);
  vec3.scaleAndAdd(eye, eye, vec3.cross(crossed, b, c), a[3]);
  vec3.scale(eye, eye, -1 / vec3.dot(a, crossed));
}

/** Turns reversed perspective depth around, and undoes rounding, which would cost reversed floats their precision. */
function tidyDepth(p: Float64Array): void {
  if (p[11] && p[14] > 0) for (let at = 2; at < 16; at += 4) p[at] = p[at + 1] - p[at];
  if (Math.abs(p[2] / p[0]) + Math.abs(p[6] / p[5]) < FLOAT_ROUNDING) p[2] = p[6] = 0;
  if (p[11] && Math.abs(p[10] + 1) < DOUBLE_ROUNDING) p[10] = -1;
}
