/**
 * A view that is tone mapped, or has effects, keeps a second picture beside its light: the tone mask.
 *
 * Its red is the mean brightness of the pixel's display colour. That is the part which isn't light, and must show as
 * it was given: the background, fog, gizmos and labels.
 *
 * Its green is at least the light of the pixel's brightest channel, and at most 1 in each sample. Where a bright
 * surface covers only some samples, their mean light may be far above 1, and the edge would look jagged. The mean of
 * the mask is then below 1, and light is limited to it. Everywhere else that limit changes nothing.
 */
import displayGlsl from '../../shaders-glsl/tone-mask/display-color.glsl';
import readGlsl from '../../shaders-glsl/tone-mask/read.glsl';
import writeGlsl from '../../shaders-glsl/tone-mask/write.glsl';
import displayWgsl from '../../shaders-wgsl/tone-mask/display-color.wgsl';
import readWgsl from '../../shaders-wgsl/tone-mask/read.wgsl';
import writeWgsl from '../../shaders-wgsl/tone-mask/write.wgsl';
import type { Step } from './program';

export const TONE_MASK_FORMAT = 'rg8unorm';

/** Declares `displayColor`. */
export const DISPLAY_COLOR: Step = { wgsl: displayWgsl, glsl: displayGlsl };

/** Follows the step that stores `color`. It needs the constants `DISPLAY_SCALE` and `BLENDS_OVER`. */
export const WRITE_TONE_MASK: Step = {
  call: 'writeToneMask',
  wgsl: writeWgsl,
  glsl: writeGlsl,
  uses: [DISPLAY_COLOR],
  writesToneMask: true,
};

/** Declares `displayShare` and `limitEdge`. */
export const READ_TONE_MASK: Step = { wgsl: readWgsl, glsl: readGlsl };

/** Writes the mask of a pixel that holds nothing but this premultiplied display colour. */
export function maskOf(display: ArrayLike<number>, out: Float32Array): void {
  out[0] = Math.ceil((255 * (display[0] + display[1] + display[2])) / 3) / 255;
  out[1] = Math.max(display[0], display[1], display[2]) + 1 / 255;
}
