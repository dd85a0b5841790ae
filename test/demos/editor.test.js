import { PNG } from 'pngjs';
import { useBrowser } from '../support/browser.js';
import { useDemoServer } from './server.js';

/** The colour of the dot at the middle of the handles, and the length of their arrows. */
const DOT = '230,234,240';
const SIZE = 90;

const open = useBrowser();
const urlOf = useDemoServer('editor');

async function findHandles(page) {
  const { data, width } = PNG.sync.read(Buffer.from(await page.screenshot()));
  const isDot = (at) => data.subarray(4 * at, 4 * at + 3).join() === DOT;
  const found = [];
  for (let at = 0; at < data.length / 4; at++) {
    if (data[4 * at] === 230 && [0, 1, 2, width, 2 * width].every((step) => isDot(at + step))) found.push(at);
  }
  const mean = (part) => found.reduce((sum, at) => sum + part(at), 0) / found.length + 1.5;
  return [mean((at) => at % width), mean((at) => Math.floor(at / width))];
}

test('in the editor, an arrow follows the pointer, a pinch moves nothing, and a label takes its click', async () => {
  const page = await open({ viewport: { width: 400, height: 800, hasTouch: true } });
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.goto(urlOf('editor.html?backend=webgl2'), { timeout: 0 });
  await page.waitForSelector('.view[aria-busy=false]', { timeout: 0 });
  const untilCaption = (pattern) => page.waitForFunction((source) => {
    return new RegExp(source).test(document.querySelector('.selection').textContent);
  }, { timeout: 30_000 }, pattern.source);
  await untilCaption(/Crate is at 0.50, 0.55, 1.50/);

  // The middle of the Y arrow's shaft.
  const [x, y] = await findHandles(page);
  await page.mouse.move(x, y - SIZE / 2);
  await page.mouse.down();
  await page.mouse.move(x, y - SIZE / 2 - 30);
  await page.mouse.up();
  await untilCaption(/Crate is at 0.50, 1\.\d\d, 1.50/);
  const [, raised] = await findHandles(page);
  expect(Math.abs(y - raised - 30)).toBeLessThan(3);

  // Only the backdrop lies behind the crate's label, and a click on that would select nothing.
  await page.mouse.click(x, raised - 1.25 * SIZE - 18);
  await page.keyboard.press('KeyD');
  await untilCaption(/Crate is at 0.75/);

  const [left, top] = await findHandles(page);
  const first = await page.touchscreen.touchStart(left, top);
  await first.move(left - 40, top);
  await untilCaption(/Crate is at (?!0.75)/);
  const second = await page.touchscreen.touchStart(left + 60, top);
  await first.move(left - 100, top);
  for (const finger of [first, second]) await finger.end();
  await untilCaption(/Crate is at 0.75, 1\.\d\d, 1.50/);
});
