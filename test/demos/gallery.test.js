import { PNG } from 'pngjs';
import { DEMOS } from '../../demos/shell/catalogue';
import { GltfFile } from '../conformance/gltf-file';
import { useBrowser } from '../support/browser.js';
import { useDemoServer } from './server.js';

const PHONE = { width: 360, height: 640 };
/** A blank view has one colour, and a few more in its round corners. */
const LEAST_COLORS = 100;

const open = useBrowser();
const urlOf = useDemoServer();

/** Asks for reduced motion, so that a demo draws only when something changes. */
async function visit(name, backend, viewport = PHONE) {
  const page = await open({ viewport });
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.goto(urlOf(`${name}.html?backend=${backend}&scenes=vertex-colours&points=20000`), { timeout: 0 });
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

test("a demo's link leads to its source and the shell's, and the backend is kept", async () => {
  const page = await visit('resilience', 'webgl2');
  await Promise.all([page.waitForNavigation(), page.click('a.source')]);
  await page.waitForSelector('pre');
  expect(await textOf(page, 'pre')).toContain("new Page('resilience')");
  await untilText(page, '.listing', 'export class Page');
  const queries = await page.$$eval('header a', (links) => links.map(({ search }) => search));
  expect(new Set(queries)).toEqual(new Set(['?backend=webgl2']));
});

test('the front page says what Diptych is and how to get it, and leads to a manual whose links all hold', async () => {
  const page = await visit('index', 'webgl2');
  expect(await textOf(page, '.intro')).toMatch(/Diptych is a .*renderer.*npm install/);
  await Promise.all([page.waitForNavigation(), page.click('.intro a')]);
  const anchors = new Map();
  const links = new Set([page.url()]);
  for (const link of links) {
    const { hash, searchParams } = new URL(link);
    const name = searchParams.get('page') ?? 'README';
    if (!anchors.has(name)) {
      await page.goto(urlOf(`manual.html?page=${name}`));
      await page.waitForSelector('.manual');
      anchors.set(name, await page.$$eval('.manual [id]', (all) => ['', ...all.map(({ id }) => `#${id}`)]));
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
      const found = await page.$$eval('.manual a:not([href^=https])', (all) => all.map(({ href }) => href));
      for (const each of found) links.add(each);
    }
    expect([link, anchors.get(name).includes(hash), anchors.get(name)[1]]).toEqual([
      link, true, expect.not.stringContaining('no-such-page'),
    ]);
  }
  expect(anchors.size).toBeGreaterThan(20);
});

test('a switch shows that it is under way, and one that fails says what goes on drawing', async () => {
  const page = await visit('resilience', 'webgl2');
  await page.evaluate(() => {
    const answer = new Promise((resolve) => (globalThis.refuse = () => resolve(null)));
    navigator.gpu.requestAdapter = () => answer;
  });
  await page.click('.status label:has([value=webgpu])');
  await untilText(page, '.switching', 'Switching to WebGPU');
  await page.evaluate(() => globalThis.refuse());
  await untilText(page, '.notice', 'so WebGL2 goes on drawing');
  expect([await textOf(page, '.switching'), await textOf(page, '.notice')]).toEqual([
    '', expect.not.stringContaining('No backend'),
  ]);
  expect(await page.$eval('.status :checked', (radio) => radio.value)).toBe('webgl2');
});

/** Works each slider, switch and choice, and resolves with whatever the page complained of meanwhile. */
function moveEveryControl(page) {
  return page.evaluate(async () => {
    const complaints = [];
    const stats = document.querySelector('.stats');
    const untilDrawn = () => new Promise((done) => new MutationObserver(done).observe(stats, { childList: true }));
    for (const input of document.querySelectorAll('aside input')) {
      const slide = (value) => () => {
        input.value = value;
        input.dispatchEvent(new Event('input', { bubbles: true }));
      };
      const click = () => input.click();
      const moves = { range: [slide(input.max), slide(input.min)], checkbox: [click, click], radio: [click] };
      for (const move of (input.isConnected && !input.disabled && moves[input.type]) || []) {
        const drawn = untilDrawn();
        move();
        await drawn;
        complaints.push(document.querySelector('.notice').textContent);
      }
    }
    return complaints;
  });
}

test.each(DEMOS.map(({ name }) => name))('every control of the %s demo goes to both ends', async (name) => {
  const page = await visit(name, 'webgl2', { width: 200, height: 200 });
  expect((await moveEveryControl(page)).filter(Boolean)).toEqual([]);
  expect(await textOf(page, '.notice')).toBe('');
});

test('every entry of the menu can be reached at any width, on one line or behind its button', async () => {
  const page = await open();
  await page.goto(urlOf('source.html'));
  await page.waitForSelector('nav');
  for (const width of [320, 860, 900, 990, 1319, 1320, 1640, 1641]) {
    await page.setViewport({ width, height: 640 });
    const isFolded = !(await (await page.$('nav')).isVisible());
    if (isFolded) await page.click('.menu');
    const tops = await page.$$eval('nav a', (links) => links.flatMap((link) => {
      const { left, right, top, bottom } = link.getBoundingClientRect();
      const isWhole = [left + 2, right - 2].every((x) => document.elementFromPoint(x, (top + bottom) / 2) === link);
      return isWhole ? top : [];
    }));
    expect([width, tops.length, isFolded || new Set(tops).size === 1]).toEqual([width, DEMOS.length + 1, true]);
    await page.keyboard.press('Escape');
  }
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

describe('the viewer', () => {
  const [RED, GREEN, BLUE] = [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1]];
  const isRed = (r, g, b) => r > 200 && g < 80 && b < 80;
  const isGreen = (r, g, b) => r < 80 && g > 200 && b < 80;
  const isOutline = (r, g, b) => r > 240 && Math.abs(g - 209) < 12 && Math.abs(b - 102) < 12;

  function drop(page, files) {
    return page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, Object.entries(files).map(([name, bytes]) => [name, [...bytes]]));
  }

  /** A red square, and whatever `write` adds. */
  function sign(write, more) {
    const file = new GltfFile();
    const node = file.node(file.square({ material: file.unlit(RED) }), { name: '<b>Sign</b>', ...more?.(file) });
    write?.(file, node);
    return file.glb();
  }

  async function view(glb) {
    const page = await visit('index', 'webgl2');
    await drop(page, { 'sign.glb': glb });
    await untilText(page, '.details', 'sign.glb');
    return page;
  }

  /** The controls scroll under the view, so each is first brought out from there. */
  async function press(page, selector) {
    await page.$eval(selector, (control) => control.scrollIntoView({ block: 'center' }));
    await page.click(selector);
  }

  /** Takes pictures of the view until the pixels of one colour are as wanted. Gives their count and their columns. */
  async function untilShown(page, isColor, isWanted = ({ count }) => count > 0) {
    for (let tries = 0; ; tries++) {
      const { data, width } = PNG.sync.read(Buffer.from(await (await page.$('.view')).screenshot()));
      const found = { count: 0, left: width, right: 0, width };
      for (let at = 0; at < data.length; at += 4) {
        if (!isColor(data[at], data[at + 1], data[at + 2])) continue;
        found.count++;
        found.left = Math.min(found.left, (at / 4) % width);
        found.right = Math.max(found.right, (at / 4) % width);
      }
      if (isWanted(found)) return found;
      if (tries > 100) throw new Error(`The view stays at ${JSON.stringify(found)}.`);
    }
  }

  /** Whether it lies wholly in the window. */
  const isOnScreen = (page, selector) => page.$eval(selector, (element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight;
  });

  test('names a clicked part and a bad file where a phone shows them, and keeps its model', async () => {
    const page = await view(sign());
    await page.click('.view');
    await untilText(page, '[aria-label=Selection]', 'Selected');
    expect(await textOf(page, '[aria-label=Selection] dd')).toBe('<b>Sign</b>');
    expect([await textOf(page, '.caption'), await isOnScreen(page, '.caption')]).toEqual(['<b>Sign</b>', true]);

    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await drop(page, { 'cut.glb': sign().subarray(0, 100) });
    await untilText(page, '.notice', 'cut.glb');
    expect(await isOnScreen(page, '.notice')).toBe(true);

    await drop(page, { 'empty.glb': new GltfFile().glb() });
    await untilText(page, '.notice', 'nothing to draw');
    expect(await textOf(page, '.details h2')).toBe('sign.glb');

    await drop(page, { 'a.glb': sign(), 'b.glb': sign() });
    await untilText(page, '.notice', 'left out');
    expect([await textOf(page, '.details h2'), await textOf(page, '.notice p')]).toEqual([
      'a.glb',
      expect.stringContaining('"b.glb" is left out'),
    ]);
  });

  test('shows each variant, and returns to the default and to the first view', async () => {
    const page = await view(sign((file) => {
      const [moss, sky] = file.variants('Moss', 'Sky');
      Object.assign(file.json.meshes[0].primitives[0], file.mapped([file.unlit(GREEN), moss], [file.unlit(BLUE), sky]));
    }));
    const { count } = await untilShown(page, isRed);
    await press(page, 'label ::-p-text(Moss)');
    await untilShown(page, isGreen);
    await press(page, 'label ::-p-text(Default)');
    await untilShown(page, isRed);

    await page.focus('.view');
    for (const key of ['-', '-', 'ArrowLeft']) await page.keyboard.press(key);
    await untilShown(page, isRed, (found) => found.count < 0.9 * count);
    await press(page, 'button::-p-text(Reset view)');
    await untilShown(page, isRed, (found) => Math.abs(found.count - count) < 0.01 * count);
  });

  test('keeps a moving model in the picture, and shows a clip that is chosen during a pause', async () => {
    const page = await view(sign((file, node) => {
      file.clip('Walk', node, 'translation', [0, 1], [20, 0, 0, 24, 0, 0]);
      file.clip('Leap', node, 'translation', [0, 1], [-20, 0, 0, -20, 1, 0]);
    }));
    const walking = await untilShown(page, isRed);
    // The view is centred on the whole walk, which starts at its left.
    expect([walking.left > 0, walking.right < walking.width / 2]).toEqual([true, true]);
    await press(page, 'label ::-p-text(Leap)');
    await untilShown(page, isRed, ({ count }) => count > 2 * walking.count);
  });

  test('outlines only the instance that was clicked', async () => {
    const page = await view(sign(undefined, (file) => {
      const attributes = { TRANSLATION: file.accessor([-3, 0, 0, 0, 0, 0, 3, 0, 0], 3) };
      return file.extension('EXT_mesh_gpu_instancing', { attributes });
    }));
    const all = await untilShown(page, isRed);
    await page.click('.view');
    const outline = await untilShown(page, isOutline);
    expect(outline.right - outline.left).toBeLessThan((all.right - all.left) / 4);
    expect(await textOf(page, '.caption')).toBe('<b>Sign</b>, instance 1');
  });
});
