import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { ROOT } from './entry-points.js';
import { SYNTAX_TARGET } from './floor.js';

/** `import start from 'emscripten:draco'` gives a decoder's script as an ES module. `start` takes its WebAssembly. */
export const EMSCRIPTEN_PREFIX = 'emscripten:';
/**
 * `import wasm from 'wasm:draco'` gives that WebAssembly in base 64, so that any bundler, or none, delivers it with no
 * file to copy. It is a module apart so that a page and its workers share one download.
 */
export const WASM_PREFIX = 'wasm:';

/**
 * @typedef {object} EmscriptenBuild
 * @property {string} credit
 * @property {string} folder From the repository's root. It holds the files below.
 * @property {string} script
 * @property {string} factory The variable in which the script leaves the function that starts the decoder.
 * @property {string} wasm
 * @property {string[]} licences
 */

/** @type {Record<string, EmscriptenBuild>} */
export const EMSCRIPTEN_BUILDS = {
  draco: {
    credit: 'Draco, by the Draco Authors (Apache-2.0, whose text stands under Basis Universal)',
    folder: 'node_modules/draco3dgltf',
    script: 'draco_decoder_gltf_nodejs.js',
    factory: 'DracoDecoderModule',
    wasm: 'draco_decoder_gltf.wasm',
    licences: [],
  },
  // Binomial publishes no package. This one holds its build unmodified.
  basis: {
    credit: 'Basis Universal, by Binomial LLC (Apache-2.0)',
    folder: 'node_modules/@loaders.gl/textures/dist/libs',
    script: 'basis_transcoder.js',
    factory: 'BASIS',
    wasm: 'basis_transcoder.wasm',
    licences: ['BASIS-LICENSE', 'BASIS-NOTICE'],
  },
};

/**
 * Emscripten's scripts look for these to learn whether they run in Node or under a module loader. Bundlers rewrite
 * them and pages imitate them, so each is compiled as undefined. A script that is handed its WebAssembly needs none.
 */
const HOST_NAMES = [
  'process', 'globalThis.process', 'global', 'require', '__filename', '__dirname', 'module', 'exports', 'define',
];

/**
 * The source of a module whose default export starts the decoder.
 * @param {string} name
 */
export async function emscriptenModule(name) {
  const { folder, script, factory } = EMSCRIPTEN_BUILDS[name];
  const source = `export default function start(wasmInBase64) {
    ${readFileSync(join(ROOT, folder, script), 'utf8')};
    const text = atob(wasmInBase64);
    const wasmBinary = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) wasmBinary[i] = text.charCodeAt(i);
    return ${factory}({ wasmBinary });
  }`;
  const define = Object.fromEntries(HOST_NAMES.map((host) => [host, 'undefined']));
  return (await transform(source, { define, target: SYNTAX_TARGET, sourcefile: script })).code;
}

/** @param {string} name */
export function wasmModule(name) {
  const { folder, wasm } = EMSCRIPTEN_BUILDS[name];
  return `export default '${readFileSync(join(ROOT, folder, wasm), 'base64')}';`;
}

/** @type {import('esbuild').Plugin} */
export const emscriptenImports = {
  name: 'emscripten-imports',
  setup(plugin) {
    for (const [prefix, load] of Object.entries({ [EMSCRIPTEN_PREFIX]: emscriptenModule, [WASM_PREFIX]: wasmModule })) {
      const namespace = prefix.slice(0, -1);
      plugin.onResolve({ filter: new RegExp(`^${prefix}`) }, ({ path }) => ({
        namespace,
        path: path.slice(prefix.length),
      }));
      plugin.onLoad({ filter: /./, namespace }, async ({ path }) => ({ contents: await load(path) }));
    }
  },
};
