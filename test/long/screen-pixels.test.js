import { PNG } from 'pngjs';
import { useBrowser } from '../support/browser.js';

const BOX = 'position:absolute;left:10.3px;top:5.4px;width:60.3px;height:20.2px';
const LAYOUTS = [
  ['a container between pixels', `<div id="view" style="${BOX}"></div>`],
  ['a container with padding', `<div id="view" style="${BOX};padding:3.3px"></div>`],
  ['a canvas with padding', `<canvas id="view" style="${BOX};padding:2.4px;border:solid 1px #00f"></canvas>`],
  ['a container under a zoom', `<div style="zoom:1.3"><div id="view" style="${BOX}"></div></div>`],
];

/** Fills the canvas with a chequerboard of its own pixels, in red and green. */
async function drawChequers(page) {
  await page.evaluate(async () => {
    const { createRenderer, defineEffect, PerspectiveCamera, Scene } = await import('diptych');
    const target = document.querySelector('#view');
    const renderer = await createRenderer({ target, backends: ['webgl2'], samples: 1 });
    const glsl = `vec4 effect(Pixel pixel) {
      float odd = mod(floor(pixel.position.x) + floor(pixel.position.y), 2.0);
      return vec4(odd, 1.0 - odd, 0.0, 1.0);
    }`;
    renderer.effects = [new (defineEffect({ glsl }))()];
    renderer.render(new Scene(), new PerspectiveCamera());
    window.renderer = renderer;
  });
}

/** How many of the screen's pixels are pure red or green, how many a mixture, and how many the canvas has. */
async function countPixels(page) {
  const inCanvas = await page.evaluate(async () => {
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
    return window.renderer.canvas.width * window.renderer.canvas.height;
  });
  const { data } = PNG.sync.read(Buffer.from(await page.screenshot({ captureBeyondViewport: false })));
  const counts = { inCanvas, pure: 0, mixed: 0 };
  for (let at = 0; at < data.length; at += 4) {
    if (!data[at + 2]) counts[Math.abs(data[at] - data[at + 1]) === 255 ? 'pure' : 'mixed']++;
  }
  return counts;
}

async function expectOneToOne(page) {
  const counts = await countPixels(page);
  expect(counts).toEqual({ inCanvas: counts.inCanvas, pure: counts.inCanvas, mixed: 0 });
  expect(counts.inCanvas).toBeGreaterThan(1000);
}

describe.each([
  ['a screen of ratio 1', {}, {}],
  ['a screen of ratio 1.5', { args: ['--force-device-scale-factor=1.5'] }, { deviceScaleFactor: 0 }],
  ['an emulated screen of ratio 2', {}, { deviceScaleFactor: 2 }],
])('on %s, a canvas has one pixel for each of the screen', (_, launch, screen) => {
  const open = useBrowser(launch);
  const viewport = { width: 128, height: 64, ...screen };

  test.each(LAYOUTS)('in %s', async (_, html) => {
    const page = await open({ html: `<style>html{background:#00f}</style>${html}`, viewport });
    await drawChequers(page);
    await expectOneToOne(page);
    await page.evaluate(() => Object.assign(document.querySelector('#view').style, { left: '10.6px', top: '5.9px' }));
    await expectOneToOne(page);
  });
});
