import { type Asset, subjectOf, VERSION } from '../assets/asset';
import type { Backend } from '../backend/backend';
import { DiptychError } from '../backend/error';
import type { Pass } from '../backend/pass';
import type { AssetCache } from './asset-cache';
import type { GpuClient } from './gpu-client';
import { byteSize, type Allocation, type Ledger, type Memory } from './ledger';
import { attachmentsOf, resourcesOfDraw, type Spoilage } from './spoilage';

/** In milliseconds. The first retry comes with the next frame, and the pauses then double between these. */
const SHORTEST_PAUSE = 250;
const LONGEST_PAUSE = 30_000;
/** A failure this soon after a retry is that retry's, and no news. */
const RETRY_WINDOW = 5000;

/** What `Shortages` needs of its `Gpu`. */
interface Device {
  readonly backend: Backend;
  readonly ledger: Ledger;
  readonly copies: AssetCache<unknown>;
  finish(): Promise<void>;
  spoil(spoilage: Spoilage): void;
  reset(): Promise<void>;
}

/** The retries for one asset, or for all that is no asset's. They carry on if a retry fails. */
interface Retries {
  readonly fault: DiptychError;
  pause: number;
  lastAt: number;
  /** Whether the latest was made at once, because the asset had been edited. */
  wasForEdit: boolean;
}

interface Shortage {
  readonly allocation: Allocation;
  /** Left out for an asset, whose cache throws it. It would keep the asset from being collected. */
  readonly fault: DiptychError | undefined;
  retryAt: number;
  /** What the device held at the last try. Less than that is a reason to try again at once. */
  heldBytes: number;
}

/**
 * A device's failed allocations. On WebGPU one of them voids every submit that uses it, so frames must do without:
 * an asset is refused by the cache, as a disposed one is, and anything else is filtered out of the passes.
 * Later frames test whether the memory has come free, with an allocation that nothing draws with.
 */
export class Shortages {
  readonly current = new Map<Memory, Shortage>();
  readonly #device: Device;
  readonly #retries = new WeakMap<object, Retries>();
  /** Each test allocation, until it fails. */
  readonly #probes = new Set<Memory>();

  constructor(device: Device) {
    this.#device = device;
  }

  /** Whether any has failed that is no asset's. */
  get mustFilter(): boolean {
    return this.current.size > 0 && [...this.current.values()].some(({ fault }) => fault);
  }

  /** Takes the backend's news, and returns the fault if there is one to tell of. */
  add(handle: Memory): DiptychError | undefined {
    if (this.#probes.delete(handle)) return undefined;
    const { ledger, copies } = this.#device;
    const allocation = ledger.allocations.get(handle)!;
    const asset = allocation.asset?.deref();
    const { fault, pause } = this.#continueRetries(asset, outOfMemory(allocation, asset));
    const isReplaced = !ledger.live.has(handle) && asset?.[VERSION] !== allocation.version;
    if (isReplaced) return fault;
    if (asset && !copies.refuse(asset, fault)) return undefined;
    ledger.discount(handle);
    this.current.set(handle, {
      allocation,
      fault: asset ? undefined : fault,
      retryAt: Date.now() + pause,
      heldBytes: ledger.totals.gpuBytes,
    });
    return fault;
  }

  /** Call it before a client builds a frame. */
  retry(client: GpuClient): void {
    const { ledger, copies } = this.#device;
    for (const [handle, shortage] of this.current) {
      const asset = shortage.allocation.asset?.deref();
      const retries = this.#retries.get(asset ?? this)!;
      const isDue = Date.now() >= shortage.retryAt || ledger.totals.gpuBytes < shortage.heldBytes;
      const isEdited = !!asset && asset[VERSION] !== shortage.allocation.version;
      const isWanted = shortage.fault ? ledger.live.has(handle) : asset?.disposed === false;
      if (!isWanted) {
        this.current.delete(handle);
      } else if (isDue || (isEdited && !retries.wasForEdit)) {
        retries.pause = Math.min(Math.max(2 * retries.pause, SHORTEST_PAUSE), LONGEST_PAUSE);
        retries.wasForEdit = isEdited;
        retries.lastAt = Date.now();
        // An edited asset may need less than it did, so it is tried as it is now.
        if (isEdited) {
          this.current.delete(handle);
          copies.accept(asset);
        } else {
          void this.#probe(handle, shortage, retries, client);
        }
      }
    }
  }

  /** The passes, less those and the draws that use a failed allocation. */
  filter(passes: readonly Pass[], report: (fault: DiptychError) => void): Pass[] {
    const failed = (resource: object): boolean => {
      const fault = this.current.get(resource as Memory)?.fault;
      if (fault) report(fault);
      return !!fault;
    };
    return passes.flatMap((pass) => {
      if (attachmentsOf(pass).some(failed)) return [];
      const all = pass.draws.slice(0, pass.drawCount);
      const draws = all.filter((draw) => !resourcesOfDraw(draw, this.#device.ledger).some(failed));
      return draws.length === pass.drawCount ? pass : { ...pass, draws, drawCount: draws.length, version: undefined };
    });
  }

  /** A retry that fails keeps the fault that the app has heard of, and the length of its pauses. */
  #continueRetries(asset: Asset | undefined, fault: DiptychError): Retries {
    const known = this.#retries.get(asset ?? this);
    const isRetry = !!known && Date.now() - known.lastAt < RETRY_WINDOW;
    if (isRetry && (asset || known.fault.message === fault.message)) return known;
    const retries = { fault, pause: isRetry ? known.pause : 0, lastAt: Date.now(), wasForEdit: false };
    this.#retries.set(asset ?? this, retries);
    return retries;
  }

  async #probe(handle: Memory, shortage: Shortage, retries: Retries, client: GpuClient): Promise<void> {
    const device = this.#device;
    const { backend } = device;
    const { descriptor } = shortage.allocation;
    const probe = 'size' in descriptor ? backend.createBuffer(descriptor) : backend.createTexture(descriptor);
    this.#probes.add(probe);
    shortage.retryAt = Infinity;
    shortage.heldBytes = 0;
    await device.finish();
    backend.release(probe);
    shortage.retryAt = Date.now() + retries.pause;
    shortage.heldBytes = device.ledger.totals.gpuBytes;
    if (!this.#probes.delete(probe) || !this.current.has(handle)) return;

    const asset = shortage.allocation.asset?.deref();
    if (asset) device.copies.accept(asset);
    else await device.reset();
    this.current.delete(handle);
    retries.lastAt = Date.now();
    // Other clients get an asset back with their next frames, but a reset has taken their last ones.
    (asset ? client : device).spoil({ frame: 0 });
  }
}

function outOfMemory({ descriptor }: Allocation, asset: Asset | undefined): DiptychError {
  const what = `${asset ?? `"${descriptor.label}"`}`;
  const cause = `The device has no memory for ${what} (${byteSize(descriptor)} bytes), which is left out until it has.`;
  const cure = asset ? 'Make it smaller, or dispose of other assets.' : 'Draw fewer pixels, or dispose of assets.';
  return new DiptychError('out-of-memory', `${cause} ${cure}`, { subject: asset && subjectOf(asset) });
}
