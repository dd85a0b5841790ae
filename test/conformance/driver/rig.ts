import type * as api from 'diptych/backend';
import { expectEqual, expectNear } from './expect';
import { BLACK, letters, pixels, rectangle, WHITE } from './pictures';
import { writeShaders, type Expression, type Expressions } from './shaders';

export const NEAREST: api.Sampler = {
  magFilter: 'nearest',
  minFilter: 'nearest',
  mipFilter: 'nearest',
  wrapU: 'clamp',
  wrapV: 'clamp',
  anisotropy: 1,
};
export const LINEAR: api.Sampler = { ...NEAREST, magFilter: 'linear', minFilter: 'linear', mipFilter: 'linear' };

export const POSITIONS: api.VertexLayout = {
  step: 'vertex',
  stride: 12,
  attributes: [{ location: 0, format: 'float32x3', offset: 0 }],
};
export const TINTS: api.VertexLayout = {
  step: 'instance',
  stride: 16,
  attributes: [{ location: 1, format: 'float32x4', offset: 0 }],
};

export const DEPTH: api.DepthState = { format: 'depth32float', compare: 'less-equal', write: true };

type Numbers = number[] | api.NumberArray;

/** A bare backend, with a short way to say "draw this" to it. It remembers what it makes, for `reset` to free. */
export class Rig {
  readonly factory: api.BackendFactory;
  readonly backend: api.Backend;
  /** The canvas that the backend started on. */
  readonly canvas: api.Canvas;
  readonly allocationFailures: api.AllocationFailure[];
  readonly #resources = new Set<api.Resource>();
  readonly #others: Rig[] = [];

  static async start(factory: api.BackendFactory, options: Partial<api.BackendOptions> = {}): Promise<Rig> {
    const { canvas = document.createElement('canvas'), keepCanvas = false } = options;
    const { signal = new AbortController().signal } = options;
    const failures: api.AllocationFailure[] = [];
    const onAllocationFailure = (failure: api.AllocationFailure): void => void failures.push(failure);
    const backend = await factory.create({ canvas, keepCanvas, signal, onAllocationFailure });
    return new Rig(factory, backend, canvas, failures);
  }

  private constructor(
    factory: api.BackendFactory,
    backend: api.Backend,
    canvas: api.Canvas,
    allocationFailures: api.AllocationFailure[],
  ) {
    this.factory = factory;
    this.backend = backend;
    this.canvas = canvas;
    this.allocationFailures = allocationFailures;
  }

  /** Starts one more backend of the same kind, which lasts until `reset`. */
  async another(options?: Partial<api.BackendOptions>): Promise<Rig> {
    const other = await Rig.start(this.factory, options);
    this.#others.push(other);
    return other;
  }

  /** Frees all that has been made, and resolves with the errors that the graphics API has reported. */
  async reset(): Promise<string[]> {
    const errors = [];
    for (const other of this.#others.splice(0)) {
      errors.push(...(await other.backend.finish()));
      other.backend.dispose();
    }
    errors.push(...(await this.backend.finish()));
    this.releaseAll();
    this.allocationFailures.length = 0;
    return errors;
  }

