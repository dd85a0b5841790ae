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
