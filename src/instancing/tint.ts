import glsl from '../../shaders-glsl/instancing/tint.glsl';
import wgsl from '../../shaders-wgsl/instancing/tint.wgsl';
import type { Step } from '../shading/program';

/** Applies `i_color` and `i_uvRect` to the vertex. */
export const TINT: Step = { call: 'tintInstance', wgsl, glsl };
