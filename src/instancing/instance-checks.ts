/** Checks on packed instances. Each makes one tight pass, since an app may pass a million instances every frame. */
import { kindOf } from '../base/kind';
import { checkNumber, checkVector, invalid, isFloat, MAX_FLOAT, spell, type Owner } from '../math/checks';
import type { Floats, Numbers } from '../math/vectors';
import type { Stream } from './stream';

/** The attributes that an instancer has so far. Each keeps the size that it was first given. */
type Known = ReadonlyMap<string, Stream>;

/** A shader divides by a quaternion's squared length in floats, which overflow or vanish beyond these. */
const MIN_SQUARED_LENGTH = 1e-36;
const MAX_SQUARED_LENGTH = 1e36;

export function checkPacked(owner: Owner, name: string, packed: Floats, count: number, size: number): void {
  const kind = kindOf(packed);
  const isPacked = kind === 'Float32Array' || kind === 'Float64Array';
  if (!isPacked) throw invalid(owner, name, `of type ${kind}`, 'a Float32Array');
  if (packed.length < count * size) {
    throw invalid(owner, `the length of ${name}`, packed.length, `${size} numbers for each of the ${count} instances`);
  }
}

export function checkFinite(owner: Owner, name: string, packed: Floats, length: number): void {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += Math.abs(packed[i]);
  if (sum <= MAX_FLOAT) return;
  const at = packed.subarray(0, length).findIndex((value) => !isFloat(value));
  if (at >= 0) throw invalid(owner, `${name}[${at}]`, packed[at], 'finite 32-bit floats');
}

export function checkRotations(owner: Owner, packed: ArrayLike<number>, count: number): void {
  for (let at = 0; at < 4 * count; at += 4) {
    const x = packed[at], y = packed[at + 1], z = packed[at + 2], w = packed[at + 3];
    const squared = x * x + y * y + z * z + w * w;
    if (squared >= MIN_SQUARED_LENGTH && squared <= MAX_SQUARED_LENGTH) continue;
    const name = count > 1 ? `the rotation of instance ${at / 4}` : 'rotation';
    throw invalid(owner, name, `[${[x, y, z, w]}]`, 'a quaternion with a length from 1e-18 to 1e18');
  }
}

export function checkAttributes(owner: Owner, known: Known, given: Readonly<Record<string, number | Numbers>>): void {
  checkByName(owner, given);
  for (const name in given) {
    const value = given[name];
    const size = known.get(name)?.size ?? Math.min(Math.max((value as Numbers)?.length || 1, 1), 4);
    if (size === 1 && typeof value !== 'object') checkNumber(owner, `attributes.${name}`, value);
    else checkVector(owner, `attributes.${name}`, value as Numbers, size);
  }
}

/** Gives each array with its name, and its numbers for an instance. */
export function checkPackedAttributes(
  owner: Owner,
  known: Known,
  given: Readonly<Record<string, Floats>>,
  count: number,
): [name: string, values: Floats, size: number][] {
  checkByName(owner, given);
  return Object.entries(count ? given : {}).map(([name, values]) => {
    const setting = `attributes.${name}`;
    const size = known.get(name)?.size ?? [1, 2, 3, 4].find((each) => values?.length === each * count);
    checkPacked(owner, setting, values, count, size ?? 0);
    if (!size) throw invalid(owner, `the length of ${setting}`, values.length, `1 to 4 times ${count}`);
    checkFinite(owner, setting, values, count * size);
    return [name, values, size];
  });
}

function checkByName(owner: Owner, attributes: unknown): void {
  if (kindOf(attributes) !== 'Object') throw invalid(owner, 'attributes', spell(attributes), 'values by name');
}
