import type { Gpu } from './gpu';
import type { Releasable } from './releasable';

/** State that goes unused for between one and two times this many frames is released. */
const SWEEP_PERIOD = 32;

/** Keeps device state for as long as frames go on asking for it, so that its user never has to release it. */
export class TransientCache {
  readonly #gpu: Gpu;
  readonly #entries = new Map<unknown, { readonly state: Releasable; used: boolean }>();
  #frames = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** The state kept under `key`, made if there is none. */
  get<T extends Releasable>(Kind: new (gpu: Gpu) => T, key: unknown = Kind): T {
    let entry = this.#entries.get(key);
    if (!entry) {
      entry = { state: new Kind(this.#gpu), used: true };
      this.#entries.set(key, entry);
    }
    entry.used = true;
    return entry.state as T;
  }

  /** Call it once a frame. */
  sweep(): void {
    if (++this.#frames % SWEEP_PERIOD) return;
    for (const [key, entry] of this.#entries) {
      if (!entry.used) {
        entry.state.release();
        this.#entries.delete(key);
      }
      entry.used = false;
    }
  }

  release(): void {
    for (const { state } of this.#entries.values()) state.release();
    this.#entries.clear();
  }
}
