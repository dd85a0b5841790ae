import type { ColorAttachment, Draw, Pass } from '../backend/pass';
import type { Blend, ColorFormat } from '../backend/pipeline';
import type { BufferHandle, Rectangle, Sampler, TextureSlot } from '../backend/resources';
import { memoize } from '../base/memoize';
import { FULLSCREEN_TRIANGLE } from '../shading/common-steps';
import { uniformSlot, type Constants, type Slot, type Step, type StructSlot } from '../shading/program';
import type { Struct } from '../shading/struct';
import { Bindings } from './bindings';
import { blankDraw } from './draw-list';
import { readInput } from './fullscreen-inputs';
import type { DeviceTexture, Gpu } from './gpu';
import type { Pipeline, PipelineRecipe } from './pipeline-cache';
import { UniformBuffer } from './uniform-buffer';

/** Fragment steps that run for each pixel. They read `v_uv`, from the top left, and their uniforms as `settings`. */
export interface FullscreenShader<Field extends string = string> {
  readonly label: string;
  readonly settings: Struct<Field>;
  readonly textures: readonly TextureSlot[];
  /** How many of those, from the first, are the frame's. The steps read them as `readInput` describes. Default 0. */
  readonly inputs?: number;
  /** A second uniform buffer. */
  readonly extra?: StructSlot;
  /** These may alter `v_uv`. */
  readonly vertexSteps?: readonly Step[];
  readonly steps: readonly Step[];
  readonly constants?: Constants;
  readonly blend?: Blend;
  readonly owner?: PipelineRecipe['owner'];
}

export function fullscreenSlots({ settings, textures, extra }: FullscreenShader): Slot[] {
  return [uniformSlot('settings', settings), ...textures, ...(extra ? [extra] : [])];
}

export const fullscreenRecipe = memoize((shader: FullscreenShader, colorFormat: ColorFormat): PipelineRecipe => ({
  label: shader.label,
  constants: shader.constants,
  buffers: [],
  groups: [fullscreenSlots(shader)],
  varyings: { v_uv: 'vec2' },
  vertex: [FULLSCREEN_TRIANGLE, ...(shader.vertexSteps ?? [])],
  fragment: [...shader.textures.slice(0, shader.inputs ?? 0).map(readInput), ...shader.steps],
  colorFormat,
  blend: shader.blend,
  owner: shader.owner,
}));

/** One use of a full-screen shader, with its own uniforms. It can be drawn once a frame, frame after frame. */
export class FullscreenDraw<Field extends string = string> {
  readonly settings: UniformBuffer<Field>;
  readonly shader: FullscreenShader<Field>;
  /** What `bind` was last given. */
  readonly textures: DeviceTexture[] = [];
  readonly samplers: (Sampler | undefined)[] = [];
  readonly #gpu: Gpu;
  readonly #bindings: Bindings;
  readonly #draw: Draw = { ...blankDraw(), count: 3 };
  #pipeline: Pipeline | undefined;
  #format: ColorFormat | undefined;
  #pass: Pass | undefined;

  constructor(gpu: Gpu, shader: FullscreenShader<Field>) {
    this.settings = new UniformBuffer(gpu, shader.settings);
    this.#gpu = gpu;
    this.shader = shader;
    this.#bindings = new Bindings(gpu, shader.label, fullscreenSlots(shader));
  }

  /** Fills one of the shader's `textures`. */
  bind(index: number, texture: DeviceTexture, sampler?: Sampler, mip?: number): void {
    this.textures[index] = texture;
    this.samplers[index] = sampler;
    this.#bindings.setTexture(index + 1, texture, sampler, mip);
  }

  /** Fills the shader's `extra`. */
  bindExtra(buffer: BufferHandle): void {
    this.#bindings.setBuffer(this.shader.textures.length + 1, buffer);
  }

  /** Chooses the pipeline for a target. It throws if the shader is known not to compile. */
  compile(format: ColorFormat): void {
    if (format !== this.#format) {
      this.#pipeline = this.#gpu.pipelines.get(fullscreenRecipe(this.shader, format));
      this.#format = format;
    }
    this.#draw.pipeline = this.#pipeline!.handle;
  }

  /** Uploads the settings, and gives the draw. Call `compile` first. */
  finish(): Draw {
    this.#bindings.setBuffer(0, this.settings.upload());
    this.#draw.bindings[0] = this.#bindings.handle;
    return this.#draw;
  }

  /** Queues the draw as a pass of its own. This is for work on an asset's copy, ahead of the frame's passes. */
  queue(target: DeviceTexture, mip = 0, layer = 0, viewport?: Rectangle, toneMask?: DeviceTexture): void {
    this.compile(target.format);
    const draw = this.finish();
    const pass = (this.#pass ??= {
      label: this.shader.label,
      colors: (toneMask ? [{}, {}] : [{}]) as ColorAttachment[],
      draws: [draw],
      drawCount: 1,
    });
    for (let i = 0; i < pass.colors.length; i++) {
      pass.colors[i].target = (i ? toneMask! : target).handle;
      pass.colors[i].mip = mip;
      pass.colors[i].layer = layer;
    }
    pass.viewport = viewport;
    this.#gpu.queue(pass);
  }

  release(): void {
    this.#bindings.release();
    this.settings.release();
  }
}
