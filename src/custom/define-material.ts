import { checkNotDisposed } from '../assets/asset';
import { kindOf } from '../base/kind';
import {
  assignOptions, checkMaterial, EXTENSION, Material, MATERIAL_OPTIONS, type MaterialOptions,
} from '../materials/material';
import type { MaterialType } from '../materials/material-type';
import { invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { defineShadedType } from '../shading/material-shader';
import { MATERIAL } from './contract';
import { Definition } from './definition';
import { checkNoStrayInput, INPUT_OPTIONS, type TextureValues } from './inputs';
import { MaterialUse, type MaterialShaderOptions } from './material-use';
import { SOURCE_OPTIONS, type NoUniforms, type ShaderSource, type UniformTypes, type UniformValues } from './schema';

/** `StandardMaterial`, `PhysicalMaterial`, `UnlitMaterial`, or a subclass that takes the same options. */
export type MaterialClass = new (options?: never) => Material;

export interface MaterialDefinition<Uniforms extends UniformTypes, Textures extends string>
  extends ShaderSource<Uniforms, Textures> {
  /** Whether the scene's lights fall on the surface. Default: true, or as they do on the material that it builds on. */
  lit?: boolean;
  /** The class to build on, with all of its options, maps and layers. */
  base?: MaterialClass;
}

export interface CustomMaterialOptions<Uniforms extends UniformTypes, Textures extends string>
  extends MaterialOptions, MaterialShaderOptions<Uniforms, Textures> {}

/** What a custom shader adds to the properties of a material. */
export interface MaterialShaderProperties<Uniforms extends UniformTypes, Textures extends string> {
  /** Assign to these. Doing so uploads a few bytes, and compiles nothing. */
  readonly uniforms: UniformValues<Uniforms>;
  readonly textures: TextureValues<Textures>;
  maxDisplacement: number | undefined;
}

/** What `defineMaterial` makes. */
export interface CustomMaterialClass<
  Uniforms extends UniformTypes,
  Textures extends string,
  Options = CustomMaterialOptions<Uniforms, Textures>,
  Instance = CustomMaterial<Uniforms, Textures>,
> {
  new (options?: Options): Instance;
  /** Adds the shader to a material that exists, such as a loaded one, in place of any that it has. Gives it back. */
  applyTo<Given extends Material>(
    material: Given,
    options?: MaterialShaderOptions<Uniforms, Textures>,
  ): Given & MaterialShaderProperties<Uniforms, Textures>;
  /** Takes the shader off a material again, if it has it. */
  removeFrom(material: Material): void;
}

type AnyOptions = CustomMaterialOptions<UniformTypes, string>;

const DEFINITION_OPTIONS: OptionKinds<MaterialDefinition<UniformTypes, string>> = {
  ...SOURCE_OPTIONS,
  lit: 'boolean',
  base: 'function' as never,
};
const SHADER_OPTIONS: OptionKinds<MaterialShaderOptions<UniformTypes, string>> = {
  ...INPUT_OPTIONS,
  maxDisplacement: 'number',
};

/** An instance of a class that `defineMaterial` made with no `base`. */
export class CustomMaterial<Uniforms extends UniformTypes = UniformTypes, Textures extends string = string>
  extends Material
  implements MaterialShaderProperties<Uniforms, Textures> {
  /** Assign to these. Doing so uploads a few bytes, and compiles nothing. */
  declare readonly uniforms: UniformValues<Uniforms>;
  declare readonly textures: TextureValues<Textures>;
  declare maxDisplacement: number | undefined;

  /** @internal */
  constructor(type: MaterialType, options: MaterialOptions) {
    super(type, checkOptions(type.name, options, { ...MATERIAL_OPTIONS, ...SHADER_OPTIONS }).name);
    assignOptions(this, options);
  }
}

/** Makes a class that builds on a class of material: its own shader runs first, and hands over what it has made. */
export function defineMaterial<
  Options extends MaterialOptions,
  Base extends Material,
  const Uniforms extends UniformTypes = NoUniforms,
  const Textures extends string = never,
>(
  definition: MaterialDefinition<Uniforms, Textures> & { base: new (options?: Options) => Base },
): CustomMaterialClass<
  Uniforms,
  Textures,
  Options & MaterialShaderOptions<Uniforms, Textures>,
  Base & MaterialShaderProperties<Uniforms, Textures>
>;
/**
 * Makes a class of material from any of the functions `displace`, `project`, `surface` and `shade`. It is instanced,
 * skinned, lit, shadowed and fogged as the built-in ones are.
 */
export function defineMaterial<const Uniforms extends UniformTypes = NoUniforms, const Textures extends string = never>(
  definition: MaterialDefinition<Uniforms, Textures>,
): CustomMaterialClass<Uniforms, Textures>;
export function defineMaterial(source: MaterialDefinition<UniformTypes, string>): unknown {
  const definition = new Definition(source, MATERIAL, 'CustomMaterial', DEFINITION_OPTIONS);
  const { name } = definition.code;
  const { lit, base = bareClass(name) } = source;
  if (!(base.prototype instanceof Material) || 'applyTo' in base) {
    throw invalid(name, 'base', base.name || 'a custom class', 'a built-in class, such as StandardMaterial');
  }
  if (lit === false && definition.code.has('shade')) throw invalid(name, 'lit', lit, 'true, since the code has shade');

  return class extends (base as new (options?: object) => Material) {
    constructor(options: AnyOptions = {}) {
      const [own, rest] = splitOptions(options);
      checkNoStrayInput(definition.code, rest, Object.create(base.prototype, { name: {}, userData: {} }));
      super(rest);
      new MaterialUse(this, definition, lit, checkOptions(this, own, SHADER_OPTIONS));
    }

    static applyTo(material: Material, options: MaterialShaderOptions<UniformTypes, string> = {}): Material {
      checkNotDisposed(requireMaterial(name, material));
      checkNoStrayInput(definition.code, options, SHADER_OPTIONS);
      new MaterialUse(material, definition, lit, checkOptions(name, options, SHADER_OPTIONS));
      return material;
    }

    static removeFrom(material: Material): void {
      const use = requireMaterial(name, material)[EXTENSION];
      if (use instanceof MaterialUse && use.definition === definition) use.remove();
    }
  };
}

/** The base of a class that names none. It has the options that all materials have, and no steps of its own. */
function bareClass(label: string): MaterialClass {
  const type = defineShadedType({ label, lit: true });
  return class extends CustomMaterial {
    constructor(options: MaterialOptions = {}) {
      super(type, options);
    }
  };
}

/** Gives the shader's options, and those of the base. What isn't an object of options is left to the base to refuse. */
function splitOptions(options: AnyOptions): [own: object, rest: object] {
  if (kindOf(options) !== 'Object') return [{}, options];
  const { uniforms, textures, shared, maxDisplacement, ...rest } = options;
  return [{ uniforms, textures, shared, maxDisplacement }, rest];
}

function requireMaterial(owner: string, material: Material): Material {
  if (!material) throw invalid(owner, 'material', material, 'a Material');
  return checkMaterial(owner, material)!;
}
