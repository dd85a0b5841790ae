/** Checks on what users pass in. Each names the `owner` and the setting, and returns the value if it is valid. */
import { DiptychError } from '../backend/error';
import type { Numbers } from './vectors';

/** Anything whose text names it in a message, such as an asset or a node. */
export type Owner = { toString(): string };

/** The largest 32-bit float. Anything larger reaches a shader as infinity. */
export const MAX_FLOAT = 3.4028234663852886e38;

export function invalid(owner: Owner, setting: string, value: unknown, expected: string): DiptychError {
  return new DiptychError('invalid-value', `${owner}: ${setting} is ${String(value)}. Give ${expected}.`);
}

/** Whether the value is a number that is finite, and stays so as a 32-bit float. */
export function isFloat(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) <= MAX_FLOAT;
}

export function checkNumber(owner: Owner, setting: string, value: number, min = -Infinity, max = Infinity): number {
  if (isFloat(value) && value >= min && value <= max) return value;
  const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of at least ${min}` : '';
  throw invalid(owner, setting, value, `a finite number${range}${floatHint([value])}`);
}

export function checkInteger(owner: Owner, setting: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalid(owner, setting, value, `a whole number from ${min} to ${max}`);
}

export function checkVector(owner: Owner, setting: string, value: Numbers, length: number): Numbers {
  let valid = value?.length === length;
  for (let i = 0; valid && i < length; i++) valid = isFloat(value[i]);
  if (valid) return value;
  throw invalid(owner, setting, `[${value}]`, `${length} finite numbers${floatHint(value)}`);
}

export function checkBoolean(owner: Owner, setting: string, value: boolean): boolean {
  if (typeof value === 'boolean') return value;
  throw invalid(owner, setting, value, 'true or false');
}

export function checkChoice<T>(owner: Owner, setting: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  throw invalid(owner, setting, value, `one of ${choices.join(', ')}`);
}

export function checkType<T>(
  owner: Owner,
  setting: string,
  value: T,
  type: abstract new (...parameters: never[]) => unknown,
  expected: string,
): T {
  if (value instanceof type) return value;
  throw invalid(owner, setting, value, expected);
}

function floatHint(values: Numbers): string {
  const isTooLarge = (value: number): boolean => Number.isFinite(value) && !isFloat(value);
  return Array.from(values ?? []).some(isTooLarge) ? ', within the ±3.4e38 of a 32-bit float' : '';
}
