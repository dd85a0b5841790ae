/**
 * Connects `uniforms.name` in a user's code to the renderer's uniform block. A value becomes a global variable of its
 * own, so that a time is never a struct's member, and an array is read in place. Only code that uses `uniforms` or one
 * of its arrays as a whole value gets a struct with a copy of everything.
 */
import type { ShaderLanguage } from '../backend/pipeline';
import type { Contract } from './contract';
import { tokensOf, type Declaration } from './declarations';
import { isolated } from './names';
import { fieldName, spellStruct, spellType, type UniformType, type UniformTypes } from './schema';
import type { Token } from './tokens';

export const LOAD_UNIFORMS = 'loadUniforms';

export interface LinkedUniforms {
  /** The user's code, with its reads of uniforms rewritten. */
  readonly tokens: readonly Token[];
  /** What goes before that code. */
  readonly declarations: string;
  /** The function `LOAD_UNIFORMS`, which goes after that code and runs before it. */
  readonly loader: string;
}

interface Uniform {
  readonly name: string;
  readonly type: UniformType;
  /** The global that stands for it: a variable, or for an array a function of the index. */
  readonly global: string;
  /** The function that reads it from the store. */
  readonly accessor: string;
}

export function linkUniforms(
  code: readonly Declaration[],
  types: UniformTypes,
  language: ShaderLanguage,
  store: Contract['store'],
): LinkedUniforms {
  const uniforms = Object.entries(types).map(([name, type], index): Uniform => {
    return { name, type, global: `diptych_${fieldName(index)}`, accessor: `${store}_${fieldName(index)}` };
  });
  const original = tokensOf(code);
  const rewritten = rewriteReads(original, uniforms, language);
  const tokens = rewritten ?? original;

  const lacks = (name: string): boolean => uniforms.length > 0 && !code.some(({ names }) => names.includes(name));
  const needsStruct = !rewritten || tokens.some(({ text, member }) => text === 'Uniforms' && !member);
  const struct = needsStruct && lacks('Uniforms') ? spellStruct(isolated('Uniforms'), types, language) : '';
  const loader = (body: string): string => `${language === 'wgsl' ? 'fn' : 'void'} ${LOAD_UNIFORMS}(){${body}}`;
  if (rewritten) {
    const used = uniforms.filter(({ global }) => tokens.some(({ text }) => text.split('(')[0] === global));
    const values = used.filter(({ type }) => typeof type === 'string');
    return {
      tokens,
      declarations: struct + used.map((uniform) => declareGlobal(uniform, language)).join(''),
      loader: loader(values.map((uniform) => copyInto(uniform.global, uniform, language)).join('')),
    };
  }

  const copy = isolated('uniforms');
  const variable = lacks('uniforms') ? declareVariable(copy, isolated('Uniforms'), language) : '';
  const copies = uniforms.map((uniform) => copyInto(`${copy}.${uniform.name}`, uniform, language));
  return { tokens, declarations: struct + variable, loader: loader(copies.join('')) };
}

/** Gives undefined if any use of `uniforms` is not the read of one value or of one element. */
function rewriteReads(
  original: readonly Token[],
  uniforms: readonly Uniform[],
  language: ShaderLanguage,
): Token[] | undefined {
  const tokens = [...original];
  const replace = (at: number, count: number, text: string): void => {
    tokens.splice(at, count, { ...tokens[at], text, member: true });
  };
  // Going backwards, an index is rewritten before the read that it belongs to, and no earlier token moves.
  for (let at = tokens.length - 1; at >= 0; at--) {
    if (tokens[at].text !== 'uniforms' || tokens[at].member) continue;
    const [dot, name, ...rest] = tokens.slice(at + 1, at + 7).map(({ text }) => text);
    const uniform = dot === '.' && uniforms.find((each) => each.name === name);
    if (!uniform) return undefined;

    if (typeof uniform.type === 'string') {
      replace(at, 3, uniform.global);
    } else if (language === 'glsl' && rest.join('') === '.length()') {
      replace(at, 7, `${uniform.type[1]}`);
    } else {
      const end = rest[0] === '[' ? closingBracket(tokens, at + 3) : -1;
      if (end < 0 || (language === 'wgsl' && followsAmpersand(tokens, at))) return undefined;
      replace(end, 1, '))');
      replace(at, 4, `${uniform.global}(${spellType('int', language)}(`);
    }
  }
  return tokens;
}

function closingBracket(tokens: readonly Token[], opening: number): number {
  let depth = 0;
  for (let at = opening; at < tokens.length; at++) {
    if (tokens[at].text === '[') depth++;
    if (tokens[at].text === ']') depth--;
    if (depth === 0) return at;
  }
  return -1;
}

/** Whether WGSL may be taking the address of what starts at `at`, which a function's result doesn't have. */
function followsAmpersand(tokens: readonly Token[], at: number): boolean {
  let before = at - 1;
  while (tokens[before]?.text === '(') before--;
  return tokens[before]?.text === '&' && tokens[before - 1]?.text !== '&';
}

export function declareVariable(name: string, type: string, language: ShaderLanguage): string {
  return language === 'wgsl' ? `var<private> ${name}:${type};` : `${type} ${name};`;
}

function declareGlobal({ type, global, accessor }: Uniform, language: ShaderLanguage): string {
  if (typeof type === 'string') return declareVariable(global, spellType(type, language), language);
  // An index past either end would read another uniform, or another material's.
  const body = `{return ${accessor}(clamp(index,0,${type[1] - 1}));}`;
  return language === 'wgsl' ? `fn ${global}(index:i32)->vec4f${body}` : `vec4 ${global}(int index)${body}`;
}

function copyInto(target: string, { type, accessor }: Uniform, language: ShaderLanguage): string {
  if (typeof type === 'string') return `${target}=${spellType(type, language)}(${accessor}());`;
  return `for(${language === 'wgsl' ? 'var' : 'int'} i=0;i<${type[1]};i++){${target}[i]=${accessor}(i);}`;
}
