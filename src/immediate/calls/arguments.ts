/** Reads immediate calls' arguments. One of the wrong kind throws; a number that isn't finite only drops its call. */
import { REQUEST, type FrameRequest } from '../../frame/frame-request';
import { affineFromMat4 } from '../../math/affine';
import { checkAffine, checkInteger, invalid, MAX_FLOAT, spell, type Owner } from '../../math/checks';
import type { Floats, Mat4, Numbers } from '../../math/vectors';
import type { Renderer } from '../../renderer/renderer';
import { ALL_LAYERS } from '../../scene/scene-node';
import { Transform } from '../../scene/transform';

export function requestOf(owner: Owner, renderer: Renderer): FrameRequest {
  const request = renderer?.[REQUEST];
  if (!request) throw invalid(owner, 'renderer', renderer, 'the Renderer that createRenderer resolves with');
  return request;
}

export function checkLength(owner: Owner, setting: string, value: Numbers | undefined, length: number): Numbers {
  if (value?.length !== length) throw invalid(owner, setting, spell(value), `${length} numbers`);
  return value;
}

/** Refuses what isn't a number, and lets NaN and infinities pass. */
export function checkNumeric(owner: Owner, setting: string, value: number): number {
  if (typeof value !== 'number') throw invalid(owner, setting, spell(value), 'a number');
  return value;
}

/** `ALL_LAYERS` as a signed number, which engines pass around without a box. */
export const EVERY_VIEW = -1;

/** Gives a call's `layers` as a signed number. */
export function checkLayers(owner: Owner, layers: number | undefined): number {
  return layers === undefined ? EVERY_VIEW : checkInteger(owner, 'layers', layers, -(2 ** 31), ALL_LAYERS) | 0;
}

/** Whether a call shows in a view. One that is on all layers shows even in a view that has none. */
export function showsIn(callLayers: number, viewLayers: number): boolean {
  return callLayers === EVERY_VIEW || (callLayers & viewLayers) !== 0;
}

/** Writes a transform as a 3×4 matrix. */
export function writeTransform(owner: Owner, transform: Transform | Mat4, out: Float64Array, at: number): void {
  const matrix = transform instanceof Transform ? transform.worldMatrix : transform;
  affineFromMat4(out, at, checkAffine(owner, 'transform', checkLength(owner, 'transform', matrix, 16)));
}

/** Whether the numbers are finite, and stay so as floats. */
export function allFinite(floats: Floats, at: number, count: number): boolean {
  for (let i = at; i < at + count; i++) if (!(Math.abs(floats[i]) <= MAX_FLOAT)) return false;
  return true;
}
