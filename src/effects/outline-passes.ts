import acrossGlsl from '../../shaders-glsl/outline/across.glsl';
import drawGlsl from '../../shaders-glsl/outline/draw.glsl';
import acrossWgsl from '../../shaders-wgsl/outline/across.wgsl';
import drawWgsl from '../../shaders-wgsl/outline/draw.wgsl';
import type { EffectContext } from '../frame/effect';
import { FrameTexture } from '../frame/passes/frame-texture';
import { FullscreenPass } from '../frame/passes/fullscreen-pass';
import type { PassList } from '../frame/passes/pass-list';
import type { FullscreenShader } from '../gpu/fullscreen-draw';
import type { Gpu } from '../gpu/gpu';
import type { Rgba } from '../math/color';
import { textureSlot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { TONE_MASK_FORMAT } from '../shading/tone-mask';

/** In device pixels. A distance is kept in a byte. */
const WIDEST = 253;

/** `width` is in device pixels, and `reach` is how many of those are searched on each side. */
const SETTINGS = defineStruct('Outline', { color: 'vec4', width: 'float', reach: 'float', displayScale: 'float' });
type Field = keyof typeof SETTINGS.fields;

function shaderFor(label: string, inputs: string[], step: Step): FullscreenShader<Field> {
  const textures = inputs.map((name) => textureSlot(name, 'float'));
  return { label, settings: SETTINGS, textures, inputs: inputs.length, steps: [step] };
}

const ACROSS = shaderFor('Outline rows', ['silhouette'], { call: 'searchRow', wgsl: acrossWgsl, glsl: acrossGlsl });
const DRAW = shaderFor('Outline', ['silhouette', 'rows', 'light', 'masks'], {
  call: 'drawOutline',
  wgsl: drawWgsl,
  glsl: drawGlsl,
  writesToneMask: true,
});

/** Draws a line around a silhouette. The distance to it is found along rows, and then along columns. */
export class OutlinePasses {
  readonly #across: FullscreenPass<Field>;
  readonly #draw: FullscreenPass<Field>;
  readonly #rows: FrameTexture;
  readonly #output: FrameTexture;
  readonly #toneMask: FrameTexture;

  constructor(gpu: Gpu) {
    this.#rows = new FrameTexture(gpu, 'Outline rows');
    this.#output = new FrameTexture(gpu, 'Outline');
    this.#toneMask = new FrameTexture(gpu, 'Outline mask');
    this.#across = new FullscreenPass(gpu, 'effect', ACROSS);
    this.#draw = new FullscreenPass(gpu, 'effect', DRAW);
  }

  add(passes: PassList, input: FrameTexture, context: EffectContext, color: Readonly<Rgba>, css: number): FrameTexture {
    const { format, width, height } = input;
    const silhouette = context.extras.get(context.place)!;
    const { settings } = this.#draw.draw;
    const pixels = Math.min(css * context.pixelRatio, WIDEST);
    settings.set('color', color);
    settings.set('width', pixels);
    settings.set('reach', Math.ceil(pixels));
    settings.set('displayScale', context.displayScale);
    this.#across.draw.settings.data.set(settings.data);

    passes.add(this.#across.read(0, silhouette).write(this.#rows.describe('rg8unorm', width, height)));
    this.#draw.read(0, silhouette).read(1, this.#rows).read(2, input).read(3, context.toneMask);
    this.#draw.toneMask = context.toneMask = this.#toneMask.describe(TONE_MASK_FORMAT, width, height);
    passes.add(this.#draw.write(this.#output.describe(format, width, height)));
    return this.#output;
  }

  release(): void {
    for (const part of [this.#across, this.#draw, this.#rows, this.#output, this.#toneMask]) part.release();
  }
}
