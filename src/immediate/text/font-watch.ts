/** In milliseconds. */
const POLL_PERIOD = 250;

/** Says when the fonts of the page, or of the worker, have changed. */
export class FontWatch {
  readonly #fonts = (globalThis.document ?? (globalThis as unknown as Document)).fonts;
  readonly #changed: () => void;
  readonly #timer: ReturnType<typeof setInterval>;
  #count = this.#fonts.size;

  /** `changed` runs in a task of its own, never inside a call of `poll`. */
  constructor(changed: () => void) {
    this.#changed = changed;
    this.#fonts.addEventListener('loadingdone', changed);
    // A face that is loaded first and added afterwards raises no event.
    this.#timer = setInterval(() => this.poll() && changed(), POLL_PERIOD);
  }

  /** Whether faces have been added or removed since the last call. */
  poll(): boolean {
    const before = this.#count;
    return before !== (this.#count = this.#fonts.size);
  }

  dispose(): void {
    this.#fonts.removeEventListener('loadingdone', this.#changed);
    clearInterval(this.#timer);
  }
}
