import { bundleDemos, DEMOS_FOLDER } from '../../scripts/build/serve-demos.js';
import { startServer } from '../support/server.js';

/**
 * Serves the demos whose names match to a test file, and returns what gives a page's URL. They are built once, since
 * a test file opens many pages, and `npm start` builds for each.
 */
export function useDemoServer(names = '*') {
  let server;
  beforeAll(async () => {
    server = await startServer({ files: await bundleDemos(names), folders: { '/': DEMOS_FOLDER } });
  });
  afterAll(() => server.close());
  return (path) => `${server.url}/${path}`;
}
