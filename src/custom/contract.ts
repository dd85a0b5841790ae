/**
 * What a user's shader code and the renderer know of each other. The build plugin reads the same tables.
 *
 * Many Adreno drivers hold the members of a GLSL struct at 16 bits, whatever their qualifiers say. So in GLSL the
 * renderer calls a hook field by field: each struct parameter becomes its fields, and a struct result becomes `out`
 * parameters after those. The build plugin emits that form, and hand-written GLSL reaches it through an adapter.
 */
import { tokensOf, type Declaration } from './declarations';
import type { UniformTypes } from './schema';
import type { Token } from './tokens';

/** A function that the renderer calls. */
export interface Hook {
  readonly name: string;
  readonly stage: 'vertex' | 'fragment';
  /** Their types, each of which is a key of the contract's `structs`. */
  readonly parameters: readonly string[];
  /** Its type, as WGSL spells it. */
  readonly result: string;
  /** A parameter's type that marks it. A function of this name without that is the user's own, as is such a struct. */
  readonly mark?: string;
}

export interface Contract {
  /** A user's code must have at least one of them. */
  readonly hooks: readonly Hook[];
  readonly structs: Readonly<Record<string, UniformTypes>>;
  /** Functions that the renderer provides, by name: their WGSL signatures. A user's global of the same name wins. */
  readonly functions?: Readonly<Record<string, string>>;
  /** The name of the renderer's slot that holds the uniforms. */
  readonly store: 'material' | 'settings';
  /** What is left of a pipeline's textures, at best. */
  readonly maxTextures: number;
  /** Whether the code may have attributes and varyings. */
  readonly hasVertices?: boolean;
}

export const VIEW_FUNCTIONS = {
  viewMatrix: '() -> mat4x4f',
  projectionMatrix: '() -> mat4x4f',
  eyePosition: '() -> vec3f',
  viewSize: '() -> vec2f',
  pixelRatio: '() -> f32',
};

const SCENE_FUNCTIONS = {
  screenUv: '() -> vec2f',
  surfaceDepth: '() -> f32',
  sceneDepth: '(uv: vec2f) -> f32',
  sceneColor: '(uv: vec2f) -> vec4f',
};

export const MATERIAL: Contract = {
  hooks: [
    { name: 'displace', stage: 'vertex', parameters: ['Vertex'], result: 'Vertex' },
    { name: 'surface', stage: 'fragment', parameters: ['Fragment', 'Surface'], result: 'Surface' },
    { name: 'project', stage: 'vertex', parameters: ['Point'], result: 'vec4f', mark: 'Point' },
    { name: 'shade', stage: 'fragment', parameters: ['Fragment', 'Surface', 'Light'], result: 'vec3f', mark: 'Light' },
  ],
  structs: {
    Vertex: { position: 'vec3', normal: 'vec3', uv: 'vec2', secondUv: 'vec2', color: 'vec4', toWorld: 'mat4' },
    Fragment: { position: 'vec3', toEye: 'vec3', uv: 'vec2', secondUv: 'vec2', pixel: 'vec2' },
    Surface: {
      color: 'vec4',
      normal: 'vec3',
      emissive: 'vec3',
      metallic: 'float',
      roughness: 'float',
      occlusion: 'float',
    },
    Point: { clip: 'vec4', position: 'vec3', viewPosition: 'vec3', normal: 'vec3' },
    Light: { direction: 'vec3', color: 'vec3', shadow: 'float', reflected: 'vec3' },
  },
  functions: { ...VIEW_FUNCTIONS, ...SCENE_FUNCTIONS },
  store: 'material',
  maxTextures: 16,
  hasVertices: true,
};

export const EFFECT: Contract = {
  hooks: [{ name: 'effect', stage: 'fragment', parameters: ['Pixel'], result: 'vec4f' }],
  structs: { Pixel: { uv: 'vec2', position: 'vec2', size: 'vec2', color: 'vec4' } },
  functions: {
    sceneColor: '(uv: vec2f) -> vec4f',
    sceneDepth: '(uv: vec2f) -> f32',
    sceneNormal: '(uv: vec2f) -> vec3f',
  },
  store: 'settings',
  maxTextures: 12,
};

export const RECT: Contract = {
  hooks: [{ name: 'fill', stage: 'fragment', parameters: ['Rect'], result: 'vec4f' }],
  structs: { Rect: { uv: 'vec2', position: 'vec2', size: 'vec2', color: 'vec4' } },
  store: 'settings',
  maxTextures: 6,
};

/** The part of a contract that holds for some code, whose own names win over those of the optional parts. */
export function fitContract(contract: Contract, code: readonly Declaration[]): Contract {
  const find = (name: string): Declaration | undefined => code.find(({ names }) => names.includes(name));
  const isMarked = (name: string, mark: string): boolean =>
    !find(mark) && !!find(name)?.tokens.some(({ text }) => text === mark);
  const hooks = contract.hooks.filter(({ name, mark }) => !mark || isMarked(name, mark));
  const structs = Object.entries(contract.structs).filter(([name]) => hooks.some((h) => h.parameters.includes(name)));
  const functions = Object.entries(contract.functions ?? {}).filter(([name]) => !find(name));
  return { ...contract, hooks, structs: Object.fromEntries(structs), functions: Object.fromEntries(functions) };
}

/** The first call in some code of a function that the renderer provides only for pixels. */
export function findPixelCall({ functions = {} }: Contract, code: readonly Declaration[]): Token | undefined {
  const names = Object.keys(functions).filter((name) => name in SCENE_FUNCTIONS);
  return tokensOf(code).find(({ text }, at, all) => names.includes(text) && all[at + 1]?.text === '(');
}

export function signatureOf({ name, parameters, result }: Hook): string {
  return `fn ${name}(${parameters.map((type) => `${type.toLowerCase()}: ${type}`).join(', ')}) -> ${result}`;
}
