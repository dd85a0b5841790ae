import type { BindingsHandle, Pixels } from '../backend/resources';
import { NO_VERSION } from '../base/version';
import type { Mesh } from '../geometry/mesh';
import { Bindings } from '../gpu/bindings';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { TransientCache } from '../gpu/transient-cache';
import { UniformBuffer } from '../gpu/uniform-buffer';
import type { Slot } from '../shading/program';
import { MorphCopy } from './morph-copy';
import { MORPH_STRUCT } from './pose-shader';
import type { JointPalette } from './skinning';

/** The copies of all of one mesh's poses on a device. Each goes once it is no longer drawn, or with the mesh. */
export class PoseCopies {
  readonly #gpu: Gpu;
  readonly #cache: TransientCache;
  #round = -1;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#cache = new TransientCache(gpu);
  }

  /** The key must not refer to the pose, or the copy would keep the pose's mesh from being collected. */
  get(poseKey: symbol): PoseCopy {
    if (this.#round !== this.#gpu.round) this.#cache.sweep();
    this.#round = this.#gpu.round;
    return this.#cache.get(PoseCopy, poseKey);
  }

  release(): void {
    this.#cache.release();
  }
}

/** One pose's weights and joints on a device. */
class PoseCopy {
  readonly #gpu: Gpu;
  #bindings: Bindings | undefined;
  #morph: UniformBuffer<keyof typeof MORPH_STRUCT.fields> | undefined;
  #joints: { readonly texture: DeviceTexture; readonly pixels: Pixels; version: number } | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** `slots` are the morph's two where there are weights, and then the skin's where there is a palette. */
  refresh(slots: readonly Slot[], mesh: Mesh, weights?: Float32Array, palette?: JointPalette): BindingsHandle {
    if (this.#bindings?.slots !== slots) {
      this.#bindings?.release();
      this.#bindings = new Bindings(this.#gpu, 'pose', slots);
    }
    if (weights) this.#refreshMorph(this.#bindings, mesh, weights);
    if (palette) this.#bindings.setTexture(slots.length - 1, this.#refreshJoints(palette));
    return this.#bindings.handle;
  }

  release(): void {
    this.#bindings?.release();
    this.#morph?.release();
    this.#gpu.release(this.#joints?.texture.handle);
  }

  #refreshMorph(bindings: Bindings, mesh: Mesh, weights: Float32Array): void {
    const targets = this.#gpu.copies.get(mesh, MorphCopy);
    targets.refresh(mesh);
    const morph = (this.#morph ??= new UniformBuffer(this.#gpu, MORPH_STRUCT));
    morph.set('targetCount', Math.min(weights.length, mesh.geometry.morphTargets!.length));
    morph.set('vertexCount', mesh.vertexCount);
    morph.set('stride', targets.stride);
    morph.set('weights', weights);
    bindings.setBuffer(0, morph.upload());
    bindings.setTexture(1, targets.texture);
  }

  #refreshJoints(palette: JointPalette): DeviceTexture {
    if (!this.#joints) {
      const size = { width: 3, height: palette.joints.length };
      const texture = this.#gpu.createTexture({ label: 'joints', format: 'rgba32float', ...size });
      this.#joints = { texture, pixels: { ...size, data: palette.matrices }, version: NO_VERSION };
    }
    const { texture, pixels, version } = this.#joints;
    if (version !== palette.version) this.#gpu.writeTexture(texture, pixels, pixels);
    this.#joints.version = palette.version;
    return texture;
  }
}
