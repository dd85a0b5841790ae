/** What the tests of a renderer's life use in Node. */
import { PNG } from 'pngjs';
import { startBrowser } from './browser.js';

export const BACKENDS = ['webgpu', 'webgl2'];
export const RED = [255, 0, 0];
export const GREEN = [0, 255, 0];
export const BLUE = [0, 0, 255];
export const BLACK = [0, 0, 0];
export const WHITE = [255, 255, 255];
export const CONTAINER = '<div id="view" style="width:64px;height:64px"></div>';
export const CANVAS = '<canvas id="view" width="64" height="64" style="display:block"></canvas>';

/**
 * As `useBrowser`, but with one tab that each test reloads, which takes half the time of a new one. The page also has
 * `run`, an `evaluate` whose function first gets the exports of lifecycle-page.js.
 */
export function useLifecycleBrowser(options) {
  const modules = { lifecycle: 'test/support/lifecycle-page.js', ...options?.modules };
  let session;
  let page;
  beforeAll(async () => {
    session = await startBrowser({ ...options, modules });
    page = await session.open();
  });
  afterEach(async () => {
    page.requests.length = 0;
    await page.reload();
    expect(page.errors.splice(0)).toEqual([]);
  });
  afterAll(() => session?.close());
  return async function open(html = CONTAINER, viewport = {}) {
    await page.setViewport({ width: 128, height: 128, ...viewport });
    const kit = await page.evaluateHandle((markup) => {
      document.body.innerHTML = markup;
      return import('lifecycle');
    }, html);
    page.run = (work, ...parameters) => page.evaluate(work, kit, ...parameters);
    return page;
  };
}

function colorsIn(base64, points) {
  const { width, data } = PNG.sync.read(Buffer.from(base64, 'base64'));
  return points.map(([x, y]) => [...data.subarray(4 * (y * width + x)).subarray(0, 3)]);
}

/** The RGB that a user sees at each `[x, y]`. */
export async function onScreen(page, ...points) {
  return colorsIn(await page.screenshot({ encoding: 'base64' }), points);
}

/** The RGB at `[x, y]` in each frame that the browser's compositor hands over while `work` runs, oldest first. */
export async function film(page, point, work) {
  const session = await page.createCDPSession();
  const frames = [];
  session.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
    frames.push({ data, time: metadata.timestamp });
    // The last frame may arrive as the session ends.
    session.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
  });
  await session.send('Page.startScreencast', { format: 'png' });
  await work();
  await session.detach();
  return frames.sort((a, b) => a.time - b.time).map(({ data }) => colorsIn(data, [point])[0]);
}
