import { BACKENDS, BLUE, GREEN, onScreen, RED, useLifecycleBrowser } from '../support/lifecycle.js';

const open = useLifecycleBrowser();

const COUNT = 24;
const grid = (cell) => `<div style="display:grid;grid-template-columns:repeat(6,20px)">${cell.repeat(COUNT)}</div>`;
const CONTAINERS = grid('<div class="cell" style="height:20px"></div>');
const CANVASES = grid('<canvas class="cell" width="20" height="20"></canvas>');
const CENTRES = Array.from({ length: COUNT }, (_, i) => [20 * (i % 6) + 10, 20 * Math.floor(i / 6) + 10]);
const REDS = CENTRES.map((_, i) => [10 * i, 0, 0]);

/** Draws each cell once, from one scene that is changed in between. */
async function drawGrid({ createWorld, kept, spy, startApp }, backends, atOnce) {
  const world = createWorld();
  const start = (target) => startApp({ target, backends }, world);
  const cells = [...document.querySelectorAll('.cell')];
  kept.apps = atOnce ? await Promise.all(cells.map(start)) : [];
  for (const [index, cell] of cells.entries()) {
    kept.apps[index] ??= await start(cell);
    world.material.color = `#${(10 * index).toString(16).padStart(2, '0')}0000`;
    kept.apps[index].draw();
  }
  const { GPUDevice = 0, WebGL2RenderingContext = 0 } = spy.created();
  return { devices: GPUDevice + WebGL2RenderingContext, events: kept.apps.flatMap(({ events }) => events) };
}

test.each([
  ['containers on WebGL2', CONTAINERS, ['webgl2'], false, 1],
  ['containers on WebGL2, started at once', CONTAINERS, ['webgl2'], true, 1],
  ['containers on WebGPU', CONTAINERS, ['webgpu'], true, 1],
  ['canvases that can switch, on WebGL2', CANVASES, ['webgl2', 'webgpu'], false, 1],
  ['canvases tied to WebGPU', CANVASES, ['webgpu'], true, 1],
  // The first canvas took a context while it was alone, and keeps it for life.
  ['canvases tied to WebGL2', CANVASES, ['webgl2'], false, 2],
  ['canvases tied to WebGL2, started at once', CANVASES, ['webgl2'], true, 2],
])('24 %s, each drawn once, show 24 pictures with no loss', async (_, html, backends, atOnce, devices) => {
  const page = await open(html);
  expect(await page.run(drawGrid, backends, atOnce)).toEqual({ devices, events: [] });
  expect(await onScreen(page, ...CENTRES)).toEqual(REDS);
});

describe.each(BACKENDS)('renderers that share a device on %s', (backend) => {
  test('upload an asset once, and each have their own size, switch and disposal', async () => {
    const page = await open(CONTAINERS);
    const result = await page.run(async ({ createWorld, other, spy, startApp, Texture }, first) => {
      const world = createWorld();
      world.material.texture = new Texture({ width: 256, height: 256, data: new Uint8Array(4 * 256 * 256).fill(255) });
      const apps = [];
      for (const target of [...document.querySelectorAll('.cell')].slice(0, 4)) {
        apps.push(await startApp({ target, backends: [first] }, world));
      }
      const uploaded = apps.map(({ renderer }) => renderer.stats.uploadedBytes > 4 * 256 * 256);
      apps[0].renderer.dispose();
      await apps[1].renderer.switchBackend(other(first));
      apps[2].renderer.setSize(16, 8);
      world.material.color = '#00ff00';
      for (const { draw } of apps.slice(1)) draw();
      const { GPUDevice, WebGL2RenderingContext } = spy.live();
      return { uploaded, devices: [GPUDevice, WebGL2RenderingContext], events: apps.map(({ events }) => events) };
    }, backend);
    expect(result).toEqual({
      uploaded: [true, false, false, false],
      devices: [1, 1],
      events: [[], [expect.stringContaining('switch')], ['resize 16×8 at 1'], []],
    });
    expect(await onScreen(page, CENTRES[1], [48, 4], [41, 4], CENTRES[3])).toEqual([GREEN, GREEN, BLUE, GREEN]);
  });

  test('all recover from one loss, on one new device', async () => {
    const page = await open(CONTAINERS);
    await page.run(drawGrid, [backend], true);
    const { events, devices } = await page.run(async ({ kept: { apps }, next, spy }) => {
      apps[0].material.color = '#00ff00';
      spy.lose();
      await Promise.all(apps.map(({ renderer }) => next(renderer, 'restored')));
      const { GPUDevice = 0, WebGL2RenderingContext = 0 } = spy.created();
      return { events: apps.map((app) => app.events), devices: GPUDevice + WebGL2RenderingContext };
    });
    expect(events).toEqual(Array(COUNT).fill([`lost ${backend}`, `restored ${backend}`]));
    expect(devices).toBe(2);
    expect(await onScreen(page, ...CENTRES)).toEqual(Array(COUNT).fill(GREEN));
  });

  test('hold less than twice the memory of one canvas that shows all of their scenes', async () => {
    const page = await open(CONTAINERS);
    const [one, many] = await page.run(async ({ createRenderer, createWorld, Ui }, only) => {
      const cells = [...document.querySelectorAll('.cell')];
      const worlds = cells.map(createWorld);
      const options = { backends: [only], pixelRatio: 6 };
      const whole = await createRenderer({ ...options, target: new OffscreenCanvas(120, 80) });
      new Ui(whole).text('All', { position: [0, 0] });
      whole.render(worlds.map(({ scene, camera }, i) => {
        return { scene, camera, viewport: { x: 20 * (i % 6), y: 20 * Math.floor(i / 6), width: 20, height: 20 } };
      }));
      const { gpuBytes } = whole.stats;
      whole.dispose();
      const renderers = await Promise.all(cells.map((target) => createRenderer({ ...options, target })));
      renderers.forEach((renderer, i) => {
        new Ui(renderer).text(`${i}`, { position: [0, 0] });
        renderer.render(worlds[i].scene, worlds[i].camera);
      });
      return [gpuBytes, renderers[0].stats.gpuBytes];
    }, backend);
    expect(many).toBeLessThan(2 * one);
  });
});

