/** Holds a lit cube's download to its budget. `--modules` shows where the bytes go. */
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { launchBrowser } from '../../test/conformance/cli/browser.js';
import { startServer } from '../../test/conformance/cli/server.js';
import { ROOT } from '../build/entry-points.js';
import { BUNDLERS } from './bundlers.js';

const BUDGET = 35_000;
const APP = 'lit-cube.js';

const gzipped = (chunk) => gzipSync(chunk.code, { level: 9 }).length;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(2)} kB`;

/** Runs the app, with WebGPU hidden if WebGL2 is wanted, and returns the chunks that the page asked for. */
async function fetchedChunks(browser, chunks, backend) {
  const files = Object.fromEntries(chunks.map(({ name, code }) => [`/${name}`, code]));
  const server = await startServer({ imports: {}, files });
  try {
    const page = await browser.newPage();
    const requests = new Set();
    page.on('request', (request) => requests.add(request.url()));
    await page.goto(server.url);
    if (backend === 'webgl2') await page.evaluate(() => delete Navigator.prototype.gpu);
    const drawn = await page.evaluate(async (app) => {
      const renderer = await (await import(app)).draw(new OffscreenCanvas(9, 9));
      const { data } = await renderer.readPixels();
      return { backend: renderer.backend, centreIsRed: data[4 * 40] > data[4 * 40 + 2] + 50 };
    }, `/${APP}`);
    if (drawn.backend !== backend || !drawn.centreIsRed) throw new Error(`The bundle drew no cube on ${backend}.`);
    return chunks.filter(({ name }) => requests.has(`${server.url}/${name}`));
  } finally {
    server.close();
  }
}

/** Shares each chunk's gzipped size among its modules, by their length. */
function printModules(chunks) {
  const rows = chunks.flatMap((chunk) => {
    const ratio = gzipped(chunk) / sum(Object.values(chunk.modules));
    return Object.entries(chunk.modules).map(([path, length]) => [path.replace(/.*dist\//, ''), length * ratio]);
  });
  for (const [path, bytes] of rows.filter((row) => row[1]).sort((a, b) => b[1] - a[1])) {
    console.log(`${bytes.toFixed().padStart(8)}  ${path}`);
  }
}

const { values: options } = parseArgs({ options: { modules: { type: 'boolean' } } });
const browser = await launchBrowser();
const sizes = [];
try {
  for (const [bundler, bundle] of Object.entries(BUNDLERS)) {
    const chunks = await bundle(join(ROOT, 'scripts/size', APP));
    for (const backend of ['webgpu', 'webgl2']) {
      const fetched = await fetchedChunks(browser, chunks, backend);
      sizes.push(sum(fetched.map(gzipped)));
      console.log(`${bundler}, ${backend}: ${kilobytes(sizes.at(-1))} of ${kilobytes(BUDGET)}`);
    }
    if (options.modules) printModules(chunks);
  }
} finally {
  await browser.close();
}

const failed = sizes.filter((size) => size > BUDGET).length;
console.log(`${sizes.length - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
