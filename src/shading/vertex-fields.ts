import type { VertexFormat, VertexLayout } from '../backend/pipeline';
import { describeQuantization, type Quantization } from '../geometry/quantization';
import type { ValueType } from './struct';

/** How an attribute is stored. Steps see floats in every case. */
export type AttributeType = 'float' | `vec${2 | 3 | 4}` | `${Quantization}x${2 | 3 | 4}`;

/** An attribute as steps see it. If it reaches the entry point as integers, the letter says of which kind. */
export type Attribute = readonly [name: string, type: ValueType, integers?: 'u' | 'i'];

interface AttributeFacts {
  /** How many numbers it has, and their length in 4-byte words. */
  readonly size: number;
  readonly words: number;
  readonly format: VertexFormat;
  readonly quantization?: Quantization;
}

export function describeAttribute(type: AttributeType): AttributeFacts {
  const size = Number(type.slice(-1)) || 1;
  if (!type.includes('x')) return { size, words: size, format: `float32${size > 1 ? `x${size}` : ''}` as VertexFormat };
  const quantization = type.slice(0, -2) as Quantization;
  const words = Math.ceil((size * describeQuantization(quantization).bits) / 32);
  // No format has three small integers, but a shader may read fewer than there are.
  return { size, words, format: `${quantization}x${size > 2 ? 4 : 2}`, quantization };
}

/** The type of an attribute that has from one to four floats. */
export function floatsType(size: number): AttributeType & ValueType {
  return size > 1 ? `vec${size as 2 | 3 | 4}` : 'float';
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
    length += describeAttribute(fields[field]).words;
  }
  return { step, fields, offsets, length };
}

/** Every attribute as shaders see it. Its place in the list is its location. */
export function listAttributes(buffers: readonly VertexFields[]): Attribute[] {
  return buffers.flatMap(({ fields }) =>
    Object.entries(fields).map(([name, type]): Attribute => {
      const integers = type.startsWith('uint') ? 'u' : type.startsWith('sint') ? 'i' : undefined;
      return [name, floatsType(describeAttribute(type).size), integers];
    }),
  );
}

export function vertexLayouts(buffers: readonly VertexFields[]): VertexLayout[] {
  let location = 0;
  return buffers.map(({ step, fields, offsets, length }) => ({
    step,
    stride: 4 * length,
    attributes: Object.entries(fields).map(([name, type]) => ({
      location: location++,
      format: describeAttribute(type).format,
      offset: 4 * offsets[name],
    })),
  }));
}
