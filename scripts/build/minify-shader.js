export const SHADER_FILE = /\.(wgsl|glsl)$/;

const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
/** Characters that would read as one token if the space between them went, as in `a - -b` or `return x`. */
const WOULD_JOIN = /^([\w.][\w.]|[-+*/&|<>][-+*/&|<>=])$/;
/** Any name but a member's. */
const NAME = /(?<![\w.])[A-Za-z_]\w*/g;
/** A name after its type or after `let` or `var`; or a WGSL parameter. */
const DECLARED = /\b(?!return |else |case )\w+ ([A-Za-z_]\w*)(?=[=,;:)])|[(,](\w+):/g;
const LETTERS = 'etnrisoalcdfhpmgvbyxwukjzqETNRISOALCDFHPMGVBYXWUKJZQ';

function squeeze(code) {
  return code
    .trim()
    .replace(/\s+/g, (space, at, text) => (WOULD_JOIN.test(text[at - 1] + text[at + space.length]) ? ' ' : ''))
    .replace(/(?<![\w.])(?:(\d+\.)0+(?![\w.])|0(\.\d))/g, '$1$2');
}

/** Gives a function's parameters and variables the shortest names that it doesn't use for anything else. */
function shortenLocals(code) {
  const locals = new Set([...code.matchAll(DECLARED)].map(([, typed, annotated]) => typed ?? annotated));
  const others = new Set(code.match(NAME).filter((name) => !locals.has(name)));
  const free = [...LETTERS].filter((letter) => !others.has(letter));
  if (locals.size > free.length) return code;
  const short = new Map([...locals].map((name, index) => [name, free[index]]));
  return code.replace(NAME, (name) => short.get(name) ?? name);
}

/** Applies `change` to each function of squeezed code, from its parameter list to its closing brace. */
function mapFunctions(code, change) {
  let result = '';
  let start = 0;
  let depth = 0;
  for (const { 0: mark, index } of code.matchAll(/[{};]/g)) {
    depth += { '{': 1, '}': -1, ';': 0 }[mark];
    if (depth) continue;
    const declaration = code.slice(start, (start = index + 1));
    result += declaration.replace(/^(\w+ \w+)(\(.*\})$/s, (_, head, rest) => head + change(rest));
  }
  return result + code.slice(start);
}

/**
 * Drops comments, spaces and needless zeros from WGSL or GLSL, and shortens local names. Other names stay, since
 * shaders are joined by them. A function must not use one name for both a local and a global.
 */
export function minifyShader(source) {
  const parts = source.replace(COMMENT, ' ').split(/^[ \t]*(#(?:\\\r?\n|.)*)/m);
  // The odd parts are GLSL directives, which need a line of their own.
  const minify = (part, index) => (index % 2 ? `\n${part.trim()}\n` : mapFunctions(squeeze(part), shortenLocals));
  return parts.map(minify).join('');
}
