import { join, relative, resolve, sep } from 'node:path';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { build, transformSync } from 'esbuild';
import { rollup } from 'rollup';
import { ENTRY_POINTS } from '../../../scripts/build/entry-points.js';
import { sourceOptions } from '../../../scripts/build/esbuild-source.js';
import { source } from '../../../scripts/build/rollup-source.js';
import { BENCH } from './peers.js';

const MINIFIED = { minify: true, format: 'esm', legalComments: 'none' };

/** Bundles modules of this folder in memory. Returns their chunks by URL path, which mirrors the folder. */
async function bundle(modules, options) {
  const entryPoints = modules.map((module) => join(BENCH, module));
  const common = { ...sourceOptions(), entryPoints, outbase: BENCH, outdir: BENCH, allowOverwrite: true };
  const { outputFiles } = await build({ ...common, logLevel: 'error', ...options });
  const urlOf = (path) => `/${relative(BENCH, path).replaceAll(sep, '/')}`;
  return Object.fromEntries(outputFiles.map(({ path, text }) => [urlOf(path), text]));
}

/** Unminified, so that a profile has names. */
export function bundlePages(modules, { sourcemap = false } = {}) {
  return bundle(modules, { sourcemap: sourcemap && 'external' });
}

function rollUp(input) {
  const plugins = [source(), nodeResolve({ extensions: ['.ts', '.js'] })];
  return rollup({ input, plugins, preserveEntrySignatures: 'allow-extension', onwarn() {} });
}

/** An app's bundler sees the library as the build leaves it, with shaders minified and its dependencies inside. */
async function buildLibrary(dir) {
  await (await rollUp({ index: ENTRY_POINTS.diptych })).write({ dir, chunkFileNames: '[name].js' });
  return join(dir, 'index.js');
}

/** An engine's lit cube, minified, as an app would ship it. */
export async function bundleCube({ engine, api }, out) {
  const alias = {};
  if (engine === 'diptych') alias.diptych = await buildLibrary(resolve(out, 'library'));
  if (api === 'webgpu') alias.three = join(BENCH, 'node_modules/three/build/three.webgpu.js');
  const define = { 'import.meta.api': JSON.stringify(api) };
  return bundle([`cubes/${engine}.js`], { ...MINIFIED, alias, define });
}

export async function bundleCubeWithRollup(engine) {
  const { output } = await (await rollUp({ [`cubes/${engine}`]: join(BENCH, `cubes/${engine}.js`) })).generate({});
  return Object.fromEntries(output.map(({ fileName, code }) => [`/${fileName}`, transformSync(code, MINIFIED).code]));
}
