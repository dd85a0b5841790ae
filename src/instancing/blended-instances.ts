import { Snapshot } from '../base/snapshot';
import { nextVersion, NO_VERSION } from '../base/version';
import { Batch } from '../frame/batching/batch';
import type { BlendList } from '../frame/batching/blend-list';
import { sidesInOrder, type DrawContext } from '../frame/batching/draw-context';
import { recordFlags, writeRecord, type Placement } from '../frame/batching/placement';
import type { Mesh } from '../geometry/mesh';
import { cornersOf } from '../geometry/topology';
import { RecordBuffer } from '../gpu/record-buffer';
import { MARGIN, REACH, STATE, type Material } from '../materials/material';
import type { MaterialState } from '../materials/material-state';
import { AFFINE_LENGTH, applyParent, boundingSphere, boxToExtent, isMirrored, SPHERE_LENGTH } from '../math/affine';
import type { MeshNode } from '../scene/mesh-node';
import { ROW } from '../scene/scene-node';
import { DRAWABLE } from '../scene/seams';
import { shaderOf } from '../shading/material-shader';
import { ReadAttributes, typesOf } from './attribute-stream';
import { byTintedRecord, TINTED_RECORD } from './instance-shaders';
import type { Instances } from './instances';
import type { OverlapGrid } from './overlap-grid';
import type { Selection } from './seen-instances';
import { SortedInstances, type SortedInstancer } from './sorted-instances';
import type { Stream } from './stream';

const matrix = new Float64Array(AFFINE_LENGTH);
const sphere = new Float64Array(SPHERE_LENGTH);

/** Draws a transparent instancer one instance at a time, sorted with all else that is transparent. */
export class BlendedInstances implements SortedInstancer {
  version = NO_VERSION;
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
  #seen: Selection | undefined;
  #state!: MaterialState;
  /** What it draws through. Left out where the view has glass, which must be told of every instance in every frame. */
  #sorted: SortedInstances | undefined;
  readonly #sources = new Snapshot();
  readonly #extent = new Float64Array(6);
  #margin = 0;
  /** Whether all that an instance draws lies within its box, as the view projects that. */
  #staysInBox = true;
  #nodeIsMirrored = false;
  #sides: readonly number[] = [];
  #written = 0;
  #listed = 0;

  /** It draws the slots of `seen`, or else all that are in view. */
  add(context: DrawContext, node: MeshNode, mesh: Mesh, material: Material, seen?: Selection): void {
    const instances = node[DRAWABLE]!.instances as Instances;
    const { blended, content } = context;
    this.#context = context;
    this.#node = node;
    this.#instances = instances;
    this.#seen = seen;
    this.#nodeIsMirrored = isMirrored(content.index.matrices, node[ROW] * AFFINE_LENGTH);
    this.#state = material[STATE];
    this.#staysInBox = cornersOf(mesh.topology) === 3 && !shaderOf(this.#state.type).project;
    if (this.#attributes.update(instances, material)) this.#layOut();
    for (let kind = 0; kind < 2; kind++) {
      if (kind !== +this.#nodeIsMirrored && !instances.mirrors) continue;
      this.#batches[kind].section = content.index.sectionOf(node[ROW]);
      this.#batches[kind].update(context, mesh, material, this.#placement!);
    }

    boxToExtent(this.#extent, mesh.bounds, material[REACH]);
    this.#margin = material[MARGIN];
    this.#sides = sidesInOrder(this.#state, this.#extent);
    this.#records.reserve((seen?.count ?? instances.end) * this.#sides.length);
    this.#sorted = blended.glass ? undefined : context.cache.get(SortedInstances);
    if (this.#sourcesHaveChanged()) this.version = nextVersion();
    if (this.#sorted) this.#sorted.add(context, this);
    else this.listItems(blended);
  }

  listItems(list: BlendList): void {
    const { view } = this.#context;
    const { end, shown } = this.#instances;
    const { renderOrder, id: rank } = this.#node;
    this.#written = this.#listed = 0;
    const seen = this.#seen;
    for (let i = 0; i < (seen?.count ?? end); i++) {
      const id = seen ? seen.ids[i] : i;
      if (!shown.values[id]) continue;
      boundingSphere(sphere, 0, this.#worldMatrixOf(id), 0, this.#extent);
      sphere[3] += this.#margin;
      if (!view.frustum.intersects(sphere, 0)) continue;
      list.add(this, id, renderOrder, view.depthOf(sphere, 0), rank);
      list.describeLatest(matrix, 0, this.#extent, this.#state);
      this.#listed += this.#sides.length;
    }
  }

  kindOf(id: number): number {
    return +(this.#instances.isMirrored(id) !== this.#nodeIsMirrored);
  }

  locate(id: number, grid: OverlapGrid, item: number): void {
    if (this.#staysInBox) grid.setBox(item, this.#context.view.worldToClip, this.#worldMatrixOf(id), this.#extent);
    else grid.setAnywhere(item);
  }

  drawBlended(id: number, side?: number): void {
    const records = this.#records;
    const first = this.#written;
    const { draw, materialRow } = this.#batches[this.kindOf(id)];
    for (let i = 0; i < this.#sides.length; i++) {
      if (side && side !== this.#sides[i]) continue;
      this.#write(id, recordFlags(materialRow, this.#node.receiveShadow, this.#sides[i]));
    }
    (this.#sorted ?? this.#context.draws).addRecords(draw, records, first, this.#written - first);
    if (this.#written === this.#listed) records.uploadChanges();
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
    this.version = nextVersion();
    this.#placement = placement;
    this.#records = new RecordBuffer(this.#context.gpu, 'Blended instances', placement.buffers[0]);
    this.#record = new Float32Array(this.#records.stride);
  }

  #sourcesHaveChanged(): boolean {
    const { view, content } = this.#context;
    const { streams, end } = this.#instances;
    const node = this.#node;
    const sources = this.#sources;
    sources.addAll(view.worldToView).addAll(view.wholeProjection).addAll(view.projection);
    sources.addAll(content.index.matrices, node[ROW] * AFFINE_LENGTH, AFFINE_LENGTH).addAll(this.#extent);
    sources.add(node.renderOrder).add(+node.receiveShadow).add(end).add(this.#sides.length);
    sources.add(this.#batches[0].materialRow).add(this.#batches[1].materialRow);
    sources.add(this.#seen?.version ?? 0).add(this.#margin).add(+this.#staysInBox).add(+!this.#sorted);
    for (let i = 0; i < streams.length; i++) sources.add(streams[i].version);
    for (let i = 0; i < this.#own.length; i++) sources.add(this.#own[i].version);
    return sources.end();
  }

  #write(id: number, flags: number): void {
    const { colors, uvRects } = this.#instances;
    const record = this.#record;
    const { offsets } = TINTED_RECORD;
    writeRecord(record, 0, this.#worldMatrixOf(id), 0, flags);
    colors.read(id, record, offsets.i_color);
    uvRects.read(id, record, offsets.i_uvRect);
    for (let i = 0, offset = TINTED_RECORD.length; i < this.#own.length; offset += this.#own[i++].size) {
      this.#own[i].read(id, record, offset);
    }
    this.#records.set(this.#written++, record);
  }

  /** The array is valid until the next call. */
  #worldMatrixOf(id: number): Float64Array {
    this.#instances.writeAffine(id, matrix, 0);
    applyParent(matrix, 0, this.#context.content.index.matrices, this.#node[ROW] * AFFINE_LENGTH);
    return matrix;
  }
}
