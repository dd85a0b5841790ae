import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './entry-points.js';

/**
 * `import start from 'emscripten:draco'` gives a decoder as one ES module with its WebAssembly inside, so that any
 * bundler, or none, delivers it with no file to copy.
 */
export const EMSCRIPTEN_PREFIX = 'emscripten:';

export const EMSCRIPTEN_BUILDS = {
  draco: {
    credit: 'Draco, by the Draco Authors (Apache-2.0, whose text stands under Basis Universal)',
    folder: 'node_modules/draco3dgltf',
    script: 'draco_decoder_gltf_nodejs.js',
    wasm: 'draco_decoder_gltf.wasm',
    licences: [],
  },
  // Binomial publishes no package. This one holds its build unmodified.
  basis: {
    credit: 'Basis Universal, by Binomial LLC (Apache-2.0)',
    folder: 'node_modules/@loaders.gl/textures/dist/libs',
    script: 'basis_transcoder.js',
    wasm: 'basis_transcoder.wasm',
    licences: ['BASIS-LICENSE', 'BASIS-NOTICE'],
  },
};

/** The source of a module whose default export starts the decoder. */
export function emscriptenModule(name) {
  const { folder, script, wasm } = EMSCRIPTEN_BUILDS[name];
  const read = (file, encoding) => readFileSync(join(ROOT, folder, file), encoding);
  // The script reads no file when it is handed its WebAssembly, and a `require` would stop a user's bundler.
  const code = read(script, 'utf8').replace(/require\("[\w:]+"\)/g, 'undefined');
  return `export default function start() {
  const commonJs = {};
  (function (module, exports, __dirname) {\n${code}\n})(commonJs, {}, '');
  const text = atob('${read(wasm, 'base64')}');
  const wasmBinary = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) wasmBinary[i] = text.charCodeAt(i);
  return commonJs.exports({ wasmBinary });
}\n`;
}
