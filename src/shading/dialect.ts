import type { TextureSlot } from '../backend/resources';
import type { Constant, Stage, StructSlot } from './program';
import type { ValueType } from './struct';

export type Variable = readonly [name: string, type: ValueType, flat?: boolean];

/** What an entry point passes in and out, and the calls that it makes. */
export interface EntryPoint {
  readonly stage: Stage;
  readonly attributes: readonly Variable[];
  readonly varyings: readonly Variable[];
  readonly calls: string;
  readonly writesColor: boolean;
}

/** How one shading language spells the generated parts of a shader. It imports no code, and so is one download. */
export interface Dialect {
  /** The variables that steps share with the entry point. It comes first in the shader. */
  preamble(entry: EntryPoint): string;
  constant(name: string, value: Constant): string;
  uniform(slot: StructSlot, group: number, index: number): string;
  texture(slot: TextureSlot, group: number, index: number): string;
  main(entry: EntryPoint): string;
}
