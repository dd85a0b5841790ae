/** Follows clip planes and their caps along a ray. */
import { vec3 } from 'gl-matrix';
import type { Mat4 } from '../math/vectors';
import type { ClipPlane } from '../scene/section';
import { spanInside } from './placed-mesh';
import type { Shape } from './shape';
import type { Span } from './triangle-tree';

/** Distances that differ by this share are equal but for rounding, as on an edge that two triangles share. */
const ROUNDING = 1e-8;

/** The part of a span that clip planes keep. It is empty where `near` is beyond `far`. */
export interface KeptSpan extends Span {
  /** The plane that it starts on, if it starts on any. */
  readonly entry: ClipPlane | undefined;
}

/** How far a point lies on the kept side of a plane. */
export function heightOver({ point, normal }: ClipPlane, at: ArrayLike<number>): number {
  return (at[0] - point[0]) * normal[0] + (at[1] - point[1]) * normal[1] + (at[2] - point[2]) * normal[2];
}

export function keptSpan({ origin, direction, near, far }: Span, planes: readonly ClipPlane[]): KeptSpan {
  let entry: ClipPlane | undefined;
  for (const plane of planes) {
    const height = heightOver(plane, origin), rate = vec3.dot(direction, plane.normal as vec3);
    const crossing = -height / rate;
    if (rate > 0 && crossing > near) [near, entry] = [crossing, plane];
    else if (rate < 0) far = Math.min(far, crossing + ROUNDING * Math.abs(crossing));
    else if (!rate && height < 0) far = -Infinity;
  }
  // A face that lies in a plane is kept.
  return { origin, direction, near: entry ? near - ROUNDING * Math.abs(near) : near, far, entry };
}

/** How far along a span it enters a section through the shape's cap, if it does. */
export function capDistance(kept: KeptSpan, { triangles, matrix, isCapped }: Shape): number | undefined {
  if (!isCapped || !kept.entry || kept.near > kept.far) return undefined;
  const distance = -heightOver(kept.entry, kept.origin) / vec3.dot(kept.direction, kept.entry.normal as vec3);
  const inside = spanInside({ ...kept, far: Infinity }, matrix as Mat4);
  if (!inside) return undefined;

  // As when it is drawn: the cut is inside the mesh where more back faces than front ones lie beyond it.
  const [backs, fronts] = (['front', 'back'] as const).map((cull) => {
    const found: number[] = [];
    triangles.cross(inside, cull, (_, at) => {
      if (found.every((other) => Math.abs(other - at) > ROUNDING * Math.abs(at))) found.push(at);
      return false;
    });
    return found.length;
  });
  return backs > fronts ? distance : undefined;
}
