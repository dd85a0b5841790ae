import { MAX_PAGE_ROWS } from '../../shading/material-shader';
import { BOTH_SIDES, PLACE_BY_RECORD } from '../../shading/mesh-steps';
import type { Constants, Slot, Step } from '../../shading/program';
import { defineVertexFields, type VertexFields } from '../../shading/vertex-fields';

/** How the instances of a draw learn where they are, and which row of the material's page is theirs. */
export interface Placement {
  /** The vertex buffers that follow the mesh's. */
  readonly buffers: readonly VertexFields[];
  /** Group 2, which is otherwise a pose's. */
  readonly slots?: readonly Slot[];
  readonly constants?: Constants;
  /** Steps that set `model` and `instance`. */
  readonly steps: readonly Step[];
  /** Whether the steps alter `vertexColor`. */
  readonly tints?: boolean;
}

/**
 * A 3×4 matrix; then what rounding to floats took off its translation, and the instance's material row and flags. With
 * both parts of the translation the shader can measure it from any origin, so moving the camera rewrites no record.
 */
export const RECORD = defineVertexFields('instance', {
  i_row0: 'vec4',
  i_row1: 'vec4',
  i_row2: 'vec4',
  i_remainderAndFlags: 'vec4',
});

export const BY_RECORD: Placement = { buffers: [RECORD], steps: [PLACE_BY_RECORD] };

/** One more than the largest `recordFlags` of a row with no pose. */
export const FLAG_RANGE = 8 * MAX_PAGE_ROWS;

/** The last number of a record. */
export function recordFlags(materialRow: number, receiveShadow: boolean, sides = BOTH_SIDES): number {
  return 8 * materialRow + 2 * sides + (receiveShadow ? 1 : 0);
}

/** Writes the record for the matrix that starts at `matrices[from]`. */
export function writeRecord(out: Float32Array, to: number, matrices: Float64Array, from: number, flags: number): void {
  for (let row = 0; row < 3; row++, from += 4) {
    const at = to + 4 * row;
    const translation = matrices[from + 3];
    out[at] = matrices[from];
    out[at + 1] = matrices[from + 1];
    out[at + 2] = matrices[from + 2];
    out[at + 3] = translation;
    out[to + 12 + row] = translation - Math.fround(translation);
  }
  out[to + 15] = flags;
}
