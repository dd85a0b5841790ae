import { startBrowser } from '../../support/browser.js';

export const LANES = ['webgpu', 'webgl2', 'webgpu-compat', 'webgl2-minimum'];

/**
 * Gives a test file one page, with the exports of `rig.js` as its globals. `on(lane, body, ...args)` runs
 * `body(rig, ...args)` there, and fails if the graphics API reports an error.
 */
export function useLanes() {
  let session, page;
  beforeAll(async () => {
    session = await startBrowser({ modules: { rig: 'test/long/driver/rig.js' } });
    page = await session.open();
    await page.evaluate(async () => void Object.assign(globalThis, await import('rig')));
  });
  afterEach(() => expect(page.errors.splice(0)).toEqual([]));
  afterAll(() => session?.close());

  return async function on(lane, body, ...args) {
    const { result, errors } = await page.evaluate(`run('${lane}', ${body}, ...${JSON.stringify(args)})`);
    expect(errors).toEqual([]);
    return result;
  };
}
