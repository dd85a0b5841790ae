import blurGlsl from '../../shaders-glsl/effects/bloom.glsl';
import addGlsl from '../../shaders-glsl/effects/bloom-add.glsl';
import selectGlsl from '../../shaders-glsl/effects/bloom-select.glsl';
import blurWgsl from '../../shaders-wgsl/effects/bloom.wgsl';
import addWgsl from '../../shaders-wgsl/effects/bloom-add.wgsl';
import selectWgsl from '../../shaders-wgsl/effects/bloom-select.wgsl';
import type { EffectContext } from '../frame/effect';
import { FrameTexture } from '../frame/passes/frame-texture';
import { FullscreenPass } from '../frame/passes/fullscreen-pass';
import type { PassList } from '../frame/passes/pass-list';
import type { FullscreenShader } from '../gpu/fullscreen-draw';
import type { Gpu } from '../gpu/gpu';
import { SMOOTH } from '../gpu/smooth-sampler';
import { MAX_LIGHT } from '../shading/common-steps';
import { textureSlot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { READ_TONE_MASK } from '../shading/tone-mask';

/** The most light above the threshold that one pixel gives to the glow, after exposure. */
const CAP = 64;
/** The coarsest level's shorter side is at least this, and under twice this. */
const COARSEST = 4;

const SETTINGS = defineStruct('Bloom', {
  texel: 'vec2',
  weight: 'float',
  threshold: 'float',
  displayScale: 'float',
  glowCover: 'float',
});

type Field = keyof typeof SETTINGS.fields;

const BLUR: Step = { call: 'blurGlow', wgsl: blurWgsl, glsl: blurGlsl };

const SHRINK: FullscreenShader<Field> = {
  label: 'Bloom shrink',
  settings: SETTINGS,
  textures: [textureSlot('source')],
  inputs: 1,
  steps: [BLUR],
};
const SELECT: FullscreenShader<Field> = {
  ...SHRINK,
  label: 'Bloom select',
  textures: [...SHRINK.textures, textureSlot('mask')],
  inputs: 2,
  steps: [{ call: 'selectGlow', wgsl: selectWgsl, glsl: selectGlsl, uses: [READ_TONE_MASK], constants: { CAP } }],
};
const ENLARGE: FullscreenShader<Field> = { ...SHRINK, label: 'Bloom enlarge', blend: 'over' };
const ADD: FullscreenShader<Field> = {
  ...SHRINK,
  label: 'Bloom add',
  textures: [...SHRINK.textures, textureSlot('picture', 'float')],
  inputs: 2,
  steps: [{ call: 'addGlow', wgsl: addWgsl, glsl: addGlsl, uses: [BLUR], constants: { MAX_LIGHT } }],
};

type BloomValues = Readonly<Record<'threshold' | 'strength' | 'spread', number>>;

/** A texture of half the size of the one before, the pass that fills it, and the pass that carries it back up. */
interface Level {
  readonly texture: FrameTexture;
  readonly down: FullscreenPass<Field>;
  readonly up: FullscreenPass<Field>;
}

/** One view's bloom. Bright light is halved again and again, and each level is blended over the one above it. */
export class BloomPasses {
  readonly #gpu: Gpu;
  readonly #levels: Level[] = [];
  readonly #output: FrameTexture;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#output = new FrameTexture(gpu, 'Bloom');
  }

  add(passes: PassList, input: FrameTexture, bloom: BloomValues, context: EffectContext): FrameTexture {
    const { format, width, height } = input;
    const levels = this.#levels;
    this.#resize(Math.max(Math.floor(Math.log2(Math.min(width, height) / COARSEST)), 1));

    const select = levels[0].down.read(1, context.toneMask, SMOOTH).draw.settings;
    select.set('threshold', bloom.threshold * context.lightScale);
    select.set('displayScale', context.displayScale);
    let source = context.highlights;
    for (const { texture, down } of levels) {
      texture.describe(format, Math.ceil(source.width / 2), Math.ceil(source.height / 2));
      source = addBlur(passes, down, source, texture, 1);
    }
    for (let i = levels.length - 1; i > 0; i--) {
      source = addBlur(passes, levels[i].up, source, levels[i - 1].texture, bloom.spread);
    }

    const add = levels[0].up.read(1, input);
    add.draw.settings.set('displayScale', context.displayScale);
    add.draw.settings.set('glowCover', context.isOverlay ? 0 : 1);
    return addBlur(passes, add, source, this.#output.describe(format, width, height), bloom.strength);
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
        texture: new FrameTexture(gpu, 'Bloom level'),
        down: new FullscreenPass(gpu, 'effect', levels.length ? SHRINK : SELECT),
        up: new FullscreenPass(gpu, 'effect', levels.length ? ENLARGE : ADD),
      });
    }
  }
}

function addBlur(
  passes: PassList,
  pass: FullscreenPass<Field>,
  source: FrameTexture,
  target: FrameTexture,
  weight: number,
): FrameTexture {
  const { data, offsets } = pass.draw.settings;
  data[offsets.texel] = 1 / source.width;
  data[offsets.texel + 1] = 1 / source.height;
  data[offsets.weight] = weight;
  passes.add(pass.read(0, source, SMOOTH).write(target));
  return target;
}
