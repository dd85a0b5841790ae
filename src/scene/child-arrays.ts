import { frozenSlice } from '../base/frozen-slice';

/** Shorter lists are always copied, and so are longer ones for their first few reads in one run of code. */
const LONG = 64;
const FREE_COPIES = 4;

/**
 * Gives the frozen arrays that list one node's children. A loop that reads the array after each edit would copy it each
 * time, so there the arrays are parts of one list, which edits at either end don't disturb.
 */
export class ChildArrays<Child> {
  #latest: readonly Child[] | undefined;
  /** The reads of a long list since the last microtask. */
  #reads = 0;
  /** The children are `#list[#start]` up to `#list[#end]`. Items are only ever pushed to it. */
  #list: Child[] | undefined;
  #start = 0;
  #end = 0;
  readonly #listAll: () => Child[];

  constructor(listAll: () => Child[]) {
    this.#listAll = listAll;
  }

  get current(): readonly Child[] {
    return (this.#latest ??= this.#list ? frozenSlice(this.#list, this.#start, this.#end) : this.#copy());
  }

  added(child: Child): void {
    this.#latest = undefined;
    if (this.#list?.length === this.#end) this.#end = this.#list.push(child);
    else this.#list = undefined;
  }

  removed(child: Child): void {
    this.#latest = undefined;
    if (this.#list?.[this.#start] === child) this.#start++;
    else if (this.#list?.[this.#end - 1] === child) this.#end--;
    else this.#list = undefined;
  }

  #copy(): readonly Child[] {
    const children = this.#listAll();
    if (children.length < LONG) return Object.freeze(children);
    if (!this.#reads++) queueMicrotask(() => this.#endLoop());
    if (this.#reads > FREE_COPIES) {
      this.#list = children.slice();
      this.#start = 0;
      this.#end = children.length;
    }
    return Object.freeze(children);
  }

  /** The list would keep removed nodes from being collected. */
  #endLoop(): void {
    if (this.#list) this.#latest = this.#list = undefined;
    this.#reads = 0;
  }
}
