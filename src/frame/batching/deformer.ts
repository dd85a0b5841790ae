import type { BindingsHandle } from '../../backend/resources';
import type { Gpu } from '../../gpu/gpu';
import { DEFORMER, type Deformer, type Pose } from '../../scene/seams';
import type { Slot, Step } from '../../shading/program';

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
  /** Sends the pose as it was when it was last bounded, and gives the bindings of the shader's slots. */
  bind(gpu: Gpu): BindingsHandle;
}

export function deformerOf(pose: Pose | undefined): ShaderDeformer | undefined {
  return pose?.[DEFORMER] as ShaderDeformer | undefined;
}
