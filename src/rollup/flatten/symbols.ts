import { generate } from '@shaderfrog/glsl-parser/index.js';
import type { ArraySpecifierNode, AstNode, StructNode, TypeSpecifierNode } from '@shaderfrog/glsl-parser/ast/index.js';
import type { LeafType, Type } from './values';

/** GLSL and WebGL reserve the first prefixes, and the renderer puts the others on names in a user's code. */
const RESERVED_PREFIX = /^(gl|_?webgl|my|diptych)_/;

export function textOf(node: AstNode): string {
  return generate(node).trim();
}

/** The structs that a shader declares, and the names that are taken in it. */
export class Symbols {
  readonly #structs = new Map<string, Type>();
  readonly #names: Set<string>;

  constructor(shader: string) {
    this.#names = new Set(shader.match(/\w+/g));
  }

  addStruct({ typeName, declarations }: StructNode): void {
    const fields = new Map<string, Type>();
    for (const { declaration } of declarations) {
      for (const { identifier, quantifier } of declaration.declarations) {
        fields.set(identifier.identifier, this.typeOf(declaration.specified_type.specifier, quantifier));
      }
    }
    this.#structs.set(typeName.identifier, { kind: 'struct', fields });
  }

  /** GLSL puts an array's length after either the type or the variable's name. `afterName` is the second. */
  typeOf({ specifier, quantifier }: TypeSpecifierNode, afterName?: readonly ArraySpecifierNode[]): Type {
    const element = this.namedType(textOf(specifier));
    const size = quantifier?.[0] ?? afterName?.[0];
    return size ? { kind: 'array', element, length: Number(textOf(size.expression)) } : element;
  }

  namedType(name: string): Type {
    return this.#structs.get(name) ?? { kind: 'plain', name };
  }

  /** The name of the variable that holds one leaf of `variable`. */
  leafName(variable: string, { path }: LeafType): string {
    return path.length ? this.newName([variable, ...path].join('_')) : variable;
  }

  /** A valid name that is like `wanted`, and is used nowhere else. */
  newName(wanted: string): string {
    // GLSL also reserves every name with two underscores in a row.
    const base = wanted.replace(/_+/g, '_').replace(/_$/, '').replace(RESERVED_PREFIX, 'a$&');
    let name = base;
    for (let number = 2; this.#names.has(name); number++) name = `${base}_${number}`;
    this.#names.add(name);
    return name;
  }
}
