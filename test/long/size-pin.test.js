import { useLifecycleBrowser } from '../support/lifecycle.js';

const open = useLifecycleBrowser();

const CANVAS = '<canvas id="view" width="40" height="20"';

/** CSS pixels, then canvas pixels, once layout has had a few frames to run away. */
const settledSize = (page) => page.run(async ({ kept: { app }, nextFrame }) => {
  for (let frame = 0; frame < 4; frame++) await nextFrame().then(app.draw);
  const { size, canvas } = app.renderer;
  return [size.width, size.height, canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
});

const atRatio2 = (width, height) => [width, height, width, height, 2 * width, 2 * height];

// A rule marked important takes the property away from the renderer's inline style.
describe.each([
  ['with size containment', ''],
  ['without contain-intrinsic-size, as in Firefox 91', 'contain-intrinsic-size:none!important'],
  ['without contain, as in Safari 15', 'contain-intrinsic-size:none!important;contain:none!important'],
])('%s, at ratio 2', (_, rule) => {
  async function start(html) {
    const sheet = `<style>canvas{${rule}} html{overflow:hidden}</style>`;
    const page = await open(sheet + html, { deviceScaleFactor: 2 });
    await page.run(async ({ startApp }) => void (await startApp({ backends: ['webgl2'], samples: 1 })));
    return page;
  }

  const restyle = (page, style) => page.run(({ view }, given) => void Object.assign(view().style, given), style);

  test.each([
    ['a canvas with no CSS size', `${CANVAS}></canvas>`, 40, 20],
    ['a canvas with only a CSS width', `${CANVAS} style="width:50%"></canvas>`, 64, 32],
    ['a canvas with only a CSS height', `${CANVAS} style="height:30px"></canvas>`, 60, 30],
    ['a canvas sized by a class', `<style>.a{width:50px;height:70px}</style>${CANVAS} class="a"></canvas>`, 50, 70],
    ['a canvas under a max-width', `${CANVAS} style="max-width:100%"></canvas>`, 40, 20],
    ['a container with a size', '<div id="view" style="width:40px;height:20px"></div>', 40, 20],
    ['a container with no height', '<div id="view"></div>', 128, 150],
    ['a container that fits its content', '<div id="view" style="display:inline-block"></div>', 128, 150],
    ['a grid cell', '<div style="display:grid;width:60px;height:30px"><div id="view" style="min-height:0"></div></div>',
      60, 30],
  ])('%s settles at its documented size', async (_, html, width, height) => {
    expect(await settledSize(await start(html))).toEqual(atRatio2(width, height));
  });

  test('a container that is shown, and then given a height, is followed', async () => {
    const page = await start('<div id="view" style="display:none"></div>');
    await restyle(page, { display: 'block' });
    expect(await settledSize(page)).toEqual(atRatio2(128, 150));
    await restyle(page, { height: '40px' });
    expect(await settledSize(page)).toEqual(atRatio2(128, 40));
  });

  test('a canvas follows a CSS size that comes later, and is left as it was found', async () => {
    const page = await start(`${CANVAS}></canvas>`);
    await settledSize(page);
    await restyle(page, { width: '80px' });
    expect(await settledSize(page)).toEqual(atRatio2(80, 40));
    await page.run(({ kept }) => kept.app.renderer.dispose());
    expect(await page.run(({ view }) => [view().style.cssText, view().width])).toEqual(['width: 80px;', 40]);
  });
});
