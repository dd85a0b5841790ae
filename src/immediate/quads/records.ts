import glsl from '../../../shaders-glsl/quads/records.glsl';
import wgsl from '../../../shaders-wgsl/quads/records.wgsl';
import { DiptychError } from '../../backend/error';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import { grow } from '../../math/grow';
import { SRGB } from '../../shading/common-steps';
import type { Step } from '../../shading/program';
import { SET_SIZE } from './images';

/** Records reach a device in rows of this many 4-byte words, so they are kept in whole rows. */
const ROW_WORDS = 4096;

/** A growing list of equal records. Each word is read and written either as a float or as an integer. */
export class Records {
  /** The words in a record: a multiple of 4. */
  readonly stride: number;
  count = 0;
  words = new Uint32Array(ROW_WORDS);
  floats = new Float32Array(this.words.buffer);

  constructor(stride: number) {
    this.stride = stride;
  }

  /** Where the next record starts, with room made for it. It joins the list once `count` is raised. */
  open(): number {
    const at = this.count * this.stride;
    if (at + this.stride > this.words.length) {
      this.words = grow(this.words, at + this.stride);
      this.floats = new Float32Array(this.words.buffer);
    }
    return at;
  }

  /** Adds a copy of a record from a list of the same stride. */
  append(source: Records, index: number): void {
    const at = this.open();
    const { stride, words } = this;
    const from = source.words;
    for (let i = 0; i < stride; i++) words[at + i] = from[index * stride + i];
    this.count++;
  }
}

const WIDTH = ROW_WORDS / 4;
/** The tallest texture that every device has. */
const MAX_ROWS = 2048;

/** Declares what the vertex steps of all quads use to read their records. */
export const QUAD_RECORDS: Step = {
  wgsl,
  glsl,
  uses: [SRGB],
  constants: {
    RECORD_ROW_TEXELS: { uint: WIDTH },
    RECORD_ROW_BITS: { uint: Math.log2(WIDTH) },
    IMAGE_SET_SIZE: { uint: SET_SIZE },
  },
};

/**
 * Records in a texture, from which each corner of a quad pulls its own. A record is then written once and not four
 * times, and nothing is instanced, which is slow for four vertices on a software rasteriser.
 */
export class RecordTexture {
  readonly #gpu: Gpu;
  readonly #label: string;
  readonly #source = { width: WIDTH, height: 0, data: new Uint32Array(0) };
  readonly #region = { width: 0, height: 0 };
  #texture: DeviceTexture | undefined;

  constructor(gpu: Gpu, label: string) {
    this.#gpu = gpu;
    this.#label = label;
  }

  /** The texture, with room for `count` records of `stride` words. */
  fit(count: number, stride: number): DeviceTexture {
    const rows = Math.ceil((count * stride) / ROW_WORDS);
    if (this.#texture && rows <= this.#texture.height) return this.#texture;
    if (rows > MAX_ROWS) {
      const most = Math.floor((MAX_ROWS * ROW_WORDS) / stride);
      throw new DiptychError('too-large', `${this.#label}: a frame holds at most ${most}. Draw fewer.`);
    }
    this.release();
    const height = 2 ** Math.ceil(Math.log2(rows || 1));
    this.#texture = this.#gpu.createTexture({ label: this.#label, format: 'rgba32uint', width: WIDTH, height });
    return this.#texture;
  }

  upload(records: Records): DeviceTexture {
    const texture = this.fit(records.count, records.stride);
    const texels = (records.count * records.stride) / 4;
    this.#source.data = records.words;
    this.#source.height = records.words.length / ROW_WORDS;
    this.#region.width = Math.min(texels, WIDTH);
    this.#region.height = Math.ceil(texels / WIDTH);
    if (texels) this.#gpu.writeTexture(texture, this.#source, this.#region);
    return texture;
  }

  release(): void {
    this.#gpu.release(this.#texture?.handle);
  }
}
