import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { startServer } from '../../test/support/server.js';
import { ROOT } from './entry-points.js';
import { sourceOptions } from './esbuild-source.js';

export const DEMOS_FOLDER = join(ROOT, 'demos');

/**
 * @param {string} names A demo's name, or a glob.
 * @returns {Promise<Record<string, Uint8Array>>} The scripts and their source maps, by URL path.
 */
export async function bundleDemos(names) {
  const entryPoints = [`demos/${names}.ts`];
  const { outputFiles } = await build({ ...sourceOptions(), entryPoints, outdir: DEMOS_FOLDER, sourcemap: true });
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]));
}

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
    const name = basename(page, '.html');
    if (existsSync(join(DEMOS_FOLDER, `${name}.ts`))) Object.assign(files, await bundleDemos(name));
  }

  return startServer({ files, folders: { '/': DEMOS_FOLDER }, beforePage: bundlePage }, port);
}
