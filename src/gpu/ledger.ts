import type { Asset } from '../assets/asset';
import { isPlain, texelBytes } from '../backend/formats';
import type { ColorAttachment, Pass } from '../backend/pass';
import type {
  BindingsDescriptor,
  BindingsHandle,
  BufferDescriptor,
  BufferHandle,
  TextureDescriptor,
  TextureHandle,
} from '../backend/resources';
import { nextVersion, type Version } from '../base/version';
import { NO_RESIDENCY } from './stats';

export type Memory = BufferHandle | TextureHandle;
export type Counted = Memory | BindingsHandle;

/** A buffer or a texture, and where it came from. */
export interface Allocation {
  readonly descriptor: BufferDescriptor | TextureDescriptor;
  /** The asset of which it is a copy, if any. */
  readonly asset: WeakRef<Asset> | undefined;
  /** That asset's version at the time. */
  readonly version: Version | undefined;
  /** The device's frame, and the id of the client that was building it. */
  readonly frame: number;
  readonly client: number;
  /** When any of it was last written or drawn to, and by layer, when a pass last drew to it. */
  writtenAt: Version;
  readonly layersDrawnAt: Version[];
}

const COUNTERS = { buffer: 'buffers', texture: 'textures', bindings: 'bindings' } as const;

/** Every buffer, texture and group of bindings that the core holds on one device. */
export class Ledger {
  /** The ledger counts no pipelines. */
  readonly totals = { ...NO_RESIDENCY };
  /** These outlast a release, since the news that an allocation failed may come after it. */
  readonly allocations = new WeakMap<Memory, Allocation>();
  readonly bindings = new WeakMap<BindingsHandle, BindingsDescriptor>();
  /** The bytes that each takes. */
  readonly live = new Map<Counted, number>();

  addMemory(handle: Memory, allocation: Allocation): void {
    this.allocations.set(handle, allocation);
    this.#add(handle, byteSize(allocation.descriptor));
  }

  addBindings(handle: BindingsHandle, descriptor: BindingsDescriptor): void {
    this.bindings.set(handle, descriptor);
    this.#add(handle, 0);
  }

  noteWrite(handle: Memory): void {
    this.allocations.get(handle)!.writtenAt = nextVersion();
  }

  notePass({ colors, depth }: Pass, version: Version): void {
    for (let i = 0; i < colors.length; i++) {
      this.#noteDraw(colors[i].target, colors[i].layer, version);
      this.#noteDraw(colors[i].resolve, 0, version);
    }
    this.#noteDraw(depth?.target, depth?.layer, version);
  }

  /** Says that an allocation got no memory. */
  discount(handle: Memory): void {
    if (this.remove(handle)) this.#add(handle, 0);
  }

  /** Says whether the resource was live. */
  remove(handle: Counted): boolean {
    const bytes = this.live.get(handle);
    if (bytes === undefined) return false;
    this.live.delete(handle);
    this.totals[COUNTERS[handle.kind]]--;
    this.totals.gpuBytes -= bytes;
    return true;
  }

  #noteDraw(target: ColorAttachment['target'] | undefined, layer: number | undefined, version: Version): void {
    if (target?.kind !== 'texture') return;
    const allocation = this.allocations.get(target)!;
    allocation.writtenAt = allocation.layersDrawnAt[layer ?? 0] = version;
  }

  #add(handle: Counted, bytes: number): void {
    this.live.set(handle, bytes);
    this.totals[COUNTERS[handle.kind]]++;
    this.totals.gpuBytes += bytes;
  }
}

export function byteSize(descriptor: Allocation['descriptor']): number {
  if ('size' in descriptor) return descriptor.size;
  const { format, width, height, dimension, layers = 1, mips = 1, samples = 1 } = descriptor;
  const block = isPlain(format) || format.startsWith('depth') ? 1 : 4;
  let texels = 0;
  for (let mip = 0; mip < mips; mip++) {
    const side = (length: number): number => Math.ceil((length >> mip || 1) / block) * block;
    texels += side(width) * side(height) * (dimension === 'cube' ? 6 : dimension === '3d' ? side(layers) : layers);
  }
  return texels * samples * texelBytes(format);
}
