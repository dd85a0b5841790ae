import type { Backend, Limits } from '../backend/backend';
import { DiptychError } from '../backend/error';
import type { Pass } from '../backend/pass';
import type {
  BindingsDescriptor,
  BindingsHandle,
  BufferDescriptor,
  BufferHandle,
  ImageSource,
  NumberArray,
  Pixels,
  TextureDescriptor,
  TextureHandle,
  TextureRegion,
} from '../backend/resources';
import type { Texture } from '../textures/texture';
import { AssetCache } from './asset-cache';
import { PipelineCache } from './pipeline-cache';
import { emptyStats, type Stats } from './stats';

export interface GpuListener {
  /** A texture was over the device's limit, and is drawn at this size. */
  downscaled(event: { texture: Texture; width: number; height: number }): void;
  /** The last frame may have come out wrong, and should be drawn again. */
  stale(): void;
}

/** A texture on the device, with what it was made from. */
export interface DeviceTexture extends TextureDescriptor {
  readonly handle: TextureHandle;
}

type Counted = BufferHandle | TextureHandle | BindingsHandle;

const COUNTERS = { buffer: 'buffers', texture: 'textures', bindings: 'bindings' } as const;

/** The core's side of one backend: all that is cached on its device, and the passes of the frame being built. */
export class Gpu {
  readonly backend: Backend;
  readonly limits: Limits;
  readonly listener: GpuListener;
  readonly stats = emptyStats();
  readonly copies = new AssetCache<Gpu>(this);
  readonly pipelines: PipelineCache;
  /** Rises with each submit. */
  frame = 0;
  /** How many pipelines have failed to compile. */
  failures = 0;
  readonly #singletons = new Map<unknown, unknown>();
  readonly #passes: Pass[] = [];
  #passCount = 0;
  #building = false;
  /** Released while a frame was being built, and perhaps still used by it. */
  readonly #retired: Counted[] = [];

  constructor(backend: Backend, listener: GpuListener) {
    this.backend = backend;
    this.limits = backend.limits;
    this.listener = listener;
    this.pipelines = new PipelineCache(backend, this.copies, () => {
      this.failures++;
      listener.stale();
    });
  }

  createBuffer(label: string, usage: BufferDescriptor['usage'], size: number): BufferHandle {
    const limit = this.limits.maxBufferSize;
    if (size > limit) {
      throw new DiptychError('too-large', `${label} needs ${size} bytes, over the device's ${limit}. Split it up.`);
    }
    this.stats.buffers++;
    return this.backend.createBuffer({ label, usage, size });
  }

  writeBuffer(buffer: BufferHandle, byteOffset: number, data: NumberArray, start = 0, length = data.length): void {
    this.stats.uploadedBytes += length * data.BYTES_PER_ELEMENT;
    this.backend.writeBuffer(buffer, byteOffset, data, start, length);
  }

  createTexture(descriptor: TextureDescriptor): DeviceTexture {
    this.stats.textures++;
    return { ...descriptor, handle: this.backend.createTexture(descriptor) };
  }

  writeTexture(texture: DeviceTexture, source: Pixels | ImageSource, region: TextureRegion): void {
    const bytesPerTexel = 'data' in source ? source.data.byteLength / (source.width * source.height) : 4;
    this.stats.uploadedBytes += Math.round(bytesPerTexel * region.width * region.height);
    this.backend.writeTexture(texture.handle, source, region);
  }

  createBindings(descriptor: BindingsDescriptor): BindingsHandle {
    this.stats.bindings++;
    return this.backend.createBindings(descriptor);
  }

  /** Safe in the middle of a frame, whatever has been queued. */
  release(resource: Counted | undefined): void {
    if (!resource) return;
    this.stats[COUNTERS[resource.kind]]--;
    if (this.#building) this.#retired.push(resource);
    else this.backend.release(resource);
  }

  /** The one instance of `Kind` for this device. */
  singleton<T>(Kind: new (gpu: Gpu) => T): T {
    if (!this.#singletons.has(Kind)) this.#singletons.set(Kind, new Kind(this));
    return this.#singletons.get(Kind) as T;
  }

  /** Copies the counts to `out`, and starts those of the next frame. */
  takeStats(out: Stats): void {
    const { stats } = this;
    stats.pipelines = this.pipelines.live.size;
    Object.assign(out, stats);
    stats.drawCalls = stats.triangles = stats.uploadedBytes = 0;
  }

  begin(): void {
    this.#building = true;
  }

  /** Every write lands before the first pass runs, so no two passes can see different contents in one buffer. */
  queue(pass: Pass): void {
    this.#passes[this.#passCount++] = pass;
  }

  submit(): void {
    this.backend.submit(this.#passes, this.#passCount);
    this.#passCount = 0;
    this.#building = false;
    this.frame++;
    while (this.#retired.length) this.backend.release(this.#retired.pop()!);
  }
}
