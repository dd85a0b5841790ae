import displaceGlsl from '../../shaders-glsl/custom/displace.glsl';
import surfaceGlsl from '../../shaders-glsl/custom/surface.glsl';
import displaceWgsl from '../../shaders-wgsl/custom/displace.wgsl';
import surfaceWgsl from '../../shaders-wgsl/custom/surface.wgsl';
import { markEdited } from '../assets/asset';
import { defineReadonly } from '../base/readonly';
import {
  assignOptions,
  COPY_FROM,
  Material,
  MATERIAL_OPTIONS,
  REACH,
  setMap,
  setValue,
  UNKNOWN_REACH,
  type MaterialOptions,
} from '../materials/material';
import type { MaterialType } from '../materials/material-type';
import { checkNumber } from '../math/checks';
import type { OptionKinds } from '../math/options';
import { defineShadedType, type MaterialShaderOptions } from '../shading/material-shader';
import type { Step } from '../shading/program';
import { MATERIAL } from './contract';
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
import {
  SOURCE_OPTIONS,
  storedFields,
  type NoUniforms,
  type ShaderSource,
  type UniformTypes,
  type UniformValues,
} from './schema';
import { UserCode } from './user-code';

export interface MaterialDefinition<Uniforms extends UniformTypes, Textures extends string>
  extends ShaderSource<Uniforms, Textures> {
  /** Whether the scene's lights fall on the surface. Default true. */
  lit?: boolean;
}

export interface CustomMaterialOptions<Uniforms extends UniformTypes, Textures extends string>
  extends MaterialOptions, InputOptions<Uniforms, Textures> {
  /** How far `displace` may move a vertex, in the mesh's units. Until it is given, the mesh is never culled. */
  maxDisplacement?: number;
}

const DEFINITION_OPTIONS: OptionKinds<MaterialDefinition<UniformTypes, string>> = { ...SOURCE_OPTIONS, lit: 'boolean' };
const CUSTOM_MATERIAL_OPTIONS: OptionKinds<CustomMaterialOptions<UniformTypes, string>> = {
  ...MATERIAL_OPTIONS,
  ...INPUT_OPTIONS,
  maxDisplacement: 'number',
};

const DISPLACE: Step = { call: 'runDisplace', wgsl: displaceWgsl, glsl: displaceGlsl };
const SURFACE: Step = { call: 'runSurface', wgsl: surfaceWgsl, glsl: surfaceGlsl };
/** An instance of a class that `defineMaterial` made. */
export class CustomMaterial<Uniforms extends UniformTypes = UniformTypes, Textures extends string = string>
  extends Material {
  /** Assign to these. Doing so uploads a few bytes, and compiles nothing. */
  declare readonly uniforms: UniformValues<Uniforms>;
  declare readonly textures: TextureValues<Textures>;
  readonly #lease: ProgramLease<MaterialType>;
  readonly #displaces: boolean;
  #maxDisplacement: number | undefined;

  /** @internal */
  constructor(code: UserCode, lease: ProgramLease<MaterialType>, options: CustomMaterialOptions<Uniforms, Textures>) {
    super(lease.program, checkShaderOptions(code, options, CUSTOM_MATERIAL_OPTIONS).name);
    const { uniforms, textures, ...settings } = options;
    const slots = code.textures.map(isolated);
    this.#lease = lease;
    this.#displaces = code.has('displace');
    const values = uniformsOf<Uniforms>(this, code, uniforms, (field, value) => setValue(this, field, value));
    const maps = texturesOf<Textures>(this, code, textures, (index, texture) => setMap(this, slots[index], texture));
    defineReadonly(this, 'uniforms', values);
    defineReadonly(this, 'textures', maps);
    this.maxDisplacement = undefined;
    assignOptions(this, settings);
    lease.acquire();
  }

  get maxDisplacement(): number | undefined {
    return this.#maxDisplacement;
  }

  set maxDisplacement(distance: number | undefined) {
    if (distance !== undefined) checkNumber(this, 'maxDisplacement', distance, 0);
    this.#maxDisplacement = distance;
    this[REACH] = this.#displaces ? (distance ?? UNKNOWN_REACH) : 0;
    markEdited(this);
  }

  /** @internal */
  override [COPY_FROM](other: this): void {
    super[COPY_FROM](other);
    Object.assign(this.uniforms, other.uniforms);
    Object.assign(this.textures, other.textures);
    this.maxDisplacement = other.maxDisplacement;
  }

  /** The last of its class to be disposed also frees the class's pipelines. */
  override dispose(): void {
    if (!this.disposed) this.#lease.release();
    super.dispose();
  }
}

/**
 * Makes a class of material from a `surface` function, a `displace` function or both. It is instanced, skinned, lit,
 * shadowed and fogged as the built-in ones are.
 */
export function defineMaterial<const Uniforms extends UniformTypes = NoUniforms, const Textures extends string = never>(
  definition: MaterialDefinition<Uniforms, Textures>,
): new (options?: CustomMaterialOptions<Uniforms, Textures>) => CustomMaterial<Uniforms, Textures> {
  const code = new UserCode(definition, MATERIAL, 'CustomMaterial', DEFINITION_OPTIONS);
  const shader: MaterialShaderOptions = {
    label: code.name,
    uniforms: storedFields(code.uniforms),
    maps: Object.fromEntries(code.textures.map(isolated).map((slot) => [slot, { slot, kind: 'color' }])),
    displace: code.has('displace') ? [...code.steps('vertex', 'material'), DISPLACE] : undefined,
    surface: code.has('surface') ? [...code.steps('fragment', 'material'), SURFACE] : undefined,
    readsAllVaryings: code.has('surface'),
    discards: code.discards,
    lit: definition.lit ?? true,
  };
  const lease = new ProgramLease((owner) => defineShadedType({ ...shader, owner }));
  return class extends CustomMaterial<Uniforms, Textures> {
    constructor(settings: CustomMaterialOptions<Uniforms, Textures> = {}) {
      super(code, lease, settings);
    }
  };
}
