import { mat4, vec3 } from 'gl-matrix';
import blurGlsl from '../../shaders-glsl/catcher/blur.glsl';
import gatherGlsl from '../../shaders-glsl/catcher/gather.glsl';
import blurWgsl from '../../shaders-wgsl/catcher/blur.wgsl';
import gatherWgsl from '../../shaders-wgsl/catcher/gather.wgsl';
import { ScenePass } from '../frame/batching/scene-pass';
import { depthFormatFor } from '../frame/depth-format';
import type { PartContext, ViewInput } from '../frame/parts/view-part';
import { FrameTexture } from '../frame/passes/frame-texture';
import { FullscreenPass } from '../frame/passes/fullscreen-pass';
import type { PassList } from '../frame/passes/pass-list';
import type { Bindings } from '../gpu/bindings';
import type { FullscreenShader } from '../gpu/fullscreen-draw';
import type { Gpu } from '../gpu/gpu';
import { KeptResult } from '../gpu/kept-result';
import { SMOOTH } from '../gpu/smooth-sampler';
import { UniformBuffer } from '../gpu/uniform-buffer';
import type { MaterialInput } from '../shading/material-shader';
import { textureSlot, uniformSlot } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { ContactRegion } from './contact-region';

const MAP_SIZE = 256;

/** A surface shows the map where its depth in that is within `tolerance` of the plane's. */
const CONTACT = defineStruct('Contact', { toMap: 'mat4', planeDepth: 'float', tolerance: 'float' });

/** In texels: the casters' footprint, how far past it the shadow reaches, and the heights at which depth is 0 and 1. */
const SETTINGS = defineStruct('GatherContact', {
  middle: 'vec2',
  halfSize: 'vec2',
  reach: 'float',
  bottom: 'float',
  range: 'float',
});
type Field = keyof typeof SETTINGS.fields;

const GATHER: FullscreenShader<Field> = {
  label: 'Contact shadow',
  settings: SETTINGS,
  textures: [textureSlot('lowest', 'float'), textureSlot('highest', 'float')],
  inputs: 2,
  constants: { DIRECTIONS: { int: 8 }, STEPS: { int: 20 } },
  steps: [{ call: 'gatherContact', wgsl: gatherWgsl, glsl: gatherGlsl }],
};

const BLUR: FullscreenShader = {
  label: 'Contact blur',
  settings: SETTINGS,
  textures: [textureSlot('noisy', 'float')],
  inputs: 1,
  steps: [{ call: 'blurContact', wgsl: blurWgsl, glsl: blurGlsl }],
};

/** The middle of the map, along the region's first two axes. */
const middle = new Float64Array(3);

/** A map of how much of the sky the casters hide from a catcher. It is drawn again only once they have changed. */
class ContactShadow implements ViewInput {
  readonly reads: readonly FrameTexture[];
  readonly #region = new ContactRegion(CONTACT_INPUT);
  readonly #uniforms: UniformBuffer<keyof typeof CONTACT.fields>;
  /** These see the casters from below and from above. */
  readonly #heights: ScenePass[];
  readonly #gather: FullscreenPass<Field>;
  /** The first averages out the gather's pattern, and the second the ripples that this leaves along edges. */
  readonly #blurs: FullscreenPass[];
  readonly #noisy: FrameTexture;
  readonly #rippled: FrameTexture;
  readonly #map: FrameTexture;

