import { mat3, mat4, vec3 } from 'gl-matrix';
import type { Mat4, Point } from '../math/vectors';
import type { Span } from './triangle-tree';
import { Triangles, type Crossing } from './triangles';

/** The span as seen from a matrix's own space, with every distance along it kept; `undefined` if that space is flat. */
export function spanInside(span: Span, matrix: Mat4): Span | undefined {
  const inverse = mat4.invert([], matrix as mat4);
  if (!inverse) return undefined;
  const origin = vec3.transformMat4([], span.origin, inverse) as Point;
  return { ...span, origin, direction: vec3.transformMat3([], span.direction, mat3.fromMat4([], inverse)) as Point };
}

/**
 * Crosses triangles that `matrix` places in the world, and shortens the span to the crossing. The test is made in their
 * own space, where mirroring changes no triangle's front, just as it doesn't when they are drawn.
 */
export function crossPlaced(
  span: Span,
  triangles: Triangles,
  matrix: Mat4,
  doubleSided: boolean,
): (Crossing & { normal: Point }) | undefined {
  const inside = spanInside(span, matrix);
  // A matrix with a zero scale has no inverse, so the triangles are moved into the world instead.
  const tested = inside ? triangles : new Triangles(placePoints(triangles.positions, matrix), triangles.corners);
  const crossing = tested.cross(inside ?? span, doubleSided);
  if (!crossing) return undefined;
  span.far = (inside ?? span).far;

  const [a, b, c] = [0, 1, 2].map((corner) => {
    const at = 3 * triangles.corners[3 * crossing.triangle + corner];
    return vec3.transformMat4([], triangles.positions.subarray(at, at + 3), matrix as mat4);
  });
  const normal = vec3.cross([], vec3.subtract(b, b, a), vec3.subtract(c, c, a)) as Point;
  if (vec3.dot(normal, span.direction) > 0) vec3.negate(normal, normal);
  return { ...crossing, normal: vec3.normalize(normal, normal) as Point };
}

function placePoints(points: Float32Array, m: Mat4): Float32Array {
  return points.map((_, i) => {
    const axis = i % 3, at = i - axis;
    return m[axis] * points[at] + m[4 + axis] * points[at + 1] + m[8 + axis] * points[at + 2] + m[12 + axis];
  });
}
