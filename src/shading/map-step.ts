import glsl from '../../shaders-glsl/materials/maps.glsl';
import wgsl from '../../shaders-wgsl/materials/maps.wgsl';
import type { Step } from './program';

/** Declares `sampleMap`. */
export const SAMPLE_MAPS: Step = { wgsl, glsl };

/**
 * A step that samples `texture` through the UV transform `slot`, and passes the texel to the function `call` of `code`.
 * A shader can name only the textures that are bound, so the sampling can't be in the shader files.
 */
export function mapStep(slot: string, texture: string, code: Step, call: string, sample = 'sampleMap'): Step {
  const name = `sample_${slot}`;
  return {
    call: name,
    uses: [SAMPLE_MAPS, code],
    wgsl: `fn ${name}(){${call}(${sample}(${texture},${texture}Sampler,maps.${slot}));}`,
    glsl: `void ${name}(){${call}(${sample}(${texture},maps.${slot}));}`,
  };
}
