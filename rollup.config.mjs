import { rmSync } from 'node:fs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { dts } from 'rollup-plugin-dts';
import { chunks } from './scripts/build/chunks.js';
import { ENTRY_POINTS } from './scripts/build/entry-points.js';
import { notices } from './scripts/build/notices.js';
import { source } from './scripts/build/rollup-source.js';
import { shrink } from './scripts/build/shrink.js';

const entries = Object.entries(ENTRY_POINTS);
const input = Object.fromEntries(entries.map(([specifier, file]) => [specifier.split('/')[1] ?? 'index', file]));
const external = [/^node:/, 'naga-wasm', 'rollup'];

/** npm leaves out any folder called node_modules. */
const outputName = ({ name }) => `${name.replace(/.*node_modules\//, 'vendor/')}.js`;

const code = {
  input,
  external,
  // One file for each module, because esbuild drops unused files far more surely than unused statements.
  output: { dir: 'dist', preserveModules: true, preserveModulesRoot: '.', entryFileNames: outputName },
  treeshake: { moduleSideEffects: false },
  plugins: [
    source(),
    shrink(),
    chunks(),
    nodeResolve({ extensions: ['.ts', '.mjs', '.js'] }),
    notices(),
  ],
  onLog(level, log, report) {
    if (log.code === 'CIRCULAR_DEPENDENCY' && log.message.includes('node_modules')) return;
    report(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log);
  },
};

const types = {
  input,
  external,
  output: { dir: 'dist', chunkFileNames: 'types/[name].d.ts' },
  plugins: [
    { name: 'clean', buildStart: () => rmSync('dist', { recursive: true, force: true }) },
    dts({ respectExternal: true, tsconfig: 'tsconfig.json' }),
  ],
  // Types have no order of execution to get wrong.
  onLog: (level, log, report) => log.code === 'CYCLIC_CROSS_CHUNK_REEXPORT' || report(level, log),
};

// The types come first, because `shrink` leaves alone whatever they name.
export default [types, code];
