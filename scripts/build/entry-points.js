import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const { paths } = JSON.parse(readFileSync(join(ROOT, 'tsconfig.json'), 'utf8')).compilerOptions;

/** The source of each entry point, by specifier. */
export const ENTRY_POINTS = Object.fromEntries(Object.entries(paths).map(([name, [file]]) => [name, join(ROOT, file)]));

const RUN_IN_NODE = ['diptych/node', 'diptych/rollup', 'diptych/webpack', 'diptych/esbuild'];

export const PAGE_ENTRY_POINTS = Object.fromEntries(
  Object.entries(ENTRY_POINTS).filter(([name]) => !RUN_IN_NODE.includes(name)),
);
