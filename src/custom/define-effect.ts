import effectGlsl from '../../shaders-glsl/custom/effect.glsl';
import depthGlsl from '../../shaders-glsl/custom/effect-depth.glsl';
import normalGlsl from '../../shaders-glsl/custom/effect-normal.glsl';
import sceneColorGlsl from '../../shaders-glsl/custom/scene-color.glsl';
import effectWgsl from '../../shaders-wgsl/custom/effect.wgsl';
import depthWgsl from '../../shaders-wgsl/custom/effect-depth.wgsl';
import normalWgsl from '../../shaders-wgsl/custom/effect-normal.wgsl';
import sceneColorWgsl from '../../shaders-wgsl/custom/scene-color.wgsl';
import { checkNotDisposed } from '../assets/asset';
import { ADD_PASSES, type Effect, type EffectContext } from '../frame/effect';
import type { LightingContext } from '../frame/lighting/lighting-plugin';
import { PACKED_DEPTH, ViewGeometry } from '../frame/parts/view-geometry';
import type { FrameTexture } from '../frame/passes/frame-texture';
import type { PassList } from '../frame/passes/pass-list';
import { SHADER_INSTANCE } from '../gpu/shader-instance';
import type { TransientCache } from '../gpu/transient-cache';
import { ADD_TO_VIEW } from '../scene/seams';
import { MAX_LIGHT } from '../shading/common-steps';
import type { Step } from '../shading/program';
import { EFFECT } from './contract';
import { CustomShader, defineFullscreen, type CustomShaderOptions } from './custom-shader';
import { EffectPass, OWN_INPUTS } from './effect-pass';
import type { NoUniforms, ShaderSource, UniformTypes } from './schema';

const SCENE_COLOR: Step = { wgsl: sceneColorWgsl, glsl: sceneColorGlsl };
/** What an effect may read of its view's geometry: the function, the input that it reads, and its declaration. */
const GEOMETRY: readonly (readonly [call: string, input: string, step: Step])[] = [
  ['sceneDepth', 'depths', { wgsl: depthWgsl, glsl: depthGlsl, uses: [PACKED_DEPTH] }],
  ['sceneNormal', 'normals', { wgsl: normalWgsl, glsl: normalGlsl }],
];
const RUN_EFFECT: Step = {
  call: 'runEffect',
  wgsl: effectWgsl,
  glsl: effectGlsl,
  constants: { MAX_LIGHT },
  writesToneMask: true,
};

/** An instance of a class that `defineEffect` made. Put it in `renderer.effects`. */
export class CustomEffect<Uniforms extends UniformTypes = UniformTypes, Textures extends string = string>
  extends CustomShader<Uniforms, Textures>
  implements Effect {
  /** @internal */
  [ADD_TO_VIEW]({ parts }: LightingContext): void {
    const { textures, inputs } = this[SHADER_INSTANCE].shader;
    for (let i = OWN_INPUTS.length; i < inputs!; i++) {
      const name = textures[i].name as 'depths' | 'normals';
      parts.share(name, parts.use(ViewGeometry)[name]);
    }
  }

  /** @internal */
  [ADD_PASSES](passes: PassList, input: FrameTexture, cache: TransientCache, context: EffectContext): FrameTexture {
    checkNotDisposed(this);
    const instance = this[SHADER_INSTANCE];
    return cache.get(EffectPass, instance.shader).add(passes, input, instance, context);
  }
}

/** Makes a class of full-screen effect from an `effect` function. It runs on linear light, before tone mapping. */
export function defineEffect<const Uniforms extends UniformTypes = NoUniforms, const Textures extends string = never>(
  source: ShaderSource<Uniforms, Textures>,
): new (options?: CustomShaderOptions<Uniforms, Textures>) => CustomEffect<Uniforms, Textures> {
  const definition = defineFullscreen(source, EFFECT, 'CustomEffect', (code) => {
    const read = GEOMETRY.filter(([call]) => code.calls(call));
    const steps = [SCENE_COLOR, ...read.map(([, , step]) => step), ...code.steps('fragment'), RUN_EFFECT];
    return { steps, inputs: [...OWN_INPUTS, ...read.map(([, input]) => input)] };
  });
  return class extends CustomEffect<Uniforms, Textures> {
    constructor(options: CustomShaderOptions<Uniforms, Textures> = {}) {
      super(definition, options);
    }
  };
}
