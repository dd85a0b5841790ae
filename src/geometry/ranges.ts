/** From `start` up to `end`. */
export type Range = readonly [start: number, end: number];

/** The same numbers in as few ranges as possible, in rising order. */
export function mergeRanges(ranges: readonly Range[]): Range[] {
  const merged: [number, number][] = [];
  for (const [start, end] of [...ranges].sort((a, b) => a[0] - b[0])) {
    const previous = merged[merged.length - 1];
    if (previous && start <= previous[1]) previous[1] = Math.max(previous[1], end);
    else if (start < end) merged.push([start, end]);
  }
  return merged;
}
