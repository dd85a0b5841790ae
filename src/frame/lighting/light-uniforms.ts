/** How shaders see a view's lights. */
import glsl from '../../../shaders-glsl/lighting/direct-light.glsl';
import wgsl from '../../../shaders-wgsl/lighting/direct-light.wgsl';
import type { UniformBuffer } from '../../gpu/uniform-buffer';
import type { Step } from '../../shading/program';
import { definePackedStruct } from '../../shading/struct';

export const MAX_DIRECTIONAL_LIGHTS = 8;
export const MAX_LOCAL_LIGHTS = 256;

/** Where each part starts in a light's record. Zeros mean no shadow, no range and no cone. */
export const LIGHT_RECORD = {
  /** Its position, or for a directional light the way to it. */
  position: 0,
  shadow: 3,
  color: 4,
  /** Its range to the power of −4. */
  falloff: 7,
  cone: 8,
  length: 12,
} as const;

/** How many bands the light grid has along each axis. */
export const BANDS = 32;
/** A band has a bit for each local light, in masks of 128 bits. */
const MASKS_PER_AXIS = (BANDS * MAX_LOCAL_LIGHTS) / 128;
const RECORD_VECTORS = LIGHT_RECORD.length / 4;

/** Every lit shader can read local lights, so that the first of them compiles nothing. It all fits in 16 KiB. */
export const LIGHTS = definePackedStruct('Lights', {
  ambient: 'vec3',
  directionalBits: 'float',
  slicing: 'vec4',
  words: 'float',
  records: ['vec4', RECORD_VECTORS * (MAX_DIRECTIONAL_LIGHTS + MAX_LOCAL_LIGHTS)],
  masks: ['uint', 3 * 4 * MASKS_PER_AXIS],
});

export type LightUniforms = UniformBuffer<keyof typeof LIGHTS.fields>;

export const DIRECT_LIGHT: Step = {
  call: 'applyDirectLight',
  wgsl,
  glsl,
  constants: {
    BANDS: { int: BANDS },
    MASKS_PER_AXIS: { int: MASKS_PER_AXIS },
    MAX_DIRECTIONAL_LIGHTS: { int: MAX_DIRECTIONAL_LIGHTS },
    LIGHT_RECORD_VECTORS: { int: RECORD_VECTORS },
  },
};
