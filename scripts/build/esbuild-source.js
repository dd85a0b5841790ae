/** Bundles the library straight from its source, in memory, for tests. */
import { join, relative, resolve, sep } from 'node:path';
import { build } from 'esbuild';
import { EMSCRIPTEN_PREFIX, emscriptenModule } from './emscripten-import.js';
import { PAGE_ENTRY_POINTS, ROOT } from './entry-points.js';
import { SYNTAX_TARGET } from './floor.js';
import { filesInFolder, FOLDER_PREFIX, listModules } from './folder-import.js';
import { SHADER_FILE } from './minify-shader.js';
import { shaderModule } from './shader-import.js';

const PREFIX = '/source/';
const OUT = join(ROOT, PREFIX);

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

const emscriptenImports = {
  name: 'emscripten-imports',
  setup(plugin) {
    plugin.onResolve({ filter: new RegExp(`^${EMSCRIPTEN_PREFIX}`) }, ({ path }) => ({
      namespace: 'emscripten',
      path: path.slice(EMSCRIPTEN_PREFIX.length),
    }));
    plugin.onLoad({ filter: /./, namespace: 'emscripten' }, ({ path }) => ({ contents: emscriptenModule(path) }));
  },
};

/** Minified as in the package, so that every test tries what ships. */
const shaderImports = {
  name: 'shader-imports',
  setup(plugin) {
    plugin.onLoad({ filter: SHADER_FILE }, async ({ path }) => ({ contents: await shaderModule(path) }));
  },
};

/** What esbuild needs to read this repository's source. */
export function sourceOptions(listFiles = filesInFolder) {
  return {
    absWorkingDir: ROOT,
    bundle: true,
    splitting: true,
    format: 'esm',
    target: SYNTAX_TARGET,
    // @gltf-transform/core names Node's modules in a class that is never used here.
    external: ['node:*'],
    plugins: [folderImports(listFiles), emscriptenImports, shaderImports],
    write: false,
  };
}

function bundle(entryPoints, listFiles) {
  return build({ ...sourceOptions(listFiles), entryPoints, outdir: OUT, logLevel: 'silent' });
}

const faultOf = (file, listFiles) => bundle([file], listFiles).then(() => undefined, (error) => error.message);

async function soundFiles(folder) {
  const sound = [];
  for (const file of filesInFolder(folder)) {
    const fault = await faultOf(file);
    if (fault) console.warn(`Left out ${relative(ROOT, file)}: ${fault}`);
    else sound.push(file);
  }
  return sound;
}

/** A module that doesn't bundle throws when a page imports it, and so fails only the tests that use it. */
async function bundleWhatIsSound(modules) {
  const sound = {};
  const files = {};
  for (const [name, file] of Object.entries(modules)) {
    const fault = await faultOf(file, () => []);
    if (fault) files[`${PREFIX}${name}.js`] = `throw new Error(${JSON.stringify(`${name}: ${fault}`)});`;
    else sound[name] = file;
  }
  return { ...(await bundle(sound, soundFiles)), files };
}

/**
 * @param {Record<string, string>} [extra] More modules, by specifier. They share the library's one copy.
 * @returns {Promise<import('../../test/conformance/cli/server.js').Site>}
 */
export async function bundleSource(extra = {}) {
  const modules = { ...PAGE_ENTRY_POINTS, ...extra };
  const { outputFiles, files = {} } = await bundle(modules).catch(() => bundleWhatIsSound(modules));
  for (const { path, contents } of outputFiles) files[PREFIX + relative(OUT, path).replaceAll(sep, '/')] = contents;
  return { files, imports: Object.fromEntries(Object.keys(modules).map((name) => [name, `${PREFIX}${name}.js`])) };
}
