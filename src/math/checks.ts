/** Checks on what users pass in. Each names the `owner` and the setting, and returns the value if it is valid. */
import { DiptychError } from '../backend/error';
import type { Numbers } from './vectors';

/** Anything whose text names it in a message, such as an asset or a node. */
export type Owner = { toString(): string };

export function invalid(owner: Owner, setting: string, value: unknown, expected: string): DiptychError {
  return new DiptychError('invalid-value', `${owner}: ${setting} is ${String(value)}. Give ${expected}.`);
}

export function checkNumber(owner: Owner, setting: string, value: number, min = -Infinity, max = Infinity): number {
  if (Number.isFinite(value) && value >= min && value <= max) return value;
  const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of at least ${min}` : '';
  throw invalid(owner, setting, value, `a finite number${range}`);
}

export function checkInteger(owner: Owner, setting: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalid(owner, setting, value, `a whole number from ${min} to ${max}`);
}

export function checkVector(owner: Owner, setting: string, value: Numbers, length: number): Numbers {
  let valid = value?.length === length;
  for (let i = 0; valid && i < length; i++) valid = Number.isFinite(value[i]);
  if (valid) return value;
  throw invalid(owner, setting, `[${value}]`, `${length} finite numbers`);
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
