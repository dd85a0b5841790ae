/** By nearest rank, so the 99th percentile of 100 values or fewer is the largest. */
export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(share * values.length), values.length - 1)];
}

export const median = (values) => percentile(values, 0.5);

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Merges the figures of several passes. A number becomes its median; any other value is the last one given. */
export function medians(passes) {
  const figures = Object.assign({}, ...passes);
  for (const name in figures) {
    const numbers = passes.map((pass) => pass[name]).filter(Number.isFinite);
    if (numbers.length) figures[name] = median(numbers);
  }
  return figures;
}
