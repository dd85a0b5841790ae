/**
 * A shader is a list of steps. Each is a function with no parameters, in a file of each language, and they run in order
 * and share private variables. All else is generated from a `Program`: constants, structs, bindings, attributes,
 * varyings and the entry point. So the two languages can't disagree on a layout, and a feature joins a shader by
 * adding a step.
 *
 * Vertex steps read attributes and `vertexIndex`, and write varyings and `clip`. Fragment steps read varyings,
 * `fragCoord` and `frontFacing`, and write `color`. In WGSL the sampler of a texture `name` is `nameSampler`.
 */
import type { ShaderLanguage } from '../backend/pipeline';
import type { TextureSlot, UniformSlot } from '../backend/resources';
import type { CoreShader } from './language';
import type { Struct, ValueType } from './struct';
import type { VertexFields } from './vertex-fields';

export interface Step {
  /** The function to run. Without one, the code only declares things. */
  readonly call?: string;
  /** The code. With none, it is the core shader that `core` or `call` names, or else an earlier step declared it. */
  readonly wgsl?: string;
  readonly glsl?: string;
  readonly core?: CoreShader;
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
  /** Makes the uniform an array of this many structs. */
  readonly count?: number;
}

export type Slot = StructSlot | TextureSlot;

/** A number is a float, and an array a vector. */
export type Constant = boolean | number | readonly number[];

export interface Program {
  readonly label: string;
  readonly constants?: Readonly<Record<string, Constant>>;
  readonly buffers: readonly VertexFields[];
  readonly groups: readonly (readonly Slot[])[];
  readonly varyings: Readonly<Record<string, ValueType>>;
  /** Varyings that are not interpolated. The APIs take them from different corners, so all three must agree. */
  readonly flatVaryings?: Readonly<Record<string, ValueType>>;
  /** Varyings that the entry point fills once the vertex steps have run, and the variable that each is taken from. */
  readonly outputs?: Readonly<Record<string, string>>;
  readonly vertex: readonly Step[];
  readonly fragment: readonly Step[];
}

export type Stage = 'vertex' | 'fragment';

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