  constructor(gpu: Gpu) {
    this.#uniforms = new UniformBuffer(gpu, CONTACT);
    this.#heights = ['Lowest surface', 'Highest surface'].map((name) =>
      Object.assign(new ScenePass(gpu, name, 'shadow'), { depth: new FrameTexture(gpu, name) }),
    );
    this.#noisy = new FrameTexture(gpu, 'Noisy contact').describe('r8unorm', MAP_SIZE, MAP_SIZE);
    this.#rippled = new FrameTexture(gpu, 'Rippled contact').describe('r8unorm', MAP_SIZE, MAP_SIZE);
    this.#map = new FrameTexture(gpu, 'Contact shadow').describe('r8unorm', MAP_SIZE, MAP_SIZE);
    this.#gather = new FullscreenPass(gpu, 'effect', GATHER);
    this.#heights.forEach(({ depth }, index) => this.#gather.read(index, depth));
    this.#blurs = [this.#noisy, this.#rippled].map((from) => new FullscreenPass(gpu, 'effect', BLUR).read(0, from));
    this.reads = [this.#map];
    const all = [...this.#heights, this.#gather, ...this.#blurs];
    for (const pass of all) Object.assign(pass, { filter: new KeptResult(gpu) });
  }

  addPasses(passes: PassList, context: PartContext): void {
    const isShown = !!context.scene.environment && this.#region.find(context);
    if (!isShown) {
      this.#uniforms.set('tolerance', -1);
      return;
    }
    this.#listPasses(passes, context);
    this.#uniforms.set('toMap', context.view.fromOrigin(this.#heights[0].view.worldToClip));
  }

  bind(bindings: Bindings, first: number): void {
    bindings.setBuffer(first, this.#uniforms.upload());
    bindings.setTexture(first + 1, this.#map.texture, SMOOTH);
  }

  release(): void {
    const depths = this.#heights.map(({ depth }) => depth);
    const passes = [...this.#heights, this.#gather, ...this.#blurs];
    for (const part of [this.#uniforms, this.#noisy, this.#rippled, this.#map, ...passes, ...depths]) part.release();
  }

  /** Each keeps its texture, so that it can be left out while what it reads stays the same. */
  #listPasses(passes: PassList, { gpu, content }: PartContext): void {
    const { min, max } = this.#region;
    const footprint = Math.max(max[0] - min[0], max[1] - min[1]);
    const reach = Math.max(Math.min(max[2], 2 * footprint), 0.1 * footprint);
    // The size changes in steps, and the map moves by whole texels, so that moving casters don't make it shimmer.
    const texel = 2 ** (Math.ceil(4 * Math.log2((footprint + 2 * reach) / (MAP_SIZE - 8))) / 4);
    const bottom = Math.max(Math.min(min[2], 0), -max[2]) - texel;
    const top = max[2] + texel;

    const { data, offsets } = this.#gather.draw.settings;
    for (let axis = 0; axis < 2; axis++) {
      const exact = (min[axis] + max[axis]) / 2 / texel;
      middle[axis] = Math.round(exact) * texel;
      data[offsets.middle + axis] = MAP_SIZE / 2 + (axis ? -1 : 1) * (exact - Math.round(exact));
      data[offsets.halfSize + axis] = (max[axis] - min[axis]) / 2 / texel;
    }
    data[offsets.reach] = reach / texel;
    data[offsets.bottom] = bottom / texel;
    data[offsets.range] = (top - bottom) / texel;
    this.#uniforms.set('planeDepth', -bottom / (top - bottom));
    this.#uniforms.set('tolerance', (4 * texel) / (top - bottom));

    const format = depthFormatFor(content.index.cappedPlanes > 0, gpu.limits);
    for (let i = 0; i < 2; i++) {
      const pass = this.#heights[i];
      this.#aim(pass, i ? -1 : 1, (MAP_SIZE / 2) * texel, i ? -top : bottom, i ? -bottom : top);
      if (pass.depth.format !== format) pass.depth.recycle();
      pass.depth.describe(format, MAP_SIZE, MAP_SIZE).keep();
      pass.cull(content, 'forward');
      passes.add(pass);
    }
    passes.add(this.#gather.write(this.#noisy));
    passes.add(this.#blurs[0].write(this.#rippled));
    passes.add(this.#blurs[1].write(this.#map));
    this.#noisy.keep();
    this.#rippled.keep();
    this.#map.keep();
  }

  /** Looks from the plane along its normal, or with a `sign` of −1 against it. Both see the map the same way round. */
  #aim({ view }: ScenePass, sign: number, radius: number, near: number, far: number): void {
    const { axes, centre } = this.#region;
    const { worldToView } = view;
    mat4.identity(worldToView);
    for (let axis = 0; axis < 3; axis++) {
      const scale = axis < 2 ? 1 : -sign;
      for (let i = 0; i < 3; i++) worldToView[4 * i + axis] = scale * axes[axis][i];
      worldToView[12 + axis] = -scale * (vec3.dot(axes[axis], centre) + middle[axis]);
    }
    mat4.orthoZO(view.projection, -radius, radius, -radius, radius, near, far);
    view.width = view.height = MAP_SIZE;
    view.update();
  }
}

export const CONTACT_INPUT: MaterialInput = {
  slots: [uniformSlot('contact', CONTACT), textureSlot('contactMap')],
  Kind: ContactShadow,
};
