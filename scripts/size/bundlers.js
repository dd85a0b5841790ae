/**
 * Each bundles an app against the built package, as a user would.
 * @typedef {{ name: string, code: string, modules: Record<string, number> }} Chunk With each module's share of it.
 */
import { basename } from 'node:path';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { build, transform } from 'esbuild';
import { rollup } from 'rollup';
import { ROOT } from '../build/entry-points.js';

const mapValues = (record, map) => Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));

/** @returns {Promise<Chunk[]>} */
async function withRollup(entry) {
  const bundle = await rollup({ input: entry, plugins: [nodeResolve()], preserveEntrySignatures: 'allow-extension' });
  const { output } = await bundle.generate({ format: 'es' });
  return Promise.all(output.map(async ({ fileName, code, modules }) => ({
    name: fileName,
    code: (await transform(code, { minify: true, format: 'esm' })).code,
    modules: mapValues(modules, (module) => module.renderedLength),
  })));
}

/** @returns {Promise<Chunk[]>} */
async function withEsbuild(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    absWorkingDir: ROOT,
    // Or the repository's paths would lead to the source.
    tsconfigRaw: {},
    outdir: '.',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  return outputFiles.map(({ path, text }) => ({
    name: basename(path),
    code: text,
    modules: mapValues(metafile.outputs[basename(path)].inputs, (input) => input.bytesInOutput),
  }));
}

export const BUNDLERS = { Rollup: withRollup, esbuild: withEsbuild };
