/**
 * Each bundles an app against the built package, as a user would.
 * @typedef {{ name: string, code: string, modules: { path: string, length: number }[] }} Chunk
 */
import { basename } from 'node:path';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { build, transform } from 'esbuild';
import { rollup } from 'rollup';
import { ROOT } from '../build/entry-points.js';

/**
 * @param {string} entry
 * @returns {Promise<Chunk[]>}
 */
async function withRollup(entry) {
  const bundle = await rollup({ input: entry, plugins: [nodeResolve()], preserveEntrySignatures: 'allow-extension' });
  const { output } = await bundle.generate({ format: 'es' });
  const chunks = output.filter((file) => file.type === 'chunk');
  return Promise.all(chunks.map(async ({ fileName, code, modules }) => ({
    name: fileName,
    code: (await transform(code, { minify: true, format: 'esm' })).code,
    modules: Object.entries(modules).map(([path, { renderedLength }]) => ({ path, length: renderedLength })),
  })));
}

/**
 * @param {string} entry
 * @returns {Promise<Chunk[]>}
 */
async function withEsbuild(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    absWorkingDir: ROOT,
    // The `paths` of the repository's tsconfig.json would lead to the source, in place of dist/.
    tsconfigRaw: {},
    outdir: '.',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  return outputFiles.map((file) => {
    const name = basename(file.path);
    const inputs = Object.entries(metafile.outputs[name].inputs);
    const modules = inputs.map(([path, { bytesInOutput }]) => ({ path, length: bytesInOutput }));
    return { name, code: file.text, modules };
  });
}

export const BUNDLERS = { Rollup: withRollup, esbuild: withEsbuild };
