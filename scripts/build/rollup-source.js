import { dirname, join, relative, resolve } from 'node:path';
import ts from 'typescript';
import { EMSCRIPTEN_PREFIX, emscriptenModule, WASM_PREFIX, wasmModule } from './emscripten-import.js';
import { ENTRY_POINTS, ROOT } from './entry-points.js';
import { filesInFolder, FOLDER_PREFIX, listModules } from './folder-import.js';
import { librarySource } from './library-source.js';
import { SHADER_FILE, shaderModule } from './shader-import.js';
import { COMPILER_OPTIONS } from './typescript-program.js';
import { WORKER_PREFIX, workerModule } from './worker-import.js';

const FOLDER_MODULE = 'folder-contents.js';
/** Begins the id of a decoder, and so sets its place in the output. */
const DECODERS = join(ROOT, 'vendor/decoders/');
/** These end the ids of a decoder's WebAssembly, and of a worker's script. */
const WASM_SUFFIX = '-wasm';
const WORKER_SUFFIX = '-as-text';
/** Keeps generated and third-party code, which the output already shows as it is, out of the source maps. */
const NO_MAP = /** @type {const} */ ({ mappings: '' });

/**
 * TypeScript keeps comments, which esbuild would drop. Its target is ES2022, since an older one turns private fields
 * into slow WeakMaps. The linter refuses the little of ES2022 that the floor lacks.
 * @param {string} code
 * @param {string} fileName
 */
function compileTypeScript(code, fileName) {
  const compilerOptions = { ...COMPILER_OPTIONS, sourceMap: true };
  const { outputText, sourceMapText } = ts.transpileModule(code, { fileName, compilerOptions });
  return { code: outputText, map: sourceMapText };
}

/**
 * A Rollup plugin that reads this repository's source: TypeScript, the modules that `modules.d.ts` declares, and
 * libraries, whose syntax it lowers to the floor.
 * @returns {import('rollup').Plugin}
 */
export function source() {
  return {
    name: 'source',
    resolveId(specifier, importer = ROOT) {
      if (specifier.startsWith(EMSCRIPTEN_PREFIX)) return DECODERS + specifier.slice(EMSCRIPTEN_PREFIX.length);
      if (specifier.startsWith(WASM_PREFIX)) return DECODERS + specifier.slice(WASM_PREFIX.length) + WASM_SUFFIX;
      if (specifier.startsWith(WORKER_PREFIX)) {
        return resolve(dirname(importer), specifier.slice(WORKER_PREFIX.length)) + WORKER_SUFFIX;
      }
      if (!specifier.startsWith(FOLDER_PREFIX)) return ENTRY_POINTS[specifier];
      return resolve(dirname(importer), specifier.slice(FOLDER_PREFIX.length), FOLDER_MODULE);
    },
    load(id) {
      if (id.startsWith(DECODERS)) {
        const name = id.slice(DECODERS.length);
        return name.endsWith(WASM_SUFFIX) ? wasmModule(name.slice(0, -WASM_SUFFIX.length)) : emscriptenModule(name);
      }
      if (id.endsWith(WORKER_SUFFIX)) return workerModule(id.slice(0, -WORKER_SUFFIX.length));
      if (id.endsWith(FOLDER_MODULE)) return listModules(filesInFolder(dirname(id)));
      if (SHADER_FILE.test(id)) return shaderModule(id);
      if (relative(ROOT, id).includes('node_modules')) return librarySource(id);
    },
    transform: (code, id) => (id.endsWith('.ts') ? compileTypeScript(code, id) : { code, map: NO_MAP }),
  };
}
