/** Each type's length in 4-byte words, by its name in GLSL. */
const LENGTHS = { float: 1, vec2: 2, vec3: 3, vec4: 4, uvec4: 4, mat2x4: 8, mat4: 16 };

export type ValueType = keyof typeof LENGTHS;

/** Arrays hold only types that fill whole vec4s, where std140 and WGSL agree on the stride. */
export type FieldType = ValueType | readonly [type: 'vec4' | 'uvec4' | 'mat2x4' | 'mat4', count: number];

/** A uniform struct, described once for both shading languages and for the code that packs it. */
export interface Struct<Field extends string = string> {
  readonly name: string;
  readonly fields: Readonly<Record<Field, FieldType>>;
  /** Where each field starts, in 4-byte words. */
  readonly offsets: Readonly<Record<Field, number>>;
  /** In 4-byte words, padded to a whole vec4. */
  readonly length: number;
}

export function defineStruct<Field extends string>(name: string, fields: Record<Field, FieldType>): Struct<Field> {
  const offsets = {} as Record<Field, number>;
  let end = 0;
  for (const field in fields) {
    const [type, count = 1] = typeAndCount(fields[field]);
    const length = LENGTHS[type];
    const alignment = length > 2 ? 4 : length;
    offsets[field] = Math.ceil(end / alignment) * alignment;
    end = offsets[field] + length * count;
  }
  return { name, fields, offsets, length: Math.ceil(end / 4) * 4 };
}

export function typeAndCount(field: FieldType): readonly [type: ValueType, count?: number] {
  return typeof field === 'string' ? [field] : field;
}

export function listFields({ fields }: Struct): [name: string, type: ValueType, count?: number][] {
  return Object.entries(fields).map(([name, type]) => [name, ...typeAndCount(type)]);
}
