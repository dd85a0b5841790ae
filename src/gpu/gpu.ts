import { type Asset, subjectOf, VERSION } from '../assets/asset';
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
import { nextVersion, NO_VERSION, type Version } from '../base/version';
import { AssetCache } from './asset-cache';
import { GpuClient } from './gpu-client';
import { Ledger, type Allocation, type Counted, type Memory } from './ledger';
import { PipelineCache } from './pipeline-cache';
import { Shortages } from './shortages';
import type { Spoilage } from './spoilage';
import type { Residency } from './stats';

/** A texture on the device, with what it was made from. */
export interface DeviceTexture extends TextureDescriptor {
  readonly handle: TextureHandle;
}

/** Something that only the device holds, as it does a render target that has just been drawn. */
export interface Unsaved {
  /** Copies it to the CPU. It never rejects. */
  save(): Promise<void>;
  /** The device is gone, and it has not been saved. */
  abandon(): void;
}

/** Decides at the submit, when all of the frame's writes are known, whether a queued pass runs. */
export interface PassFilter {
  /** If it does, the ledger stamps its attachments with `version`. */
  mustRun(pass: Pass, version: Version): boolean;
}

/** A fault that repeats every frame must not fill memory in an app that never calls `finish`. */
const MAX_ERRORS = 32;

/** The core's side of one backend: all that is cached on its device, and the passes of the frame being built. */
export class Gpu {
  readonly backend: Backend;
  readonly limits: Limits;
  readonly ledger = new Ledger();
  readonly copies = new AssetCache<Gpu>(this);
  readonly pipelines: PipelineCache;
  readonly shortages: Shortages = new Shortages(this);
  readonly unsaved = new Set<Unsaved>();
  /** Those who are told when frames are spoilt. */
  readonly clients = new Set<GpuClient>();
  /** Whose frame is being built. */
  client: GpuClient;
  /** Rises with each submit. */
  frame = 0;
  /** Rises when a client draws again, so about once an animation frame, however many clients there are. */
  round = 0;
  /** What the graphics API has reported, as of the last `finish`. */
  readonly errors: string[] = [];
  /** Any pass that was submitted before this may not have run, since one fault can void a whole submit. */
  spoiltAt = NO_VERSION;
  readonly #nobody = new GpuClient({});
  readonly #singletons = new Map<unknown, unknown>();
  readonly #passes: Pass[] = [];
  readonly #filters: (PassFilter | undefined)[] = [];
  #passCount = 0;
  #runCount = 0;
  /** Released while a frame was being built, and perhaps still used by it. */
  readonly #retired: Counted[] = [];
  /** The frame of the latest allocation, and the first frame of whose allocations any may yet fail. */
  #lastAllocation = -1;
  #firstUnchecked = 0;
  /** Above 0 while the API's errors are those that follow from a failed allocation. */
  #excuses = 0;

  constructor(backend: Backend) {
    this.backend = backend;
    this.limits = backend.limits;
    this.client = this.#nobody;
    this.pipelines = new PipelineCache(this);
  }

  get residency(): Residency {
    this.ledger.totals.pipelines = this.pipelines.live.size;
    return this.ledger.totals;
  }

  /** `asset` is the one that the buffer is a copy of. It is left out of frames if there is no memory for it. */
  createBuffer(label: string, usage: BufferDescriptor['usage'], size: number, asset?: Asset): BufferHandle {
    checkSize(label, size, this.limits.maxBufferSize, asset);
    const descriptor = { label, usage, size };
    return this.#enter(this.backend.createBuffer(descriptor), descriptor, asset);
  }

  writeBuffer(buffer: BufferHandle, byteOffset: number, data: NumberArray, start = 0, length = data.length): void {
    if (this.hasFailed(buffer)) return;
    this.client.cost.uploadedBytes += length * data.BYTES_PER_ELEMENT;
    this.ledger.noteWrite(buffer);
    this.backend.writeBuffer(buffer, byteOffset, data, start, length);
  }

