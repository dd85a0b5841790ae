/** A set of listeners that keeps none of them alive. */
export class WeakList<T extends object> {
  #references: WeakRef<T>[] = [];
  readonly #members = new WeakSet<T>();
  /** Dead references are dropped whenever the list reaches this length. */
  #sweepAt = 16;

  add(item: T): void {
    if (this.#members.has(item)) return;
    if (this.#references.length >= this.#sweepAt) {
      this.#references = this.#references.filter((reference) => reference.deref());
      this.#sweepAt = 16 + 2 * this.#references.length;
    }
    this.#members.add(item);
    this.#references.push(new WeakRef(item));
  }

  list(): T[] {
    return this.#references.map((reference) => reference.deref()).filter((item) => !!item);
  }
}