  release(...resources: api.Resource[]): void {
    for (const resource of resources) if (this.#resources.delete(resource)) this.backend.release(resource);
  }

  releaseAll(): void {
    this.release(...this.#resources);
  }

  emptyBuffer(descriptor: api.BufferDescriptor): api.BufferHandle {
    return this.#own(this.backend.createBuffer(descriptor));
  }

  buffer(usage: api.BufferDescriptor['usage'], data: Numbers): api.BufferHandle {
    const array = Array.isArray(data) ? new Float32Array(data) : data;
    const buffer = this.emptyBuffer({ label: usage, usage, size: array.byteLength });
    this.backend.writeBuffer(buffer, 0, array, 0, array.length);
    return buffer;
  }

  texture(width: number, height: number, descriptor?: Partial<api.TextureDescriptor>): api.TextureHandle {
    const defaults = { label: 'texture', format: 'rgba8unorm' } as const;
    return this.#own(this.backend.createTexture({ ...defaults, width, height, ...descriptor }));
  }

  target(width: number, height: number, descriptor?: Partial<api.TextureDescriptor>): api.TextureHandle {
    return this.texture(width, height, { drawable: true, ...descriptor });
  }

  /** A drawable texture that holds these rows of letters. */
  picture(rows: string[], descriptor?: Partial<api.TextureDescriptor>): api.TextureHandle {
    return this.write(this.target(rows[0].length, rows.length, descriptor), pixels(rows));
  }

  /** A depth attachment that each pass clears to 1. */
  depth(width: number, height: number, descriptor?: Partial<api.TextureDescriptor>): api.DepthAttachment {
    return { target: this.target(width, height, { format: 'depth32float', ...descriptor }), clear: 1 };
  }

  write(
    texture: api.TextureHandle,
    source: api.Pixels | api.ImageSource,
    region?: Partial<api.TextureRegion>,
  ): api.TextureHandle {
    this.backend.writeTexture(texture, source, { width: source.width, height: source.height, ...region });
    return texture;
  }

  /** Sizes a canvas, and makes it a surface. */
  surface(canvas: api.Canvas, width: number, height: number, alpha = false): api.SurfaceHandle {
    Object.assign(canvas, { width, height });
    return this.#own(this.backend.createSurface({ canvas, alpha }));
  }

  pipeline(options: Partial<api.PipelineDescriptor> & Expressions = {}): api.PipelineHandle {
    const { position, colors, fragmentDepth, ...given } = options;
    const descriptor = {
      label: 'pipeline',
      vertexLayouts: [POSITIONS, TINTS],
      bindingLayouts: [],
      colorFormats: ['rgba8unorm'],
      samples: 1,
      cull: 'none',
      frontFace: 'ccw',
      ...given,
    } as const;
    const shaders = writeShaders(this.backend.shaderLanguage, descriptor, { position, colors, fragmentDepth });
    return this.#own(this.backend.createPipeline({ ...shaders, ...descriptor }));
  }

  bindings(layout: api.BindingLayout, ...resources: api.BindingsDescriptor['resources']): api.BindingsHandle {
    return this.#own(this.backend.createBindings({ label: 'bindings', layout, resources }));
  }

  draw(
    pipeline: api.PipelineHandle,
    tint: Numbers = WHITE,
    positions: Numbers = rectangle(),
    rest: Partial<api.Draw> = {},
  ): api.Draw {
    return {
      pipeline,
      bindings: [],
      vertexBuffers: [this.buffer('vertex', positions), this.buffer('vertex', tint)],
      vertexOffsets: [0, 0],
      indexBuffer: undefined,
      indexFormat: 'uint16',
      first: 0,
      count: positions.length / 3,
      instanceCount: 1,
      ...rest,
    };
  }

  /** A draw that fills its target with an expression of one texture, called `map`. */
  sampling(color: Expression, binding: api.TextureBinding, slot?: Partial<api.TextureSlot>): api.Draw {
    const layout: api.BindingLayout = [{ kind: 'texture', name: 'map', dimension: '2d', sample: 'color', ...slot }];
    const bindings = [this.bindings(layout, binding)];
    return this.draw(this.pipeline({ colors: [color], bindingLayouts: [layout] }), WHITE, rectangle(), { bindings });
  }

  /** A pass that clears its target, if it has one, to black. */
  pass(target: api.ColorAttachment['target'] | undefined, draws: api.Draw[], rest?: Partial<api.Pass>): api.Pass {
    return { label: 'pass', colors: target ? [{ target, clear: BLACK }] : [], draws, drawCount: draws.length, ...rest };
  }

  submit(...passes: api.Pass[]): void {
    this.backend.submit(passes, passes.length);
  }

  /** Runs a pass with no colour attachments but these. */
  drawTo(colors: api.ColorAttachment[], draws: api.Draw[], rest?: Partial<api.Pass>): void {
    this.submit(this.pass(undefined, draws, { colors, ...rest }));
  }

  /** Runs the draws on a new black target, and returns that. */
  render(width: number, height: number, draws: api.Draw[], rest?: Partial<api.Pass>): api.TextureHandle {
    const target = this.target(width, height);
    this.submit(this.pass(target, draws, rest));
    return target;
  }

  async letters(texture: api.TextureHandle, region?: api.ReadRegion): Promise<string[]> {
    return letters(await this.backend.readPixels(texture, region));
  }

  async bytes(texture: api.TextureHandle): Promise<number[]> {
    return [...(await this.backend.readPixels(texture)).data];
  }

  async expectRows(texture: api.TextureHandle, rows: string[], what = 'the picture'): Promise<void> {
    expectEqual(await this.letters(texture), rows, what);
  }

  async expectBytes(texture: api.TextureHandle, bytes: number[], what = 'the bytes', within?: number): Promise<void> {
    expectNear(await this.bytes(texture), bytes, what, within);
  }

  /** Runs the draws on a black target of the rows' size, and expects those rows. */
  expectDrawn(draws: api.Draw[], rows: string[], what?: string, pass?: Partial<api.Pass>): Promise<void> {
    return this.expectRows(this.render(rows[0].length, rows.length, draws, pass), rows, what);
  }

  #own<Made extends api.Resource>(resource: Made): Made {
    this.#resources.add(resource);
    return resource;
  }
}
