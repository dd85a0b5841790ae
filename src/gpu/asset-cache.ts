import { checkNotDisposed, EVICTION_LISTENERS, type Asset } from '../assets/asset';
import type { DiptychError } from '../backend/error';
import { nextVersion } from '../base/version';
import type { Releasable } from './releasable';

/** Says whether the copies that one asset had, when this was looked up, are still there. */
export interface Residence {
  readonly isEvicted: boolean;
}

/** One asset's copies on one device. It must not refer to the asset, or the asset would never be collected. */
interface Entry extends Residence {
  isEvicted: boolean;
  readonly copies: Map<unknown, Releasable>;
  /** The asset's list of listeners, and the entry's own function in that list. */
  readonly listeners: (() => void)[];
  readonly evict: () => void;
}

/** One device's copies of assets. They are freed when their asset is disposed or collected. */
export class AssetCache<Device> {
  /** Changes at each eviction. Until it does, every copy that was looked up is still the right one. */
  version = nextVersion();
  readonly #device: Device;
  readonly #byAsset = new WeakMap<Asset, Entry>();
  readonly #entries = new Set<Entry>();
  readonly #refused = new WeakMap<Asset, DiptychError>();
  readonly #collector = new FinalizationRegistry<Entry>((entry) => entry.evict());

  constructor(device: Device) {
    this.#device = device;
  }

  /** The asset's copy of one kind, made empty if there is none. `form` tells apart several of one kind. */
  get<T extends Releasable>(asset: Asset, Kind: new (device: Device) => T, form: unknown = Kind): T {
    checkNotDisposed(asset);
    let entry = this.#byAsset.get(asset);
    if (!entry || entry.isEvicted) {
      const refusal = this.#refused.get(asset);
      if (refusal) throw refusal;
      entry = this.#addEntry(asset[EVICTION_LISTENERS]);
      this.#byAsset.set(asset, entry);
      this.#collector.register(asset, entry, entry);
    }
    if (!entry.copies.has(form)) entry.copies.set(form, new Kind(this.#device));
    return entry.copies.get(form) as T;
  }

  /** For an asset that `get` has just been given. */
  residenceOf(asset: Asset): Residence {
    return this.#byAsset.get(asset)!;
  }

  /** Frees the asset's copies, and has `get` throw `fault` until `accept`. False if it was refused already. */
  refuse(asset: Asset, fault: DiptychError): boolean {
    if (this.#refused.has(asset)) return false;
    this.#refused.set(asset, fault);
    this.#byAsset.get(asset)?.evict();
    return true;
  }

  accept(asset: Asset): void {
    this.#refused.delete(asset);
  }

  evictAll(): void {
    for (const entry of this.#entries) entry.evict();
  }

  /** Stops listening to assets, which would otherwise keep the device alive. The backend frees the copies itself. */
  dispose(): void {
    for (const entry of this.#entries) this.#forget(entry);
  }

  #addEntry(listeners: (() => void)[]): Entry {
    const evict = (): void => {
      if (entry.isEvicted) return;
      this.#forget(entry);
      this.version = nextVersion();
      for (const copy of entry.copies.values()) copy.release();
      entry.copies.clear();
    };
    const entry: Entry = { isEvicted: false, copies: new Map(), listeners, evict };
    listeners.push(evict);
    this.#entries.add(entry);
    return entry;
  }

  #forget(entry: Entry): void {
    const at = entry.listeners.indexOf(entry.evict);
    if (at >= 0) entry.listeners.splice(at, 1);
    entry.isEvicted = true;
    this.#entries.delete(entry);
    this.#collector.unregister(entry);
  }
}
