import type { BindingsHandle } from '../backend/resources';
import type { Mesh } from '../geometry/mesh';
import type { Gpu } from '../gpu/gpu';
import type { Box } from '../math/box';
import type { Slot, Step } from '../shading/program';

/** Bends one primitive's mesh in the vertex shader, as skinning and morphing do. */
export interface Pose {
  /** Around the mesh as it is posed now, in the primitive's own space. Each read refills the same box. */
  readonly bounds: Box;
  /** The mesh's positions as they are posed now, in the primitive's own space. */
  deform(mesh: Mesh): Float32Array;
  /** @internal Equal for poses with the same slots and steps. */
  readonly variant: string;
  /** @internal */
  readonly slots: readonly Slot[];
  /** @internal Steps that move `vertex`. */
  readonly steps: readonly Step[];
  /** @internal Sends the pose as it was when `bounds` was last read, and gives the bindings of `slots`. */
  bind(gpu: Gpu): BindingsHandle;
}
