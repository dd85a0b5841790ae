export const SHADER_FILE = /\.(wgsl|glsl)$/;

const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
/** Characters that would read as one token if the space between them went, as in `a - -b` or `return x`. */
const WOULD_JOIN = /^([\w.][\w.]|[-+*/&|<>][-+*/&|<>=])$/;

function squeeze(code) {
  return code
    .trim()
    .replace(/\s+/g, (space, at, text) => (WOULD_JOIN.test(text[at - 1] + text[at + space.length]) ? ' ' : ''))
    .replace(/(?<![\w.])(?:(\d+\.)0+(?![\w.])|0(\.\d))/g, '$1$2');
}

/** Drops comments, spaces and needless zeros from WGSL or GLSL. Names stay, since shaders are joined by them. */
export function minifyShader(source) {
  const parts = source.replace(COMMENT, ' ').split(/^[ \t]*(#(?:\\\r?\n|.)*)/m);
  // The odd parts are GLSL directives, which need a line of their own.
  return parts.map((part, index) => (index % 2 ? `\n${part.trim()}\n` : squeeze(part))).join('');
}
