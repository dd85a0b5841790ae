import type { ShaderLanguage } from '../backend/pipeline';
import { checkChoice, checkInteger, invalid, type Owner } from '../math/checks';
import { unknownName, type OptionKinds } from '../math/options';
import type { Numbers } from '../math/vectors';
import type { FieldType } from '../shading/struct';

/** `['vec4', n]` is an array of n of them. */
export type UniformType =
  | 'float'
  | 'int'
  | 'uint'
  | 'vec2'
  | 'vec3'
  | 'vec4'
  | 'mat4'
  | readonly [element: 'vec4', count: number];

export type UniformTypes = Readonly<Record<string, UniformType>>;

/** The types of attributes or of varyings, by name. */
export type VectorTypes = Readonly<Record<string, 'float' | 'vec2' | 'vec3' | 'vec4'>>;

export const VECTOR_TYPES = ['float', 'vec2', 'vec3', 'vec4'] as const;
export const TEXTURE_KINDS = ['2d', '2d-array', '3d'] as const;

export type NoUniforms = Record<never, never>;

/** A typed array or one of gl-matrix's vectors, whose length TypeScript can't know. */
export type Packed = Numbers & { concat?: never };

/** What a uniform of one type takes. A string is a CSS hex colour, which the shader sees as linear light. */
export type UniformValue<Type extends UniformType> = Type extends 'float' | 'int' | 'uint'
  ? number
  : Type extends 'vec2'
    ? readonly [number, number] | Packed
    : Type extends 'vec3'
      ? readonly [number, number, number] | Packed | string
      : Type extends 'vec4'
        ? readonly [number, number, number, number] | Packed | string
        : Numbers;

export type UniformValues<Uniforms extends UniformTypes> = {
  -readonly [Name in keyof Uniforms]: UniformValue<Uniforms[Name]>;
};

/** Shader functions with what they read. `diptych/rollup` makes one from each WGSL file that an app imports. */
export interface ShaderSource<Uniforms extends UniformTypes = UniformTypes, Textures extends string = string> {
  /** For error messages. Default: `file`. */
  name?: string;
  /** The WGSL file that `glsl` was generated from, if it was. */
  file?: string;
  wgsl?: string;
  glsl?: string;
  /** Shaders read each as `uniforms.name`. */
  uniforms?: Uniforms;
  /** In WGSL, the sampler of a texture `name` is `nameSampler`. */
  textures?: readonly Textures[];
  /** For those of the textures that are not `'2d'`. */
  textureKinds?: Readonly<Record<string, '2d' | '2d-array' | '3d'>>;
  /** For a material. Shaders read each as `attributes.name`, from the instancer if it has it, or else the mesh. */
  attributes?: VectorTypes;
  /** For a material. What a function for vertices writes to `varyings.name`, a function for pixels reads there. */
  varyings?: VectorTypes;
  /** Set by the plugin under Vite's dev server. The listener gets the edited source, and the WGSL that it replaces. */
  onEdit?: (listener: (edited: object, replaced: string) => void) => void;
}

/** All that a shader's code reads. */
export type Schema = Required<Pick<ShaderSource, 'uniforms' | 'textures' | 'textureKinds' | 'attributes' | 'varyings'>>;

/** @internal */
export const SOURCE_OPTIONS: OptionKinds<ShaderSource> = {
  name: 'string',
  file: 'string',
  wgsl: 'string',
  glsl: 'string',
  uniforms: 'object',
  textures: 'object',
  textureKinds: 'object',
  attributes: 'object',
  varyings: 'object',
  onEdit: 'function',
};

const MAX_UNIFORM_NUMBERS = 1024;
/** The names that are valid in both languages. */
const NAME = /^(?!.*__)[a-z]\w*$/i;

/** Each type's name in WGSL, and how many numbers it holds. */
export const VALUE_TYPES = {
  float: ['f32', 1],
  int: ['i32', 1],
  uint: ['u32', 1],
  vec2: ['vec2f', 2],
  vec3: ['vec3f', 3],
  vec4: ['vec4f', 4],
  mat4: ['mat4x4f', 16],
} as const;

export function lengthOf(type: UniformType): number {
  return typeof type === 'string' ? VALUE_TYPES[type][1] : 4 * type[1];
}

export function spellType(type: UniformType, language: ShaderLanguage): string {
  if (typeof type === 'string') return language === 'wgsl' ? VALUE_TYPES[type][0] : type;
  return language === 'wgsl' ? `array<vec4f,${type[1]}>` : `vec4[${type[1]}]`;
}

export function spellStruct(name: string, fields: UniformTypes, language: ShaderLanguage): string {
  const members = Object.entries(fields).map(([field, type]) =>
    language === 'wgsl' ? `${field}:${spellType(type, language)},` : `${spellType(type, language)} ${field};`,
  );
  return `struct ${name}{${members.join('')}}${language === 'wgsl' ? '' : ';'}`;
}

/** A uniform's name in the renderer's own struct, where the user's name might be taken. */
export const fieldName = (index: number): string => `u${index}`;

/** The field that tells a shader how to filter one of its textures for itself. */
export const samplingField = (index: number): string => `sampling${index}`;

/** The uniforms as the renderer stores them. Whole numbers are stored as floats. */
export function storedFields(uniforms: UniformTypes): Record<string, FieldType> {
  const stored = Object.values(uniforms).map((type) => (type === 'int' || type === 'uint' ? 'float' : type));
  return Object.fromEntries(stored.map((type, index) => [fieldName(index), type]));
}

/** `limits` are those of the code's contract. */
export function checkSchema(
  owner: Owner,
  schema: Schema,
  limits: { readonly maxTextures: number; readonly hasVertices?: boolean },
): void {
  const { uniforms, textures, textureKinds, attributes, varyings } = schema;
  for (const [name, types] of Object.entries({ uniforms, textureKinds, attributes, varyings })) {
    if (!types || Array.isArray(types)) throw invalid(owner, name, types, 'an object of types by name');
  }
  if (!Array.isArray(textures) || textures.length > limits.maxTextures || new Set(textures).size < textures.length) {
    throw invalid(owner, 'textures', textures, `an array of at most ${limits.maxTextures} different names`);
  }
  for (const [name, kind] of Object.entries(textureKinds)) {
    if (!textures.includes(name)) throw unknownName(owner, 'texture', name, textures);
    checkChoice(owner, `the kind of ${name}`, kind, TEXTURE_KINDS);
  }
  for (const [name, type] of [attributes, varyings].flatMap(Object.entries)) {
    if (!limits.hasVertices) throw invalid(owner, 'an attribute or a varying', name, 'those only to a material');
    checkChoice(owner, `the type of ${name}`, type, VECTOR_TYPES);
  }
  for (const name of [...[uniforms, attributes, varyings].flatMap(Object.keys), ...textures]) {
    if (typeof name === 'string' && NAME.test(name)) continue;
    throw invalid(owner, 'a name', `"${name}"`, 'a letter from A to Z, then letters, digits or single underscores');
  }
  let numbers = 0;
  for (const [name, type] of Object.entries(uniforms)) {
    if (Array.isArray(type) && type[0] === 'vec4') checkInteger(owner, `the length of ${name}`, type[1], 1, 256);
    else checkChoice<unknown>(owner, `the type of ${name}`, type, Object.keys(VALUE_TYPES));
    numbers += lengthOf(type);
  }
  if (numbers > MAX_UNIFORM_NUMBERS) {
    throw invalid(owner, 'the count of numbers in uniforms', numbers, `at most ${MAX_UNIFORM_NUMBERS}`);
  }
}
