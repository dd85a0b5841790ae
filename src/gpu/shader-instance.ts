import type { Texture } from '../textures/texture';
import type { FullscreenShader } from './fullscreen-draw';

export const SHADER_INSTANCE = Symbol('shaderInstance');

/** A user's fragment function with values for its inputs: how a custom effect or rect shader reaches what draws it. */
export interface ShaderInstance {
  readonly shader: FullscreenShader;
  /** Laid out as the shader's `settings`. */
  readonly values: Float32Array;
  /** What to bind for each of the user's textures, which are the last of the shader's. */
  readonly textures: Texture[];
}
