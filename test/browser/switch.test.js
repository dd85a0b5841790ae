import { BLUE, CANVAS, CONTAINER, film, GREEN, onScreen, RED, useLifecycleBrowser } from '../support/lifecycle.js';

const base64 = (numbers) => Buffer.from(new Float32Array(numbers).buffer).toString('base64');

/** A green triangle that hides the middle of the red square. */
const MODEL = JSON.stringify({
  asset: { version: '2.0' },
  extensionsUsed: ['KHR_materials_unlit'],
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 1] }, extensions: { KHR_materials_unlit: {} } }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-1, -1, 1], max: [1, 1, 1] }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${base64([-1, -1, 1, 1, -1, 1, 0, 1, 1])}` }],
});

const open = useLifecycleBrowser({
  modules: { worker: 'test/support/lifecycle-worker.js' },
  files: { '/model.gltf': MODEL },
});

/** Films four switches during `countFrames`. A blank canvas shows black, or the page, which has no blue. */
async function expectSeamless(page, switches) {
  await page.evaluate(() => (document.documentElement.style.background = '#ffff00'));
  while ((await onScreen(page, [4, 4]))[0][2] !== 255);
  const colors = await film(page, [4, 4], async () => {
    expect(await switches()).toEqual(['webgl2', 'webgpu', 'webgl2', 'webgpu']);
  });
  expect(colors.filter(([, , blue]) => blue !== 255)).toEqual([]);
  const frames = colors.map(([red, green]) => 64 * Math.round(red / 4) + Math.round(green / 4));
  expect(frames).toEqual(frames.toSorted((a, b) => a - b));
  expect(new Set(frames).size).toBeGreaterThan(8);
}

test.each([
  ['in a container', CONTAINER],
  ["on a caller's canvas", CANVAS],
])('a switch %s shows no blank or stale frame, and frees the old backend', async (_, html) => {
  const page = await open(html);
  const before = await page.run(async ({ countFrames, liveAtRest, startApp }) => {
    const app = await startApp();
    const live = await liveAtRest(app.renderer);
    countFrames(app);
    await app.renderer.finish();
    return live;
  });
  await expectSeamless(page, () => page.run(({ kept, switchBackAndForth }) => switchBackAndForth(kept.app)));
  await page.run(({ kept }) => kept.app.renderer.stop());
  const after = await page.run(async ({ kept, liveAtRest }) => ({
    live: await liveAtRest(kept.app.renderer),
    events: kept.app.events,
    canvases: [...document.querySelectorAll('canvas')].map((each) => [each === kept.app.renderer.canvas, each.id]),
  }));
  const thereAndBack = ['switch from webgpu to webgl2', 'switch from webgl2 to webgpu'];
  const canvases = [[true, html === CANVAS ? 'view' : '']];
  expect(after).toEqual({ live: before, events: [...thereAndBack, ...thereAndBack], canvases });
});

test('an OffscreenCanvas in a worker switches with no blank or stale frame, resizes and recovers', async () => {
  const page = await open(CANVAS);
  await page.run(async ({ kept, view }) => {
    const worker = new Worker('/source/worker.js', { type: 'module' });
    kept.ask = (order, ...transfer) => new Promise((resolve, reject) => {
      Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject });
      worker.postMessage([order, ...transfer], transfer);
    });
    await kept.ask('start', view().transferControlToOffscreen());
  });
  await expectSeamless(page, () => page.run(({ kept }) => kept.ask('switch')));
  expect(await page.run(({ kept }) => kept.ask('loseAndEdit'))).toEqual({ backend: 'webgpu' });
  await page.waitForFunction(() => document.querySelector('#view').width === 96);
  expect(await onScreen(page, [68, 68])).toEqual([GREEN]);
});

test('of 20 overlapping switches during a model load the last wins, and size and input survive', async () => {
  const page = await open();
  const result = await page.run(async ({ broken, kept, next, outcome, spy, startApp, view }) => {
    const { loadGltf } = await import('diptych/gltf');
    const { renderer, scene, draw } = await startApp();
    view().addEventListener('click', () => (kept.clicked = true));
    Object.assign(renderer.canvas, { tabIndex: 0, ariaLabel: 'Scene' }).focus();
    renderer.start(draw);
    let mostOwners = 0;
    renderer.on('backendchange', () => {
      const { GPUDevice = 0, WebGL2RenderingContext = 0 } = spy.live();
      mostOwners = Math.max(mostOwners, GPUDevice + WebGL2RenderingContext);
    });
    const requests = Array.from({ length: 20 }, (_, i) => (i === 9 ? broken : i % 2 ? 'webgl2' : 'webgpu'));
    const switches = Promise.all(requests.map((request) => outcome(renderer.switchBackend(request))));
    await next(renderer, 'backendchange');
    scene.add((await loadGltf('/model.gltf')).root);
    const outcomes = await switches;
    renderer.stop();
    draw();
    const { backend, size } = renderer;
    return { outcomes, backend, size, mostOwners, focus: document.activeElement.ariaLabel };
  });
  expect(result).toEqual({
    outcomes: Array(20).fill('resolved').with(9, 'start-failed'),
    backend: 'webgl2',
    size: { width: 64, height: 64 },
    mostOwners: 1,
    focus: 'Scene',
  });
  await page.mouse.click(32, 32);
  expect(await page.run(({ kept }) => kept.clicked)).toBe(true);
  expect(await onScreen(page, [32, 32], [4, 4])).toEqual([GREEN, BLUE]);
  expect(page.requests.filter((path) => path === '/model.gltf')).toHaveLength(1);
});

test('a switch that fails, early or late, rejects and changes nothing', async () => {
  const page = await open();
  const result = await page.run(async ({ broken, liveAtRest, outcome, startApp }) => {
    const { renderer, material, draw, events } = await startApp();
    const { canvas } = renderer;
    const before = JSON.stringify(await liveAtRest(renderer));
    WebGL2RenderingContext.prototype.drawArraysInstanced = () => {};
    WebGL2RenderingContext.prototype.drawArrays = () => {};
    const outcomes = [];
    for (const request of ['metal', broken, 'webgl2']) outcomes.push(await outcome(renderer.switchBackend(request)));
    material.color = '#00ff00';
    draw();
    const unchanged = renderer.canvas === canvas && JSON.stringify(await liveAtRest(renderer)) === before;
    return { outcomes, backend: renderer.backend, unchanged, events };
  });
  const outcomes = ['invalid-value', 'start-failed', 'draws-nothing'];
  expect(result).toEqual({ outcomes, backend: 'webgpu', unchanged: true, events: [] });
  expect(await onScreen(page, [32, 32])).toEqual([GREEN]);
});

test('a read-back that a switch overtakes still gives the picture', async () => {
  const page = await open();
  const color = await page.run(async ({ colorAt, startApp }) => {
    const { renderer } = await startApp();
    const { mapAsync } = GPUBuffer.prototype;
    GPUBuffer.prototype.mapAsync = async function (mode) {
      await switched;
      return mapAsync.call(this, mode);
    };
    const switched = renderer.switchBackend('webgl2');
    return colorAt(renderer);
  });
  expect(color).toEqual(RED);
});
