import glsl from '../../../shaders-glsl/common/output.glsl';
import wgsl from '../../../shaders-wgsl/common/output.wgsl';
import { memoize } from '../../base/memoize';
import type { FullscreenShader } from '../../gpu/fullscreen-draw';
import { SRGB } from '../../shading/common-steps';
import { textureSlot, type Step } from '../../shading/program';
import { defineStruct } from '../../shading/struct';

export const TONE_MAPPINGS = ['none', 'neutral', 'aces'] as const;

/** How light is fitted to the screen: clipped, by Khronos PBR Neutral, or by the ACES filmic curve. */
export type ToneMapping = (typeof TONE_MAPPINGS)[number];

/** A tone mapping, which is followed by sRGB encoding; or linear light, either clipped at 1 or as it is. */
export type OutputMode = ToneMapping | 'linear' | 'unclipped';

const SETTINGS = defineStruct('Output', { gain: 'float' });
const TEXTURES = [textureSlot('source', 'float')];
const WRITE_OUTPUT: Step = { call: 'writeOutput', wgsl, glsl, uses: [SRGB] };

/** Blends a view's light over its destination. */
export const outputShader = memoize((mode: OutputMode): FullscreenShader<'gain'> => ({
  label: 'Output',
  settings: SETTINGS,
  textures: TEXTURES,
  inputs: 1,
  constants: { NEUTRAL: mode === 'neutral', ACES: mode === 'aces', ENCODES: mode !== 'linear' },
  steps: [mode === 'unclipped' ? { call: 'scaleSource', uses: [WRITE_OUTPUT] } : WRITE_OUTPUT],
  blend: 'over',
}));

/** Copies a finished frame as it is. */
export const COPY_SHADER: FullscreenShader = {
  ...outputShader('none'),
  label: 'Copy to canvas',
  steps: [{ call: 'copySource', uses: [WRITE_OUTPUT] }],
  blend: undefined,
};
