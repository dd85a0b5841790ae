import type { Asset } from '../assets/asset';
import type { BufferHandle } from '../backend/resources';
import type { Gpu } from '../gpu/gpu';
import { CHUNK, type Stream } from './stream';

interface StreamCopy {
  readonly buffer: BufferHandle;
  readonly length: number;
  version: number;
}

/** An instancer's streams on a device. */
export class InstancesCopy {
  readonly #gpu: Gpu;
  readonly #copies = new Map<string, StreamCopy>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Sends the chunks that have changed, and gives the stream's buffer. */
  refresh(instances: Asset, { format, values, size, version, chunkVersions }: Stream): BufferHandle {
    const { attribute } = format;
    const gpu = this.#gpu;
    let copy = this.#copies.get(attribute);
    if (copy?.length !== values.length) {
      const buffer = gpu.createBuffer(`${instances} ${attribute}`, 'vertex', values.byteLength, instances);
      gpu.release(copy?.buffer);
      gpu.writeBuffer(buffer, 0, values);
      this.#copies.set(attribute, (copy = { buffer, length: values.length, version }));
    }
    if (copy.version === version) return copy.buffer;

    for (let chunk = 0; chunk < chunkVersions.length; chunk++) {
      const start = chunk * CHUNK * size;
      while (chunk < chunkVersions.length && chunkVersions[chunk] > copy.version) chunk++;
      const end = Math.min(chunk * CHUNK * size, values.length);
      if (end > start) gpu.writeBuffer(copy.buffer, 4 * start, values, start, end - start);
    }
    copy.version = version;
    return copy.buffer;
  }

  release(): void {
    for (const { buffer } of this.#copies.values()) this.#gpu.release(buffer);
  }
}
