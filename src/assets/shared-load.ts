import type { LoadOptions, Progress } from './fetch-bytes';

/** One load that several callers wait for. Each may abort its own wait, and hears the progress while it waits. */
export class SharedLoad<T> {
  readonly result: Promise<T>;
  readonly #controller = new AbortController();
  readonly #waiters = new Set<LoadOptions>();

  constructor(start: (options: LoadOptions) => Promise<T>) {
    const onProgress = (progress: Progress): void => this.#waiters.forEach((waiter) => waiter.onProgress?.(progress));
    this.result = new Promise((resolve) => resolve(start({ signal: this.#controller.signal, onProgress })));
  }

  get aborted(): boolean {
    return this.#controller.signal.aborted;
  }

  /** Stops the load, and rejects every wait at once, whether or not the loader listens. */
  abort(reason: unknown): void {
    this.#controller.abort(reason);
  }

  async wait({ signal, onProgress }: LoadOptions): Promise<T> {
    const waiter = { onProgress };
    const stop = AbortSignal.any(signal ? [signal, this.#controller.signal] : [this.#controller.signal]);
    const listening = new AbortController();
    this.#waiters.add(waiter);
    try {
      return await new Promise((resolve, reject) => {
        stop.addEventListener('abort', () => reject(stop.reason), { signal: listening.signal });
        this.result.then(resolve, reject);
      });
    } finally {
      this.#waiters.delete(waiter);
      listening.abort();
    }
  }
}
