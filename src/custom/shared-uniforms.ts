import { kindOf } from '../base/kind';
import { checkVector, invalid, isFloat, spell } from '../math/checks';
import { parseColor } from '../math/color';
import type { Numbers } from '../math/vectors';
import { guard } from './inputs';
import { WeakList } from './weak-list';

/** Values by the names of uniforms. */
export type SharedUniforms = Record<string, number | string | Numbers>;

/** A shader that takes shared values. Both methods skip a name that it doesn't have. */
interface Follower {
  checkShared(name: string, value: unknown): void;
  takeShared(name: string, value: unknown): void;
}

const OWNER = 'shareUniforms';

const followersOf = new WeakMap<object, WeakList<Follower>>();

/**
 * Makes values that any number of materials, effects and rect shaders can take as their option `shared`. Assigning to
 * one sets the uniform of that name in all of them.
 */
export function shareUniforms<Values extends SharedUniforms>(values: Values): Values {
  if (kindOf(values) !== 'Object') {
    throw invalid(OWNER, 'the argument', spell(values), 'an object of first values by name');
  }
  const followers = new WeakList<Follower>();
  const shared = guard({ ...values }, OWNER, 'uniform', (name, given, stored) => {
    const value = ownValue(name, given);
    const all = followers.list();
    for (const follower of all) follower.checkShared(name, value);
    stored[name] = value;
    for (const follower of all) follower.takeShared(name, value);
  });
  followersOf.set(shared, followers);
  return Object.assign(shared, values);
}

/** Undefined for anything that `shareUniforms` didn't make. */
export function sharersOf(shared: unknown): WeakList<Follower> | undefined {
  return followersOf.get(shared as object);
}

function ownValue(name: string, value: unknown): unknown {
  if (typeof value === 'string') parseColor(OWNER, name, value);
  if (typeof value === 'string' || isFloat(value)) return value;
  const length = (value as Numbers | undefined)?.length;
  if (!length) throw invalid(OWNER, name, spell(value), 'a finite number, an array of them or a hex colour');
  return Object.freeze(Array.from(checkVector(OWNER, name, value as Numbers, length)));
}
