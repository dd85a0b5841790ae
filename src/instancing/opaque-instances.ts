import { mat4, vec3 } from 'gl-matrix';
import { NO_VERSION } from '../base/version';
import { Batch } from '../frame/batching/batch';
import type { DrawContext } from '../frame/batching/draw-context';
import type { Placement } from '../frame/batching/placement';
import type { Mesh } from '../geometry/mesh';
import { Bindings } from '../gpu/bindings';
import type { Gpu } from '../gpu/gpu';
import { UniformBuffer } from '../gpu/uniform-buffer';
import type { Material } from '../materials/material';
import { AFFINE_LENGTH, affineToMat4, isMirrored, translateAffine } from '../math/affine';
import type { Box } from '../math/box';
import type { MeshNode } from '../scene/mesh-node';
import { ROW } from '../scene/scene-node';
import { DRAWABLE } from '../scene/seams';
import { MergedStream, ReadAttributes, streamsWith } from './attribute-stream';
import { GatheredStream } from './gathered-stream';
import { byStreams, INSTANCER, INSTANCER_SLOTS } from './instance-shaders';
import type { Instances } from './instances';
import { InstancesCopy } from './instances-copy';
import type { Selection } from './seen-instances';
import type { Stream } from './stream';

const matrix = new Float64Array(16);
const pivot = new Float64Array(3);

/** Draws an instancer that needs no sorting straight from its streams, so that the CPU composes no matrix. */
export class OpaqueInstances {
  /** Plain, then mirrored. Each draws all of the slots, and its shader culls those of the other kind. */
  readonly #batches = [new Batch(false), new Batch(true)];
  readonly #uniforms: UniformBuffer<keyof typeof INSTANCER.fields>;
  readonly #bindings: Bindings;
  readonly #attributes = new ReadAttributes();
  /** The instancer's streams, and those that are drawn with. */
  #given: readonly Stream[] | undefined;
  #streams: readonly Stream[] = [];
  #placement!: Placement;
  /** One for each of `#streams`, once a selection has been drawn. */
  readonly #gathered: GatheredStream[] = [];

  constructor(gpu: Gpu) {
    this.#uniforms = new UniformBuffer(gpu, INSTANCER);
    this.#bindings = new Bindings(gpu, 'Instancer', INSTANCER_SLOTS);
  }

  /** It draws the slots of `seen`, or else all. */
  add(context: DrawContext, node: MeshNode, mesh: Mesh, material: Material, seen?: Selection): void {
    const instances = node[DRAWABLE]!.instances as Instances;
    const streams = this.#updateStreams(instances, material);
    const { matrices } = context.content.index;
    const { data, offsets } = this.#uniforms;
    const at = node[ROW] * AFFINE_LENGTH;
    const mirrored = isMirrored(matrices, at);
    const copy = context.gpu.copies.get(instances, InstancesCopy);
    this.#place(matrices, at, context.view.origin, instances.positionBounds);
    data[offsets.mirrored] = +mirrored;

    for (let kind = 0; kind < 2; kind++) {
      if (kind !== +mirrored && !instances.mirrors) continue;
      const batch = this.#batches[kind];
      const { draw } = batch;
      batch.section = context.content.index.sectionOf(node[ROW]);
      batch.update(context, mesh, material, this.#placement);
      data[offsets.instance] = batch.materialRow;
      data[offsets.instance + 1] = +node.receiveShadow;
      this.#bindings.setBuffer(0, this.#uniforms.upload());
      draw.bindings[2] = this.#bindings.handle;
      for (let i = 0; i < streams.length; i++) {
        const gathered = seen && (this.#gathered[i] ??= new GatheredStream(context.gpu, this.#placement.buffers[i]));
        const buffer = gathered?.refresh(streams[i], seen!) ?? copy.refresh(instances, streams[i]);
        draw.vertexBuffers[batch.meshBuffers + i] = buffer;
        draw.vertexOffsets[batch.meshBuffers + i] = 0;
      }
      draw.instanceCount = seen?.count ?? instances.end;
      draw.version = NO_VERSION;
      context.draws.add(draw);
      batch.addCaps(context.draws);
    }
  }

  release(): void {
    this.#uniforms.release();
    this.#bindings.release();
    this.#releaseGathered();
  }

  #releaseGathered(): void {
    for (const gathered of this.#gathered.splice(0)) gathered.release();
  }

  #updateStreams(instances: Instances, material: Material): readonly Stream[] {
    if (this.#attributes.update(instances, material) || instances.streams !== this.#given) {
      this.#given = instances.streams;
      this.#releaseGathered();
      this.#streams = streamsWith(instances, this.#attributes.streams);
      this.#placement = byStreams(this.#streams.map(({ format }) => format));
    }
    for (let i = 0; i < this.#streams.length; i++) {
      const stream = this.#streams[i];
      if (stream instanceof MergedStream) stream.catchUp(instances.end);
    }
    return this.#streams;
  }

  /**
   * Instances may lie far from their instancer, so the shader measures them from a pivot: the point of their bounds
   * that is nearest to the view's origin. The large parts then cancel here, in doubles.
   */
  #place(matrices: Float64Array, at: number, origin: Float64Array, { min, max }: Box): void {
    const { data, offsets } = this.#uniforms;
    const toLocal = mat4.invert(matrix, affineToMat4(matrix, matrices, at));
    // A flattened instancer has no inverse, but any pivot gives the right place.
    if (toLocal) vec3.transformMat4(pivot, origin, toLocal);
    else pivot.fill(0);
    for (let axis = 0; axis < 3; axis++) {
      pivot[axis] = Math.fround(Math.min(Math.max(pivot[axis] || 0, min[axis]), max[axis]));
    }
    data.set(pivot, offsets.pivot);
    translateAffine(matrix, 0, matrices, at, pivot);
    for (let axis = 0; axis < 3; axis++) matrix[4 * axis + 3] -= origin[axis];
    for (let i = 0; i < AFFINE_LENGTH; i++) data[offsets.rows + i] = matrix[i];
  }
}
