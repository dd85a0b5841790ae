/** Buffers, and the vertex arrays that point at them. */
import type { BufferDescriptor, BufferHandle, Draw, VertexAttribute, VertexLayout } from '../../src/backend';
import { BUFFER_TARGETS, VERTEX_TYPES } from './enums';

export interface DriverBuffer extends BufferHandle {
  readonly raw: WebGLBuffer;
  readonly size: number;
  /** The vertex arrays that have this buffer in slot 0, by the id of their layout. */
  readonly arrays: (VertexArray | undefined)[];
  /** Every vertex array that has pointed here. They go with the buffer, since GL would keep its memory for them. */
  readonly users: Set<VertexArray>;
}

/** A pipeline's vertex layouts. Equal layouts have one id, and so share vertex arrays. */
export interface VertexInput {
  readonly id: number;
  readonly layouts: readonly PointerLayout[];
}

interface PointerLayout extends VertexLayout {
  readonly attributes: readonly Pointer[];
}

/** An attribute with its format in GL's terms. */
interface Pointer extends VertexAttribute {
  readonly size: number;
  readonly type: GLenum;
  readonly normalized: boolean;
  readonly integer: boolean;
}

interface VertexArray {
  readonly raw: WebGLVertexArrayObject;
  readonly id: number;
  /** The buffer in slot 0, which keeps this array. */
  readonly owner: DriverBuffer;
  readonly used: Set<DriverBuffer>;
  readonly buffers: DriverBuffer[];
  readonly offsets: number[];
  indices: DriverBuffer | undefined;
}

export function createBuffer(gl: WebGL2RenderingContext, { usage, size }: BufferDescriptor): DriverBuffer {
  const raw = gl.createBuffer();
  // A buffer's first binding decides whether it holds indices. Between submits no vertex array is bound to capture it.
  gl.bindBuffer(BUFFER_TARGETS[usage], raw);
  gl.bufferData(BUFFER_TARGETS[usage], size, usage === 'uniform' ? gl.DYNAMIC_DRAW : gl.STATIC_DRAW);
  return { kind: 'buffer', raw, size, arrays: [], users: new Set() };
}

export function deleteBuffer(gl: WebGL2RenderingContext, { raw, users }: DriverBuffer): void {
  for (const array of users) {
    gl.deleteVertexArray(array.raw);
    array.owner.arrays[array.id] = undefined;
    for (const buffer of array.used) buffer.users.delete(array);
  }
  gl.deleteBuffer(raw);
}

export function createVertexInput(id: number, layouts: readonly VertexLayout[]): VertexInput {
  return { id, layouts: layouts.map((layout) => ({ ...layout, attributes: layout.attributes.map(toPointer) })) };
}

function toPointer(attribute: VertexAttribute): Pointer {
  const [scalar, size = 1] = attribute.format.split('x');
  return {
    ...attribute,
    size: Number(size),
    type: VERTEX_TYPES[scalar],
    normalized: scalar.includes('norm'),
    integer: scalar.includes('int'),
  };
}

/**
 * Binds a draw's buffers, re-pointing only what differs from the last draw that had the same first buffer and layout.
 * Returns the vertex array now bound, to be passed back as `bound`.
 */
export function bindVertices(
  gl: WebGL2RenderingContext,
  input: VertexInput,
  draw: Draw,
  bound: WebGLVertexArrayObject | null,
): WebGLVertexArrayObject | null {
  const { id, layouts } = input;
  const indices = draw.indexBuffer as DriverBuffer | undefined;
  if (!layouts.length) {
    if (bound) gl.bindVertexArray(null);
    if (indices) gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices.raw);
    return null;
  }

  const owner = draw.vertexBuffers[0] as DriverBuffer;
  const array = (owner.arrays[id] ??= createVertexArray(gl, input, owner));
  if (array.raw !== bound) gl.bindVertexArray(array.raw);
  for (let slot = 0; slot < layouts.length; slot++) {
    const buffer = draw.vertexBuffers[slot] as DriverBuffer;
    const offset = draw.vertexOffsets[slot];
    if (buffer === array.buffers[slot] && offset === array.offsets[slot]) continue;
    if (buffer !== array.buffers[slot]) link(array, buffer);
    array.buffers[slot] = buffer;
    array.offsets[slot] = offset;
    point(gl, layouts[slot], buffer, offset);
  }
  if (indices && indices !== array.indices) {
    array.indices = indices;
    link(array, indices);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices.raw);
  }
  return array.raw;
}

function createVertexArray(gl: WebGL2RenderingContext, { id, layouts }: VertexInput, owner: DriverBuffer): VertexArray {
  const raw = gl.createVertexArray();
  gl.bindVertexArray(raw);
  for (const { step, attributes } of layouts) {
    for (const { location } of attributes) {
      gl.enableVertexAttribArray(location);
      if (step === 'instance') gl.vertexAttribDivisor(location, 1);
    }
  }
  return { raw, id, owner, used: new Set(), buffers: [], offsets: [], indices: undefined };
}

function link(array: VertexArray, buffer: DriverBuffer): void {
  array.used.add(buffer);
  buffer.users.add(array);
}

function point(gl: WebGL2RenderingContext, layout: PointerLayout, buffer: DriverBuffer, start: number): void {
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer.raw);
  for (let i = 0; i < layout.attributes.length; i++) {
    const { location, size, type, normalized, integer, offset } = layout.attributes[i];
    if (integer) gl.vertexAttribIPointer(location, size, type, layout.stride, start + offset);
    else gl.vertexAttribPointer(location, size, type, normalized, layout.stride, start + offset);
  }
}
