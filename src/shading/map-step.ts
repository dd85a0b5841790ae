import glsl from '../../shaders-glsl/materials/maps.glsl';
import wgsl from '../../shaders-wgsl/materials/maps.wgsl';
import type { Step } from './program';

/** Declares `sampleMap`. */
const MAPS: Step = { wgsl, glsl };

/**
 * A step that samples one of a material's textures through its UV transform, and passes the texel to the function
 * `apply` of `code`. A shader can name only the textures that are bound, so the sampling can't be in the shader files.
 */
export function mapStep(slot: string, code: Step, apply: string, sample = 'sampleMap'): Step {
  const call = `sample_${slot}`;
  return {
    call,
    uses: [MAPS, code],
    wgsl: `fn ${call}(){${apply}(${sample}(${slot},${slot}Sampler,maps.${slot}));}`,
    glsl: `void ${call}(){${apply}(${sample}(${slot},maps.${slot}));}`,
  };
}