test('a renderer that is alone again keeps its picture, and pays no copy', async () => {
  const page = await open(CONTAINERS);
  const copies = await page.run(async ({ kept, startApp }) => {
    const { afterCall } = await import('api-spy');
    const [first, second] = document.querySelectorAll('.cell');
    const leaving = await startApp({ target: first, backends: ['webgl2'] });
    leaving.renderer.canvas.className = 'first';
    const { material, renderer, draw } = await startApp({ target: second, backends: ['webgl2'] });
    material.color = '#00ff00';
    leaving.renderer.dispose();
    let count = 0;
    afterCall(CanvasRenderingContext2D.prototype, 'drawImage', () => count++);
    kept.redraw = () => (draw(), [count, renderer.canvas.className]);
  }).then(async () => {
    expect(await onScreen(page, CENTRES[1])).toEqual([RED]);
    return page.run(({ kept }) => kept.redraw());
  });
  expect(copies).toEqual([0, '']);
  expect(await onScreen(page, CENTRES[1])).toEqual([GREEN]);
});

test('a later canvas that the app has drawn on is refused, and keeps its picture', async () => {
  const page = await open(CANVASES);
  const code = await page.run(async ({ outcome, startApp }) => {
    const [first, second] = document.querySelectorAll('.cell');
    await startApp({ target: first, backends: ['webgl2'] });
    Object.assign(second.getContext('2d'), { fillStyle: '#00ff00' }).fillRect(0, 0, 20, 20);
    return outcome(startApp({ target: second, backends: ['webgl2'] }));
  });
  expect(code).toBe('canvas-in-use');
  expect(await onScreen(page, CENTRES[0], CENTRES[1])).toEqual([RED, GREEN]);
});

test('pick and project answer for the canvas on the page, and pick for the one under the pointer', async () => {
  const box = (id, side) => `<div id="${id}" style="width:${side}px;height:${side}px"></div>`;
  const page = await open(box('view', 100) + box('small', 20));
  const afterExport = await page.run(async ({ createRenderer, pick, startApp }) => {
    const { scene, camera } = await startApp();
    (await createRenderer({ target: new OffscreenCanvas(400, 400) })).render(scene, camera);
    return [camera.project([0, 0, 0]).slice(0, 2), !!pick(scene, camera, [50, 50])];
  });
  expect(afterExport).toEqual([[50, 50], true]);
  await page.run(async ({ kept, startApp }) => {
    await startApp({ target: document.querySelector('#small') }, kept.app);
  });
  for (const [pointer, position] of [[[50, 50], [50, 50]], [[10, 110], [10, 10]]]) {
    await page.mouse.move(...pointer);
    expect(await page.run(({ kept: { app }, pick }, at) => !!pick(app.scene, app.camera, at), position)).toBe(true);
  }
});
