import { join } from 'node:path';
import { ROOT } from '../../scripts/build/entry-points.js';
import { bundleSource } from '../../scripts/build/esbuild-source.js';
import { collectErrors, launchBrowser } from '../conformance/cli/puppeteer.ts';
import { startServer } from './server.js';

/**
 * Starts a browser, and a server with the library bundled from source. Takes the options of `launchBrowser`, the
 * `files` and `folders` of `startServer`, and `modules`: more for pages to import, by specifier and path from the root.
 */
export async function startBrowser({ modules = {}, files = {}, folders, ...launch } = {}) {
  const extra = Object.entries({ 'api-spy': 'test/conformance/api-spy.ts', ...modules });
  const library = await bundleSource(Object.fromEntries(extra.map(([name, file]) => [name, join(ROOT, file)])));
  const browser = await launchBrowser(launch);
  const site = { imports: library.imports, files: { ...library.files, ...files }, folders };
  const server = await startServer(site);

  /** Opens a Puppeteer page, blank by default, that also has `errors` and `requests` (URL paths). */
  async function open({ path = '/', html = '', viewport, before } = {}) {
    const page = await browser.newPage();
    page.errors = collectErrors(page);
    page.requests = [];
    page.on('request', (request) => page.requests.push(request.url().replace(server.url, '')));
    if (viewport) await page.setViewport(viewport);
    if (before) await page.evaluateOnNewDocument(before);
    await page.goto(server.url + path);
    if (html) await page.evaluate((markup) => document.body.insertAdjacentHTML('beforeend', markup), html);
    return page;
  }

  async function close() {
    server.close();
    await browser.close();
  }

  return { open, close, url: server.url, files: site.files };
}

/**
 * Gives a test file one browser. Returns `open`, whose pages close after each test, and fail it if they logged an
 * error that it didn't take out of `page.errors`.
 */
export function useBrowser(options) {
  let session;
  const pages = [];
  beforeAll(async () => {
    session = await startBrowser(options);
  });
  afterEach(async () => {
    const errors = [];
    for (const page of pages.splice(0)) {
      if (!page.isClosed()) await page.close();
      errors.push(...page.errors);
    }
    expect(errors).toEqual([]);
  });
  afterAll(() => session?.close());
  return async function open(pageOptions) {
    const page = await session.open(pageOptions);
    pages.push(page);
    return page;
  };
}
