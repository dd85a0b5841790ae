import type { StructSlot } from './program';
import { listFields, TYPE_LENGTHS, type ValueType } from './struct';

/**
 * How shaders see a slot with a packed struct. The array holds unsigned integers, because a float can be read from
 * those exactly, while an integer read from a float could be flushed as a denormal.
 */
export interface PackedArray {
  readonly name: string;
  /** In vectors of four words. */
  readonly length: number;
  /** For a table, the name of the variable that holds the current row. */
  readonly row: string | undefined;
  readonly accessors: readonly Accessor[];
}

/** The function that reads one field. */
export interface Accessor {
  readonly name: string;
  readonly type: ValueType;
  /** Whether the field is an array, so that the function has the parameter `index`. */
  readonly indexed: boolean;
  /** The words of each column of the value, as expressions that are valid in both languages. */
  readonly columns: readonly string[];
}

export function packedArray({ name, struct, count }: StructSlot): PackedArray {
  const array = `${name}_data`;
  const rowLength = struct.length / 4;
  const row = count ? `${name}_row` : undefined;

  const accessors = listFields(struct).map(([field, type, elements]): Accessor => {
    const start = `${row ? `${rowLength}*${row}+` : ''}${Math.floor(struct.offsets[field] / 4)}`;
    const columns = elements
      ? elementColumns(array, start, TYPE_LENGTHS[type])
      : valueColumns(array, start, TYPE_LENGTHS[type], struct.offsets[field] % 4);
    return { name: `${name}_${field}`, type, indexed: !!elements, columns };
  });
  return { name: array, length: rowLength * (count ?? 1), row, accessors };
}

/** `start` is the index of the value's first vector, `length` is in words, and `component` is the first of those. */
function valueColumns(array: string, start: string, length: number, component: number): string[] {
  if (length < 4) return [`${array}[${start}].${'xyzw'.slice(component, component + length)}`];
  return Array.from({ length: length / 4 }, (_, column) => `${array}[${start}+${column}]`);
}

function elementColumns(array: string, start: string, length: number): string[] {
  // Reading one word, and not its whole vector, makes the loop over lights a quarter faster on a software rasteriser.
  if (length === 1) return [`${array}[${start}+(index>>2)][index&3]`];
  return valueColumns(array, `${start}+${length / 4}*index`, length, 0);
}
