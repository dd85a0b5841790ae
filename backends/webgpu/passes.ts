import type { Pass } from '../../src/backend';
import type { DriverBindings } from './bindings';
import type { DriverBuffer } from './buffers';
import type { DriverPipeline } from './pipelines';
import { attachmentView } from './textures';

/** Recording a bundle costs about as much as drawing it, so it pays only for long passes that have stopped changing. */
const MIN_BUNDLE_DRAWS = 16;
const MIN_BUNDLE_REPEATS = 2;

interface Replay {
  revision: number;
  repeats: number;
  bundles: [GPURenderBundle] | undefined;
}

/** Turns passes into commands. It reuses its descriptors, so that a frame allocates only what WebGPU itself returns. */
export class PassEncoder {
  readonly #device: GPUDevice;
  readonly #replays = new WeakMap<Pass, Replay>();

  readonly #clearValue = [0, 0, 0, 0];
  readonly #colors = [{ clearValue: this.#clearValue } as unknown as GPURenderPassColorAttachment];
  readonly #noColors = [];
  readonly #depth = { depthLoadOp: 'clear', depthClearValue: 1 } as GPURenderPassDepthStencilAttachment;
  readonly #descriptor = {} as GPURenderPassDescriptor;

  readonly #boundGroups: unknown[] = [];
  readonly #boundBuffers: unknown[] = [];
  readonly #boundOffsets: number[] = [];

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** `mayRecord` is false while a pipeline may yet fail, because a bundle that used it would fail for good. */
  encode(commands: GPUCommandEncoder, pass: Pass, mayRecord: boolean): void {
    const encoder = commands.beginRenderPass(this.#describe(pass));
    const { viewport } = pass;
    if (viewport) encoder.setViewport(viewport.x, viewport.y, viewport.width, viewport.height, 0, 1);
    const bundles = this.#bundles(pass, mayRecord);
    if (bundles) encoder.executeBundles(bundles);
    else this.#draw(encoder, pass);
    encoder.end();
  }

  #describe({ label, color, clearColor, resolve, depth }: Pass): GPURenderPassDescriptor {
    const storeOp = resolve ? 'discard' : 'store';
    if (color) {
      const attachment = this.#colors[0];
      attachment.view = attachmentView(color.texture, color.mip, color.layer);
      attachment.resolveTarget = resolve && attachmentView(resolve);
      attachment.loadOp = clearColor ? 'clear' : 'load';
      attachment.storeOp = storeOp;
      if (clearColor) for (let i = 0; i < 4; i++) this.#clearValue[i] = clearColor[i];
    }
    if (depth) {
      this.#depth.view = attachmentView(depth.texture, depth.mip, depth.layer);
      this.#depth.depthStoreOp = storeOp;
    }
    const descriptor = this.#descriptor;
    descriptor.label = label;
    descriptor.colorAttachments = color ? this.#colors : this.#noColors;
    descriptor.depthStencilAttachment = depth && this.#depth;
    return descriptor;
  }

  #bundles(pass: Pass, mayRecord: boolean): Replay['bundles'] {
    const { revision } = pass;
    if (revision === undefined || pass.drawCount < MIN_BUNDLE_DRAWS) return undefined;
    let replay = this.#replays.get(pass);
    if (!replay) this.#replays.set(pass, (replay = { revision: NaN, repeats: 0, bundles: undefined }));
    if (replay.revision !== revision) {
      replay.revision = revision;
      replay.repeats = 0;
      replay.bundles = undefined;
    } else if (!replay.bundles && ++replay.repeats >= MIN_BUNDLE_REPEATS && mayRecord) {
      const { colorFormat, depth, samples } = (pass.draws[0].pipeline as DriverPipeline).descriptor;
      const encoder = this.#device.createRenderBundleEncoder({
        colorFormats: colorFormat ? [colorFormat] : [],
        depthStencilFormat: depth && 'depth32float',
        sampleCount: samples,
      });
      this.#draw(encoder, pass);
      replay.bundles = [encoder.finish()];
    }
    return replay.bundles;
  }

  #draw(encoder: GPURenderPassEncoder | GPURenderBundleEncoder, { draws, drawCount }: Pass): void {
    const groups = this.#boundGroups.fill(undefined);
    const buffers = this.#boundBuffers.fill(undefined);
    const offsets = this.#boundOffsets;
    let boundPipeline, boundIndices, boundFormat;

    for (let i = 0; i < drawCount; i++) {
      const draw = draws[i];
      const { raw, descriptor } = draw.pipeline as DriverPipeline;
      // WebGPU warns in the console about an empty draw.
      if (!raw || !draw.count || !draw.instanceCount) continue;
      if (raw !== boundPipeline) encoder.setPipeline((boundPipeline = raw));

      for (let group = 0; group < descriptor.bindingLayouts.length; group++) {
        const bindings = draw.bindings[group] as DriverBindings;
        if (bindings === groups[group]) continue;
        groups[group] = bindings;
        encoder.setBindGroup(group, bindings.raw);
      }
      for (let slot = 0; slot < descriptor.vertexLayouts.length; slot++) {
        const buffer = draw.vertexBuffers[slot] as DriverBuffer;
        const offset = draw.vertexOffsets[slot];
        if (buffer === buffers[slot] && offset === offsets[slot]) continue;
        buffers[slot] = buffer;
        offsets[slot] = offset;
        encoder.setVertexBuffer(slot, buffer.raw, offset);
      }

      const indices = draw.indexBuffer as DriverBuffer | undefined;
      if (!indices) {
        encoder.draw(draw.count, draw.instanceCount, draw.first);
        continue;
      }
      if (indices !== boundIndices || draw.indexFormat !== boundFormat) {
        boundIndices = indices;
        encoder.setIndexBuffer(indices.raw, (boundFormat = draw.indexFormat));
      }
      encoder.drawIndexed(draw.count, draw.instanceCount, draw.first);
    }
  }
}
