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
    const offset = struct.offsets[field];
    const length = TYPE_LENGTHS[type];
    const columnCount = Math.ceil(length / 4);
    const rowStart = row ? `${rowLength}*${row}+` : '';
    const elementStart = elements ? `${columnCount}*index+` : '';
    const swizzle = length < 4 ? `.${'xyzw'.slice(offset % 4, (offset % 4) + length)}` : '';
    const columns = Array.from({ length: columnCount }, (_, column) => {
      return `${array}[${rowStart}${elementStart}${Math.floor(offset / 4) + column}]${swizzle}`;
    });
    return { name: `${name}_${field}`, type, indexed: !!elements, columns };
  });
  return { name: array, length: rowLength * (count ?? 1), row, accessors };
}
