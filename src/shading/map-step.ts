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
  const pair = `${texture},${texture}Sampler`;
  const isPlain = sample === 'sampleMap';
  const body = isPlain ? `${sampleInPlace(slot, texture)}${call}(texel);` : `${call}(${sample}(${pair},maps.${slot}));`;
  return {
    call: name,
    uses: [SAMPLE_MAPS, code],
    wgsl: `fn ${name}(){${body}}`,
    glsl: `void ${name}(){${call}(${sample}(${texture},maps.${slot}));}`,
  };
}

/**
 * WGSL that declares `texel` as `sampleMap` would give it. Compatibility mode allows 16 pairs of a texture and a
 * sampler, and counts every pair that one function's parameters could make, so five maps can't share that function.
 */
function sampleInPlace(slot: string, texture: string): string {
  const pair = `${texture},${texture}Sampler`;
  const clamped = `clampUv(mapUv,maps.${slot},vec2f(textureDimensions(${texture})))`;
  return (
    `mapUv=vec4f(mix(v_uvs.xy,v_uvs.zw,maps.${slot}[0].w),1.0,0.0)*maps.${slot};var texel:vec4f;` +
    `if(CLAMPS_UVS){texel=textureSampleGrad(${pair},${clamped},dpdx(mapUv),dpdy(mapUv));}` +
    `else{texel=textureSample(${pair},mapUv);}`
  );
}
