/** Splits shader code at its top level. That is enough to rename its globals; the rest is left to the compilers. */
import type { ShaderLanguage } from '../backend/pipeline';
import { isName, tokenize, type Token } from './tokens';

export interface Declaration {
  readonly tokens: readonly Token[];
  /** The text outside brackets, where `(` and `{` stand for all that they enclose. */
  readonly outline: readonly string[];
  /** The globals that it declares. */
  readonly names: readonly string[];
  readonly isFunction: boolean;
}

const WGSL_KEYWORD = /^(fn|struct|const|var|alias|override)$/;

export function parseDeclarations(code: string, language: ShaderLanguage): Declaration[] {
  const tokens = tokenize(code, language);
  const declarations: Declaration[] = [];
  let start = 0;
  let depth = 0;
  let outline: string[] = [];
  tokens.forEach(({ text, line }, at) => {
    const next = tokens[at + 1];
    if (!depth && text !== '[') outline.push(text);
    if ('([{'.includes(text)) depth++;
    if (')]}'.includes(text)) depth--;
    const inStruct = outline.includes('struct');
    if (inStruct && depth === 1) tokens[at].member ||= isField(tokens[at - 1].text, next?.text, language);

    const ends =
      tokens[start].text === '#'
        ? next?.line > line && text !== '\\'
        : !depth && (text === ';' || (text === '}' && !(inStruct && language === 'glsl')));
    if (!ends && next) return;
    const names = language === 'wgsl' ? wgslNames(outline) : glslNames(outline);
    const isFunction = text === '}' && !inStruct && !outline.includes('=');
    declarations.push({ tokens: tokens.slice(start, at + 1), outline, names, isFunction });
    start = at + 1;
    outline = [];
  });
  return declarations;
}

function isField(before: string, after: string | undefined, language: ShaderLanguage): boolean {
  if (language === 'wgsl') return after === ':';
  return after === ';' || after === ',' || (after === '[' && before !== '{' && before !== ';');
}

function wgslNames(outline: readonly string[]): string[] {
  const keyword = outline.findIndex((text) => WGSL_KEYWORD.test(text));
  const name = outline[(outline[keyword + 1] === '<' ? outline.indexOf('>') : keyword) + 1];
  return keyword >= 0 && isName(name) ? [name] : [];
}

function glslNames(outline: readonly string[]): string[] {
  if (outline[0] === '#') return outline[1] === 'define' ? outline.slice(2, 3) : [];
  if (outline[0] === 'precision') return [];
  const followsType = (at: number): boolean => isName(outline[at - 1]) || /^[,{]$/.test(outline[at - 1]);
  return outline.filter((text, at) => isName(text) && followsType(at) && /^[(=;,{]$/.test(outline[at + 1]));
}

/** `roots` and everything that they use, directly or not, in the order of the code. */
export function withDependencies(all: readonly Declaration[], roots: readonly Declaration[]): Declaration[] {
  const used = new Set(roots);
  for (const { tokens } of used) {
    const mentioned = new Set(tokens.flatMap(({ text, member }) => (member ? [] : text)));
    for (const other of all) if (other.names.some((name) => mentioned.has(name))) used.add(other);
  }
  return all.filter((declaration) => used.has(declaration));
}

export function tokensOf(declarations: readonly Declaration[]): Token[] {
  return declarations.flatMap(({ tokens }) => tokens);
}
