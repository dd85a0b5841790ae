import type { Gpu, Releasable } from './gpu';

/** State that goes unused for between one and two times this many frames is released. */
const SWEEP_PERIOD = 32;

/** Keeps device state for as long as frames go on asking for it, so that nothing has to say when it is done. */
export class Retainer {
  readonly #gpu: Gpu;
  readonly #kept = new Map<unknown, { readonly state: Releasable; used: boolean }>();
  #frames = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** The state kept under `key`, made if there is none. */
  keep<T extends Releasable>(key: unknown, Kind: new (gpu: Gpu) => T): T {
    let entry = this.#kept.get(key);
    if (!entry) this.#kept.set(key, (entry = { state: new Kind(this.#gpu), used: true }));
    entry.used = true;
    return entry.state as T;
  }

  /** Called once a frame. */
  sweep(): void {
    if (++this.#frames % SWEEP_PERIOD) return;
    for (const [key, entry] of this.#kept) {
      if (!entry.used) {
        entry.state.release();
        this.#kept.delete(key);
      }
      entry.used = false;
    }
  }

  release(): void {
    for (const { state } of this.#kept.values()) state.release();
    this.#kept.clear();
  }
}
