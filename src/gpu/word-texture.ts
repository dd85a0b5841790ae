import type { Asset } from '../assets/asset';
import { ROW_WORDS, WORDS_SLOT } from '../shading/pulled-vertex';
import { Bindings } from './bindings';
import { checkSize, type DeviceTexture, type Gpu } from './gpu';

/** Every device takes 256 layers of this many rows. */
const MAX_ROWS = 2048;
const MAX_BYTES = 4 * ROW_WORDS * MAX_ROWS * 256;

/** 4-byte words for a vertex shader to read at will. It stands in for a storage buffer, which WebGL2 lacks. */
export class WordTexture {
  /** Set by `reserve`. */
  texture!: DeviceTexture;
  /** A group that has only the texture. */
  readonly bindings: Bindings;
  readonly #gpu: Gpu;
  #capacity = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.bindings = new Bindings(gpu, 'Words', [WORDS_SLOT]);
  }

  /** Makes room for `count` words of an asset's copy. What it held may be lost. */
  reserve(count: number, asset: Asset): void {
    if (count <= this.#capacity && 4 * count >= this.#capacity) return;
    const label = `${asset}`;
    checkSize(label, 4 * count, Math.min(this.#gpu.limits.maxBufferSize, MAX_BYTES), asset);
    const width = Math.min(count, ROW_WORDS);
    const rows = Math.ceil(count / width);
    const layers = Math.ceil(rows / MAX_ROWS);
    const height = Math.ceil(rows / layers);
    this.release();
    const size = { dimension: '2d-array', width, height, layers } as const;
    this.texture = this.#gpu.createTexture({ label, format: 'r32uint', ...size }, asset);
    this.bindings.setTexture(0, this.texture);
    this.#capacity = width * height * layers;
  }

  /** A write is a rectangle, so a run of words takes one for each part of a row, and for each layer's whole rows. */
  write(at: number, words: Uint32Array): void {
    const { texture } = this;
    for (let done = 0; done < words.length; ) {
      const left = words.length - done;
      const row = Math.floor((at + done) / ROW_WORDS);
      const [x, y, layer] = [(at + done) % ROW_WORDS, row % texture.height, Math.floor(row / texture.height)];
      const width = Math.min(ROW_WORDS - x, left);
      const height = width < ROW_WORDS ? 1 : Math.min(Math.floor(left / width), texture.height - y);
      const data = words.subarray(done, (done += width * height));
      this.#gpu.writeTexture(texture, { width, height, data }, { x, y, layer, width, height });
    }
  }

  release(): void {
    this.#gpu.release(this.texture?.handle);
    this.bindings.release();
  }
}
