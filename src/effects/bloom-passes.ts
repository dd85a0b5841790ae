import blurGlsl from '../../shaders-glsl/effects/bloom.glsl';
import addGlsl from '../../shaders-glsl/effects/bloom-add.glsl';
import blurWgsl from '../../shaders-wgsl/effects/bloom.wgsl';
import addWgsl from '../../shaders-wgsl/effects/bloom-add.wgsl';
import { FullscreenPass, type FullscreenShader } from '../gpu/fullscreen-pass';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { ScratchTexture } from '../gpu/scratch-texture';
import { SMOOTH } from '../gpu/smooth-sampler';
import { MAX_LIGHT } from '../shading/common-steps';
import { textureSlot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';
import type { Bloom } from './bloom';

/** The most light above the threshold that one pixel gives to the glow. */
const CAP = 64;
/** The coarsest level's shorter side is at least this, and under twice this. */
const COARSEST = 4;

const SETTINGS = defineStruct('Bloom', {
  texel: 'vec2',
  weight: 'float',
  threshold: 'float',
  cap: 'float',
  lightScale: 'float',
});

type Field = keyof typeof SETTINGS.fields;

const BLUR: Step = { call: 'blurGlow', wgsl: blurWgsl, glsl: blurGlsl };

const SHRINK: FullscreenShader<Field> = {
  label: 'Bloom shrink',
  settings: SETTINGS,
  textures: [textureSlot('source')],
  constants: { SELECTS: false },
  steps: [BLUR],
};
const SELECT: FullscreenShader<Field> = { ...SHRINK, label: 'Bloom select', constants: { SELECTS: true } };
const ENLARGE: FullscreenShader<Field> = { ...SHRINK, label: 'Bloom enlarge', blend: 'over' };
const ADD: FullscreenShader<Field> = {
  ...SHRINK,
  label: 'Bloom add',
  textures: [...SHRINK.textures, textureSlot('picture', 'float')],
  steps: [{ call: 'addGlow', wgsl: addWgsl, glsl: addGlsl, uses: [BLUR], constants: { MAX_LIGHT } }],
};

/** A texture of half the size of the one before, the pass that fills it, and the pass that carries it back up. */
interface Level {
  readonly texture: ScratchTexture;
  readonly down: FullscreenPass<Field>;
  readonly up: FullscreenPass<Field>;
}

/** One view's bloom. Bright light is halved again and again, and each level is blended over the one above it. */
export class BloomPasses {
  readonly #gpu: Gpu;
  readonly #levels: Level[] = [];
  readonly #output: ScratchTexture;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#output = new ScratchTexture(gpu, 'Bloom');
  }

  queue(input: DeviceTexture, bloom: Bloom, lightScale: number): DeviceTexture {
    const { format, width, height } = input;
    const levels = this.#levels;
    this.#resize(Math.max(Math.floor(Math.log2(Math.min(width, height) / COARSEST)), 1));

    const { data, offsets } = levels[0].down.settings;
    data[offsets.threshold] = bloom.threshold * lightScale;
    data[offsets.cap] = CAP * lightScale;
    let source = input;
    for (const { texture, down } of levels) {
      down.settings.data[offsets.weight] = 1;
      source = blur(down, source, texture.fit(format, (source.width + 1) >> 1, (source.height + 1) >> 1));
    }
    for (let i = levels.length - 1; i > 0; i--) {
      levels[i].up.settings.data[offsets.weight] = bloom.spread;
      source = blur(levels[i].up, source, levels[i - 1].texture.current!);
    }

    const add = levels[0].up;
    add.settings.data[offsets.weight] = bloom.strength;
    add.settings.data[offsets.lightScale] = lightScale;
    add.read(1, input);
    return blur(add, source, this.#output.fit(format, width, height));
  }

  release(): void {
    this.#resize(0);
    this.#output.release();
  }

  #resize(count: number): void {
    const gpu = this.#gpu;
    const levels = this.#levels;
    while (levels.length > count) for (const part of Object.values(levels.pop()!)) part.release();
    while (levels.length < count) {
      levels.push({
        texture: new ScratchTexture(gpu, 'Bloom level'),
        down: new FullscreenPass(gpu, levels.length ? SHRINK : SELECT),
        up: new FullscreenPass(gpu, levels.length ? ENLARGE : ADD),
      });
    }
  }
}

function blur(pass: FullscreenPass<Field>, source: DeviceTexture, target: DeviceTexture): DeviceTexture {
  const { data, offsets } = pass.settings;
  data[offsets.texel] = 1 / source.width;
  data[offsets.texel + 1] = 1 / source.height;
  pass.read(0, source, SMOOTH);
  pass.queue(target);
  return target;
}
