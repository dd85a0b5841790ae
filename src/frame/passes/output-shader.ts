import glsl from '../../../shaders-glsl/common/output.glsl';
import maskGlsl from '../../../shaders-glsl/tone-mask/output.glsl';
import wgsl from '../../../shaders-wgsl/common/output.wgsl';
import maskWgsl from '../../../shaders-wgsl/tone-mask/output.wgsl';
import { memoize } from '../../base/memoize';
import type { FullscreenShader } from '../../gpu/fullscreen-draw';
import { SRGB } from '../../shading/common-steps';
import { textureSlot, type Step } from '../../shading/program';
import { defineStruct } from '../../shading/struct';
import { DISPLAY_COLOR, READ_TONE_MASK } from '../../shading/tone-mask';

export const TONE_MAPPINGS = ['none', 'neutral', 'aces'] as const;

/** How light is fitted to the screen: clipped, by Khronos PBR Neutral, or by the ACES filmic curve. */
export type ToneMapping = (typeof TONE_MAPPINGS)[number];

/** What a destination holds: sRGB, or linear light that is either clipped at 1 or kept as it is. */
export type Encoding = 'srgb' | 'linear' | 'unclipped';

/** Whether a view's light comes with a tone mask, and whether its edges have been limited by that already. */
export type Masking = 'none' | 'unlimited' | 'limited';

/** `gain` brings the source to the display's scale. `background` is the view's, premultiplied. */
const SETTINGS = defineStruct('Output', { background: 'vec3', gain: 'float' });
export type OutputField = keyof typeof SETTINGS.fields;

const SOURCE = [textureSlot('source', 'float')];
const SOURCE_AND_MASK = [...SOURCE, textureSlot('mask', 'float')];

const WRITE_OUTPUT: Step = { call: 'writeOutput', wgsl, glsl, uses: [SRGB, DISPLAY_COLOR] };
const SCALE_SOURCE: Step = { call: 'scaleSource', uses: [WRITE_OUTPUT] };
const SPLIT_COLOR: Step = { call: 'splitColor', wgsl: maskWgsl, glsl: maskGlsl, uses: [READ_TONE_MASK, DISPLAY_COLOR] };
const LIMIT_EDGES: Step = { call: 'limitEdges', uses: [SPLIT_COLOR] };
const MASK_STEPS = { none: [], unlimited: [LIMIT_EDGES, SPLIT_COLOR], limited: [SPLIT_COLOR] };

/** Blends a view's light over its destination. An overlay is a view through which earlier ones show. */
export const outputShader = memoize(
  (curve: ToneMapping, encoding: Encoding, masking: Masking, isOverlay: boolean): FullscreenShader<OutputField> => {
    const textures = masking === 'none' ? SOURCE : SOURCE_AND_MASK;
    const ENCODES = encoding === 'srgb';
    return {
      label: 'Output',
      settings: SETTINGS,
      textures,
      inputs: textures.length,
      constants: { NEUTRAL: curve === 'neutral', ACES: curve === 'aces', ENCODES, IS_OVERLAY: isOverlay },
      steps: encoding === 'unclipped' ? [SCALE_SOURCE] : [SCALE_SOURCE, ...MASK_STEPS[masking], WRITE_OUTPUT],
      blend: 'over',
    };
  },
);

const COPY_SOURCE: Step = { call: 'copySource', uses: [WRITE_OUTPUT] };

/** Copies a finished frame as it is. */
export const COPY_SHADER: FullscreenShader = {
  ...outputShader('none', 'srgb', 'none', false),
  label: 'Copy to canvas',
  steps: [COPY_SOURCE],
  blend: undefined,
};

/** Encodes views that have been blended together in linear light. */
export const ENCODE_SHADER: FullscreenShader = {
  ...COPY_SHADER,
  label: 'Encode',
  steps: [COPY_SOURCE, { call: 'coverByBrightness' }, WRITE_OUTPUT],
};

/** Limits a view's bright edges ahead of its effects. */
export const LIMIT_SHADER: FullscreenShader<OutputField> = {
  ...outputShader('none', 'linear', 'unlimited', false),
  label: 'Limit edges',
  steps: [SCALE_SOURCE, LIMIT_EDGES, { call: 'storeAgain' }],
  blend: undefined,
};
