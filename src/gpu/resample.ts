import glsl from '../../shaders-glsl/common/resample.glsl';
import wgsl from '../../shaders-wgsl/common/resample.wgsl';
import type { Rectangle } from '../backend/resources';
import { textureSlot } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { FullscreenPass, type FullscreenShader } from './fullscreen-pass';
import type { DeviceTexture, Gpu } from './gpu';

const RESAMPLE: FullscreenShader<'area' | 'premultiply'> = {
  label: 'Resample',
  settings: defineStruct('Resample', { area: 'vec4', premultiply: 'float' }),
  textures: [textureSlot('source', 'float')],
  steps: [{ call: 'resample', wgsl, glsl }],
};

/** A pass that averages one level of `source` into `area` of its target, in linear light. It makes every mipmap. */
export function resamplePass(
  gpu: Gpu,
  source: DeviceTexture,
  mip: number,
  area: Rectangle,
  premultiply = false,
): FullscreenPass {
  const resample = new FullscreenPass(gpu, RESAMPLE);
  resample.read(0, source, undefined, mip);
  resample.settings.set('area', [area.x, area.y, area.width, area.height]);
  resample.settings.set('premultiply', +premultiply);
  resample.pass.viewport = area;
  return resample;
}
