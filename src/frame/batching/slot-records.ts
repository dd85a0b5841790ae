import glsl from '../../../shaders-glsl/mesh/load-record.glsl';
import wgsl from '../../../shaders-wgsl/mesh/load-record.wgsl';
import { Bindings } from '../../gpu/bindings';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import { AFFINE_LENGTH } from '../../math/affine';
import type { BinTable } from '../../scene/bin-table';
import { PLACE_BY_RECORD } from '../../shading/mesh-steps';
import { textureSlot } from '../../shading/program';
import { FLAG_RANGE, RECORD, writeRecord, type Placement } from './placement';

const SLOTS = [textureSlot('slotRecords', 'float')];
/** A write has a cost of its own, so changes with up to this many records between them are sent as one. */
const WRITE_GAP = 32;

/** For merged meshes. WebGL2 can't tell the ranges of a draw apart, so each vertex names its record in a texture. */
export const BY_SLOT: Placement = {
  buffers: [],
  slots: SLOTS,
  steps: [{ call: 'loadRecord', wgsl, glsl }, PLACE_BY_RECORD],
};

/** The records that each pass keeps of one set of merged bins. They go with the bins' other copies. */
export class RecordsByPass {
  readonly #gpu: Gpu;
  readonly #all = new Map<symbol, SlotRecords>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  get(pass: symbol, slots: number): SlotRecords {
    if (!this.#all.has(pass)) this.#all.set(pass, new SlotRecords(this.#gpu, slots));
    return this.#all.get(pass)!;
  }

  drop(pass: symbol): void {
    this.#all.get(pass)?.release();
    this.#all.delete(pass);
  }

  release(): void {
    for (const pass of this.#all.keys()) this.drop(pass);
  }
}

/** A record for each slot of merged bins, as one row of a texture. */
export class SlotRecords {
  readonly bindings: Bindings;
  readonly #gpu: Gpu;
  readonly #texture: DeviceTexture;
  readonly #pixels: { readonly width: number; readonly height: number; readonly data: Float32Array };
  /** For each record, the version of its row together with its flags. */
  readonly #held: Float64Array;
  /** The changed rows that are yet to be sent. */
  readonly #changed = { width: RECORD.length / 4, height: 0, y: 0, sourceY: 0 };

  constructor(gpu: Gpu, slots: number) {
    const size = { width: this.#changed.width, height: slots };
    this.#gpu = gpu;
    this.#texture = gpu.createTexture({ label: 'Merged records', format: 'rgba32float', ...size });
    this.#pixels = { ...size, data: new Float32Array(slots * RECORD.length) };
    this.#held = new Float64Array(slots);
    this.bindings = new Bindings(gpu, 'Merged records', SLOTS);
    this.bindings.setTexture(0, this.#texture);
  }

  /** Go in rising order of slots, and end with `upload`. */
  set(slot: number, { matrices, versions }: BinTable, row: number, flags: number): void {
    const content = versions[row] * FLAG_RANGE + flags;
    if (this.#held[slot] === content) return;
    this.#held[slot] = content;
    writeRecord(this.#pixels.data, slot * RECORD.length, matrices, row * AFFINE_LENGTH, flags);
    const changed = this.#changed;
    if (slot - changed.y - changed.height > WRITE_GAP) this.upload();
    if (!changed.height) changed.y = changed.sourceY = slot;
    changed.height = slot + 1 - changed.y;
  }

  upload(): void {
    if (this.#changed.height) this.#gpu.writeTexture(this.#texture, this.#pixels, this.#changed);
    this.#changed.height = 0;
  }

  release(): void {
    this.bindings.release();
    this.#gpu.release(this.#texture.handle);
  }
}
