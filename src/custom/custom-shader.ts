import { Asset } from '../assets/asset';
import { defineReadonly } from '../base/readonly';
import type { FullscreenShader } from '../gpu/fullscreen-draw';
import { SHADER_INSTANCE, type ShaderInstance } from '../gpu/shader-instance';
import type { OptionKinds } from '../math/options';
import { textureSlot, type Step } from '../shading/program';
import { definePackedStruct } from '../shading/struct';
import type { Texture } from '../textures/texture';
import {
  checkShaderOptions,
  INPUT_OPTIONS,
  texturesOf,
  uniformsOf,
  type InputOptions,
  type TextureValues,
} from './inputs';
import { isolated } from './names';
import { ProgramLease } from './program-lease';
import { storedFields, type UniformTypes, type UniformValues } from './schema';
import type { UserCode } from './user-code';

export interface CustomShaderOptions<Uniforms extends UniformTypes, Textures extends string>
  extends InputOptions<Uniforms, Textures> {
  name?: string;
}

const SHADER_OPTIONS: OptionKinds<CustomShaderOptions<UniformTypes, string>> = { name: 'string', ...INPUT_OPTIONS };

/** Lends a program of `steps`. Its textures are the frame's `inputs`, and then the code's. */
export function leaseProgram(code: UserCode, steps: Step[], ...inputs: string[]): ProgramLease<FullscreenShader> {
  // Rects never read `lightScale`, but a struct can't be empty.
  const settings = definePackedStruct('Settings', { ...storedFields(code.uniforms), lightScale: 'float' });
  const textures = [...inputs, ...code.textures.map(isolated)].map((name) => textureSlot(name));
  const shader = { label: code.name, settings, textures, inputs: inputs.length, steps };
  return new ProgramLease<FullscreenShader>((owner) => ({ ...shader, owner }));
}

/** What custom effects and rect shaders share: one fragment function, and values for its inputs. */
export abstract class CustomShader<Uniforms extends UniformTypes, Textures extends string> extends Asset {
  /** Assign to these. Doing so uploads a few bytes, and compiles nothing. */
  declare readonly uniforms: UniformValues<Uniforms>;
  declare readonly textures: TextureValues<Textures>;
  /** @internal */
  readonly [SHADER_INSTANCE]: ShaderInstance;
  readonly #lease: ProgramLease<FullscreenShader>;

  /** @internal */
  constructor(code: UserCode, lease: ProgramLease<FullscreenShader>, options: CustomShaderOptions<Uniforms, Textures>) {
    super(code.name, checkShaderOptions(code, options, SHADER_OPTIONS).name);
    const { offsets, length } = lease.program.settings;
    const values = new Float32Array(length);
    const textures: Texture[] = [];
    this.#lease = lease;
    this[SHADER_INSTANCE] = { shader: lease.program, values, textures };
    const uniforms = uniformsOf<Uniforms>(this, code, options.uniforms, (field, value) => {
      if (typeof value === 'number') values[offsets[field]] = value;
      else values.set(value, offsets[field]);
    });
    const maps = texturesOf<Textures>(this, code, options.textures, (index, texture) => (textures[index] = texture));
    defineReadonly(this, 'uniforms', uniforms);
    defineReadonly(this, 'textures', maps);
    lease.acquire();
  }

  /** The last of its class to be disposed also frees the class's pipelines. */
  override dispose(): void {
    if (!this.disposed) this.#lease.release();
    super.dispose();
  }
}
