import type { TextureSlot } from '../backend/resources';
import type { Constant, Stage, StructSlot } from './program';
import type { Struct, ValueType } from './struct';

export type Variable = readonly [name: string, type: ValueType, flat?: boolean];

/** What an entry point passes in and out, and the calls that it makes. */
export interface EntryPoint {
  readonly stage: Stage;
  readonly attributes: readonly Variable[];
  readonly varyings: readonly Variable[];
  readonly calls: string;
  readonly writesColor: boolean;
}

/** How one shading language spells the parts of a shader that are generated. */
export interface Dialect {
  /** The variables that steps share with the entry point. It comes first in the shader. */
  preamble(entry: EntryPoint): string;
  constant(name: string, value: Constant): string;
  struct(struct: Struct): string;
  uniform(slot: StructSlot, group: number, index: number): string;
  texture(slot: TextureSlot, group: number, index: number): string;
  main(entry: EntryPoint): string;
}

export function each<T>(items: readonly T[], spell: (item: T, index: number) => string): string {
  return items.map(spell).join('');
}
