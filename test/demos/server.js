import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../../scripts/build/entry-points.js';
import { sourceOptions } from '../../scripts/build/esbuild-source.js';
import { startServer } from '../support/server.js';

/**
 * Serves the demos whose names match to a test file, and returns what gives a page's URL. They are built once, since
 * a test file opens many pages, and `npm start` builds for each.
 */
export function useDemoServer(names = '*') {
  const outdir = join(ROOT, 'demos');
  let server;
  beforeAll(async () => {
    const { outputFiles } = await build({ ...sourceOptions(), entryPoints: [`demos/${names}.ts`], outdir });
    const files = Object.fromEntries(outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]));
    server = await startServer({ files, folders: { '/': outdir } });
  });
  afterAll(() => server.close());
  return (path) => `${server.url}/${path}`;
}
