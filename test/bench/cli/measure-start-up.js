import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { bundleCube } from './bundle.js';
import { median, sum } from './statistics.js';
import { SETTLING_MS, visit } from './visit.js';

const STARTS = 5;

function start({ engine, api }, app, pages, gpu) {
  return visit({ files: { ...pages, ...app } }, gpu, async (page) => {
    const starter = await page.evaluateHandle(() => import('/page/first-frame.js'));
    await setTimeout(SETTLING_MS);
    const firstFrame = await starter.evaluate((it, ...args) => it.timeFirstFrame(...args), `/cubes/${engine}.js`, api);
    const picture = await page.screenshot();
    const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const fetched = urls.map((url) => app[new URL(url).pathname]).filter(Boolean);
    return { firstFrame, picture, download: sum(fetched.map((code) => gzipSync(code, { level: 9 }).length)) };
  });
}

/** The lit cube's download, counting each chunk that the page fetches, and its time to a first frame. */
export async function measureStartUp(subject, pages, { gpu }) {
  const app = await bundleCube(subject);
  const starts = [];
  while (starts.length < STARTS) starts.push(await start(subject, app, pages, gpu));
  return { ...starts[0], firstFrame: median(starts.map(({ firstFrame }) => firstFrame)) };
}
