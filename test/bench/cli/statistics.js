/** By nearest rank, so the 99th percentile of 100 values or fewer is the largest. */
export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(share * values.length), values.length - 1)];
}

export const median = (values) => percentile(values, 0.5);

export const sum = (values) => values.reduce((total, value) => total + value, 0);
