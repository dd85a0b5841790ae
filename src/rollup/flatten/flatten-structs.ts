/**
 * Replaces every struct in naga's GLSL with one variable for each of its fields, because many Adreno drivers hold a
 * struct's members at 16 bits. It also leaves uniform arrays where they are, in place of the copies that naga makes:
 * Firefox 115 refuses a shader with more than 16 KiB of variables.
 */
import { parse } from '@shaderfrog/glsl-parser/index.js';
import type {
  DeclarationStatementNode,
  FunctionNode,
  InterfaceDeclaratorNode,
} from '@shaderfrog/glsl-parser/ast/index.js';
import { BodyWriter, isReadInPlace, type FindFunction, type FlatFunction } from './body-writer';
import { Symbols, textOf } from './symbols';
import { declareLeaf, leafTypes, type Leaf, type LeafType, type Value } from './values';

export interface FlattenOptions {
  /** The functions to keep, with all that they call. They keep their names. */
  readonly roots: readonly string[];
  /** Functions that are defined elsewhere in the end, so that calls of them stay as they are. */
  readonly external: readonly string[];
  /** The names of the fields of the uniform struct, as they were before naga changed those that GLSL reserves. */
  readonly uniformNames: readonly string[];
  /** Global structs that are defined elsewhere in the end. Each keeps its `fields`, and is spelt as `code`. */
  readonly records: readonly { readonly name: string; readonly code: string; readonly fields: readonly string[] }[];
}

/** Gives the global variables and the functions, one a line, without the declarations of uniforms and textures. */
export function flattenStructs(shader: string, options: FlattenOptions): string {
  return new Flattener(shader, options).lines.join('\n');
}

class Flattener {
  readonly lines: string[] = [];
  readonly #symbols: Symbols;
  readonly #globals: BodyWriter;
  readonly #definitions = new Map<string, FunctionNode>();
  /** By the function's name and the uniform arrays among its arguments. */
  readonly #written = new Map<string, FlatFunction>();

  constructor(shader: string, options: FlattenOptions) {
    const { roots, external } = options;
    this.#symbols = new Symbols(shader);
    this.#globals = new BodyWriter(this.#symbols, this.#findFunction);
    for (const node of parse(shader, { quiet: true }).program) {
      if (node.type === 'function') this.#definitions.set(node.prototype.header.name.identifier, node);
      if (node.type === 'declaration_statement') this.#declareGlobal(node, options);
    }
    for (const name of external) this.#definitions.delete(name);
    this.lines.push(...this.#globals.statements);
    for (const name of roots) this.#findFunction(name, []);
  }

  #declareGlobal(node: DeclarationStatementNode, { uniformNames, records }: FlattenOptions): void {
    const { declaration } = node;
    if (declaration.type === 'interface_declarator') return this.#bindUniforms(declaration, uniformNames);
    if (declaration.type !== 'declarator_list') return;
    const { qualifiers, specifier: { specifier } } = declaration.specified_type;
    if (specifier.type === 'struct') return this.#symbols.addStruct(specifier);
    if (qualifiers?.some((qualifier) => textOf(qualifier) === 'uniform')) return;

    const variable = declaration.declarations[0].identifier.identifier;
    const type = this.#symbols.typeOf(declaration.specified_type.specifier);
    // naga adds a suffix to a name that a local variable has too, or that GLSL reserves.
    const record = records.find(({ name }) => type.kind === 'struct' && variable.replace(/_\d*$/, '') === name);
    if (!record) return this.#globals.write(node);
    const leaves = record.fields.map((field): Leaf => ({ code: `${record.code}.${field}` }));
    this.#globals.variables.set(variable, { type, leaves });
  }

  /** naga's block has one member, which is the user's struct. None of its fields is a struct. */
  #bindUniforms(block: InterfaceDeclaratorNode, uniformNames: readonly string[]): void {
    const { specified_type: { specifier }, declarations: [{ identifier }] } = block.declarations[0].declaration;
    const variable = identifier.identifier;
    const leaves = uniformNames.map((name): Leaf => ({ code: `${variable}.${name}`, isUniform: true }));
    this.#globals.variables.set(variable, { type: this.#symbols.typeOf(specifier), leaves });
  }

  readonly #findFunction: FindFunction = (name, args) => {
    const definition = this.#definitions.get(name);
    if (!definition) return undefined;
    const inPlace = args.flatMap(({ type, leaves }, position) =>
      leafTypes(type).flatMap((leafType, at) =>
        isReadInPlace(leaves[at], leafType) ? `${position} ${at} ${leaves[at].code}` : [],
      ),
    );
    const key = [name, ...inPlace].join();
    let flat = this.#written.get(key);
    if (!flat) {
      flat = this.#writeFunction(inPlace.length ? this.#symbols.newName(name) : name, definition, args);
      this.#written.set(key, flat);
    }
    return flat;
  };

  #writeFunction(name: string, { prototype, body }: FunctionNode, args: readonly Value[]): FlatFunction {
    const writer = new BodyWriter(this.#symbols, this.#findFunction, this.#globals.variables);
    const signature: string[] = [];
    const addParameter = (qualifiers: readonly string[], variable: string, type: LeafType): Leaf => {
      signature.push([...qualifiers, declareLeaf(variable, type)].join(' '));
      return { code: variable };
    };

    const parameters = (prototype.parameters ?? []).map((parameter, position) => {
      const { qualifier, specifier, identifier, quantifier } = parameter;
      const qualifiers = (qualifier ?? []).map(textOf);
      const type = this.#symbols.typeOf(specifier, quantifier);
      const leaves = leafTypes(type).map((leafType, at) => {
        const given = args[position]?.leaves[at];
        if (given && isReadInPlace(given, leafType)) return given;
        return addParameter(qualifiers, this.#symbols.leafName(identifier.identifier, leafType), leafType);
      });
      writer.variables.set(identifier.identifier, { type, leaves });
      return { type, isPointer: qualifiers.includes('inout') };
    });

    const result = this.#symbols.typeOf(prototype.header.returnType.specifier);
    if (result.kind !== 'plain') {
      const leaves = leafTypes(result).map((type) => {
        return addParameter(['out'], this.#symbols.newName(['returned', ...type.path].join('_')), type);
      });
      writer.result = { type: result, leaves };
    }

    writer.write(body);
    const returnType = result.kind === 'plain' ? result.name : 'void';
    this.lines.push(`${returnType} ${name}(${signature.join(', ')}) ${writer.statements.join(' ')}`);
    return { name, result, parameters };
  }
}
