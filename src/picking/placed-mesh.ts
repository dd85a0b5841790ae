import { mat3, mat4, vec3 } from 'gl-matrix';
import type { MaterialState } from '../materials/material-state';
import type { Mat4, Point } from '../math/vectors';
import type { IsDrawn, MeshPoint } from './cut-out';
import type { Span } from './triangle-tree';
import { MeshElements } from './mesh-elements';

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
  triangles: MeshElements,
  matrix: Mat4,
  cull: MaterialState['cull'],
  isDrawn: IsDrawn | undefined,
): (MeshPoint & { normal: Point }) | undefined {
  const linear = mat3.fromMat4([], matrix as mat4);
  let inside = spanInside(span, matrix);
  let tested = triangles;
  if (!inside) {
    // A matrix with a zero scale has no inverse, so it flattens the triangles instead, and only moves the span.
    inside = { ...span, origin: vec3.subtract([], span.origin, mat4.getTranslation([], matrix as mat4)) as Point };
    tested = new MeshElements(transformPoints(triangles.positions, linear), triangles.corners);
  }
  const crossing = tested.cross(inside, cull, isDrawn);
  if (!crossing) return undefined;
  span.far = inside.far;

  const [a, b, c] = crossing.vertices.map((vertex) => {
    return vec3.transformMat3([], triangles.positions.subarray(3 * vertex, 3 * vertex + 3), linear);
  });
  const normal = vec3.cross([], vec3.subtract(b, b, a), vec3.subtract(c, c, a)) as Point;
  if (vec3.dot(normal, span.direction) > 0) vec3.negate(normal, normal);
  return { ...crossing, normal: vec3.normalize(normal, normal) as Point };
}

function transformPoints(points: Float32Array, linear: mat3): Float32Array {
  const moved = points.slice();
  for (let at = 0; at < moved.length; at += 3) {
    const point = moved.subarray(at, at + 3);
    vec3.transformMat3(point, point, linear);
  }
  return moved;
}
