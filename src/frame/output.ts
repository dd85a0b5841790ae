import glsl from '../../shaders-glsl/common/output.glsl';
import wgsl from '../../shaders-wgsl/common/output.wgsl';
import type { FullscreenShader } from '../gpu/fullscreen-pass';
import { SRGB } from '../shading/common-steps';
import { textureSlot } from '../shading/program';
import { defineStruct } from '../shading/struct';

export const TONE_MAPPINGS = ['none', 'neutral', 'aces'] as const;

/** How light is fitted to the screen: clipped, by Khronos PBR Neutral, or by the ACES filmic curve. */
export type ToneMapping = (typeof TONE_MAPPINGS)[number];

type OutputShader = FullscreenShader<'corner' | 'gain'>;

const SETTINGS = defineStruct('Output', { corner: 'vec2', gain: 'float' });

/** Lays a view's light over its destination: tone mapped and encoded for the screen, or as it is for a target. */
export function outputShader(mode: ToneMapping | 'target'): OutputShader {
  return {
    label: `Output ${mode}`,
    settings: SETTINGS,
    textures: [textureSlot('light', 'float')],
    constants: { NEUTRAL: mode === 'neutral', ACES: mode === 'aces', ENCODES: mode !== 'target' },
    steps: [{ call: 'writeOutput', wgsl, glsl, uses: [SRGB] }],
    blend: 'over',
  };
}
