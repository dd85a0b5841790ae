import glsl from '../../shaders-glsl/common/resample.glsl';
import wgsl from '../../shaders-wgsl/common/resample.wgsl';
import type { Draw } from '../backend/pass';
import type { Rectangle } from '../backend/resources';
import { textureSlot } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { FullscreenDraw, type FullscreenShader } from './fullscreen-draw';
import type { DeviceTexture, Gpu } from './gpu';

const RESAMPLE: FullscreenShader<'area' | 'premultiply'> = {
  label: 'Resample',
  settings: defineStruct('Resample', { area: 'vec4', premultiply: 'float' }),
  textures: [textureSlot('source', 'float')],
  steps: [{ call: 'resample', wgsl, glsl }],
};

/** Averages one level of `source` into `area` of a target, in linear light. It makes every mipmap. */
export class Resample {
  readonly #draw: FullscreenDraw<'area' | 'premultiply'>;
  readonly #area: Rectangle;

  constructor(gpu: Gpu, source: DeviceTexture, mip: number, area: Rectangle, premultiply = false) {
    this.#area = area;
    this.#draw = new FullscreenDraw(gpu, RESAMPLE);
    this.#draw.bind(0, source, undefined, mip);
    this.#draw.settings.set('area', [area.x, area.y, area.width, area.height]);
    this.#draw.settings.set('premultiply', +premultiply);
  }

  /** It fills only `part` of its area, if that is given. */
  queue(target: DeviceTexture, mip = 0, part = this.#area): void {
    this.#draw.queue(target, mip, 0, part);
  }

  /** The draw, for a pass of a frame. */
  drawFor({ format }: DeviceTexture): Draw {
    this.#draw.compile(format);
    return this.#draw.finish();
  }

  release(): void {
    this.#draw.release();
  }
}
