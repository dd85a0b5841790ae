import { BLUE, CANVAS, CONTAINER, GREEN, onScreen, useLifecycleBrowser } from '../support/lifecycle.js';

const open = useLifecycleBrowser();

/** Draws three frames on each backend in turn, and lists the calls that move pixels, as `Class.method`. */
async function copiesOnEachBackend({ other, startApp, view }, { offscreen, backends }) {
  const target = offscreen ? view().transferControlToOffscreen() : view();
  const { renderer, material, draw } = await startApp({ target, backends });
  material.color = '#00ff00';
  let calls = [];
  const watched = {
    Window: ['createImageBitmap'],
    OffscreenCanvas: ['transferToImageBitmap', 'convertToBlob'],
    HTMLCanvasElement: ['toDataURL', 'toBlob'],
    CanvasRenderingContext2D: ['getImageData', 'putImageData', 'drawImage'],
    OffscreenCanvasRenderingContext2D: ['getImageData', 'putImageData', 'drawImage'],
    WebGL2RenderingContext: ['readPixels', 'getBufferSubData'],
    GPUCommandEncoder: ['copyTextureToBuffer'],
  };
  for (const [type, methods] of Object.entries(watched)) {
    const owner = type === 'Window' ? window : window[type].prototype;
    for (const method of methods) {
      const original = owner[method];
      owner[method] = function (...parameters) {
        calls.push(method);
        return original.apply(this, parameters);
      };
    }
  }
  const byBackend = {};
  for (let turn = 0; turn < backends.length; turn++) {
    if (turn) await renderer.switchBackend(other(renderer.backend));
    calls = [];
    for (let frame = 0; frame < 3; frame++) draw();
    byBackend[renderer.backend] = [...calls];
  }
  return byBackend;
}

const BOTH = ['webgpu', 'webgl2'];
const ONE_DRAW_A_FRAME = ['drawImage', 'drawImage', 'drawImage'];

test.each([
  ['a container', CONTAINER, { backends: BOTH }, { webgpu: [], webgl2: [] }],
  ["a caller's canvas with one backend", CANVAS, { backends: ['webgpu'] }, { webgpu: [] }],
  ["a caller's canvas", CANVAS, { backends: BOTH }, { webgpu: ONE_DRAW_A_FRAME, webgl2: ONE_DRAW_A_FRAME }],
  ['an OffscreenCanvas', CANVAS, { backends: BOTH, offscreen: true },
    { webgpu: ONE_DRAW_A_FRAME, webgl2: ONE_DRAW_A_FRAME }],
])('frames reach %s with no call that reads them back', async (_, html, options, expected) => {
  const page = await open(html);
  expect(await page.run(copiesOnEachBackend, options)).toEqual(expected);
  await page.run(({ nextFrame }) => nextFrame().then(nextFrame));
  expect(await onScreen(page, [32, 32], [4, 4])).toEqual([GREEN, BLUE]);
});

test("a caller's canvas switches with no OffscreenCanvas, and a later renderer on it may be transparent", async () => {
  const page = await open(`<div style="background:#00ff00">${CANVAS}</div>`);
  await page.run(async ({ startApp }) => {
    delete globalThis.OffscreenCanvas;
    await (await startApp()).renderer.switchBackend('webgl2');
    const { scene, primitive, draw } = await startApp({ alpha: true });
    scene.background = [0, 0, 0, 0];
    primitive.visible = false;
    draw();
  });
  expect(await onScreen(page, [32, 32], [4, 4])).toEqual([GREEN, GREEN]);
});
