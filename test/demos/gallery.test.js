import { PNG } from 'pngjs';
import { DEMOS } from '../../demos/shell/catalogue';
import { serveDemos } from '../../scripts/build/serve-demos.js';
import { GltfFile } from '../conformance/gltf-file';
import { useBrowser } from '../support/browser.js';

const PHONE = { width: 360, height: 640 };
/** A blank view has one colour, and a few more in its round corners. */
const LEAST_COLORS = 100;

const open = useBrowser();
let server;
beforeAll(async () => {
  server = await serveDemos(0);
});
afterAll(() => server.close());

/** Asks for reduced motion, so that a demo draws only when something changes. */
async function visit(name, backend) {
  const page = await open({ viewport: PHONE });
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.goto(`${server.url}/${name}.html?backend=${backend}&scenes=vertex-colours`);
  await page.waitForSelector('.view[aria-busy=false]', { timeout: 0 });
  return page;
}

const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
const untilText = (page, selector, text) => page.waitForSelector(`${selector} ::-p-text(${text})`, { timeout: 0 });

async function countColors(page) {
  const { data } = PNG.sync.read(Buffer.from(await (await page.$('.view')).screenshot()));
  return new Set(new Uint32Array(Uint8Array.from(data).buffer)).size;
}

describe.each(DEMOS.map(({ name }) => name))('the %s demo', (name) => {
  test.each(['webgpu', 'webgl2'])('draws on %s, and fits a phone', async (backend) => {
    const page = await visit(name, backend);
    expect(await page.$eval('.status :checked', (radio) => radio.value)).toBe(backend);
    expect(await textOf(page, '.notice')).toBe('');
    expect(await countColors(page)).toBeGreaterThan(LEAST_COLORS);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  });
});

test("a demo's link leads to its source", async () => {
  const page = await visit('resilience', 'webgl2');
  await Promise.all([page.waitForNavigation(), page.click('a.source')]);
  await page.waitForSelector('pre');
  expect(await textOf(page, 'pre')).toContain("new Page('resilience')");
});

test('the resilience demo switches, and comes back from a lost device', async () => {
  const page = await visit('resilience', 'webgpu');
  await page.click('button::-p-text(Switch)');
  await untilText(page, '.log', 'From webgpu to webgl2');
  await page.click('button::-p-text(Lose the device)');
  await untilText(page, '.log', 'webgl2 is drawing again');
  expect(await countColors(page)).toBeGreaterThan(LEAST_COLORS);
});

test('a demo that recovery has given up on says so once, and choosing its backend again cures it', async () => {
  const page = await visit('resilience', 'webgl2');
  await page.evaluate(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    const gl = document.querySelector('.view canvas').getContext('webgl2');
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return globalThis.isMended || kind === '2d' ? getContext.call(this, kind, ...rest) : null;
    };
    gl.getExtension('WEBGL_lose_context').loseContext();
  });
  await untilText(page, '.notice', 'try again');
  await page.click('.notice button');
  await page.click('button.pause');
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  expect(await textOf(page, '.notice')).toBe('');
  await page.click('button.pause');
  await page.evaluate(() => (globalThis.isMended = true));
  await page.click('.status label:has([value=webgl2])');
  await untilText(page, '.log', 'webgl2 is drawing again');
});

test('the thumbnails share one device, through a switch and a loss', async () => {
  const page = await visit('thumbnails', 'webgpu');
  const untilFigures = (losses) => page.waitForFunction((pattern) => {
    return new RegExp(pattern).test(document.querySelector('.figures').textContent);
  }, { timeout: 0 }, `Canvases100Devices1GPU.*Lost events${losses}$`);
  await page.click('.status label:has([value=webgl2])');
  const allTakeCopies = () => [...document.querySelectorAll('.cell canvas')].every((each) => each.getContext('2d'));
  await page.waitForFunction(allTakeCopies, { timeout: 0, polling: 'mutation' });
  await untilFigures(0);
  await page.click('button::-p-text(Lose the device)');
  await untilFigures(100);
  expect(await textOf(page, '.notice')).toBe('');
  expect(await countColors(page)).toBeGreaterThan(LEAST_COLORS);
});

test('the viewer shows a dropped model, its clips and a clicked part, and keeps it after a bad file', async () => {
  const file = new GltfFile();
  const node = file.node(file.square({ material: file.unlit([1, 0, 0, 1]) }), { name: '<b>Sign</b>' });
  file.clip('Sway', node, 'translation', [0, 1], [0, 0, 0, 1, 0, 0]);
  const page = await visit('index', 'webgl2');
  const drop = (name, bytes) => page.evaluate((name, bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, name, [...bytes]);

  await drop('sign.glb', file.glb());
  await untilText(page, '.details', 'Sway');
  await page.click('.view');
  await untilText(page, '[aria-label=Selection]', 'Selected');
  expect(await textOf(page, '[aria-label=Selection] dd')).toBe('<b>Sign</b>');

  await drop('cut.glb', file.glb().subarray(0, 100));
  await untilText(page, '.notice', 'cut.glb');
  expect(await textOf(page, '.details h2')).toBe('sign.glb');
});
