/** Measures each app's download against its budget and its ceiling. `--modules` shows where the bytes go. */
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { launchBrowser } from '../../test/conformance/cli/puppeteer.ts';
import { startServer } from '../../test/support/server.js';
import { ROOT } from '../build/entry-points.js';
import { BUNDLERS } from './bundlers.js';
import { VIEWER_FILES } from './viewer-files.js';

/** @import { Chunk } from './bundlers.js' */

/**
 * In bytes, minified and gzipped. The budget is the aim, and each run prints by how much it is missed. The ceiling lies
 * just above the present size, and only a download above that fails the run.
 */
const LIMITS = {
  'lit-cube.js': { budget: 45_000, ceiling: 93_000 },
  'viewer.js': { budget: 120_000, ceiling: 197_000 },
};

/** @param {Chunk} chunk */
const gzipped = (chunk) => gzipSync(chunk.code, { level: 9 }).length;
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** @param {number} bytes */
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(2)} kB`;

/**
 * Runs in the page. Each app draws something red in the middle.
 * @param {string} app
 */
async function drawInPage(app) {
  const target = document.body.appendChild(document.createElement('div'));
  target.style.cssText = 'width: 9px; height: 9px';
  const renderer = await (await import(`/${app}`)).draw(target);
  const { width, height, data } = await renderer.readPixels();
  const [red, , blue] = data.subarray(4 * (width * (height >> 1) + (width >> 1)));
  return { backend: renderer.backend, centreIsRed: red > blue + 50 };
}

/**
 * Runs an app, with WebGPU hidden if WebGL2 is wanted, and returns the chunks that the page asked for.
 * @param {import('puppeteer').Browser} browser
 * @param {string} app
 * @param {Chunk[]} chunks
 * @param {string} backend
 */
async function fetchedChunks(browser, app, chunks, backend) {
  const scripts = Object.fromEntries(chunks.map(({ name, code }) => [`/${name}`, code]));
  const server = await startServer({ imports: {}, files: { ...scripts, ...VIEWER_FILES } });
  const page = await browser.newPage();
  try {
    const requests = new Set();
    page.on('request', (request) => requests.add(request.url()));
    await page.goto(server.url);
    if (backend === 'webgl2') await page.evaluate('delete Navigator.prototype.gpu');
    const drawn = await page.evaluate(drawInPage, app);
    if (drawn.backend !== backend || !drawn.centreIsRed) throw new Error(`${app} drew nothing on ${backend}.`);
    return chunks.filter(({ name }) => requests.has(`${server.url}/${name}`));
  } finally {
    await page.close();
    server.close();
  }
}

/**
 * Shares each chunk's gzipped size among its modules, by their length.
 * @param {Chunk[]} chunks
 */
function printModules(chunks) {
  const rows = chunks.flatMap((chunk) => {
    const ratio = gzipped(chunk) / sum(chunk.modules.map(({ length }) => length));
    return chunk.modules.map(({ path, length }) => ({ path: path.replace(/.*?dist\//, ''), bytes: length * ratio }));
  });
  for (const { path, bytes } of rows.filter((row) => row.bytes > 0).sort((a, b) => b.bytes - a.bytes)) {
    console.log(`${bytes.toFixed().padStart(8)}  ${path}`);
  }
}

const { values: options } = parseArgs({ options: { modules: { type: 'boolean' } } });
const browser = await launchBrowser();
let passed = 0;
let failed = 0;
try {
  for (const [app, { budget, ceiling }] of Object.entries(LIMITS)) {
    for (const [bundler, bundle] of Object.entries(BUNDLERS)) {
      const chunks = await bundle(join(ROOT, 'scripts/size', app));
      for (const backend of ['webgpu', 'webgl2']) {
        const fetched = await fetchedChunks(browser, app, chunks, backend);
        const size = sum(fetched.map(gzipped));
        if (size <= ceiling) passed++;
        else failed++;
        const standing = size <= budget ? 'within' : `${kilobytes(size - budget)} OVER`;
        const limits = `${standing} the budget of ${kilobytes(budget)}; the ceiling is ${kilobytes(ceiling)}`;
        console.log(`${app}, ${bundler}, ${backend}: ${kilobytes(size)}, ${limits}`);
        if (options.modules) printModules(fetched);
      }
    }
  }
} finally {
  await browser.close();
}

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
