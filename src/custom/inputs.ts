/** Checks on the values that an app gives to a shader. */
import { checkInteger, checkNumber, checkType, checkVector, invalid, type Owner } from '../math/checks';
import { parseColor } from '../math/color';
import { unknownName, type OptionKinds } from '../math/options';
import type { Numbers } from '../math/vectors';
import { DIMENSION } from '../textures/keys';
import { Texture } from '../textures/texture';
import { lengthOf, type UniformType, type UniformTypes, type UniformValues } from './schema';
import type { UserCode } from './user-code';

export type TextureValues<Textures extends string> = Record<Textures, Texture | undefined>;

/** The first values of a shader's inputs. */
export interface InputOptions<Uniforms extends UniformTypes, Textures extends string> {
  /** One that is left out is zero. */
  uniforms?: Partial<UniformValues<Uniforms>>;
  /** One that is left out is white. */
  textures?: Partial<TextureValues<Textures>>;
  /** What `shareUniforms` gave, or a list of such. The shader follows each value whose name it has. */
  shared?: object;
}

/** @internal */
export const INPUT_OPTIONS: OptionKinds<InputOptions<UniformTypes, string>> = {
  uniforms: 'object',
  textures: 'object',
  shared: 'object',
};

export type StoredValue = number | readonly number[];

/** Whole numbers travel as floats, which hold them exactly this far. */
const MAX_INTEGER = 2 ** 24;

/** Says where an input belongs, if one is given as an option. `known` has the names of the options. */
export function checkNoStrayInput(code: UserCode, options: unknown, known: object): void {
  const inputs = [...Object.keys(code.uniforms), ...code.textures];
  const stray = Object.keys(options ?? {}).find((name) => !(name in known) && inputs.includes(name));
  if (stray) throw invalid(code.name, 'an option', `"${stray}"`, "the shader's inputs under uniforms and textures");
}

/**
 * The face of `values` that an app sees, on which each assignment calls `set`. It is a proxy so that a misspelt name
 * throws in plain JavaScript too.
 */
export function guard<Values extends object>(
  values: Values,
  owner: Owner,
  kind: string,
  set: (name: string, value: unknown, values: Record<string, unknown>) => void,
): Values {
  const assign = (name: string, value: unknown): boolean => {
    const isKnown = Object.prototype.hasOwnProperty.call(values, name);
    if (!isKnown) throw unknownName(owner, kind, String(name), Object.keys(values));
    set(name, value, values as Record<string, unknown>);
    return true;
  };
  return new Proxy(values, {
    set: (_, name: string, value) => assign(name, value),
    defineProperty: (_, name: string, { value }) => assign(name, value),
    // The value would stay on the device.
    deleteProperty(_, name) {
      throw new TypeError(`Cannot delete the ${kind} ${String(name)} of ${owner}.`);
    },
  });
}

export function zeroOf(type: UniformType): StoredValue {
  const length = lengthOf(type);
  return length > 1 ? Object.freeze(new Array(length).fill(0)) : 0;
}

export function checkUniform(owner: Owner, name: string, type: UniformType, value: unknown): StoredValue {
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

export function checkTexture(owner: Owner, code: UserCode, name: string, value: unknown): Texture | undefined {
  if (value == null) return undefined;
  const texture = checkType(owner, `texture ${name}`, value as Texture, Texture, 'a Texture');
  const { dimension } = code.slots[code.textures.indexOf(name)];
  if ((texture[DIMENSION] ?? '2d') === dimension) return texture;
  const option = dimension === '3d' ? 'depth' : 'layers';
  const expected = dimension === '2d' ? 'a 2D texture' : `a DataTexture with ${option}`;
  throw invalid(owner, `texture ${name}`, texture, `${expected}, as the shader declares`);
}
