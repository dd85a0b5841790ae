import type { ColorAttachment, DepthAttachment, Pass } from '../../src/backend';
import type { DriverSurface } from './canvas';
import { surfaceView } from './canvas';
import { DrawEncoder } from './draws';
import type { DriverPipeline } from './pipelines';
import { colorFormat } from './pipelines';
import type { DriverTexture } from './textures';
import { attachmentView } from './textures';

/** Recording a bundle costs about as much as drawing it, so it pays only for long passes that have stopped changing. */
const MIN_BUNDLE_DRAWS = 16;
const MIN_BUNDLE_REPEATS = 2;

interface Replay {
  version: number;
  repeats: number;
  suitsBundle: boolean;
  bundles: [GPURenderBundle] | undefined;
}

type ColorDescriptor = GPURenderPassColorAttachment & { clearValue: number[] };

/** Turns passes into commands. It reuses its descriptors, so that a frame allocates only what WebGPU itself returns. */
export class PassEncoder {
  readonly #device: GPUDevice;
  readonly #draws = new DrawEncoder();
  readonly #replays = new WeakMap<Pass, Replay>();
  /** A list for each number of colour attachments. */
  readonly #colorLists: ColorDescriptor[][] = [];
  readonly #depth = {} as GPURenderPassDepthStencilAttachment;
  readonly #descriptor = {} as GPURenderPassDescriptor;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** `mayRecord` is false while a pipeline may yet fail, because a bundle that used it would fail for good. */
  encode(commands: GPUCommandEncoder, pass: Pass, mayRecord: boolean): void {
    const encoder = commands.beginRenderPass(this.#describe(pass));
    const { viewport, scissor, stencilReference } = pass;
    if (viewport) encoder.setViewport(viewport.x, viewport.y, viewport.width, viewport.height, 0, 1);
    if (scissor) encoder.setScissorRect(scissor.x, scissor.y, scissor.width, scissor.height);
    if (stencilReference) encoder.setStencilReference(stencilReference);
    const bundles = this.#bundles(pass, mayRecord);
    if (bundles) encoder.executeBundles(bundles);
    else this.#draws.encode(encoder, pass);
    encoder.end();
  }

  #describe({ label, colors, depth }: Pass): GPURenderPassDescriptor {
    const list = (this.#colorLists[colors.length] ??= []);
    for (let i = 0; i < colors.length; i++) {
      list[i] ??= { clearValue: [0, 0, 0, 0] } as ColorDescriptor;
      describeColor(list[i], colors[i]);
    }
    if (depth) describeDepth(this.#depth, depth);
    const descriptor = this.#descriptor;
    descriptor.label = label;
    descriptor.colorAttachments = list;
    descriptor.depthStencilAttachment = depth && this.#depth;
    return descriptor;
  }

  #bundles(pass: Pass, mayRecord: boolean): Replay['bundles'] {
    const { version } = pass;
    if (version === undefined) return undefined;
    let replay = this.#replays.get(pass);
    if (!replay) {
      replay = { version: NaN, repeats: 0, suitsBundle: false, bundles: undefined };
      this.#replays.set(pass, replay);
    }
    if (replay.version !== version) {
      replay.version = version;
      replay.repeats = 0;
      replay.suitsBundle = isLong(pass) && !usesStencil(pass);
      replay.bundles = undefined;
    } else if (replay.suitsBundle && !replay.bundles && ++replay.repeats >= MIN_BUNDLE_REPEATS && mayRecord) {
      replay.bundles = [this.#record(pass)];
    }
    return replay.bundles;
  }

  #record(pass: Pass): GPURenderBundle {
    const { colorFormats, depth, samples } = (pass.draws[0].pipeline as DriverPipeline).descriptor;
    const encoder = this.#device.createRenderBundleEncoder({
      colorFormats: colorFormats.map(colorFormat),
      depthStencilFormat: depth?.format,
      sampleCount: samples,
    });
    this.#draws.encode(encoder, pass);
    return encoder.finish();
  }
}

/** Firefox replays a bundle without the pass's stencil reference. */
function usesStencil({ draws, drawCount }: Pass): boolean {
  for (let i = 0; i < drawCount; i++) if ((draws[i].pipeline as DriverPipeline).descriptor.depth?.stencil) return true;
  return false;
}

function isLong({ draws, drawCount }: Pass): boolean {
  let calls = 0;
  for (let i = 0; i < drawCount && calls < MIN_BUNDLE_DRAWS; i++) calls += draws[i].ranges?.length ?? 1;
  return calls >= MIN_BUNDLE_DRAWS;
}

function describeColor(out: ColorDescriptor, { target, mip, layer, clear, resolve, discard }: ColorAttachment): void {
  out.view = target.kind === 'surface' ? surfaceView(target as DriverSurface) : attachmentView(target, mip, layer);
  out.resolveTarget = resolve && attachmentView(resolve);
  out.loadOp = clear ? 'clear' : 'load';
  out.storeOp = discard ? 'discard' : 'store';
  if (clear) for (let i = 0; i < 4; i++) out.clearValue[i] = clear[i];
}

function describeDepth(out: GPURenderPassDepthStencilAttachment, attachment: DepthAttachment): void {
  const { target, mip, layer, clear, clearStencil, discard } = attachment;
  out.view = attachmentView(target, mip, layer);
  out.depthClearValue = clear;
  out.depthLoadOp = clear === undefined ? 'load' : 'clear';
  out.depthStoreOp = discard ? 'discard' : 'store';

  // WebGPU refuses stencil operations for a format that has no stencil.
  const hasStencil = (target as DriverTexture).format !== 'depth32float';
  const stencilLoadOp = clearStencil === undefined ? 'load' : 'clear';
  out.stencilClearValue = clearStencil;
  out.stencilLoadOp = hasStencil ? stencilLoadOp : undefined;
  out.stencilStoreOp = hasStencil ? out.depthStoreOp : undefined;
}
