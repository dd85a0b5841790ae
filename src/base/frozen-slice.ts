type Operation = (array: unknown[], ...rest: unknown[]) => unknown;

/** The operations that would tell an array that is yet to be filled from a frozen one. */
const REVEALING = [
  'has',
  'ownKeys',
  'getOwnPropertyDescriptor',
  'set',
  'defineProperty',
  'deleteProperty',
  'isExtensible',
  'preventExtensions',
  'setPrototypeOf',
] as const;

/** The handler of one slice's proxy. Its traps are on the prototype, since a loop may make a slice at every step. */
class Slice<Item> implements ProxyHandler<Item[]> {
  readonly list: readonly Item[];
  readonly start: number;
  readonly end: number;

  constructor(list: readonly Item[], start: number, end: number) {
    this.list = list;
    this.start = start;
    this.end = end;
  }

  get(array: Item[], key: string | symbol): unknown {
    const { list, start, end } = this;
    if (key === 'length') return end - start;
    const index = typeof key === 'string' ? start + Number(key) : NaN;
    return index >= start && index < end ? list[index] : Reflect.get(array, key);
  }
}

for (const name of REVEALING) {
  Object.assign(Slice.prototype, {
    [name](this: Slice<unknown>, array: unknown[], ...rest: unknown[]): unknown {
      if (Object.isExtensible(array)) Object.freeze(Object.assign(array, this.list.slice(this.start, this.end)));
      return (Reflect[name] as Operation)(array, ...rest);
    },
  });
}

/**
 * Acts as `Object.freeze(list.slice(start, end))`, but copies nothing while only its length and its items are read.
 * That part of `list` must never change.
 */
export function frozenSlice<Item>(list: readonly Item[], start: number, end: number): readonly Item[] {
  return new Proxy([], new Slice(list, start, end));
}
