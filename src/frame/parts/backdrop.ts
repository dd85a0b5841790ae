import glsl from '../../../shaders-glsl/backdrop/copy.glsl';
import wgsl from '../../../shaders-wgsl/backdrop/copy.wgsl';
import { memoize } from '../../base/memoize';
import type { ViewInput } from './view-part';
import type { FramePass } from '../passes/frame-pass';
import { FullscreenPass } from '../passes/fullscreen-pass';
import type { PassList } from '../passes/pass-list';
import type { ViewPicture } from '../view-picture';
import type { ViewTarget } from '../view-target';
import type { Bindings } from '../../gpu/bindings';
import type { FullscreenShader } from '../../gpu/fullscreen-draw';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import { mipCount } from '../../gpu/mip-chain';
import type { Releasable } from '../../gpu/releasable';
import { Resample } from '../../gpu/resample';
import { SMOOTH } from '../../gpu/smooth-sampler';
import { UniformBuffer } from '../../gpu/uniform-buffer';
import type { MaterialInput } from '../../shading/material-shader';
import { textureSlot, uniformSlot } from '../../shading/program';
import { defineStruct } from '../../shading/struct';
import { READ_TONE_MASK } from '../../shading/tone-mask';

/** `levels` is the mip level that a roughness of 1 reads: one texel of it is as wide as the whole view. */
const BACKDROP = defineStruct('Backdrop', { levels: 'float', lastLevel: 'float', isOpaque: 'float' });

const COPY = defineStruct('CopyBackdrop', { displayScale: 'float', isOpaque: 'float' });
type CopyField = keyof typeof COPY.fields;

const copyShader = memoize((hasToneMask: boolean): FullscreenShader<CopyField> => ({
  label: 'Backdrop',
  settings: COPY,
  textures: [textureSlot('light', 'float'), textureSlot('mask', 'float')],
  inputs: 2,
  constants: { HAS_TONE_MASK: hasToneMask },
  steps: [{ call: 'copyBackdrop', wgsl, glsl, uses: [READ_TONE_MASK] }],
}));

/**
 * A copy of all that lies behind a view's glass, with mipmaps for rough glass to read. It holds stored light. Its
 * alpha is that light's coverage; or where the view is opaque, the brightness of its display colour.
 */
class BackdropChain implements ViewInput {
  readonly #gpu: Gpu;
  readonly #uniforms: UniformBuffer<keyof typeof BACKDROP.fields>;
  #texture: DeviceTexture | undefined;
  #hasToneMask = false;
  #copy!: FullscreenPass<CopyField>;
  #shrinks: (FramePass & Releasable)[] = [];

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#uniforms = new UniformBuffer(gpu, BACKDROP);
  }

  addCopy(passes: PassList, { light, toneMask }: ViewPicture, target: ViewTarget, isOpaque: boolean): void {
    const texture = this.#fit(target);
    const { settings } = this.#copy.draw;
    settings.set('displayScale', target.displayScale);
    settings.set('isOpaque', +isOpaque);
    passes.add(this.#copy.read(0, light).read(1, target.hasToneMask ? toneMask : light).write(texture));
    for (let i = 0; i < this.#shrinks.length; i++) passes.add(this.#shrinks[i]);

    this.#uniforms.set('levels', Math.log2(target.full.width));
    this.#uniforms.set('lastLevel', this.#shrinks.length);
    this.#uniforms.set('isOpaque', +isOpaque);
    this.#uniforms.upload();
  }

  bind(bindings: Bindings, first: number): void {
    bindings.setBuffer(first, this.#uniforms.handle);
    bindings.setTexture(first + 1, this.#texture!, SMOOTH);
  }

  release(): void {
    this.#releaseChain();
    this.#uniforms.release();
  }

  #fit({ format, hasToneMask, shown: { width, height } }: ViewTarget): DeviceTexture {
    const gpu = this.#gpu;
    const old = this.#texture;
    const isSame = old?.format === format && old.width === width && old.height === height;
    if (isSame && hasToneMask === this.#hasToneMask) return old;

    this.#releaseChain();
    const mips = mipCount(width, height);
    const texture = gpu.createTexture({ label: 'Backdrop', format, width, height, mips, drawable: true });
    this.#texture = texture;
    this.#hasToneMask = hasToneMask;
    this.#copy = new FullscreenPass(gpu, 'copy', copyShader(hasToneMask));
    this.#shrinks = Array.from({ length: mips - 1 }, (_, above) => shrinkPass(gpu, texture, above + 1));
    return texture;
  }

  #releaseChain(): void {
    for (const pass of [this.#copy, ...this.#shrinks]) pass?.release();
    this.#gpu.release(this.#texture?.handle);
  }
}

export const BACKDROP_INPUT: MaterialInput = {
  slots: [uniformSlot('backdrop', BACKDROP), textureSlot('backdropMap')],
  Kind: BackdropChain,
};

/** Fills one level of a texture from the level above it. */
function shrinkPass(gpu: Gpu, texture: DeviceTexture, mip: number): FramePass & Releasable {
  const area = { x: 0, y: 0, width: texture.width >> mip || 1, height: texture.height >> mip || 1 };
  const resample = new Resample(gpu, texture, mip - 1, area);
  return {
    kind: 'copy',
    name: 'Backdrop level',
    reads: [],
    color: texture,
    colorMip: mip,
    record: (draws) => draws.add(resample.drawFor(texture)),
    release: () => resample.release(),
  };
}
