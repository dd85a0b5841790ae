import fullscreenGlsl from '../../shaders-glsl/common/fullscreen.glsl';
import srgbGlsl from '../../shaders-glsl/common/srgb.glsl';
import fullscreenWgsl from '../../shaders-wgsl/common/fullscreen.wgsl';
import srgbWgsl from '../../shaders-wgsl/common/srgb.wgsl';
import type { Step } from './program';

/** The most light that a shader stores. Half floats end at 65504, and one infinity would spread through every blur. */
export const MAX_LIGHT = 60000;

/** Declares `encodeSrgb` and `decodeSrgb`. */
export const SRGB: Step = { wgsl: srgbWgsl, glsl: srgbGlsl };

/** The vertex stage of a draw of three vertices that covers its target. It writes `v_uv`. */
export const FULLSCREEN_TRIANGLE: Step = {
  call: 'placeFullscreenTriangle',
  wgsl: fullscreenWgsl,
  glsl: fullscreenGlsl,
};
