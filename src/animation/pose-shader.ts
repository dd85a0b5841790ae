import morphGlsl from '../../shaders-glsl/animation/morph.glsl';
import selectGlsl from '../../shaders-glsl/animation/select-pose.glsl';
import skinGlsl from '../../shaders-glsl/animation/skin.glsl';
import morphWgsl from '../../shaders-wgsl/animation/morph.wgsl';
import selectWgsl from '../../shaders-wgsl/animation/select-pose.wgsl';
import skinWgsl from '../../shaders-wgsl/animation/skin.wgsl';
import type { DeformShader } from '../frame/batching/deformer';
import { MAX_PAGE_ROWS } from '../shading/material-shader';
import { textureSlot, uniformSlot, type Step } from '../shading/program';
import { definePackedStruct } from '../shading/struct';

export const MAX_MORPH_TARGETS = 1024;

export const MORPH_STRUCT = definePackedStruct('Morph', {
  targetCount: 'float',
  vertexCount: 'float',
  stride: 'float',
  /** Those of each slot of a page in turn. */
  weights: ['float', MAX_MORPH_TARGETS],
});

const SELECT_POSE: Step = {
  call: 'selectPose',
  wgsl: selectWgsl,
  glsl: selectGlsl,
  constants: { MATERIAL_ROWS: MAX_PAGE_ROWS },
};
const APPLY_MORPH: Step = { call: 'applyMorph', wgsl: morphWgsl, glsl: morphGlsl };
const APPLY_SKIN: Step = { call: 'applySkin', wgsl: skinWgsl, glsl: skinGlsl };

const STILL: DeformShader = { slots: [], steps: [] };

const MORPH: DeformShader = {
  slots: [uniformSlot('morph', MORPH_STRUCT), textureSlot('morphOffsets', 'float', '2d-array')],
  steps: [SELECT_POSE, APPLY_MORPH],
};

const SKIN: DeformShader = {
  slots: [textureSlot('jointMatrices', 'float')],
  steps: [SELECT_POSE, APPLY_SKIN],
};

const BOTH: DeformShader = {
  slots: [...MORPH.slots, ...SKIN.slots],
  steps: [SELECT_POSE, APPLY_MORPH, APPLY_SKIN],
};

export function poseShader(morphs: boolean, skins: boolean): DeformShader {
  if (morphs) return skins ? BOTH : MORPH;
  return skins ? SKIN : STILL;
}
