import { Mesh, type Point } from 'diptych';
import { vec3 } from 'gl-matrix';

const { PI, cos, sin } = Math;
const NUDGE = 1e-4;

/** A smooth mesh from a function of u and v, each from 0 to 1. From the front, u runs right and v runs up. */
export function surface(name: string, columns: number, rows: number, at: (u: number, v: number) => Point): Mesh {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [u, v] = [column / columns, row / rows];
      const right = vec3.subtract([], at(u + NUDGE, v), at(u - NUDGE, v));
      const up = vec3.subtract([], at(u, v + NUDGE), at(u, v - NUDGE));
      positions.push(...at(u, v));
      normals.push(...vec3.normalize([], vec3.cross([], right, up)));
      uvs.push(u, v);
      const here = row * (columns + 1) + column;
      const above = here + columns + 1;
      if (row < rows && column < columns) indices.push(here, here + 1, above + 1, here, above + 1, above);
    }
  }
  return new Mesh({ name, positions, normals, uvs, indices });
}

/** A trefoil knot that faces +Z, about 1 in radius. */
export function knot(thickness = 0.19): Mesh {
  const path = (t: number): Point =>
    [(sin(t) + 2 * sin(2 * t)) * 0.3, (cos(t) - 2 * cos(2 * t)) * 0.3, -0.36 * sin(3 * t)];
  return surface('Knot', 160, 20, (u, v) => {
    const point = path(2 * PI * u);
    const ahead = vec3.normalize([], vec3.subtract([], path(2 * PI * u + 0.01), point));
    const side = vec3.normalize([], vec3.cross([], ahead, [0, 0, 1]));
    vec3.scaleAndAdd(point, point, side, thickness * sin(2 * PI * v));
    return vec3.scaleAndAdd(point, point, vec3.cross([], side, ahead), -thickness * cos(2 * PI * v)) as Point;
  });
}

/** A ribbed vase, 1 high, that stands on the origin. */
export function vase(): Mesh {
  return surface('Vase', 96, 28, (u, v) => {
    const belly = Math.exp(-(((v - 0.32) / 0.27) ** 2));
    const radius = 0.07 + belly * (0.19 + 0.008 * cos(32 * PI * u)) + 0.05 * v ** 8;
    return [radius * sin(2 * PI * u), v, radius * cos(2 * PI * u)];
  });
}

/** A round arch that stands on the origin and faces +Z. `height` is that of its straight legs. */
export function arch(radius: number, height: number, width: number, depth: number): Mesh {
  // Odd roots of a circle give a square with soft corners.
  const square = (value: number): number => Math.sign(value) * Math.abs(value) ** 0.15;
  const steps = 32;
  return surface('Arch', steps, 32, (u, v) => {
    const along = (u * steps - 1) / (steps - 2);
    const angle = PI * Math.min(Math.max(along, 0), 1);
    const drop = height * (steps - 2) * Math.max(-along, along - 1, 0);
    const reach = radius - (width / 2) * square(cos(2 * PI * v));
    return [-reach * cos(angle), height - drop + reach * sin(angle), (depth / 2) * square(sin(2 * PI * v))];
  });
}
