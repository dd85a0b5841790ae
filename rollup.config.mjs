import { rmSync } from 'node:fs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { dts } from 'rollup-plugin-dts';
import { ENTRY_POINTS } from './scripts/build/entry-points.js';
import { notices } from './scripts/build/notices.js';
import { prebuilt } from './scripts/build/prebuilt.js';
import { declarationPath, declarations } from './scripts/build/rollup-declarations.js';
import { source } from './scripts/build/rollup-source.js';

/** Modules that are run or served, not imported, and so have no types. Each becomes `dist/<name>.js`. */
const OTHER_ENTRY_POINTS = {
  'conformance-cli': 'test/conformance/cli/bin.ts',
  'render-cli': 'src/render-command/bin.ts',
  'webpack-loader': 'src/rollup/webpack-loader.ts',
};

const entries = Object.entries(ENTRY_POINTS).map(([specifier, file]) => [specifier.split('/')[1] ?? 'index', file]);
const external = [/^node:/, 'naga-wasm', 'puppeteer', 'rollup', 'sharp', 'webgpu'];

/** @type {import('rollup').RollupOptions} */
const code = {
  input: { ...Object.fromEntries(entries), ...OTHER_ENTRY_POINTS },
  external,
  output: {
    dir: 'dist',
    // With one file for each module, any bundler can drop the features that an app doesn't import.
    preserveModules: true,
    preserveModulesRoot: '.',
    // npm leaves out any folder called node_modules.
    entryFileNames: ({ name }) => `${name.replace(/.*node_modules\//, 'vendor/')}.js`,
    generatedCode: 'es2015',
    sourcemap: true,
  },
  treeshake: { moduleSideEffects: (id) => id === ENTRY_POINTS['diptych/node'] },
  plugins: [
    { name: 'clean', buildStart: () => rmSync('dist', { recursive: true, force: true }) },
    source(),
    nodeResolve({ extensions: ['.ts', '.mjs', '.js'] }),
    notices(),
  ],
  onLog(level, log, report) {
    if (log.code === 'CIRCULAR_DEPENDENCY' && log.message.includes('node_modules')) return;
    report(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log);
  },
};

/** @type {import('rollup').RollupOptions} */
const types = {
  input: Object.fromEntries(entries.map(([name, file]) => [name, declarationPath(file)])),
  // Only declarations that no entry point exports mention gl-matrix, and its import goes when they are shaken out.
  external: [...external, 'gl-matrix'],
  treeshake: { moduleSideEffects: false },
  // Each chunk is named after a declaration file, and so already ends in `.d`.
  output: { dir: 'dist', chunkFileNames: 'types/[name].ts' },
  plugins: [declarations(), dts({ respectExternal: true })],
  onLog(level, log, report) {
    // Types have no order of execution to get wrong.
    if (log.code !== 'CYCLIC_CROSS_CHUNK_REEXPORT') report(level, log);
  },
};

export default [code, types, prebuilt];
