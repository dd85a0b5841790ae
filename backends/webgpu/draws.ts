import type { Draw, Pass } from '../../src/backend';
import type { DriverBindings } from './bindings';
import type { DriverBuffer } from './buffers';
import type { DriverPipeline } from './pipelines';

type Encoder = GPURenderPassEncoder | GPURenderBundleEncoder;

/** Issues the draws of a pass, skipping the state that is already set. */
export class DrawEncoder {
  readonly #boundGroups: unknown[] = [];
  readonly #boundBuffers: unknown[] = [];
  readonly #boundOffsets: number[] = [];

  encode(encoder: Encoder, { draws, drawCount }: Pass): void {
    const groups = this.#boundGroups.fill(undefined);
    const buffers = this.#boundBuffers.fill(undefined);
    const offsets = this.#boundOffsets;
    let boundPipeline, boundIndices, boundFormat;

    for (let i = 0; i < drawCount; i++) {
      const draw = draws[i];
      const { raw, descriptor } = draw.pipeline as DriverPipeline;
      if (!raw) continue;
      if (raw !== boundPipeline) encoder.setPipeline(raw);
      boundPipeline = raw;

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
      if (indices && (indices !== boundIndices || draw.indexFormat !== boundFormat)) {
        boundIndices = indices;
        boundFormat = draw.indexFormat;
        encoder.setIndexBuffer(indices.raw, boundFormat);
      }

      const { ranges } = draw;
      if (!ranges) drawRange(encoder, draw, draw.first, draw.count);
      else for (let at = 0; at < ranges.length; at++) drawRange(encoder, draw, ranges.firsts[at], ranges.counts[at]);
    }
  }
}

function drawRange(encoder: Encoder, { indexBuffer, instanceCount }: Draw, first: number, count: number): void {
  // WebGPU warns in the console about an empty draw.
  if (!count || !instanceCount) return;
  if (indexBuffer) encoder.drawIndexed(count, instanceCount, first);
  else encoder.draw(count, instanceCount, first);
}
