import type {
  AstNode,
  DeclaratorListNode,
  FunctionCallNode,
  SwitchCaseNode,
} from '@shaderfrog/glsl-parser/ast/index.js';
import { textOf, type Symbols } from './symbols';
import {
  construct,
  copyLeaf,
  declareLeaf,
  leafTypes,
  plainValue,
  readLeaf,
  select,
  subscript,
  type Leaf,
  type LeafType,
  type Type,
  type Value,
} from './values';

/** A function as it is after flattening. */
export interface FlatFunction {
  readonly name: string;
  /** Unless it is plain, its leaves are `out` parameters after the others. */
  readonly result: Type;
  readonly parameters: readonly { readonly type: Type; readonly isPointer: boolean }[];
}

/** Gives the flat form of a function for these arguments, or undefined for one that the shader doesn't define. */
export type FindFunction = (name: string, args: readonly Value[]) => FlatFunction | undefined;

/** A uniform array is never passed. The function is written again for each one, and reads it in place. */
export function isReadInPlace(leaf: Leaf, type: LeafType): boolean {
  return !!leaf.isUniform && type.count !== undefined;
}

/**
 * Writes the statements of one function, or the global declarations, with no structs. It relies on the form of naga's
 * output: every load and every call with effects is a statement of its own, so an expression can be split or repeated.
 */
export class BodyWriter {
  readonly statements: string[] = [];
  readonly variables: Map<string, Value>;
  /** The `out` parameters, in a function that returns a struct or an array. */
  result: Value | undefined;
  readonly #symbols: Symbols;
  readonly #findFunction: FindFunction;

  constructor(symbols: Symbols, findFunction: FindFunction, globals?: ReadonlyMap<string, Value>) {
    this.#symbols = symbols;
    this.#findFunction = findFunction;
    this.variables = new Map(globals);
  }

  write(node: AstNode): void {
    switch (node.type) {
      case 'declaration_statement':
        return this.#declare(node.declaration as DeclaratorListNode);
      case 'expression_statement':
        return this.#run(node.expression);
      case 'return_statement':
        return this.#return(node.expression);
      case 'compound_statement':
        return this.#block('', node.statements);
      case 'if_statement':
        this.#block(`if (${this.#code(node.condition)}) `, [node.body]);
        // The first node is the keyword.
        if (node.else) this.#block('else ', node.else.slice(1));
        return;
      case 'while_statement':
        return this.#block(`while (${this.#code(node.condition)}) `, [node.body]);
      case 'do_statement':
        this.#block('do ', [node.body]);
        return this.#emit(`while (${this.#code(node.expression)});`);
      case 'switch_statement':
        return this.#block(`switch (${this.#code(node.expression)}) `, node.cases);
      case 'switch_case':
      case 'default_case':
        this.#emit(node.type === 'switch_case' ? `case ${textOf(node.test)}:` : 'default:');
        return (node as SwitchCaseNode).statements.forEach((statement) => this.write(statement));
      case 'break_statement':
      case 'continue_statement':
      case 'discard_statement':
        return this.#emit(textOf(node));
      default:
        throw new Error(`naga wrote a statement of an unexpected kind: ${textOf(node)}`);
    }
  }

