/** Finds the other files that a module or a model names. */
import { parse } from 'es-module-lexer';

const RELATIVE_SPECIFIER = /^\.\.?\//;
/** What comes before and after `import.meta` in `new URL('./a.png', import.meta.url)`. */
const URL_START = /\bnew\s+URL\s*\(\s*(['"`])((?:(?!\1).)*)\1\s*,\s*$/;
const URL_END = /^\s*\.\s*url\b/;
/** What comes after `import.meta` in `import.meta.resolve('./a.png')`. */
const RESOLVE_CALL = /^\s*\.\s*resolve\s*\(\s*(['"`])((?:(?!\1).)*)\1/;
/** How many characters on each side of `import.meta` are searched. */
const CONTEXT = 1000;

const GLB_MAGIC = 'glTF';
const GLB_JSON_LENGTH_OFFSET = 12;
const GLB_JSON_OFFSET = 20;

export interface LinkedModule {
  readonly source: string;
  /** Relative URLs. */
  readonly references: readonly string[];
  /** Bare specifiers that are not the library's, and that a browser therefore can't load. */
  readonly unresolved: readonly string[];
}

function namedBesideImportMeta(source: string, start: number, end: number): string | undefined {
  const before = source.slice(Math.max(start - CONTEXT, 0), start);
  const after = source.slice(end, end + CONTEXT);
  const match = URL_END.test(after) ? URL_START.exec(before) : RESOLVE_CALL.exec(after);
  return match?.[2];
}

/** Replaces the library's specifiers with its addresses, because Safari 15 and Firefox 91 have no import maps. */
export function linkModule(source: string, imports: Readonly<Record<string, string>>): LinkedModule {
  const references: string[] = [];
  const unresolved: string[] = [];
  let linked = '';
  let copied = 0;
  for (const { type, specifier, start, end } of parse(source)[0]) {
    if (type === 'import-meta') {
      const named = namedBesideImportMeta(source, start, end);
      if (named) references.push(named);
    } else if (specifier && Object.hasOwn(imports, specifier)) {
      // The range of a dynamic import includes its quotes.
      linked += source.slice(copied, start) + (type === 'dynamic' ? `'${imports[specifier]}'` : imports[specifier]);
      copied = end;
    } else if (specifier && RELATIVE_SPECIFIER.test(specifier)) {
      references.push(specifier);
    } else if (specifier && type !== 'dynamic' && !specifier.startsWith('/') && !URL.canParse(specifier)) {
      unresolved.push(specifier);
    }
  }
  return { source: linked + source.slice(copied), references, unresolved };
}

function jsonOfModel(model: Buffer): string {
  const isBinary = model.toString('latin1', 0, GLB_MAGIC.length) === GLB_MAGIC;
  if (!isBinary) return new TextDecoder().decode(model);
  return model.toString('utf8', GLB_JSON_OFFSET, GLB_JSON_OFFSET + model.readUInt32LE(GLB_JSON_LENGTH_OFFSET));
}

/** The URLs of a glTF file's buffers and images. A broken file names none, and its scene reports what is wrong. */
export function modelReferences(model: Buffer): string[] {
  try {
    const { buffers = [], images = [] } = JSON.parse(jsonOfModel(model));
    return [...buffers, ...images].map(({ uri }) => uri).filter((uri) => typeof uri === 'string');
  } catch {
    return [];
  }
}
