import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { startServer } from '../../test/support/server.js';
import { ROOT } from './entry-points.js';
import { sourceOptions } from './esbuild-source.js';

const FOLDER = join(ROOT, 'demos');

/**
 * Serves demos/ on loopback. Each load of `<name>.html` bundles `<name>.ts` afresh, and no other demo: all of them
 * together take ten times as long.
 * @param {number} port 0 for any that is free.
 */
export function serveDemos(port) {
  /** @type {Record<string, Uint8Array>} */
  const files = {};

  /** @param {string} page */
  async function bundlePage(page) {
    const script = join(FOLDER, `${basename(page, '.html')}.ts`);
    if (!existsSync(script)) return;
    const { outputFiles } = await build({ ...sourceOptions(), entryPoints: [script], outdir: FOLDER, sourcemap: true });
    for (const { path, contents } of outputFiles) files[`/${basename(path)}`] = contents;
  }

  return startServer({ files, folders: { '/': FOLDER }, beforePage: bundlePage }, port);
}
