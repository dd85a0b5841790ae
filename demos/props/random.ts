/** Numbers from 0 to 1 that are the same on every visit. */
export function seededRandom(seed = 1): () => number {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
