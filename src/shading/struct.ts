/** Each type's length in 4-byte words, by its name in GLSL. */
export const TYPE_LENGTHS = { float: 1, uint: 1, vec2: 2, vec3: 3, vec4: 4, mat2x4: 8, mat3x4: 12, mat4: 16 };

export type ValueType = keyof typeof TYPE_LENGTHS;

/** An array has no padding between its elements. */
export type FieldType = ValueType | readonly [type: 'float' | 'uint' | 'vec4' | 'mat2x4' | 'mat4', count: number];

/** The layout of a uniform buffer, described once for both shading languages and for the code that fills it. */
export interface Struct<Field extends string = string> {
  readonly name: string;
  readonly fields: Readonly<Record<Field, FieldType>>;
  /** Where each field starts, in 4-byte words. */
  readonly offsets: Readonly<Record<Field, number>>;
  /** In 4-byte words, padded to a whole vec4. */
  readonly length: number;
  /** Whether it came from `definePackedStruct`. */
  readonly packed: boolean;
}

/** Shaders read the field `eye` of a slot `view` as `view.eye`. */
export function defineStruct<Field extends string>(name: string, fields: Record<Field, ValueType>): Struct<Field> {
  return { name, fields, ...layOut(fields), packed: false };
}

/**
 * A struct that may hold arrays, or be a row of a table. Shaders see one array of vectors, and read the fields of a
 * slot `lights` through generated functions: `lights_ambient()`, or `lights_records(index)` for an array.
 *
 * WebGL2 needs this form. Firefox 115 counts a struct against a limit of 16 KiB of private variables, and on
 * Direct3D 11 a large array compiles quickly only as the sole member of its block.
 */
export function definePackedStruct<Field extends string>(
  name: string,
  fields: Record<Field, FieldType>,
): Struct<Field> {
  return { name, fields, ...layOut(fields), packed: true };
}

export function listFields({ fields }: Struct): [name: string, type: ValueType, count?: number][] {
  return Object.entries(fields).map(([name, type]) => [name, ...typeAndCount(type)]);
}

/** Arrays aside, these are the rules of both std140 and WGSL. */
function layOut<Field extends string>(fields: Record<Field, FieldType>): Pick<Struct<Field>, 'offsets' | 'length'> {
  const offsets = {} as Record<Field, number>;
  let end = 0;
  for (const field in fields) {
    const [type, count] = typeAndCount(fields[field]);
    const length = TYPE_LENGTHS[type];
    const alignment = count || length > 2 ? 4 : length;
    offsets[field] = Math.ceil(end / alignment) * alignment;
    end = offsets[field] + length * (count ?? 1);
  }
  return { offsets, length: Math.ceil(end / 4) * 4 };
}

function typeAndCount(field: FieldType): readonly [type: ValueType, count?: number] {
  return typeof field === 'string' ? [field] : field;
}
