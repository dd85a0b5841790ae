import { join } from 'node:path';
import { context } from 'esbuild';
import { ROOT } from './entry-points.js';
import { sourceOptions } from './esbuild-source.js';

/**
 * Serves demos/ on loopback. Each `<name>.ts` there is bundled as `<name>.js`, afresh for every page load.
 * @param {number} [port] By default, the first that is free from 8000.
 * @returns {Promise<{ url: string, close(): Promise<void> }>}
 */
export async function serveDemos(port) {
  const folder = join(ROOT, 'demos');
  const builder = await context({ ...sourceOptions(), entryPoints: ['demos/*.ts'], outdir: folder, sourcemap: true });
  try {
    await builder.rebuild();
    const server = await builder.serve({ host: '127.0.0.1', port, servedir: folder });
    return { url: `http://127.0.0.1:${server.port}`, close: () => builder.dispose() };
  } catch (error) {
    await builder.dispose();
    throw error;
  }
}
