import { collectErrors, launchBrowser } from '../../conformance/cli/puppeteer.ts';
import { startServer } from '../../support/server.js';
import { SIZE } from '../scenes/setting.js';

/** A new browser spends its first second starting its other processes, which would count against the engine. */
export const SETTLING_MS = 1500;

/** Runs `action` on a blank page of a fresh browser, so that no case inherits compiled code or shaders from another. */
export async function visit(site, gpu, action) {
  const browser = await launchBrowser({ gpu, args: ['--enable-precise-memory-info'] });
  const server = await startServer({ imports: {}, ...site });
  try {
    const [page] = await browser.pages();
    const errors = collectErrors(page);
    await page.setViewport({ width: SIZE, height: SIZE });
    await page.goto(server.url);
    const result = await action(page);
    if (errors.length) throw new Error(errors[0]);
    return { ...result, browser: await browser.version() };
  } finally {
    server.close();
    await browser.close();
  }
}
