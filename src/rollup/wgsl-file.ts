import { EFFECT, fitContract, MATERIAL, RECT, signatureOf, type Contract, type Hook } from '../custom/contract';
import { parseDeclarations, tokensOf, type Declaration } from '../custom/declarations';
import type { RecordName } from '../custom/link-records';
import { print, type Token } from '../custom/tokens';
import { SourceError } from './source-error';

/** What no declaration's outline may hold, and why. */
const REFUSED: [pattern: RegExp, reason: string][] = [
  [/@ (vertex|fragment|compute)\b/, 'The renderer writes the entry points. Write plain functions.'],
  [/var < (storage|workgroup|immediate)\b/, 'WebGL2 has no such memory. Use uniforms or a texture.'],
  [/^(enable|requires)\b/, 'WebGL2 has no WGSL extensions.'],
  [/\boverride\b/, 'WebGL2 has no overrides. Use a const or a uniform.'],
];

export const structOf = (record: RecordName): string => record[0].toUpperCase() + record.slice(1);

export const lineOf = ({ tokens }: Declaration): number => tokens[0].line;

/** A user's WGSL file, split into its declarations. */
export class WgslFile {
  readonly declarations: readonly Declaration[];
  /** The variables that the renderer binds: uniforms, textures and samplers. A binding's number is its place here. */
  readonly resources: readonly Declaration[];

  constructor(text: string) {
    // The renderer sets the one diagnostic that matters, and directives can't follow its declarations.
    this.declarations = parseDeclarations(text, 'wgsl').filter(({ outline }) => outline[0] !== 'diagnostic');
    this.resources = this.declarations.filter((each) => isVariable(each) && !each.outline.includes('private'));
    this.declarations.forEach(checkDeclaration);
  }

  find(name: string): Declaration | undefined {
    return this.declarations.find(({ names }) => names.includes(name));
  }

  /** The kind of shader that the file is, judged by its functions' names and parameters. */
  get contract(): Contract | undefined {
    const fits = ({ name, parameters }: Hook): boolean =>
      !!this.find(name)?.tokens.some(({ text }) => parameters.includes(text));
    const contracts = [MATERIAL, EFFECT, RECT].map((contract) => fitContract(contract, this.declarations));
    return contracts.find(({ hooks }) => hooks.some(fits));
  }

  /** Those of its contract that the file has. */
  get hooks(): Hook[] {
    return this.contract?.hooks.filter(({ name }) => this.find(name)) ?? [];
  }

  /** The variable `attributes` or `varyings` of a material, where its struct has that name with a capital. */
  findRecord(name: RecordName): Declaration | undefined {
    const variable = this.contract?.hasVertices ? this.find(name) : undefined;
    return variable?.outline.join(' ').endsWith(`var < private > ${name} : ${structOf(name)} ;`) ? variable : undefined;
  }

  requireContract(): Contract {
    if (this.contract) return this.contract;
    const hooks = [MATERIAL, EFFECT, RECT].flatMap((contract) => contract.hooks);
    const near = hooks.map(({ name }) => this.find(name)).find(Boolean);
    const reason = `The file has no function to run. Write one of: ${hooks.map(signatureOf).join('; ')}.`;
    throw new SourceError(near ? lineOf(near) : 1, reason);
  }

  /** Some declarations as a compiler wants them, with every resource bound. Lines keep their numbers. */
  bound(declarations = this.declarations): string {
    return print(declarations.flatMap((declaration) => {
      const index = this.resources.indexOf(declaration);
      return index < 0 ? declaration.tokens : respell(declaration, { var: `@group(0) @binding(${index}) var` });
    }));
  }

  /** The code as the renderer wants it, which declares the uniforms and textures itself. */
  unbound(): string {
    return print(tokensOf(this.declarations.filter((declaration) => !this.resources.includes(declaration))));
  }

  get tokens(): Token[] {
    return tokensOf(this.declarations);
  }
}

function checkDeclaration(declaration: Declaration): void {
  for (const [pattern, reason] of REFUSED) {
    const found = pattern.exec(declaration.outline.join(' '));
    if (found) throw new SourceError(lineOf(declaration), `"${found[1] ?? found[0]}" can't be used. ${reason}`);
  }
}

function isVariable({ outline, isFunction }: Declaration): boolean {
  return !isFunction && outline.includes('var');
}

/** A variable's tokens without its attributes, and with some words replaced. */
function respell({ tokens }: Declaration, words: Record<string, string>): Token[] {
  const replacements = new Map(Object.entries(words));
  const bare = tokens.slice(tokens.findIndex(({ text }) => text === 'var'));
  return bare.map((token) => ({ ...token, text: replacements.get(token.text) ?? token.text }));
}
