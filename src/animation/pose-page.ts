import type { BindingsHandle, Pixels } from '../backend/resources';
import type { Mesh } from '../geometry/mesh';
import { Bindings } from '../gpu/bindings';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { UniformBuffer } from '../gpu/uniform-buffer';
import { AFFINE_LENGTH } from '../math/affine';
import { MorphCopy } from './morph-copy';
import { MAX_MORPH_TARGETS, MORPH_STRUCT, poseShader } from './pose-shader';
import type { JointPalette } from './skinning';

/** A pose takes three rows of a texture, and every device has 2,048. */
const MAX_POSES = 682;
/** Of all the poses in a page, which then takes a megabyte. */
const MAX_JOINTS = 2 ** 20 / (4 * AFFINE_LENGTH);
/** A write has a cost of its own, so changed poses with up to this many joints between them are sent as one. */
const WRITE_GAP = 64;

/** The weights and joints of several poses of one mesh. Each instance names its slot, so they can share one draw. */
export class PosePage {
  readonly capacity: number;
  /** The slots that have been filled since the last upload. */
  count = 0;
  readonly #gpu: Gpu;
  readonly #bindings: Bindings;
  readonly #targetCount: number;
  readonly #morph: UniformBuffer<keyof typeof MORPH_STRUCT.fields> | undefined;
  readonly #joints: JointTexture | undefined;

  /** It has room for `wanted` poses, or for as many as a page can have. */
  constructor(gpu: Gpu, wanted: number, targetCount: number, jointCount: number) {
    this.capacity = Math.floor(Math.min(wanted, MAX_POSES, MAX_MORPH_TARGETS / targetCount, MAX_JOINTS / jointCount));
    this.#gpu = gpu;
    this.#bindings = new Bindings(gpu, 'pose', poseShader(targetCount > 0, jointCount > 0).slots);
    this.#targetCount = targetCount;
    if (targetCount) this.#morph = new UniformBuffer(gpu, MORPH_STRUCT);
    if (jointCount) this.#joints = new JointTexture(gpu, jointCount, this.capacity);
  }

  /** Valid once a pose has been added. */
  get bindings(): BindingsHandle {
    return this.#bindings.handle;
  }

  /** Gives the pose's slot. */
  add(mesh: Mesh, weights: Float32Array, palette: JointPalette | undefined): number {
    if (!this.count) this.#bind(mesh);
    const slot = this.count++;
    this.#joints?.set(slot, palette!);
    if (!this.#morph) return slot;
    const { data, offsets } = this.#morph;
    const at = offsets.weights + slot * this.#targetCount;
    for (let i = 0; i < this.#targetCount; i++) data[at + i] = i < weights.length ? weights[i] : 0;
    return slot;
  }

  /** Sends what has changed, and frees every slot for the next frame. */
  upload(): void {
    this.#morph?.upload(MORPH_STRUCT.offsets.weights + this.count * this.#targetCount);
    this.#joints?.upload();
    this.count = 0;
  }

  release(): void {
    this.#bindings.release();
    this.#morph?.release();
    this.#gpu.release(this.#joints?.texture.handle);
  }

  /** The slots are the morph's two where there are weights, and then the skin's where there are joints. */
  #bind(mesh: Mesh): void {
    const bindings = this.#bindings;
    const morph = this.#morph;
    if (this.#joints) bindings.setTexture(bindings.slots.length - 1, this.#joints.texture);
    if (!morph) return;
    const targets = this.#gpu.copies.get(mesh, MorphCopy);
    targets.refresh(mesh);
    morph.set('targetCount', this.#targetCount);
    morph.set('vertexCount', mesh.vertexCount);
    morph.set('stride', targets.stride);
    bindings.setBuffer(0, morph.handle);
    bindings.setTexture(1, targets.texture);
  }
}

/** A column for each joint, and for each pose, the three rows of its matrices. */
class JointTexture {
  readonly texture: DeviceTexture;
  readonly #gpu: Gpu;
  readonly #pixels: Pixels & { readonly data: Float32Array };
  /** The version of the palette in each slot. */
  readonly #held: Float64Array;
  /** The changed rows that are yet to be sent. */
  readonly #changed: { width: number; height: number; y: number; sourceY: number };

  constructor(gpu: Gpu, width: number, poses: number) {
    const height = 3 * poses;
    this.texture = gpu.createTexture({ label: 'joints', format: 'rgba32float', width, height });
    this.#gpu = gpu;
    this.#pixels = { width, height, data: new Float32Array(4 * width * height) };
    this.#held = new Float64Array(poses);
    this.#changed = { width, height: 0, y: 0, sourceY: 0 };
  }

  /** Go in rising order of slots. */
  set(slot: number, { matrices, version }: JointPalette): void {
    if (this.#held[slot] === version) return;
    this.#held[slot] = version;
    const { data, width } = this.#pixels;
    for (let row = 0, to = slot * width * AFFINE_LENGTH; row < 3; row++) {
      for (let from = 4 * row; from < matrices.length; from += AFFINE_LENGTH, to += 4) {
        data[to] = matrices[from];
        data[to + 1] = matrices[from + 1];
        data[to + 2] = matrices[from + 2];
        data[to + 3] = matrices[from + 3];
      }
    }
    const changed = this.#changed;
    if ((3 * slot - changed.y - changed.height) * width > 3 * WRITE_GAP) this.upload();
    if (!changed.height) changed.y = changed.sourceY = 3 * slot;
    changed.height = 3 * (slot + 1) - changed.y;
  }

  upload(): void {
    if (this.#changed.height) this.#gpu.writeTexture(this.texture, this.#pixels, this.#changed);
    this.#changed.height = 0;
  }
}
