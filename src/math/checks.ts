/** Checks on what users pass in. Each names the `owner` and the setting, and returns the value if it is valid. */
import { DiptychError } from '../backend/error';
import type { Rectangle } from '../backend/resources';
import type { Mat4, Numbers } from './vectors';

/** Anything whose text names it in a message, such as an asset or a node. */
export type Owner = { toString(): string };

/** The largest 32-bit float. Anything larger reaches a shader as infinity. */
export const MAX_FLOAT = 3.4028234663852886e38;
/** More than rounding leaves in the last row of a matrix that was inverted in floats, or written as text. */
const MAX_ROUNDING = 1e-4;

export function invalid(owner: Owner, setting: string, value: unknown, expected: string): DiptychError {
  return new DiptychError('invalid-value', `${owner}: ${setting} is ${String(value)}. Give ${expected}.`);
}

/** A value as code spells it, so that a message tells the text "3" from the number 3. */
export function spell(value: unknown): string {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value as Numbers, String)}]`;
  return typeof value === 'string' ? `"${value}"` : String(value);
}

/** Whether the value is a number that is finite, and stays so as a 32-bit float. */
export function isFloat(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) <= MAX_FLOAT;
}

export function checkNumber(owner: Owner, setting: string, value: number, min = -Infinity, max = Infinity): number {
  if (isFloat(value) && value >= min && value <= max) return value;
  const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of at least ${min}` : '';
  throw invalid(owner, setting, spell(value), `a finite number${range}${floatHint([value])}`);
}

export function checkInteger(owner: Owner, setting: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalid(owner, setting, spell(value), `a whole number from ${min} to ${max}`);
}

export function checkVector(owner: Owner, setting: string, value: Numbers, length: number): Numbers {
  let valid = value?.length === length;
  for (let i = 0; valid && i < length; i++) valid = isFloat(value[i]);
  if (valid) return value;
  throw invalid(owner, setting, spell(value), `${length} finite numbers${floatHint(value)}`);
}

/** Refuses a matrix whose last row would be dropped. NaN passes, since callers differ on what it means. */
export function checkAffine(owner: Owner, setting: string, matrix: Mat4): Mat4 {
  const error = Math.abs(matrix[3]) + Math.abs(matrix[7]) + Math.abs(matrix[11]) + Math.abs(matrix[15] - 1);
  if (!(error > MAX_ROUNDING && error < Infinity)) return matrix;
  throw invalid(owner, setting, spell(matrix), 'a matrix with no perspective, column by column');
}

/** A rectangle is data, so it may have more fields than these, as a `DOMRect` has. */
export function checkRectangle(owner: Owner, setting: string, value: Rectangle): Rectangle {
  if (value && isFloat(value.x) && isFloat(value.y) && isFloat(value.width) && isFloat(value.height)) return value;
  throw invalid(owner, setting, spell(value), 'an object with a finite x, y, width and height');
}

export function checkBoolean(owner: Owner, setting: string, value: boolean): boolean {
  if (typeof value === 'boolean') return value;
  throw invalid(owner, setting, spell(value), 'true or false');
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

export function checkFunction<T>(owner: Owner, setting: string, value: T): T {
  if (typeof value === 'function') return value;
  throw invalid(owner, setting, spell(value), 'a function');
}

export function checkSignal(owner: Owner, signal: AbortSignal | undefined): void {
  if (signal && !signal.addEventListener) throw invalid(owner, 'signal', signal, "an AbortController's signal");
}

/** For a call to which three.js takes more arguments, which would otherwise be dropped. */
export function checkArgumentCount(owner: Owner, call: string, count: number, most: number, expected: string): void {
  if (count > most) throw invalid(owner, `the number of arguments to ${call}`, count, expected);
}

function floatHint(values: Numbers): string {
  const isTooLarge = (value: number): boolean => Number.isFinite(value) && !isFloat(value);
  return Array.from(values ?? []).some(isTooLarge) ? ', within the ±3.4e38 of a 32-bit float' : '';
}
