/**
 * What a user's shader code and the renderer know of each other. The build plugin reads the same tables.
 *
 * Many Adreno drivers hold the members of a GLSL struct at 16 bits, whatever their qualifiers say. So in GLSL the
 * renderer calls a hook field by field: each struct parameter becomes its fields, and a struct result becomes `out`
 * parameters after those. The build plugin emits that form, and hand-written GLSL reaches it through an adapter.
 */
import type { UniformTypes } from './schema';

/** A function that the renderer calls. */
export interface Hook {
  readonly name: string;
  readonly stage: 'vertex' | 'fragment';
  /** Their types, each of which is a key of the contract's `structs`. */
  readonly parameters: readonly string[];
  /** Its type, as WGSL spells it. */
  readonly result: string;
}

export interface Contract {
  /** A user's code must have at least one of them. */
  readonly hooks: readonly Hook[];
  readonly structs: Readonly<Record<string, UniformTypes>>;
  /** Functions that the renderer provides, by name: their WGSL signatures. A user's global of the same name wins. */
  readonly functions?: Readonly<Record<string, string>>;
}

export const MATERIAL: Contract = {
  hooks: [
    { name: 'displace', stage: 'vertex', parameters: ['Vertex'], result: 'Vertex' },
    { name: 'surface', stage: 'fragment', parameters: ['Fragment', 'Surface'], result: 'Surface' },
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
  },
};

export const EFFECT: Contract = {
  hooks: [{ name: 'effect', stage: 'fragment', parameters: ['Pixel'], result: 'vec4f' }],
  structs: { Pixel: { uv: 'vec2', position: 'vec2', size: 'vec2', color: 'vec4' } },
  functions: {
    sceneColor: '(uv: vec2f) -> vec4f',
    sceneDepth: '(uv: vec2f) -> f32',
    sceneNormal: '(uv: vec2f) -> vec3f',
  },
};

export const RECT: Contract = {
  hooks: [{ name: 'fill', stage: 'fragment', parameters: ['Rect'], result: 'vec4f' }],
  structs: { Rect: { uv: 'vec2', position: 'vec2', size: 'vec2', color: 'vec4' } },
};

export function signatureOf({ name, parameters, result }: Hook): string {
  return `fn ${name}(${parameters.map((type) => `${type.toLowerCase()}: ${type}`).join(', ')}) -> ${result}`;
}
