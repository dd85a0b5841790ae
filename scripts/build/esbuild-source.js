/** Bundles the library straight from its source, in memory, for tests. */
import { join, relative, resolve, sep } from 'node:path';
import { build } from 'esbuild';
import { emscriptenImports } from './emscripten-import.js';
import { PAGE_ENTRY_POINTS, ROOT } from './entry-points.js';
import { SYNTAX_TARGET } from './floor.js';
import { filesInFolder, FOLDER_PREFIX, listModules } from './folder-import.js';
import { CALLS_HAS_OWN, librarySource } from './library-source.js';
import { SHADER_FILE, shaderModule } from './shader-import.js';
import { WORKER_PREFIX, workerModule } from './worker-import.js';

const PREFIX = '/source/';
const OUT = join(ROOT, PREFIX);

/** @typedef {(folder: string) => string[] | Promise<string[]>} ListFiles Says what a `folder:` import brings in. */

/**
 * @param {ListFiles} listFiles
 * @returns {import('esbuild').Plugin}
 */
const folderImports = (listFiles) => ({
  name: 'folder-imports',
  setup(plugin) {
    plugin.onResolve({ filter: new RegExp(`^${FOLDER_PREFIX}`) }, ({ path, resolveDir }) => ({
      namespace: 'folder',
      path: resolve(resolveDir, path.slice(FOLDER_PREFIX.length)),
    }));
    plugin.onLoad({ filter: /./, namespace: 'folder' }, async ({ path }) => ({
      contents: listModules(await listFiles(path)),
      resolveDir: path,
    }));
  },
});

/** @type {import('esbuild').Plugin} */
const workerImports = {
  name: 'worker-imports',
  setup(plugin) {
    plugin.onResolve({ filter: new RegExp(`^${WORKER_PREFIX}`) }, ({ path, resolveDir }) => ({
      namespace: 'worker',
      path: resolve(resolveDir, path.slice(WORKER_PREFIX.length)),
    }));
    plugin.onLoad({ filter: /./, namespace: 'worker' }, async ({ path }) => ({ contents: await workerModule(path) }));
  },
};

/** @type {import('esbuild').Plugin} */
const shaderImports = {
  name: 'shader-imports',
  setup(plugin) {
    plugin.onLoad({ filter: SHADER_FILE }, async ({ path }) => ({ contents: await shaderModule(path) }));
  },
};

/** @type {import('esbuild').Plugin} */
const librarySubstitutions = {
  name: 'library-substitutions',
  setup(plugin) {
    plugin.onLoad({ filter: CALLS_HAS_OWN }, async ({ path }) => ({ contents: await librarySource(path) }));
  },
};

/**
 * What esbuild needs to read this repository's source.
 * @param {ListFiles} [listFiles]
 * @returns {import('esbuild').BuildOptions & { write: false }}
 */
export function sourceOptions(listFiles = filesInFolder) {
  return {
    absWorkingDir: ROOT,
    bundle: true,
    splitting: true,
    format: 'esm',
    target: SYNTAX_TARGET,
    // @gltf-transform/core names Node's modules in a class that is never used here.
    external: ['node:*'],
    // The gallery shows the manual.
    loader: { '.md': 'text', '.webp': 'dataurl' },
    plugins: [folderImports(listFiles), emscriptenImports, workerImports, shaderImports, librarySubstitutions],
    write: false,
  };
}

/**
 * @param {string[] | Record<string, string>} entryPoints
 * @param {ListFiles} [listFiles]
 */
function bundle(entryPoints, listFiles) {
  return build({ ...sourceOptions(listFiles), entryPoints, outdir: OUT, logLevel: 'silent' });
}

/**
 * @param {string} file
 * @param {ListFiles} [listFiles]
 * @returns {Promise<string | undefined>} Why the file doesn't bundle, if it doesn't.
 */
const bundlingError = (file, listFiles) => bundle([file], listFiles).then(() => undefined, (error) => error.message);

/** @param {string} folder */
async function validFiles(folder) {
  const valid = [];
  for (const file of filesInFolder(folder)) {
    const error = await bundlingError(file);
    if (error) console.warn(`Left out ${relative(ROOT, file)}: ${error}`);
    else valid.push(file);
  }
  return valid;
}

/** @param {{ outputFiles: import('esbuild').OutputFile[] }} result */
function filesByUrl({ outputFiles }) {
  const urlOf = (/** @type {string} */ path) => PREFIX + relative(OUT, path).replaceAll(sep, '/');
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [urlOf(path), contents]));
}

/**
 * A module that doesn't bundle throws when a page imports it, and so fails only the tests that use it.
 * @param {Record<string, string>} modules
 */
async function bundleValidModules(modules) {
  /** @type {Record<string, string>} */
  const valid = {};
  /** @type {Record<string, string>} */
  const standIns = {};
  for (const [name, file] of Object.entries(modules)) {
    const error = await bundlingError(file, () => []);
    if (error) standIns[`${PREFIX}${name}.js`] = `throw new Error(${JSON.stringify(`${name}: ${error}`)});`;
    else valid[name] = file;
  }
  return { ...filesByUrl(await bundle(valid, validFiles)), ...standIns };
}

/**
 * @param {Record<string, string>} [extra] More modules, by specifier. They share the library's one copy.
 * @returns {Promise<{ files: Record<string, string | Uint8Array>, imports: Record<string, string> }>} Contents by URL
 *   path, and an import map.
 */
export async function bundleSource(extra = {}) {
  const modules = { ...PAGE_ENTRY_POINTS, ...extra };
  const files = await bundle(modules).then(filesByUrl, () => bundleValidModules(modules));
  return { files, imports: Object.fromEntries(Object.keys(modules).map((name) => [name, `${PREFIX}${name}.js`])) };
}
