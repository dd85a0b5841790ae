/** For plain data. */
export function expectEqual(actual: unknown, expected: unknown, what: string): void {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`${what}: expected ${wanted}, got ${got}`);
}

/** GPUs may round either way, so bytes may be off by 1 unless another tolerance is given. */
export function expectNear(actual: ArrayLike<number>, expected: readonly number[], what: string, within = 1): void {
  const near = actual.length === expected.length && expected.every((value, i) => Math.abs(actual[i] - value) <= within);
  if (!near) throw new Error(`${what}: expected [${expected}] within ${within}, got [${Array.from(actual)}]`);
}
