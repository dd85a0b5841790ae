import { Batch } from '../frame/batch';
import type { BlendSource } from '../frame/blend-list';
import type { MeshPass } from '../frame/mesh-pass';
import { BY_RECORD, RECORD, type Placement } from '../frame/placement';
import type { Gpu } from '../gpu/gpu';
import { RecordBuffer } from '../gpu/record-buffer';
import type { Material } from '../materials/material';
import { AFFINE_LENGTH, applyParent, boundingSphere, boxToExtent, isMirrored, SPHERE_LENGTH } from '../math/affine';
import { defineVertexFields } from '../shading/vertex-fields';
import type { MeshInstancer } from './mesh-instancer';
import type { Stream } from './stream';
import { TINT } from './tint';

const TINTED_RECORD = defineVertexFields('instance', { ...RECORD.fields, i_color: 'vec4', i_uvRect: 'vec4' });
const BY_TINTED_RECORD: Placement = {
  variant: 'tinted',
  buffers: [TINTED_RECORD],
  steps: [...BY_RECORD.steps, TINT],
  tints: true,
};

const matrix = new Float32Array(AFFINE_LENGTH);
const record = new Float32Array(TINTED_RECORD.length);
const sphere = new Float32Array(SPHERE_LENGTH);
const extent = new Float64Array(6);

/** Draws a transparent instancer one instance at a time, each in its turn among all else that is transparent. */
export class BlendedInstances implements BlendSource {
  /** Plain, then mirrored. */
  readonly #batches = [new Batch(), new Batch()];
  readonly #records: RecordBuffer;
  #pass!: MeshPass;
  #instancer!: MeshInstancer;
  #written = 0;
  #listed = 0;
  /** Whether any record differs from the device's copy. */
  #changed = false;

  constructor(gpu: Gpu) {
    this.#records = new RecordBuffer(gpu, 'Blended instances', TINTED_RECORD);
  }

  drawIn(pass: MeshPass, instancer: MeshInstancer, material: Material): void {
    const { gpu, setup, lens, blended, subject } = pass;
    const { instances, renderOrder } = instancer;
    const mirrored = isMirrored(subject.index.matrices, instancer.slot * AFFINE_LENGTH);
    this.#pass = pass;
    this.#instancer = instancer;
    this.#written = this.#listed = 0;
    for (let kind = 0; kind < 2; kind++) {
      if (kind !== +mirrored && !instances.mirrors) continue;
      this.#batches[kind].update(gpu, setup, instancer, material, BY_TINTED_RECORD, kind === 1);
    }
    this.#records.reserve(instances.end);

    boxToExtent(extent, instancer.mesh.bounds, material.reach);
    for (let id = 0; id < instances.end; id++) {
      if (!instances.shown.values[id]) continue;
      this.#place(id, matrix, 0);
      boundingSphere(sphere, 0, matrix, 0, extent);
      if (!lens.frustum.sees(sphere, 0)) continue;
      blended.add(this, id, renderOrder, lens.depthOf(sphere, 0), instancer.id);
      this.#listed++;
    }
  }

  drawBlended(id: number): void {
    const records = this.#records;
    const { data } = records;
    const { instances, receiveShadow, slot } = this.#instancer;
    const { offsets, length } = TINTED_RECORD;
    const at = this.#written * length;
    const scales = instances.scales.values;
    const flips = scales[3 * id] * scales[3 * id + 1] * scales[3 * id + 2] < 0;
    const batch = this.#batches[+(flips !== isMirrored(this.#pass.subject.index.matrices, slot * AFFINE_LENGTH))];
    this.#place(id, record, 0);
    record[offsets.i_instance] = batch.materialRow;
    record[offsets.i_instance + 1] = +receiveShadow;
    copyValue(instances.colors, id, record, offsets.i_color);
    copyValue(instances.uvRects, id, record, offsets.i_uvRect);
    for (let i = 0; i < length; i++) {
      this.#changed ||= data[at + i] !== record[i];
      data[at + i] = record[i];
    }
    this.#pass.list.addRecords(batch.draw, records, this.#written++, 1);
    if (this.#written < this.#listed || !this.#changed) return;
    records.upload(0, this.#written);
    this.#changed = false;
  }

  release(): void {
    this.#records.release();
  }

  #place(id: number, out: Float32Array, at: number): void {
    this.#instancer.instances.writeAffine(id, out, at);
    applyParent(out, at, this.#pass.subject.index.matrices, this.#instancer.slot * AFFINE_LENGTH);
  }
}

function copyValue({ values, initial, size }: Stream, id: number, out: Float32Array, at: number): void {
  for (let i = 0; i < size; i++) out[at + i] = values.length ? values[id * size + i] : initial[i];
}
