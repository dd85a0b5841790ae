/** The last item of a list, or `undefined` if the list is empty. */
export function last<T>(items: ArrayLike<T>): T | undefined {
  return items[items.length - 1];
}

/** The index of the last item that passes the test, or -1 if none does. */
export function lastIndexWhere<T>(items: ArrayLike<T>, test: (item: T) => boolean): number {
  let index = items.length - 1;
  while (index >= 0 && !test(items[index])) index--;
  return index;
}

export function sameNumbers(a: Float32Array | Float64Array, b: ArrayLike<number>): boolean {
  return a.length === b.length && a.every((value: number, i: number) => value === b[i]);
}
