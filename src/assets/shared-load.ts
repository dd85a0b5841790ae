import { abortWith, unlessAborted } from '../backend/abort';
import type { LoadOptions, Progress } from './fetch-bytes';

/** One load that several callers wait for. Each may abort its own wait, and hears the progress while it waits. */
export class SharedLoad<T> {
  readonly #result: Promise<T>;
  readonly #controller = new AbortController();
  readonly #waiters = new Set<LoadOptions>();

  constructor(start: (options: LoadOptions) => Promise<T>) {
    const onProgress = (progress: Progress): void => this.#waiters.forEach((waiter) => waiter.onProgress?.(progress));
    const { signal } = this.#controller;
    // Starting a moment later lets the first caller begin to wait, and so hear of all the progress.
    this.#result = unlessAborted(Promise.resolve({ signal, onProgress }).then(start), signal);
  }

  get aborted(): boolean {
    return this.#controller.signal.aborted;
  }

  /** Stops the load, and rejects every wait at once, whether or not the loader listens. */
  abort(reason: unknown): void {
    abortWith(this.#controller, reason);
  }

  async wait({ signal, onProgress }: LoadOptions): Promise<T> {
    const waiter = { onProgress };
    this.#waiters.add(waiter);
    try {
      return await (signal ? unlessAborted(this.#result, signal) : this.#result);
    } finally {
      this.#waiters.delete(waiter);
    }
  }
}
