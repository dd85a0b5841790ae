/** Reads immediate calls' arguments. One of the wrong kind throws; a number that isn't finite only drops its call. */
import type { Stage } from '../../frame/stage';
import { affineFromMat4 } from '../../math/affine';
import { invalid, type Owner } from '../../math/checks';
import type { Mat4, Numbers } from '../../math/vectors';
import type { Renderer } from '../../renderer/renderer';
import { Transform } from '../../scene/transform';

export function stageOf(owner: Owner, renderer: Renderer): Stage {
  if (!renderer?.stage) throw invalid(owner, 'renderer', renderer, 'the Renderer that createRenderer resolves with');
  return renderer.stage;
}

export function checkLength(owner: Owner, setting: string, value: Numbers | undefined, length: number): Numbers {
  if (value?.length !== length) throw invalid(owner, setting, value, `${length} numbers`);
  return value;
}

/** Writes a transform as a 3×4 matrix. */
export function writeTransform(owner: Owner, transform: Transform | Mat4, out: Float32Array, at: number): void {
  const matrix = transform instanceof Transform ? transform.worldMatrix : transform;
  affineFromMat4(out, at, checkLength(owner, 'transform', matrix, 16));
}

export function allFinite(floats: Float32Array, at: number, count: number): boolean {
  let sum = 0;
  for (let i = at; i < at + count; i++) sum += floats[i];
  return Number.isFinite(sum);
}
