import glsl from '../../shaders-glsl/materials/maps.glsl';
import wgsl from '../../shaders-wgsl/materials/maps.wgsl';
import type { Step } from './program';

/** Declares `applyColorMap`, and what all maps need. */
export const MAPS: Step = { wgsl, glsl };

/**
 * A step that samples one of a material's textures through its UV transform, and passes the texel to the function
 * `apply` of `code`. A shader can name only the textures that are bound, so the sampling can't be in the shader files.
 */
export function mapStep(slot: string, code: Step, apply: string): Step {
  const call = `sample_${slot}`;
  const setUv = `mapUv=transformUv(maps.${slot});`;
  return {
    call,
    uses: [MAPS, code],
    wgsl: `fn ${call}(){${setUv}${apply}(textureSample(${slot},${slot}Sampler,mapUv));}`,
    glsl: `void ${call}(){${setUv}${apply}(texture(${slot},mapUv));}`,
  };
}