  #emit(...statements: string[]): void {
    this.statements.push(...statements);
  }

  #block(head: string, nodes: readonly AstNode[]): void {
    const [first] = nodes;
    const isBraced = head && nodes.length === 1 && first.type === 'compound_statement';
    this.#emit(`${head}{`);
    for (const node of isBraced ? first.statements : nodes) this.write(node);
    this.#emit('}');
  }

  #declare({ specified_type: { qualifiers, specifier }, declarations }: DeclaratorListNode): void {
    const prefix = (qualifiers ?? []).map((qualifier) => `${textOf(qualifier)} `).join('');
    for (const { identifier, quantifier, initializer } of declarations) {
      const type = this.#symbols.typeOf(specifier, quantifier);
      const initial = initializer && this.#evaluate(initializer);
      const leaves = leafTypes(type).map((leafType, at): Leaf => {
        const source = initial?.leaves[at];
        // naga starts a `var` from a constant, so a variable that starts from a uniform is never assigned to.
        if (source && isReadInPlace(source, leafType)) return source;
        const name = this.#symbols.leafName(identifier.identifier, leafType);
        this.#emit(`${prefix}${declareLeaf(name, leafType)}${source ? ` = ${readLeaf(source, leafType)}` : ''};`);
        return { code: name };
      });
      this.variables.set(identifier.identifier, { type, leaves });
    }
  }

  #run(expression: AstNode): void {
    if (expression.type === 'assignment') {
      return this.#assign(this.#evaluate(expression.left), this.#evaluate(expression.right));
    }
    const { type, leaves } = this.#evaluate(expression);
    if (type.kind === 'plain' && leaves.length) this.#emit(`${leaves[0].code};`);
  }

  #return(expression: AstNode | undefined): void {
    if (expression && !this.result) return this.#emit(`return ${this.#code(expression)};`);
    if (expression && this.result) this.#assign(this.result, this.#evaluate(expression));
    this.#emit('return;');
  }

  #assign(target: Value, source: Value): void {
    for (const [at, type] of leafTypes(target.type).entries()) {
      this.#emit(...copyLeaf(target.leaves[at], source.leaves[at], type));
    }
  }

  #code(node: AstNode): string {
    return this.#evaluate(node).leaves[0].code;
  }

  #evaluate(node: AstNode): Value {
    switch (node.type) {
      case 'identifier':
        return this.variables.get(node.identifier) ?? plainValue(node.identifier);
      case 'postfix':
        return this.#access(this.#evaluate(node.expression), node.postfix);
      case 'function_call':
        return this.#call(node);
      case 'group': {
        const inner = this.#evaluate(node.expression);
        return inner.type.kind === 'plain' ? plainValue(`(${inner.leaves[0].code})`) : inner;
      }
      case 'unary':
        return plainValue(`${node.operator.literal}${this.#code(node.expression)}`);
      case 'binary':
        return plainValue(`${this.#code(node.left)} ${node.operator.literal} ${this.#code(node.right)}`);
      case 'ternary':
        return plainValue(`${this.#code(node.expression)} ? ${this.#code(node.left)} : ${this.#code(node.right)}`);
      case 'bool_constant':
      case 'int_constant':
      case 'uint_constant':
      case 'float_constant':
        return plainValue(node.token);
      default:
        throw new Error(`naga wrote an expression of an unexpected kind: ${textOf(node)}`);
    }
  }

  /** Applies a chain of fields and subscripts. */
  #access(value: Value, node: AstNode): Value {
    switch (node.type) {
      case 'field_selection':
        return select(value, textOf(node.selection));
      case 'quantifier':
        return subscript(value, this.#code(node.expression));
      case 'postfix':
        return this.#access(this.#access(value, node.expression), node.postfix);
      default:
        throw new Error(`naga wrote a postfix of an unexpected kind: ${textOf(node)}`);
    }
  }

  #call({ identifier: callee, args: nodes }: FunctionCallNode): Value {
    // The parser lists the commas among the arguments.
    const args = nodes.filter((node) => node.type !== 'literal').map((node) => this.#evaluate(node));
    const name = textOf(callee);
    const type = callee.type === 'type_specifier' ? this.#symbols.typeOf(callee) : this.#symbols.namedType(name);
    if (type.kind !== 'plain') return construct(type, args);
    if (name === 'naga_modf') return modf(args[0]);
    const flat = this.#findFunction(name, args);
    if (flat) return this.#callFlat(flat, args);
    return plainValue(`${name}(${args.map(({ leaves }) => leaves[0].code).join(', ')})`);
  }

  #callFlat({ name, result, parameters }: FlatFunction, args: readonly Value[]): Value {
    const copiesBack: string[] = [];
    const inputs = parameters.flatMap(({ type, isPointer }, position) =>
      leafTypes(type).flatMap((leafType, at) => {
        const leaf = args[position].leaves[at];
        if (isReadInPlace(leaf, leafType)) return [];
        if (!isPointer || !leaf.start) return readLeaf(leaf, leafType);
        // A part of an array can't be an `inout` argument.
        const copy = this.#temporary('part', leafType, readLeaf(leaf, leafType));
        copiesBack.push(...copyLeaf(leaf, copy, leafType));
        return copy.code;
      }),
    );

    const outputs = result.kind === 'plain' ? [] : leafTypes(result).map((type) => this.#temporary('result', type));
    const call = `${name}(${[...inputs, ...outputs.map(({ code }) => code)].join(', ')})`;
    if (result.kind === 'plain' && !copiesBack.length) return plainValue(call);
    if (result.kind === 'plain' && result.name !== 'void') {
      outputs.push(this.#temporary('result', leafTypes(result)[0], call));
    } else {
      this.#emit(`${call};`);
    }
    this.#emit(...copiesBack);
    // The call has been made, so a statement that only calls has nothing left to write.
    return { type: result, leaves: outputs };
  }

  #temporary(purpose: string, type: LeafType, initial?: string): Leaf {
    const name = this.#symbols.newName([purpose, ...type.path].join('_'));
    this.#emit(`${declareLeaf(name, type)}${initial ? ` = ${initial}` : ''};`);
    return { code: name };
  }
}

/**
 * naga overloads its helper for `modf` by the argument's type, which is not known here. So this writes what the helper
 * would return, as WGSL defines it.
 */
function modf({ type, leaves: [{ code }] }: Value): Value {
  return {
    type: { kind: 'struct', fields: new Map([['fract_', type], ['whole', type]]) },
    leaves: [{ code: `(${code} - trunc(${code}))` }, { code: `trunc(${code})` }],
  };
}
