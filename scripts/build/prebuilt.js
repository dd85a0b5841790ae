/** Builds dist/browser/: the package's own modules, joined into a few minified files for a page with no bundler. */
import { resolve } from 'node:path';
import { transform } from 'esbuild';
import { SYNTAX_TARGET } from './floor.js';

const ENTRIES = ['index', 'gltf', 'debug', 'backend'];

/** @type {import('rollup').RollupOptions} */
export const prebuilt = {
  input: Object.fromEntries(ENTRIES.map((name) => [name, `dist/${name}.js`])),
  output: {
    dir: 'dist/browser',
    // A hash in each name keeps a cache from mixing the chunks of two versions.
    chunkFileNames: '[name]-[hash].js',
    manualChunks: (id, { getModuleInfo }) => (isInCore(id, getModuleInfo) ? 'core' : undefined),
    banner: '/*! Diptych, under the MIT licence. See THIRD-PARTY-NOTICES.md in the folder above. */',
  },
  plugins: [{
    name: 'minify',
    renderChunk: async (code) => (await transform(code, { minify: true, format: 'esm', target: SYNTAX_TARGET })).code,
  }],
  onLog: (level, log, report) => log.code === 'CIRCULAR_DEPENDENCY' || report(level, log),
};

/** @type {Set<string> | undefined} */
let core;

/**
 * Whether the main entry point imports a module at once. One file for all of those spares a page a chain of requests.
 * @param {string} id
 * @param {import('rollup').GetModuleInfo} getModuleInfo
 */
function isInCore(id, getModuleInfo) {
  if (!core) {
    core = new Set(getModuleInfo(resolve('dist/index.js'))?.importedIds);
    for (const each of core) for (const imported of getModuleInfo(each)?.importedIds ?? []) core.add(imported);
  }
  return core.has(id);
}
