export type { CustomShader, CustomShaderOptions } from './custom-shader';
export { defineEffect, type CustomEffect } from './define-effect';
export {
  defineMaterial,
  type CustomMaterial,
  type CustomMaterialOptions,
  type MaterialDefinition,
} from './define-material';
export { defineRectShader, type RectShader } from './define-rect-shader';
export type { InputOptions, TextureValues } from './inputs';
export type {
  NoUniforms,
  Packed,
  ShaderSource,
  UniformType,
  UniformTypes,
  UniformValue,
  UniformValues,
} from './schema';
