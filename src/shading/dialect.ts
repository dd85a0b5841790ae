import type { TextureSlot } from '../backend/resources';
import type { PackedArray } from './packed-array';
import type { Stage, StructSlot } from './program';
import type { ValueType } from './struct';
import type { Attribute } from './vertex-fields';

export type Variable = readonly [name: string, type: ValueType, interpolation?: 'flat' | 'centroid'];
export type ConstantType = ValueType | 'bool' | 'int';

/** What an entry point passes in and out, and the statements that it runs. */
export interface EntryPoint {
  readonly stage: Stage;
  readonly attributes: readonly Attribute[];
  readonly varyings: readonly Variable[];
  readonly body: string;
  readonly writesColor: boolean;
  readonly writesToneMask: boolean;
  readonly writesDepth: boolean;
}

/** How one shading language spells the generated parts of a shader. */
export interface Dialect {
  /** The variables that steps share with the entry point. It comes first in the shader. */
  preamble(entry: EntryPoint): string;
  constant(name: string, type: ConstantType, components: string): string;
  uniform(slot: StructSlot, group: number, index: number): string;
  packedUniform(slot: StructSlot, array: PackedArray, group: number, index: number): string;
  texture(slot: TextureSlot, group: number, index: number): string;
  main(entry: EntryPoint): string;
}
