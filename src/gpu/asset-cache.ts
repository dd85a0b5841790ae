import { copyKeepers, type Asset, type CopyKeeper } from '../assets/asset';
import type { Gpu, Releasable } from './gpu';

type Copies = Map<unknown, Releasable>;

/** One device's copies of assets. They go when their asset is disposed or collected, so a copy must not refer to it. */
export class AssetCache implements CopyKeeper {
  /** While this stays the same, every copy that was looked up is still the right one. */
  evictions = 0;
  readonly gpu: Gpu;
  readonly #copies = new WeakMap<Asset, Copies>();
  readonly #collector = new FinalizationRegistry<Copies>((copies) => this.#release(copies));

  constructor(gpu: Gpu) {
    this.gpu = gpu;
    copyKeepers.add(this);
  }

  /** The asset's copy of one kind, made empty if there is none. `form` tells apart several of one kind. */
  get<T extends Releasable>(asset: Asset, Kind: new (gpu: Gpu) => T, form: unknown = Kind): T {
    asset.checkLive();
    let copies = this.#copies.get(asset);
    if (!copies) {
      this.#copies.set(asset, (copies = new Map()));
      this.#collector.register(asset, copies, copies);
    }
    if (!copies.has(form)) copies.set(form, new Kind(this.gpu));
    return copies.get(form) as T;
  }

  evict(asset: Asset): void {
    const copies = this.#copies.get(asset);
    if (!copies) return;
    this.#copies.delete(asset);
    this.#collector.unregister(copies);
    this.#release(copies);
  }

  /** The backend frees the copies themselves, with its device. */
  dispose(): void {
    copyKeepers.delete(this);
  }

  #release(copies: Copies): void {
    this.evictions++;
    if (copyKeepers.has(this)) for (const copy of copies.values()) copy.release();
  }
}
