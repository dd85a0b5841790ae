/** What tracks can change, and how each such property is read and written as numbers. */
import { MAX_FLOAT } from '../math/checks';

/** One property of nodes or of materials. */
export interface Property<Subject = object> {
  /** How many numbers a track's value may have. Left out, any number of them will do. */
  readonly sizes?: readonly number[];
  /** Gives nothing if the subject lacks the property. */
  read(subject: Subject): ArrayLike<number> | number | undefined;
  write(subject: Subject, value: Float64Array): void;
}

export type Range = readonly [min: number, max: number];

export const ANY: Range = [-MAX_FLOAT, MAX_FLOAT];
export const UNIT: Range = [0, 1];
export const NOT_NEGATIVE: Range = [0, MAX_FLOAT];
/** A distance that can be neither zero nor negative, and that may be infinite. */
export const REACH: Range = [1e-30, Infinity];

/** A spline may overshoot its keys, and a setter would then throw in the middle of an update. */
export function clamp(value: number, range: Range): number {
  return Math.min(Math.max(value, range[0]), value === Infinity ? range[1] : Math.min(range[1], MAX_FLOAT));
}

type Numbers = Record<string, number | undefined>;
type Colors = Record<string, readonly number[] | undefined>;

/** Like each property that follows, it leaves an equal value alone, so that a clip at rest costs no upload. */
export function numberProperty(name: string, range: Range): Property {
  return {
    sizes: [1],
    read: (subject) => (subject as Numbers)[name],
    write(subject, value): void {
      const number = clamp(value[0], range);
      if ((subject as Numbers)[name] !== number) (subject as Numbers)[name] = number;
    },
  };
}

/** In linear light. Where a track may have alpha and doesn't, alpha stays at rest. */
export function colorProperty(name: string, sizes: readonly number[] = [3]): Property {
  return {
    sizes,
    read: (subject) => (subject as Colors)[name],
    write(subject, value): void {
      for (let i = 0; i < value.length; i++) value[i] = clamp(value[i], i < 3 ? NOT_NEGATIVE : UNIT);
      if (!isEqual((subject as Colors)[name]!, value)) (subject as Colors)[name] = value as never;
    },
  };
}

export function isEqual(current: ArrayLike<number> | number, value: Float64Array): boolean {
  if (typeof current === 'number') return current === value[0];
  for (let i = 0; i < value.length; i++) if (current[i] !== value[i]) return false;
  return true;
}
