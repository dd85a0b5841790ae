import morphGlsl from '../../shaders-glsl/animation/morph.glsl';
import skinGlsl from '../../shaders-glsl/animation/skin.glsl';
import morphWgsl from '../../shaders-wgsl/animation/morph.wgsl';
import skinWgsl from '../../shaders-wgsl/animation/skin.wgsl';
import type { DeformShader } from '../frame/batching/deformer';
import { textureSlot, uniformSlot } from '../shading/program';
import { definePackedStruct } from '../shading/struct';

export const MAX_MORPH_TARGETS = 1024;

export const MORPH_STRUCT = definePackedStruct('Morph', {
  targetCount: 'float',
  vertexCount: 'float',
  stride: 'float',
  weights: ['float', MAX_MORPH_TARGETS],
});

const STILL: DeformShader = { slots: [], steps: [] };

const MORPH: DeformShader = {
  slots: [uniformSlot('morph', MORPH_STRUCT), textureSlot('morphOffsets', 'float', '2d-array')],
  steps: [{ call: 'applyMorph', wgsl: morphWgsl, glsl: morphGlsl }],
};

const SKIN: DeformShader = {
  slots: [textureSlot('jointMatrices', 'float')],
  steps: [{ call: 'applySkin', wgsl: skinWgsl, glsl: skinGlsl }],
};

const BOTH: DeformShader = {
  slots: [...MORPH.slots, ...SKIN.slots],
  steps: [...MORPH.steps, ...SKIN.steps],
};

export function poseShader(morphs: boolean, skins: boolean): DeformShader {
  if (morphs) return skins ? BOTH : MORPH;
  return skins ? SKIN : STILL;
}
