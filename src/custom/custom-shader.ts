import { Asset } from '../assets/asset';
import { memoize } from '../base/memoize';
import { defineReadonly } from '../base/readonly';
import type { FullscreenShader } from '../gpu/fullscreen-draw';
import { SHADER_INSTANCE, type ShaderInstance } from '../gpu/shader-instance';
import { checkOptions, type OptionKinds } from '../math/options';
import { textureSlot, type Step } from '../shading/program';
import { definePackedStruct } from '../shading/struct';
import type { Contract } from './contract';
import { Definition } from './definition';
import { checkNoStrayInput, INPUT_OPTIONS, type InputOptions, type TextureValues } from './inputs';
import { ProgramLease } from './program-lease';
import type { ShaderSource, UniformTypes, UniformValues } from './schema';
import { ShaderUse, type ShaderHost } from './shader-use';
import type { UserCode } from './user-code';

export interface CustomShaderOptions<Uniforms extends UniformTypes, Textures extends string>
  extends InputOptions<Uniforms, Textures> {
  name?: string;
}

const SHADER_OPTIONS: OptionKinds<CustomShaderOptions<UniformTypes, string>> = { name: 'string', ...INPUT_OPTIONS };

/** A definition, with the programs that run its code. */
export interface FullscreenDefinition extends Definition, Pick<ShaderHost<FullscreenShader>, 'leaseFor'> {}

/** `describe` gives the steps that run some code, and the names of the frame's textures that they read. */
export function defineFullscreen(
  source: ShaderSource,
  contract: Contract,
  kind: string,
  describe: (code: UserCode) => { steps: Step[]; inputs: string[] },
): FullscreenDefinition {
  const leaseFor = memoize((code: UserCode) => {
    const { steps, inputs } = describe(code);
    // Rects never read `lightScale`, but a struct can't be empty.
    const settings = definePackedStruct('Settings', { ...code.fields, lightScale: 'float' });
    const textures = [...inputs.map((name) => textureSlot(name)), ...code.slots];
    const shader = { label: code.name, settings, textures, inputs: inputs.length, steps };
    return new ProgramLease<FullscreenShader>((owner) => ({ ...shader, owner }));
  });
  return Object.assign(new Definition(source, contract, kind), { leaseFor });
}

/** What custom effects and rect shaders share: one fragment function, and values for its inputs. */
export abstract class CustomShader<Uniforms extends UniformTypes, Textures extends string> extends Asset {
  /** Assign to these. Doing so uploads a few bytes, and compiles nothing. */
  declare readonly uniforms: UniformValues<Uniforms>;
  declare readonly textures: TextureValues<Textures>;
  /** @internal It is replaced when the program is. */
  [SHADER_INSTANCE]!: ShaderInstance;
  readonly #use: ShaderUse<FullscreenShader>;

  /** @internal */
  constructor(definition: FullscreenDefinition, options: CustomShaderOptions<Uniforms, Textures>) {
    const { code, leaseFor } = definition;
    checkNoStrayInput(code, options, SHADER_OPTIONS);
    super(code.name, checkOptions(code.name, options, SHADER_OPTIONS).name);
    const host: ShaderHost<FullscreenShader> = {
      leaseFor,
      adopt: (shader) => {
        this[SHADER_INSTANCE] = { shader, values: new Float32Array(shader.settings.length), textures: [] };
      },
      store: (field, value) => {
        const { shader, values } = this[SHADER_INSTANCE];
        if (typeof value === 'number') values[shader.settings.offsets[field]] = value;
        else values.set(value, shader.settings.offsets[field]);
      },
      bind: (index, texture) => (this[SHADER_INSTANCE].textures[index] = texture),
    };
    this.#use = new ShaderUse(this, definition, host, options);
    defineReadonly(this, 'uniforms', this.#use.uniforms as UniformValues<Uniforms>);
    defineReadonly(this, 'textures', this.#use.textures as TextureValues<Textures>);
    this.#use.start();
  }

  /** The last of its class to be disposed also frees the class's pipelines. */
  override dispose(): void {
    this.#use.stop();
    super.dispose();
  }
}
