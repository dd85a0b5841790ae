import { Batch } from '../frame/batching/batch';
import type { BlendSource } from '../frame/batching/blend-list';
import { sidesInOrder, type DrawContext } from '../frame/batching/draw-context';
import { recordFlags, writeRecord, type Placement } from '../frame/batching/placement';
import { RecordBuffer } from '../gpu/record-buffer';
import { REACH, STATE, type Material } from '../materials/material';
import { AFFINE_LENGTH, applyParent, boundingSphere, boxToExtent, isMirrored, SPHERE_LENGTH } from '../math/affine';
import type { MeshNode } from '../scene/mesh-node';
import { ROW } from '../scene/scene-node';
import { ReadAttributes, typesOf } from './attribute-stream';
import { byTintedRecord, TINTED_RECORD } from './instance-shaders';
import type { Instances } from './instances';
import type { Stream } from './stream';

const matrix = new Float64Array(AFFINE_LENGTH);
const sphere = new Float64Array(SPHERE_LENGTH);
const extent = new Float64Array(6);

/** Draws a transparent instancer one instance at a time, sorted with all else that is transparent. */
export class BlendedInstances implements BlendSource {
  /** Plain, then mirrored. */
  readonly #batches = [new Batch(false), new Batch(true)];
  readonly #attributes = new ReadAttributes();
  /** These four follow the user's attributes that the material reads. */
  #own: readonly Stream[] = [];
  #placement: Placement | undefined;
  #records!: RecordBuffer;
  #record!: Float32Array;
  #context!: DrawContext;
  #node!: MeshNode;
  #instances!: Instances;
  #nodeIsMirrored = false;
  #sides: readonly number[] = [];
  #written = 0;
  #listed = 0;
  /** Whether any record differs from the device's copy. */
  #changed = false;

  add(context: DrawContext, node: MeshNode, instances: Instances, material: Material): void {
    const { view, blended, content } = context;
    this.#context = context;
    this.#node = node;
    this.#instances = instances;
    this.#nodeIsMirrored = isMirrored(content.index.matrices, node[ROW] * AFFINE_LENGTH);
    this.#written = this.#listed = 0;
    if (this.#attributes.update(instances, material)) this.#layOut();
    for (let kind = 0; kind < 2; kind++) {
      if (kind !== +this.#nodeIsMirrored && !instances.mirrors) continue;
      this.#batches[kind].section = content.index.sectionOf(node[ROW]);
      this.#batches[kind].update(context, node.mesh, material, this.#placement!);
    }

    boxToExtent(extent, node.mesh.bounds, material[REACH]);
    this.#sides = sidesInOrder(material[STATE], extent);
    this.#records.reserve(instances.end * this.#sides.length);
    for (let id = 0; id < instances.end; id++) {
      if (!instances.shown.values[id]) continue;
      boundingSphere(sphere, 0, this.#worldMatrixOf(id), 0, extent);
      if (!view.frustum.intersects(sphere, 0)) continue;
      blended.add(this, id, node.renderOrder, view.depthOf(sphere, 0), node.id);
      blended.describeLatest(matrix, 0, extent, material[STATE]);
      this.#listed += this.#sides.length;
    }
  }

  drawBlended(id: number, side?: number): void {
    for (let i = 0; i < this.#sides.length; i++) if (!side || side === this.#sides[i]) this.#draw(id, this.#sides[i]);
  }

  release(): void {
    this.#records?.release();
  }

  #layOut(): void {
    const { streams } = this.#attributes;
    const placement = byTintedRecord(typesOf(streams));
    this.#own = [...streams.values()];
    if (placement === this.#placement) return;
    this.release();
    this.#placement = placement;
    this.#records = new RecordBuffer(this.#context.gpu, 'Blended instances', placement.buffers[0]);
    this.#record = new Float32Array(this.#records.stride);
  }

  #draw(id: number, sides: number): void {
    const records = this.#records;
    const instances = this.#instances;
    const { data } = records;
    const record = this.#record;
    const { offsets } = TINTED_RECORD;
    const { length } = record;
    const at = this.#written * length;
    const batch = this.#batches[+(instances.isMirrored(id) !== this.#nodeIsMirrored)];
    const flags = recordFlags(batch.materialRow, this.#node.receiveShadow, sides);
    writeRecord(record, 0, this.#worldMatrixOf(id), 0, flags);
    instances.colors.read(id, record, offsets.i_color);
    instances.uvRects.read(id, record, offsets.i_uvRect);
    for (let i = 0, offset = TINTED_RECORD.length; i < this.#own.length; offset += this.#own[i++].size) {
      this.#own[i].read(id, record, offset);
    }
    for (let i = 0; i < length; i++) {
      this.#changed ||= data[at + i] !== record[i];
      data[at + i] = record[i];
    }
    this.#context.draws.addRecords(batch.draw, records, this.#written++, 1);
    if (this.#written < this.#listed || !this.#changed) return;
    records.upload(0, this.#written);
    this.#changed = false;
  }

  /** The array is valid until the next call. */
  #worldMatrixOf(id: number): Float64Array {
    this.#instances.writeAffine(id, matrix, 0);
    applyParent(matrix, 0, this.#context.content.index.matrices, this.#node[ROW] * AFFINE_LENGTH);
    return matrix;
  }
}
