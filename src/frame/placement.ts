import { PLACE_BY_RECORD } from '../shading/mesh-steps';
import type { Program, Slot, Step } from '../shading/program';
import { defineVertexFields, type VertexFields } from '../shading/vertex-fields';

/** How the instances of a draw learn where they are, and which row of the material's page is theirs. */
export interface Placement {
  /** Equal for placements that can share pipelines. */
  readonly variant: string;
  /** The vertex buffers that follow the mesh's. */
  readonly buffers: readonly VertexFields[];
  /** Group 2, which is otherwise a pose's. */
  readonly slots?: readonly Slot[];
  readonly constants?: Program['constants'];
  /** Steps that set `model` and `instance`. */
  readonly steps: readonly Step[];
  /** Whether the steps alter `vertexColor`. */
  readonly tints?: boolean;
}

/** A 3×4 matrix; then the material's row, and 1 where shadows are received. */
export const RECORD = defineVertexFields('instance', {
  i_row0: 'vec4',
  i_row1: 'vec4',
  i_row2: 'vec4',
  i_instance: 'vec2',
});

export const BY_RECORD: Placement = { variant: 'record', buffers: [RECORD], steps: [PLACE_BY_RECORD] };
