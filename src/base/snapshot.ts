/** The numbers that something was last worked out from, for sources that have no version. */
export class Snapshot {
  readonly #numbers: number[] = [];
  #count = 0;
  #differs = false;

  /** Give the same sources in the same order each time. */
  add(value: number): this {
    if (this.#numbers[this.#count] !== value) {
      this.#numbers[this.#count] = value;
      this.#differs = true;
    }
    this.#count++;
    return this;
  }

  addAll(values: ArrayLike<number>, start = 0, length = values.length): this {
    for (let i = start; i < start + length; i++) this.add(values[i]);
    return this;
  }

  /** Ends one snapshot, and says whether it differs from the one before. */
  end(): boolean {
    const differs = this.#differs || this.#numbers.length > this.#count;
    if (differs) this.#numbers.length = this.#count;
    this.#count = 0;
    this.#differs = false;
    return differs;
  }
}
