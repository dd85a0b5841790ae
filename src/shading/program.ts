/**
 * A shader is a list of steps. A step is a function with no parameters, written once in each language. Steps run in
 * order and share global variables. Everything else is generated from a `Program`: constants, uniforms, textures,
 * attributes, varyings and the entry point. The two languages therefore can't disagree on a layout, and a feature joins
 * a shader by adding a step.
 *
 * Vertex steps read attributes and `vertexIndex`, and write varyings and `clip`. Fragment steps read varyings,
 * `fragCoord` and `frontFacing`, and write `color`. In WGSL the sampler of a texture `name` is `nameSampler`.
 *
 * Shader files declare no structs, because many Adreno drivers hold a struct's members at 16 bits in GLSL.
 */
import type { ShaderLanguage } from '../backend/pipeline';
import type { TextureSlot, UniformSlot } from '../backend/resources';
import type { Struct, ValueType } from './struct';
import type { VertexFields } from './vertex-fields';

export interface Step {
  /** The function to run, which this step's code or that of `uses` declares. Without one, the step only declares. */
  readonly call?: string;
  readonly wgsl?: string;
  readonly glsl?: string;
  /** The steps whose declarations this one needs. They are declared before it, once in a shader, and are not run. */
  readonly uses?: readonly Step[];
  /** Values that the code shares with TypeScript. */
  readonly constants?: Constants;
  /** Whether it writes `toneMask`, which goes to a second colour attachment. */
  readonly writesToneMask?: boolean;
  /** A user's code, in place of `wgsl` and `glsl`. */
  readonly user?: UserStep;
}

interface UserStep {
  /** It throws if the user left that language out. */
  codeIn(language: ShaderLanguage): string;
  /** Names a line of an assembled shader as the user would know it, if it is one of theirs. */
  locate(language: ShaderLanguage, shader: string, line: number): string | undefined;
}

export interface StructSlot extends UniformSlot {
  readonly struct: Struct;
  /** Makes the uniform a table with this many rows of a packed struct. A step picks one by setting `${name}_row`. */
  readonly count?: number;
}

export type Slot = StructSlot | TextureSlot;

/** A number is a float, and an array is a vector of floats. */
export type Constant = boolean | number | readonly number[] | { readonly int: number } | { readonly uint: number };

export type Constants = Readonly<Record<string, Constant>>;

export interface Program {
  readonly label: string;
  readonly constants?: Constants;
  readonly buffers: readonly VertexFields[];
  readonly groups: readonly (readonly Slot[])[];
  readonly varyings: Readonly<Record<string, ValueType>>;
  /** Varyings that are not interpolated. The APIs take them from different corners, so all three must agree. */
  readonly flatVaryings?: Readonly<Record<string, ValueType>>;
  /** Varyings that are taken within the triangle, even in a pixel whose centre it misses. */
  readonly centroidVaryings?: Readonly<Record<string, ValueType>>;
  /** Varyings that the entry point fills once the vertex steps have run, and the variable that each is taken from. */
  readonly outputs?: Readonly<Record<string, string>>;
  /** Whether the fragment steps write `fragDepth`, in place of the depth that the rasteriser works out. */
  readonly writesDepth?: boolean;
  readonly vertex: readonly Step[];
  readonly fragment: readonly Step[];
}

export type Stage = 'vertex' | 'fragment';

export function writesToneMask({ fragment }: Program): boolean {
  return fragment.some((step) => step.writesToneMask);
}

export function uniformSlot(name: string, struct: Struct, count?: number): StructSlot {
  return { kind: 'uniform', name, struct, count };
}

export function textureSlot(
  name: string,
  sample: TextureSlot['sample'] = 'color',
  dimension: TextureSlot['dimension'] = '2d',
): TextureSlot {
  return { kind: 'texture', name, sample, dimension };
}
