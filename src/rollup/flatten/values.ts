/**
 * A GLSL value without structs is a list of leaves, one for each field at any depth. An array of structs has one array
 * for each leaf. GLSL ES 3.00 has no arrays of arrays, so arrays that this nests are joined into one, row by row.
 */

export type Type =
  | { readonly kind: 'plain'; readonly name: string }
  | { readonly kind: 'array'; readonly element: Type; readonly length: number }
  | { readonly kind: 'struct'; readonly fields: ReadonlyMap<string, Type> };

/** The type of one leaf. */
export interface LeafType {
  /** The fields that lead to it. */
  readonly path: readonly string[];
  /** A scalar, vector, matrix or sampler. */
  readonly name: string;
  /** The length of the array, if the leaf is one. */
  readonly count?: number;
}

export interface Leaf {
  /** An expression for the leaf, or for the longer array that it is a part of. */
  readonly code: string;
  /** Where it starts in that longer array. */
  readonly start?: string;
  /** The arguments, if `code` is an array's constructor. */
  readonly elements?: readonly string[];
  /** Whether it is a uniform. A uniform never changes, so its `code` can be repeated in place of a copy. */
  readonly isUniform?: boolean;
}

export interface Value {
  readonly type: Type;
  /** In the order of `leafTypes(type)`. */
  readonly leaves: readonly Leaf[];
}

/** An expression that is neither a struct nor an array. Nothing needs to know its exact type. */
export function plainValue(code: string): Value {
  return { type: { kind: 'plain', name: '' }, leaves: [{ code }] };
}

export function leafTypes(type: Type): LeafType[] {
  switch (type.kind) {
    case 'plain':
      return [{ path: [], name: type.name }];
    case 'array':
      return leafTypes(type.element).map((leaf) => ({ ...leaf, count: type.length * (leaf.count ?? 1) }));
    case 'struct':
      return [...type.fields].flatMap(([field, fieldType]) =>
        leafTypes(fieldType).map((leaf) => ({ ...leaf, path: [field, ...leaf.path] })),
      );
  }
}

/** `value.name`, which is a field or a swizzle. */
export function select({ type, leaves }: Value, name: string): Value {
  if (type.kind !== 'struct') return plainValue(`${leaves[0].code}.${name}`);
  const types = leafTypes(type);
  return { type: type.fields.get(name)!, leaves: leaves.filter((_, at) => types[at].path[0] === name) };
}

/** `value[position]`, which is an element, a column or a component. */
export function subscript({ type, leaves }: Value, position: string): Value {
  if (type.kind !== 'array') return plainValue(`${leaves[0].code}[${position}]`);
  const parts = leafTypes(type.element).map(({ count }, at): Leaf => {
    const { code, start } = leaves[at];
    // The position may be signed or unsigned, and GLSL adds only like to like.
    const offset = count ? `${count} * int(${position})` : `int(${position})`;
    if (count) return { code, start: start ? `${start} + ${offset}` : offset };
    return { code: `${code}[${start ? `${start} + ${offset}` : position}]` };
  });
  return { type: type.element, leaves: parts };
}

/** A struct from its fields, or an array from its elements. */
export function construct(type: Type, parts: readonly Value[]): Value {
  if (type.kind !== 'array') return { type, leaves: parts.flatMap(({ leaves }) => leaves) };
  const leaves = leafTypes(type.element).map(({ name, count }, at): Leaf => {
    const elements = parts.flatMap(({ leaves }) => (count ? elementsOf(leaves[at], count) : leaves[at].code));
    return { code: arrayConstructor(name, elements), elements };
  });
  return { type, leaves };
}

export function elementsOf({ code, start, elements }: Leaf, count: number): readonly string[] {
  return elements ?? Array.from({ length: count }, (_, at) => `${code}[${start ? `${start} + ` : ''}${at}]`);
}

/** An expression for all of one leaf. The renderer lets a uniform array be read only by element. */
export function readLeaf(leaf: Leaf, { name, count }: LeafType): string {
  const byElement = count && (leaf.start || leaf.isUniform);
  return byElement ? arrayConstructor(name, elementsOf(leaf, count)) : leaf.code;
}

/** The statements that copy one leaf to another. */
export function copyLeaf(target: Leaf, source: Leaf, type: LeafType): string[] {
  if (!type.count || !target.start) return [`${target.code} = ${readLeaf(source, type)};`];
  const values = elementsOf(source, type.count);
  return elementsOf(target, type.count).map((element, at) => `${element} = ${values[at]};`);
}

export function declareLeaf(variable: string, { name, count }: LeafType): string {
  return count ? `${name} ${variable}[${count}]` : `${name} ${variable}`;
}

function arrayConstructor(type: string, elements: readonly string[]): string {
  return `${type}[${elements.length}](${elements.join(', ')})`;
}
