export type { CustomShader, CustomShaderOptions } from './custom-shader';
export { DataTexture, type DataTextureOptions } from './data/data-texture';
export type { DataFormat } from './data/formats';
export { defineEffect, type CustomEffect } from './define-effect';
export {
  defineMaterial,
  type CustomMaterial,
  type CustomMaterialClass,
  type CustomMaterialOptions,
  type MaterialClass,
  type MaterialDefinition,
  type MaterialShaderProperties,
} from './define-material';
export { defineRectShader, type RectShader } from './define-rect-shader';
export type { InputOptions, TextureValues } from './inputs';
export type { MaterialShaderOptions } from './material-use';
export type {
  NoUniforms,
  Packed,
  ShaderSource,
  UniformType,
  UniformTypes,
  UniformValue,
  UniformValues,
  VectorTypes,
} from './schema';
export { shareUniforms, type SharedUniforms } from './shared-uniforms';
