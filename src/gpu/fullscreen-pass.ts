import type { ColorAttachment, Pass } from '../backend/pass';
import type { ColorFormat, PipelineDescriptor } from '../backend/pipeline';
import type { Sampler, SurfaceHandle, TextureSlot } from '../backend/resources';
import { FULLSCREEN_TRIANGLE } from '../shading/common-steps';
import { uniformSlot, type Program, type Step } from '../shading/program';
import type { Struct } from '../shading/struct';
import { Bindings } from './bindings';
import { blankDraw } from './draw-list';
import type { DeviceTexture, Gpu } from './gpu';
import type { Pipeline } from './pipeline-cache';
import { UniformBuffer } from './uniform-buffer';

/** Fragment steps that run for each pixel. They read `v_uv`, from the top left, and their uniforms as `settings`. */
export interface FullscreenShader<Field extends string = string> {
  /** No two shaders share one. */
  readonly label: string;
  readonly settings: Struct<Field>;
  readonly textures: readonly TextureSlot[];
  readonly steps: readonly Step[];
  readonly constants?: Program['constants'];
  readonly blend?: PipelineDescriptor['blend'];
}

/** One use of a full-screen shader. It can be queued once a frame, frame after frame. */
export class FullscreenPass<Field extends string = string> {
  readonly shader: FullscreenShader<Field>;
  readonly settings: UniformBuffer<Field>;
  /** Set its `viewport` where one is wanted. */
  readonly pass: Pass;
  /** Set its `clear` where that is wanted. */
  readonly attachment = {} as ColorAttachment;
  readonly #gpu: Gpu;
  readonly #bindings: Bindings;
  #pipeline: Pipeline | undefined;
  #format: ColorFormat | undefined;

  constructor(gpu: Gpu, shader: FullscreenShader<Field>) {
    const { label, settings, textures } = shader;
    this.shader = shader;
    this.settings = new UniformBuffer(gpu, settings);
    this.pass = { label, colors: [this.attachment], draws: [{ ...blankDraw(), count: 3 }], drawCount: 1 };
    this.#gpu = gpu;
    this.#bindings = new Bindings(gpu, label, [uniformSlot('settings', settings), ...textures]);
  }

  /** Fills one of the shader's `textures`. */
  read(index: number, texture: DeviceTexture, sampler?: Sampler, mip?: number): void {
    this.#bindings.setTexture(index + 1, texture, sampler, mip);
  }

  compile(colorFormat: ColorFormat): Pipeline {
    if (colorFormat !== this.#format) {
      const { label, steps, constants, blend } = this.shader;
      this.#pipeline = this.#gpu.pipelines.get(`${label} ${colorFormat}`, () => ({
        ...{ label, constants, blend, colorFormat },
        buffers: [],
        groups: [this.#bindings.slots],
        varyings: { v_uv: 'vec2' },
        vertex: [FULLSCREEN_TRIANGLE],
        fragment: steps,
      }));
      this.#format = colorFormat;
    }
    return this.#pipeline!;
  }

  queue(target: DeviceTexture | SurfaceHandle, mip = 0, layer = 0): void {
    const draw = this.pass.draws[0];
    const isTexture = 'handle' in target;
    draw.pipeline = this.compile(isTexture ? target.format : 'canvas').handle;
    this.#bindings.setBuffer(0, this.settings.upload());
    draw.bindings[0] = this.#bindings.handle;
    this.attachment.target = isTexture ? target.handle : target;
    this.attachment.mip = mip;
    this.attachment.layer = layer;
    this.#gpu.queue(this.pass);
  }

  release(): void {
    this.#bindings.release();
    this.settings.release();
  }
}