  /** `asset` is as for `createBuffer`. */
  createTexture(descriptor: TextureDescriptor, asset?: Asset): DeviceTexture {
    return { ...descriptor, handle: this.#enter(this.backend.createTexture(descriptor), descriptor, asset) };
  }

  writeTexture(texture: DeviceTexture, source: Pixels | ImageSource, region: TextureRegion): void {
    if (this.hasFailed(texture.handle)) return;
    const bytesPerTexel = 'data' in source ? source.data.byteLength / (source.width * source.height) : 4;
    this.client.cost.uploadedBytes += Math.round(bytesPerTexel * region.width * region.height);
    this.ledger.noteWrite(texture.handle);
    this.backend.writeTexture(texture.handle, source, region);
  }

  createBindings(descriptor: BindingsDescriptor): BindingsHandle {
    const handle = this.backend.createBindings(descriptor);
    this.ledger.addBindings(handle, descriptor);
    return handle;
  }

  /** Safe in the middle of a frame, whatever has been queued, and twice. */
  release(resource: Counted | undefined): void {
    if (!resource || !this.ledger.remove(resource)) return;
    if (this.client === this.#nobody) this.backend.release(resource);
    else this.#retired.push(resource);
  }

  /** The one instance of `Kind` for this device. */
  singleton<T>(Kind: new (gpu: Gpu) => T): T {
    if (!this.#singletons.has(Kind)) this.#singletons.set(Kind, new Kind(this));
    return this.#singletons.get(Kind) as T;
  }

  /** Starts a frame, which `submit` must end. */
  begin(client: GpuClient): void {
    if (this.shortages.current.size) this.shortages.retry(client);
    if (client.round === this.round) this.round++;
    client.round = this.round;
    this.client = client;
  }

  /** Every write lands before the first pass runs, so no two passes can see different contents in one buffer. */
  queue(pass: Pass, filter?: PassFilter): void {
    this.#filters[this.#passCount] = filter;
    this.#passes[this.#passCount++] = pass;
  }

  /** Fills `list` with the passes that have been queued since the last submit. */
  listQueued(list: Pass[], count = this.#passCount): Pass[] {
    list.length = count;
    for (let i = 0; i < count; i++) list[i] = this.#passes[i];
    return list;
  }

  /** Fills `list` with the passes that the submit just now ran. */
  listRun(list: Pass[]): void {
    this.listQueued(list, this.#runCount);
  }

  /** Submits the passes so far. Those that follow may use the same buffers with other contents. */
  flush(): void {
    const count = (this.#runCount = this.#applyFilters());
    try {
      if (this.shortages.mustFilter) this.#submitWithoutFailures(count);
      else this.backend.submit(this.#passes, count);
    } catch (error) {
      this.spoiltAt = nextVersion();
      throw error;
    }
    this.frame++;
    while (this.#retired.length) this.backend.release(this.#retired.pop()!);
  }

  submit(): void {
    try {
      this.flush();
    } finally {
      this.client = this.#nobody;
    }
  }

  /** Waits for the work submitted so far, and adds to `errors`. */
  async finish(): Promise<void> {
    const { frame } = this;
    const errors = await this.backend.finish();
    this.#firstUnchecked = Math.max(this.#firstUnchecked, frame);
    if (!this.#excuses) this.errors.push(...errors.slice(0, MAX_ERRORS - this.errors.length));
  }

  /** Waits until the client has been told of all that can spoil the frames that it has submitted. */
  async settle(client: GpuClient): Promise<void> {
    const compiling = [...this.pipelines.live].map(({ compiled }) => compiled);
    const allocating = this.#lastAllocation >= this.#firstUnchecked && this.finish();
    await Promise.all([...compiling, ...client.fetches, allocating]);
  }

  /** Has every client draw again what it drew in the spoilt frames. */
  spoil(spoilage: Spoilage): void {
    this.spoiltAt = nextVersion();
    for (const client of [...this.clients]) client.spoil(spoilage);
  }

  hasFailed(handle: Memory): boolean {
    const { current } = this.shortages;
    return current.size > 0 && current.has(handle);
  }

  /** Takes the backend's news that an allocation got no memory. */
  allocationFailed(handle: Memory): void {
    this.spoiltAt = nextVersion();
    this.#excuses++;
    void this.finish().then(() => this.#excuses--);
    const fault = this.shortages.add(handle);
    if (!fault) return;
    const { allocations } = this.ledger;
    const { client: id, frame, asset } = allocations.get(handle)!;
    const ofSameAsset = (other: object): boolean => allocations.get(other as Memory)?.asset?.deref() === asset!.deref();
    for (const client of [...this.clients]) if (client.id === id) client.listener.failed?.(fault);
    this.spoil({ frame, isBad: asset?.deref() ? ofSameAsset : (other) => other === handle });
  }

  async saveAll(): Promise<void> {
    await Promise.all([...this.unsaved].map((each) => each.save()));
  }

  /** Frees every buffer and texture. Frames then make again what they need, as they would on a new device. */
  async reset(): Promise<void> {
    await this.saveAll();
    for (const client of this.clients) client.listener.reset?.();
    this.copies.evictAll();
    this.#singletons.clear();
    for (const handle of [...this.ledger.live.keys()]) this.release(handle);
  }

  /** Frees the backend. */
  dispose(): void {
    for (const each of [...this.unsaved]) each.abandon();
    this.clients.clear();
    this.copies.dispose();
    this.backend.dispose();
  }

  #enter<Handle extends Memory>(handle: Handle, descriptor: Allocation['descriptor'], asset?: Asset): Handle {
    const { frame, client } = this;
    this.#lastAllocation = frame;
    const source = { asset: asset && new WeakRef(asset), version: asset?.[VERSION] };
    const history = { writtenAt: nextVersion(), layersDrawnAt: [] };
    this.ledger.addMemory(handle, { descriptor, ...source, frame, client: client.id, ...history });
    return handle;
  }

  /** Empties the queue. The passes that must run are left at its start, and it gives their number. */
  #applyFilters(): number {
    const queued = this.#passCount;
    let count = (this.#passCount = 0);
    for (let i = 0; i < queued; i++) {
      const pass = this.#passes[i];
      const filter = this.#filters[i];
      const version = nextVersion();
      this.#filters[i] = undefined;
      if (filter && !filter.mustRun(pass, version)) continue;
      this.ledger.notePass(pass, version);
      this.#passes[count++] = pass;
    }
    return count;
  }

  #submitWithoutFailures(count: number): void {
    const { listener } = this.client;
    const usable = this.shortages.filter(this.#passes.slice(0, count), (fault) => listener.failed?.(fault));
    this.backend.submit(usable, usable.length);
  }
}

/** Throws if something needs more bytes than the device's limit for it. */
export function checkSize(label: string, size: number, limit: number, asset?: Asset): void {
  if (size <= limit) return;
  const message = `${label} needs ${size} bytes, over the device's ${limit}. Split it up.`;
  throw new DiptychError('too-large', message, { subject: asset && subjectOf(asset) });
}
