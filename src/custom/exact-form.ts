/** The seam through which a texture of 32-bit floats changes the shaders that read it. */
import type { Texture } from '../textures/texture';
import type { UserCode } from './user-code';
import type { WeakList } from './weak-list';

export const EXACT_FORM = Symbol('exactForm');

/** It is bound in the texture's place, to a slot that has no sampler. */
export interface ExactForm extends Texture {
  /** The value of the field `samplingField(index)`, which tells the shader how to filter and wrap. */
  readonly sampling: readonly number[];
  /** Those who are told when that changes. */
  readonly followers: WeakList<{ relink(): void }>;
  /** The same code, filtering the texture of this name for itself. It is `memoize`d. */
  rewrite(code: UserCode, name: string): UserCode;
}

export function exactFormOf(texture: Texture | undefined): ExactForm | undefined {
  return (texture as { [EXACT_FORM]?: ExactForm } | undefined)?.[EXACT_FORM];
}
