import { execFileSync } from 'node:child_process';
import { join, relative, sep } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../../../scripts/build/entry-points.js';
import { sourceOptions } from '../../../scripts/build/esbuild-source.js';
import { BENCH } from './peers.js';

/** Bundles modules of this folder in memory. Returns their chunks by URL path, which mirrors the folder. */
async function bundle(modules, options) {
  const entryPoints = modules.map((module) => join(BENCH, module));
  const common = { ...sourceOptions(), entryPoints, outbase: BENCH, outdir: BENCH, allowOverwrite: true };
  const { outputFiles } = await build({ ...common, logLevel: 'error', ...options });
  const urlOf = (path) => `/${relative(BENCH, path).replaceAll(sep, '/')}`;
  return Object.fromEntries(outputFiles.map(({ path, text }) => [urlOf(path), text]));
}

/** The pages are not minified, so that a profile shows the names of functions. */
export function bundlePages(modules, { sourcemap = false } = {}) {
  return bundle(modules, { sourcemap: sourcemap && 'external' });
}

/** Builds the package if it is out of date, and returns the entry point that an app's bundler would see. */
function builtLibrary() {
  execFileSync('npm', ['run', '--silent', 'prepare'], { cwd: ROOT, stdio: 'inherit' });
  return join(ROOT, 'dist/index.js');
}

/** An engine's lit cube, minified, as an app would ship it. */
export function bundleCube({ engine, api }) {
  const alias = {};
  if (engine === 'diptych') alias.diptych = builtLibrary();
  if (api === 'webgpu') alias.three = join(BENCH, 'node_modules/three/build/three.webgpu.js');
  const define = { 'import.meta.api': JSON.stringify(api) };
  return bundle([`cubes/${engine}.js`], { minify: true, legalComments: 'none', alias, define });
}
