import type { VertexFormat, VertexLayout } from '../backend/pipeline';
import type { ValueType } from './struct';

/** For each type of attribute: its format in a buffer, its length there in 4-byte words, and what shaders see. */
const ATTRIBUTE_TYPES = {
  float: ['float32', 1, 'float'],
  vec2: ['float32x2', 2, 'vec2'],
  vec3: ['float32x3', 3, 'vec3'],
  vec4: ['float32x4', 4, 'vec4'],
  bytes: ['unorm8x4', 1, 'vec4'],
} as const satisfies Record<string, [VertexFormat, number, ValueType]>;

export type AttributeType = keyof typeof ATTRIBUTE_TYPES;

/** The type of an attribute that has from one to four floats. */
export function floatsType(size: number): AttributeType {
  return size > 1 ? (`vec${size}` as AttributeType) : 'float';
}

/** The name in shaders of an attribute that a user gave to a mesh or an instancer. */
export function userAttribute(name: string): string {
  return `a_user_${name}`;
}

/** The attributes that lie side by side in one vertex buffer. */
export interface VertexFields<Field extends string = string> {
  readonly step: VertexLayout['step'];
  readonly fields: Readonly<Record<Field, AttributeType>>;
  /** Where each field starts, in 4-byte words. */
  readonly offsets: Readonly<Record<Field, number>>;
  /** The stride, in 4-byte words. */
  readonly length: number;
}

export function defineVertexFields<Field extends string>(
  step: VertexLayout['step'],
  fields: Record<Field, AttributeType>,
): VertexFields<Field> {
  const offsets = {} as Record<Field, number>;
  let length = 0;
  for (const field in fields) {
    offsets[field] = length;
    length += ATTRIBUTE_TYPES[fields[field]][1];
  }
  return { step, fields, offsets, length };
}

/** Every attribute as shaders see it. Its place in the list is its location. */
export function listAttributes(buffers: readonly VertexFields[]): [name: string, type: ValueType][] {
  return buffers.flatMap(({ fields }) =>
    Object.entries(fields).map(([name, type]): [string, ValueType] => [name, ATTRIBUTE_TYPES[type][2]]),
  );
}

export function vertexLayouts(buffers: readonly VertexFields[]): VertexLayout[] {
  let location = 0;
  return buffers.map(({ step, fields, offsets, length }) => ({
    step,
    stride: 4 * length,
    attributes: Object.entries(fields).map(([name, type]) => ({
      location: location++,
      format: ATTRIBUTE_TYPES[type][0],
      offset: 4 * offsets[name],
    })),
  }));
}
