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

/**
 * Acts as `Object.freeze(list.slice(start, end))`, but copies nothing while only its length and its items are read.
 * That part of `list` must never change.
 */
export function frozenSlice<Item>(list: readonly Item[], start: number, end: number): readonly Item[] {
  const get = (array: Item[], key: string | symbol): unknown => {
    if (key === 'length') return end - start;
    const index = typeof key === 'string' ? start + Number(key) : NaN;
    return index >= start && index < end ? list[index] : Reflect.get(array, key);
  };
  const traps: Record<string, Operation> = {};
  for (const name of REVEALING) {
    traps[name] = (array, ...rest) => {
      if (Object.isExtensible(array)) Object.freeze(Object.assign(array, list.slice(start, end)));
      return (Reflect[name] as Operation)(array, ...rest);
    };
  }
  return new Proxy([], Object.assign(traps, { get }));
}
