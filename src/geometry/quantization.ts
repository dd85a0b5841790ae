/** A mesh holds floats, but remembers which of its arrays came as small integers, so that a device can keep those. */
import type { Range } from './ranges';

/** Named as in WebGPU. A `norm` integer stands for its share of the largest one. */
export type Quantization = `${'u' | 's'}${'norm' | 'int'}${8 | 16}`;

const remembered = new WeakMap<ArrayLike<number>, Quantization>();

/** Notes how `floats` were stored in `source`, which may itself be floats that were noted so. */
export function rememberQuantization(floats: Float32Array, source: ArrayLike<number>, isNormalized: boolean): void {
  const [, type, bits] = /^(Uint|Int)(8|16)/.exec((source as Uint8Array)[Symbol.toStringTag]) ?? [];
  const own = bits && (`${type === 'Int' ? 's' : 'u'}${isNormalized ? 'norm' : 'int'}${bits}` as Quantization);
  const quantization = own || remembered.get(source);
  if (quantization) remembered.set(floats, quantization);
}

/** How the array came, unless it has since been given a number that this can't hold. */
export function quantizationOf(values: Float32Array): Quantization | undefined {
  const quantization = remembered.get(values);
  return quantization && holds(quantization, values, [0, values.length]) ? quantization : undefined;
}

/** The integer's size and range, and the `scale` that a number is multiplied by to give it. */
export function describeQuantization(name: Quantization): { bits: number; min: number; max: number; scale: number } {
  const bits = name.endsWith('8') ? 8 : 16;
  const isSigned = name[0] === 's';
  const max = 2 ** (bits - +isSigned) - 1;
  return { bits, min: isSigned ? -max - 1 : 0, max, scale: name.includes('norm') ? max : 1 };
}

/** Whether a range of the numbers can be stored: exactly, or else to the nearest step if it `mayRound`. */
export function holds(name: Quantization, values: Float32Array, [start, end]: Range, mayRound = false): boolean {
  const { min, max, scale } = describeQuantization(name);
  const least = scale > 1 ? Math.max(min, -max) : min;
  for (let i = start; i < end; i++) {
    const integer = Math.round(values[i] * scale);
    if (integer < least || integer > max || !(mayRound || Math.fround(integer / scale) === values[i])) return false;
  }
  return true;
}
