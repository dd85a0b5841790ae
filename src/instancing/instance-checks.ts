/** Checks on packed instances. Each makes one tight pass, since an app may pass a million instances every frame. */
import { invalid, type Owner } from '../math/checks';
import type { Floats } from '../math/vectors';

export function checkPacked(owner: Owner, name: string, packed: Floats, count: number, size: number): void {
  const isPacked = packed instanceof Float32Array || packed instanceof Float64Array;
  if (!isPacked) throw invalid(owner, name, `a ${typeof packed}`, 'a Float32Array');
  if (packed.length < count * size) {
    throw invalid(owner, `the length of ${name}`, packed.length, `${size} numbers for each of the ${count} instances`);
  }
}

export function checkFinite(owner: Owner, name: string, packed: Floats, length: number): void {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += packed[i];
  if (!Number.isFinite(sum)) throw firstNotFinite(owner, name, packed);
}

export function firstNotFinite(owner: Owner, name: string, packed: Floats): Error {
  const at = packed.findIndex((value) => !Number.isFinite(value));
  return invalid(owner, `${name}[${at}]`, packed[at], 'finite numbers');
}

export function checkRotations(owner: Owner, packed: ArrayLike<number>, count: number): void {
  for (let at = 0; at < 4 * count; at += 4) {
    const x = packed[at], y = packed[at + 1], z = packed[at + 2], w = packed[at + 3];
    const squared = x * x + y * y + z * z + w * w;
    if (squared > 0 && squared < Infinity) continue;
    const name = count > 1 ? `the rotation of instance ${at / 4}` : 'rotation';
    throw invalid(owner, name, `[${[x, y, z, w]}]`, 'a finite quaternion that is not zero');
  }
}
