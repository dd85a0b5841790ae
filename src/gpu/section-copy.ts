import clipGlsl from '../../shaders-glsl/sections/clip.glsl';
import glsl from '../../shaders-glsl/sections/planes.glsl';
import clipWgsl from '../../shaders-wgsl/sections/clip.wgsl';
import wgsl from '../../shaders-wgsl/sections/planes.wgsl';
import { DiptychError } from '../backend/error';
import type { BufferHandle } from '../backend/resources';
import { NO_VERSION } from '../base/version';
import { MAX_CLIP_PLANES, type Section } from '../scene/section';
import { uniformSlot, type Step } from '../shading/program';
import { definePackedStruct } from '../shading/struct';
import type { Gpu } from './gpu';
import { UniformBuffer } from './uniform-buffer';

/**
 * Each plane is three vectors: its normal, its point as floats, and what that rounding took off. Shaders can then
 * measure it from any origin, so one buffer serves every view and shadow map. The cap's alpha is 0 if it has no colour.
 */
const SECTION = definePackedStruct('Section', {
  capColor: 'vec4',
  count: 'float',
  planes: ['vec4', 3 * MAX_CLIP_PLANES],
});

export const SECTION_SLOT = uniformSlot('section', SECTION);

/** Declares `clipPlane`. */
export const PLANES: Step = { wgsl, glsl };
export const CLIP_BY_PLANES: Step = { call: 'clipByPlanes', wgsl: clipWgsl, glsl: clipGlsl, uses: [PLANES] };

/** A section's planes on a device, with those of the sections above it. */
export class SectionCopy {
  readonly #uniforms: UniformBuffer<keyof typeof SECTION.fields>;
  #version = NO_VERSION;

  constructor(gpu: Gpu) {
    this.#uniforms = new UniformBuffer(gpu, SECTION);
  }

  refresh(section: Section): BufferHandle {
    const { version, planeCount } = section;
    if (version === this.#version) return this.#uniforms.handle;
    if (planeCount > MAX_CLIP_PLANES) {
      const message = `A node and those above it have ${planeCount} clipPlanes, but may have only ${MAX_CLIP_PLANES}.`;
      throw new DiptychError('too-large', message);
    }
    this.#version = version;
    this.#write(section);
    return this.#uniforms.upload();
  }

  release(): void {
    this.#uniforms.release();
  }

  #write(section: Section): void {
    const { data, offsets } = this.#uniforms;
    const color = section.cap?.color;
    if (color) data.set(color, offsets.capColor);
    data[offsets.capColor + 3] = color ? 1 : 0;
    data[offsets.count] = section.planeCount;
    let at = offsets.planes;
    for (let each: Section | undefined = section; each; each = each.parent) {
      for (const { normal, point } of each.planes) {
        data.set(normal, at);
        data.set(point, at + 4);
        for (let axis = 0; axis < 3; axis++) data[at + 8 + axis] = point[axis] - data[at + 4 + axis];
        at += 12;
      }
    }
  }
}
