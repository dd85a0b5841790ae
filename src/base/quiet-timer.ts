/** In milliseconds. Changes closer together than the first are an animation. */
const LONGEST_BEAT = 500;
const SHORTEST_WAIT = 100;

/** Calls back when something has stopped changing: once it has missed two beats of the rate that it had. */
export class QuietTimer {
  /** Whether the latest change came soon after the one before. */
  isAnimating = false;
  readonly #onQuiet: () => void;
  #lastChange = -Infinity;
  #due = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(onQuiet: () => void) {
    this.#onQuiet = onQuiet;
  }

  get isWaiting(): boolean {
    return this.#timer !== undefined;
  }

  noteChange(): void {
    const now = Date.now();
    const beat = now - this.#lastChange;
    this.isAnimating = beat < LONGEST_BEAT;
    this.#lastChange = now;
    this.#due = now + Math.max(SHORTEST_WAIT, this.isAnimating ? 2 * beat : 0);
    this.#timer ??= setTimeout(this.#check, this.#due - now);
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  readonly #check = (): void => {
    // The bound is for a clock that has been set back.
    const left = this.#due - Date.now();
    this.#timer = left > 0 && left <= 2 * LONGEST_BEAT ? setTimeout(this.#check, left) : undefined;
    if (this.#timer === undefined) this.#onQuiet();
  };
}
