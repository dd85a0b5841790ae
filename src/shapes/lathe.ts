import type { Grid } from './grid';

/** A circle around the Y axis. */
export interface Ring {
  readonly radius: number;
  readonly y: number;
  /** How far the normal tilts up from pointing away from the axis, in radians. */
  readonly tilt: number;
  readonly v: number;
}

/** The surface through rings listed from the top of the texture down. The texture's middle faces +Z and its seam −Z. */
export function lathe(segments: number, rings: readonly Ring[]): Grid {
  return {
    columns: segments,
    rows: rings.length - 1,
    vertexAt(column, row) {
      const { radius, y, tilt, v } = rings[row];
      // At a tip each vertex serves one triangle, so it takes the normal and the u of that triangle's middle.
      const step = radius ? column : Math.min(Math.max(column + (row ? -0.5 : 0.5), 0), segments);
      // The last column repeats the first one's angle, so that rounding can't open the seam.
      const angle = (2 * Math.PI * (step % segments)) / segments;
      const x = -Math.sin(angle), z = -Math.cos(angle);
      const outward = Math.cos(tilt);
      return [radius * x, y, radius * z, outward * x, Math.sin(tilt), outward * z, step / segments, v];
    },
  };
}

/** A flat cap that faces up (`facing` 1) or down (−1), and shows the circle that fits in the texture. */
export function disc(segments: number, radius: number, y: number, facing: 1 | -1): Grid {
  const rings = [0, 1].map((unit) => ({ radius: unit, y, tilt: 0, v: 0 }));
  const unitDisc = lathe(segments, facing > 0 ? rings : rings.reverse());
  return {
    ...unitDisc,
    vertexAt(column, row) {
      const [x, , z] = unitDisc.vertexAt(column, row);
      return [radius * x, y, radius * z, 0, facing, 0, (1 + x) / 2, (1 + facing * z) / 2];
    },
  };
}
