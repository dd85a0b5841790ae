import placeGlsl from '../../shaders-glsl/instancing/place-by-streams.glsl';
import placeWgsl from '../../shaders-wgsl/instancing/place-by-streams.wgsl';
import { Batch } from '../frame/batch';
import type { MeshPass } from '../frame/mesh-pass';
import type { Placement } from '../frame/placement';
import { Bindings } from '../gpu/bindings';
import type { Gpu } from '../gpu/gpu';
import { UniformBuffer } from '../gpu/uniform-buffer';
import type { Material } from '../materials/material';
import { AFFINE_LENGTH, isMirrored } from '../math/affine';
import { uniformSlot } from '../shading/program';
import { defineStruct } from '../shading/struct';
import type { Instances } from './instances';
import { InstancesCopy } from './instances-copy';
import type { MeshInstancer } from './mesh-instancer';
import type { Stream } from './stream';
import { TINT } from './tint';

const INSTANCER = defineStruct('Instancer', { rows: 'mat3x4', instance: 'vec2', mirrored: 'float' });
const SLOTS = [uniformSlot('instancer', INSTANCER)];

function placementFor({ streams, colors, uvRects }: Instances): Placement {
  const absent = [colors, uvRects].filter((stream) => !streams.includes(stream));
  return {
    variant: `streams ${streams.map((stream) => stream.attribute)}`,
    buffers: streams.map((stream) => stream.fields),
    slots: SLOTS,
    constants: Object.fromEntries(absent.map((stream) => [stream.attribute, stream.initial])),
    steps: [{ call: 'placeByStreams', wgsl: placeWgsl, glsl: placeGlsl }, TINT],
    tints: !absent.includes(colors),
  };
}

/** Draws an instancer that needs no sorting straight from its streams, so that the CPU composes no matrix. */
export class OpaqueInstances {
  /** Plain, then mirrored. Each draws every slot, and its shader collapses those of the other kind. */
  readonly #batches = [new Batch(), new Batch()];
  readonly #uniforms: UniformBuffer<keyof typeof INSTANCER.fields>;
  readonly #bindings: Bindings;
  #streams: readonly Stream[] | undefined;
  #placement!: Placement;

  constructor(gpu: Gpu) {
    this.#uniforms = new UniformBuffer(gpu, INSTANCER);
    this.#bindings = new Bindings(gpu, 'Instancer', SLOTS);
  }

  drawIn({ gpu, setup, subject, list }: MeshPass, instancer: MeshInstancer, material: Material): void {
    const { instances } = instancer;
    const { streams } = instances;
    const { matrices } = subject.index;
    const { data, offsets } = this.#uniforms;
    const at = instancer.slot * AFFINE_LENGTH;
    const mirrored = isMirrored(matrices, at);
    const copy = gpu.copies.get(instances, InstancesCopy);
    if (streams !== this.#streams) this.#placement = placementFor(instances);
    this.#streams = streams;

    for (let kind = 0; kind < 2; kind++) {
      if (kind !== +mirrored && !instances.mirrors) continue;
      const batch = this.#batches[kind];
      const { draw } = batch;
      batch.update(gpu, setup, instancer, material, this.#placement, kind === 1);
      for (let i = 0; i < AFFINE_LENGTH; i++) data[i] = matrices[at + i];
      data[offsets.instance] = batch.materialRow;
      data[offsets.instance + 1] = +instancer.receiveShadow;
      data[offsets.mirrored] = +mirrored;
      this.#bindings.setBuffer(0, this.#uniforms.upload());
      draw.bindings[2] = this.#bindings.handle;
      for (let i = 0; i < streams.length; i++) {
        draw.vertexBuffers[i + 1] = copy.refresh(streams[i]);
        draw.vertexOffsets[i + 1] = 0;
      }
      draw.instanceCount = instances.end;
      draw.stamp = undefined;
      list.add(draw);
    }
  }

  release(): void {
    this.#uniforms.release();
    this.#bindings.release();
  }
}
