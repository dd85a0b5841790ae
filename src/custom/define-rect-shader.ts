import glsl from '../../shaders-glsl/custom/fill.glsl';
import wgsl from '../../shaders-wgsl/custom/fill.wgsl';
import { SRGB } from '../shading/common-steps';
import type { Step } from '../shading/program';
import { RECT } from './contract';
import { CustomShader, defineFullscreen, type CustomShaderOptions } from './custom-shader';
import type { NoUniforms, ShaderSource, UniformTypes } from './schema';

const RUN_FILL: Step = { call: 'runFill', wgsl, glsl, uses: [SRGB] };

/** An instance of a class that `defineRectShader` made. Each `ui.rect` that takes it copies its values. */
export class RectShader<Uniforms extends UniformTypes = UniformTypes, Textures extends string = string>
  extends CustomShader<Uniforms, Textures> {
  /** Keeps TypeScript from taking an effect for a rect shader. */
  readonly isRectShader = true;
}

/** Makes a class of shader for UI rects from a `fill` function. Border, corners and clip are applied after it. */
export function defineRectShader<
  const Uniforms extends UniformTypes = NoUniforms,
  const Textures extends string = never,
>(
  source: ShaderSource<Uniforms, Textures>,
): new (options?: CustomShaderOptions<Uniforms, Textures>) => RectShader<Uniforms, Textures> {
  const definition = defineFullscreen(source, RECT, 'RectShader', (code) => {
    return { steps: [...code.steps('fragment'), RUN_FILL], inputs: [] };
  });
  return class extends RectShader<Uniforms, Textures> {
    constructor(options: CustomShaderOptions<Uniforms, Textures> = {}) {
      super(definition, options);
    }
  };
}
