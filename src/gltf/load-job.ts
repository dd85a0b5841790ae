import type { Asset } from '../assets/asset';
import type { LoadOptions, Progress } from '../assets/fetch-bytes';
import { abortReason, abortWith, throwIfAborted } from '../backend/abort';
import { DiptychError } from '../backend/error';
import { cloneData } from '../base/clone';
import { nextTask } from './next-task';

/** In milliseconds: how long loads may work before they let the page run. */
const TIME_SLICE = 8;
/** All loads share it, since several that one event sets going would otherwise fill one task between them. */
let lastPause = -Infinity;

const mebibytes = (bytes: number): string => `${+(bytes / 2 ** 20).toPrecision(4)} MiB`;

/** What the steps of one load share: its memory allowance, its progress, its pauses, and all that it has made. */
export class LoadJob {
  /** Names the file in messages. */
  name = 'glTF';
  readonly assets: Asset[] = [];
  readonly warnings = new Set<string>();
  readonly #stop = new AbortController();
  /** Aborts when the caller's signal does, or when the load fails. */
  readonly signal = this.#stop.signal;
  readonly #callerSignal: AbortSignal | undefined;
  readonly #onCallerAbort = (): void => abortWith(this.#stop, abortReason(this.#callerSignal!));
  readonly #onProgress: LoadOptions['onProgress'];
  readonly #maxBytes: number;
  #claimed = 0;

  constructor({ signal, onProgress }: LoadOptions, maxBytes: number) {
    this.#callerSignal = signal;
    signal?.addEventListener('abort', this.#onCallerAbort);
    this.#onProgress = onProgress;
    this.#maxBytes = maxBytes;
  }

  /** Counts bytes against `maxBytes`. Call it before each allocation whose size comes from the file. */
  claim(bytes: number, what: string): void {
    this.#claimed += bytes;
    if (this.#claimed <= this.#maxBytes) return;
    const excess = `${mebibytes(this.#claimed)}, over the limit of ${mebibytes(this.#maxBytes)}`;
    throw this.fault('too-large', `${what} would take it to ${excess}. If you trust the file, raise maxBytes`);
  }

  /** Takes an asset that the model will own, or that a failure must dispose. */
  own<T extends Asset>(asset: T, extras: object): T {
    this.assets.push(asset);
    asset.userData = userDataFrom(extras);
    if (this.signal.aborted) asset.dispose();
    return asset;
  }

  /** Call it between pieces of work. It lets the page run if the slice is spent, and throws if the load has ended. */
  async pause(slice = TIME_SLICE): Promise<void> {
    if (performance.now() - lastPause >= slice) {
      await nextTask();
      lastPause = performance.now();
    }
    throwIfAborted(this.signal);
  }

  /** Maps the items one after another, with a pause before each. */
  async each<Item, Result>(
    items: readonly Item[],
    read: (item: Item, index: number) => Result | Promise<Result>,
  ): Promise<Result[]> {
    const results = [];
    for (const [index, item] of items.entries()) {
      await this.pause();
      results.push(await read(item, index));
    }
    return results;
  }

  report(progress: Progress): void {
    if (!this.signal.aborted) this.#onProgress?.(progress);
  }

  fault(code: string, reason: string, options?: ErrorOptions): DiptychError {
    return new DiptychError(code, `Can't load "${this.name}": ${reason}.`, options);
  }

  invalid(reason: string, options?: ErrorOptions): DiptychError {
    return this.fault('invalid-gltf', `${reason}. Export or download the file again`, options);
  }

  /** Stops the downloads under way, and disposes what was made. */
  abandon(): void {
    this.#stop.abort();
    for (const asset of this.assets) asset.dispose();
  }

  /** Stops listening to the caller's signal, which may outlive the load and would keep its assets in memory. */
  detach(): void {
    this.#callerSignal?.removeEventListener('abort', this.#onCallerAbort);
  }
}

/** A copy of glTF's `extras`, which should be an object but may be any JSON. */
export function userDataFrom(extras: unknown): Record<string, unknown> {
  const isObject = typeof extras === 'object' && !Array.isArray(extras);
  return cloneData(isObject || extras === undefined ? { ...extras } : { extras });
}
