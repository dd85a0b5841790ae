import type { Rig } from './rig';

type Run = (rig: Rig) => Promise<void>;

/** One rule of the backend interface, tried on a bare backend with no renderer above it. */
export interface DriverCheck {
  /** Starts with `driver/`. */
  readonly name: string;
  /** The fields that a backend can't ignore and still pass, such as `'Sampler.anisotropy'`. */
  readonly fields: readonly string[];
  /**
   * Throws where the backend breaks the rule.
   * @internal
   */
  readonly run: Run;
}

/** A check of some fields of one of the interface's types, which is named for them. */
export function fields(type: string, names: readonly string[], run: Run): DriverCheck {
  const words = [type, ...names].join('-').replace(/([a-z])([A-Z])/g, '$1-$2');
  return { name: `driver/${words.toLowerCase()}`, fields: names.map((name) => `${type}.${name}`), run };
}

/** A check of a rule that belongs to no one field. */
export function rule(name: string, run: Run): DriverCheck {
  return { name: `driver/${name}`, fields: [], run };
}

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
