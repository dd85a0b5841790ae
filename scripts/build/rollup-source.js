import { dirname, join, resolve } from 'node:path';
import { transform } from 'esbuild';
import { EMSCRIPTEN_PREFIX, emscriptenModule } from './emscripten-import.js';
import { ENTRY_POINTS, ROOT } from './entry-points.js';
import { SYNTAX_TARGET } from './floor.js';
import { filesInFolder, FOLDER_PREFIX, listModules } from './folder-import.js';
import { SHADER_FILE } from './minify-shader.js';
import { shaderModule } from './shader-import.js';

const FOLDER_MODULE = 'folder-contents.js';
/** Begins the id of a decoder, and so sets its place in the output. */
const DECODERS = join(ROOT, 'vendor/decoders/');
const EXPORTED_CLOSURE = /^(export var \w+ = )(function \(\) \{[^]*?^\})\(\)/gm;

/** A Rollup plugin that reads this repository's source: TypeScript, and the modules that `modules.d.ts` declares. */
export function source() {
  return {
    name: 'source',
    resolveId(specifier, importer) {
      if (specifier.startsWith(EMSCRIPTEN_PREFIX)) return DECODERS + specifier.slice(EMSCRIPTEN_PREFIX.length);
      if (!specifier.startsWith(FOLDER_PREFIX)) return ENTRY_POINTS[specifier];
      return resolve(dirname(importer), specifier.slice(FOLDER_PREFIX.length), FOLDER_MODULE);
    },
    load(id) {
      if (id.startsWith(DECODERS)) return emscriptenModule(id.slice(DECODERS.length));
      if (id.endsWith(FOLDER_MODULE)) return listModules(filesInFolder(dirname(id)));
      if (SHADER_FILE.test(id)) return shaderModule(id);
    },
    async transform(code, id) {
      // gl-matrix wraps some functions in closures, which every bundler would keep for their unknown side effects.
      if (id.includes('gl-matrix')) code = code.replace(EXPORTED_CLOSURE, '$1/*#__PURE__*/($2)()');
      const loader = id.endsWith('.ts') ? 'ts' : 'js';
      return (await transform(code, { loader, target: SYNTAX_TARGET, sourcefile: id })).code;
    },
  };
}
