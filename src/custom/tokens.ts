import type { ShaderLanguage } from '../backend/pipeline';
import { last } from '../base/arrays';

/** A name, a run of digits or one other character of shader code. */
export interface Token {
  readonly text: string;
  /** The white space before it. Comments count as white space, and keep their line breaks. */
  readonly gap: string;
  /** Counted from 1. */
  readonly line: number;
  /** Whether it names a field or an attribute, and so has nothing to do with a global of the same name. */
  member: boolean;
}

/** Gives a global's new name, if it has one. `called` tells a built-in function from a variable that hides it. */
export type Rename = (name: string, called: boolean) => string | undefined;

export const isName = (text = ''): boolean => /^[\p{XIDS}_]/u.test(text);

const lineBreaks = (text: string): string => text.replace(/[^\n]+/g, '');

export function tokenize(code: string, language: ShaderLanguage): Token[] {
  const tokens: Token[] = [];
  const piece = /\s+|\/\/[^\n]*|\/\*|\p{XIDC}+|[^]/uy;
  let gap = '';
  let line = 1;
  for (let match; (match = piece.exec(code)); ) {
    let [text] = match;
    if (text === '/*') text = code.slice(match.index, (piece.lastIndex = commentEnd(code, match.index, language)));
    if (/^(\s|\/[/*])/.test(text)) {
      gap = lineBreaks(gap + text) || ' ';
      line += lineBreaks(text).length;
    } else {
      tokens.push({ text, gap, line, member: /^[.@]$/.test(last(tokens)?.text ?? '') });
      gap = '';
    }
  }
  return tokens;
}

/** Only WGSL's comments nest. */
function commentEnd(code: string, start: number, language: ShaderLanguage): number {
  const mark = language === 'wgsl' ? /\/\*|\*\//g : /\*\//g;
  mark.lastIndex = start + 2;
  for (let depth = 1; depth; ) {
    const match = mark.exec(code);
    if (!match) return code.length;
    depth += match[0] === '/*' ? 1 : -1;
  }
  return mark.lastIndex;
}

/** The code again, with new names for some globals. Each token stays on its line, even if others were left out. */
export function print(tokens: readonly Token[], rename?: Rename): string {
  let code = '';
  let lastLine = 1;
  for (const [at, { text, gap, line, member }] of tokens.entries()) {
    code += line > lastLine ? '\n'.repeat(line - lastLine) : gap && ' ';
    code += (!member && rename?.(text, tokens[at + 1]?.text === '(')) || text;
    lastLine = line;
  }
  return code;
}
