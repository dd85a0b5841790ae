import { memoize } from '../base/memoize';
import { checkInteger, checkNumber, checkType, checkVector, invalid, type Owner } from '../math/checks';
import { parseColor } from '../math/color';
import { checkOptions, unknownName, type Kinds, type OptionKinds } from '../math/options';
import type { Numbers } from '../math/vectors';
import { Texture } from '../textures/texture';
import { fieldName, lengthOf, type UniformType, type UniformTypes, type UniformValues } from './schema';
import type { UserCode } from './user-code';

export type TextureValues<Textures extends string> = Record<Textures, Texture | undefined>;

/** The first values of a shader's inputs. */
export interface InputOptions<Uniforms extends UniformTypes, Textures extends string> {
  /** One that is left out is zero. */
  uniforms?: Partial<UniformValues<Uniforms>>;
  /** One that is left out is white. */
  textures?: Partial<TextureValues<Textures>>;
}

/** @internal */
export const INPUT_OPTIONS: OptionKinds<InputOptions<UniformTypes, string>> = {
  uniforms: 'object',
  textures: 'object',
};

/** Whole numbers travel as floats, which hold them exactly this far. */
const MAX_INTEGER = 2 ** 24;

/** Stands in for a texture that is left out. */
const whiteTexture = memoize(() => new Texture({ width: 1, height: 1, data: [255, 255, 255, 255] }));

/** As `checkOptions`, but it says where an input belongs if one is given as an option. */
export function checkShaderOptions<Options>(code: UserCode, options: Options, kinds: Kinds): Options {
  const inputs = [...Object.keys(code.uniforms), ...code.textures];
  const stray = Object.keys(options ?? {}).find((name) => !kinds[name] && inputs.includes(name));
  if (stray) throw invalid(code.name, 'an option', `"${stray}"`, "the shader's inputs under uniforms and textures");
  return checkOptions(code.name, options, kinds);
}

/** The object through which an app sets uniforms. `store` gets each valid value, under its field's name. */
export function uniformsOf<Uniforms extends UniformTypes>(
  owner: Owner,
  { uniforms }: UserCode,
  initial: object | undefined,
  store: (field: string, value: number | readonly number[]) => void,
): UniformValues<Uniforms> {
  const fields = Object.keys(uniforms).map((_, index) => fieldName(index));
  const zeros = Object.entries(uniforms).map(([name, type]) => {
    const length = lengthOf(type);
    return [name, length > 1 ? new Array(length).fill(0) : 0];
  });
  return guarded(owner, 'uniform', Object.fromEntries(zeros), initial, (name, index, value) => {
    const checked = checkUniform(owner, name, uniforms[name], value);
    store(fields[index], checked);
    return checked;
  });
}

/** The object through which an app sets textures. `store` gets what is to be bound, by its place in the list. */
export function texturesOf<Textures extends string>(
  owner: Owner,
  { textures }: UserCode,
  initial: object | undefined,
  store: (index: number, texture: Texture) => void,
): TextureValues<Textures> {
  const unset = Object.fromEntries(textures.map((name) => [name, undefined]));
  return guarded(owner, 'texture', unset, initial, (name, index, texture) => {
    if (texture != null) checkType(owner, `texture ${name}`, texture, Texture, 'a Texture');
    store(index, (texture as Texture) ?? whiteTexture());
    return texture ?? undefined;
  });
}

/** An object with only the keys of `defaults`. It is a proxy so that a misspelt name throws in plain JavaScript too. */
function guarded<Guarded>(
  owner: Owner,
  kind: string,
  defaults: Record<string, unknown>,
  initial: object | undefined,
  accept: (name: string, index: number, value: unknown) => unknown,
): Guarded {
  const names = Object.keys(defaults);
  // Sealed, because deleting a name would leave its value on the device.
  const values = new Proxy(Object.seal({ ...defaults }), {
    set(target, name: string, value) {
      const index = names.indexOf(name);
      if (index < 0) throw unknownName(owner, kind, String(name), names);
      target[name] = accept(name, index, value);
      return true;
    },
  });
  Object.assign(values, defaults);
  for (const [name, value] of Object.entries(initial ?? {})) {
    if (value !== undefined || !names.includes(name)) values[name] = value;
  }
  return values as Guarded;
}

function checkUniform(owner: Owner, name: string, type: UniformType, value: unknown): number | readonly number[] {
  const setting = `uniform ${name}`;
  if (type === 'float') return checkNumber(owner, setting, value as number);
  if (type === 'int' || type === 'uint') {
    return checkInteger(owner, setting, value as number, type === 'int' ? -MAX_INTEGER : 0, MAX_INTEGER);
  }
  const length = lengthOf(type);
  const isColor = typeof value === 'string' && (type === 'vec3' || type === 'vec4');
  const numbers = isColor ? parseColor(owner, setting, value) : checkVector(owner, setting, value as Numbers, length);
  // Frozen, because an edit in place would never reach the device.
  return Object.freeze(Array.from({ length }, (_, i) => numbers[i]));
}
