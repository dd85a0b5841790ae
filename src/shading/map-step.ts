import glsl from '../../shaders-glsl/materials/maps.glsl';
import wgsl from '../../shaders-wgsl/materials/maps.wgsl';
import type { Step } from './program';

/** Declares `mapUv`, `placeMap` and `clampUv`. */
export const SAMPLE_MAPS: Step = { wgsl, glsl };

/**
 * A step that samples `texture` through the UV transform `slot`, and passes the texel to the function `call` of `code`.
 * The function `resample` may first take another texel in its place.
 *
 * The sampling can't be in the shader files. A shader can name only the textures that are bound, and compatibility mode
 * counts every pair of a texture and a sampler that one function's parameters could make, against a limit of 16.
 */
export function mapStep(slot: string, texture: string, code: Step, call: string, resample?: string): Step {
  const name = `sample_${slot}`;
  const transform = `maps.${slot}`;
  const pair = `${texture},${texture}Sampler`;
  const body = (map: string, clamped: string, plain: string): string => {
    const texel = resample ? `${resample}(${map},${transform},texel)` : 'texel';
    return `placeMap(${transform});if(CLAMPS_UVS){texel=${clamped};}else{texel=${plain};}${call}(${texel});`;
  };
  const wgslUv = `clampUv(mapUv,${transform},vec2f(textureDimensions(${texture})))`;
  const glslUv = `clampUv(mapUv,${transform},vec2(textureSize(${texture},0)))`;
  const wgslClamped = `textureSampleGrad(${pair},${wgslUv},dpdx(mapUv),dpdy(mapUv))`;
  const glslClamped = `textureGrad(${texture},${glslUv},dFdx(mapUv),dFdy(mapUv))`;
  return {
    call: name,
    uses: [SAMPLE_MAPS, code],
    wgsl: `fn ${name}(){var texel:vec4f;${body(pair, wgslClamped, `textureSample(${pair},mapUv)`)}}`,
    glsl: `void ${name}(){vec4 texel;${body(texture, glslClamped, `texture(${texture},mapUv)`)}}`,
  };
}
