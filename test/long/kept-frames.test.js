import { useBrowser } from '../support/browser.js';

const open = useBrowser({ modules: { 'kept-frames': 'test/long/kept-frames-page.js' } });

test.each([
  ['webgpu', 1],
  ['webgl2', 2],
])('on %s, shadows that are kept and shared are those drawn afresh, through any edits', async (backend, seed) => {
  const page = await open();
  const run = async (...parameters) => (await import('kept-frames')).editAtRandom(...parameters);
  expect(await page.evaluate(run, backend, seed, 2)).toEqual({ stale: [], unseen: [], errors: [] });
});
