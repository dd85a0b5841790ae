import type { Draw } from '../../backend/pass';
import { DEFORMER, type Deformer, type Pose } from '../../scene/seams';
import type { Slot, Step } from '../../shading/program';
import type { DrawContext } from './draw-context';

/** What a kind of pose adds to a mesh's pipeline. */
export interface DeformShader {
  /** Group 2. */
  readonly slots: readonly Slot[];
  /** Steps that move the vertex, in the mesh's own space. */
  readonly steps: readonly Step[];
}

/** The side of a pose that the frame uses. */
export interface ShaderDeformer extends Deformer {
  readonly shader: DeformShader;
  /**
   * Sends the pose as it was when it was last bounded, and gives `draw` its group 2, which other poses may share.
   * Returns what to add to the material's row in the instance's record, so that the shader finds this one.
   */
  bind(context: DrawContext, draw: Draw): number;
}

export function deformerOf(pose: Pose | undefined): ShaderDeformer | undefined {
  return pose?.[DEFORMER] as ShaderDeformer | undefined;
}
