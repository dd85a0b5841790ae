import { BACKENDS, BLUE, CANVAS, CONTAINER, GREEN, onScreen, RED, useLifecycleBrowser } from '../support/lifecycle.js';

const open = useLifecycleBrowser();

describe.each([
  ['a container', CONTAINER, undefined],
  ['a canvas', CANVAS, undefined],
  ['a canvas tied to WebGPU', CANVAS, ['webgpu']],
  ['a canvas tied to WebGL2', CANVAS, ['webgl2']],
])('mounting again on %s, as React StrictMode does', (_, html, backends) => {
  test('leaves one live renderer, however the ones before were cleaned up', async () => {
    const page = await open(html);
    const result = await page.run(async ({ createRenderer, outcome, spy, startApp, view }, list) => {
      const options = { target: view(), backends: list };
      const owners = ({ GPUDevice = 0, WebGL2RenderingContext = 0 }) => GPUDevice + WebGL2RenderingContext;
      const { afterCall } = await import('api-spy');
      const abortWhen = (listen) => {
        const controller = new AbortController();
        const starting = outcome(createRenderer({ ...options, signal: controller.signal }));
        listen(() => controller.abort());
        return starting;
      };
      const onceItHasAContext = (abort) => afterCall(HTMLCanvasElement.prototype, 'getContext', abort);
      const outcomes = [await abortWhen((abort) => abort()), await abortWhen(onceItHasAContext)];
      const unmounted = createRenderer(options);
      const { renderer, material, draw, events } = await startApp(options);
      (await unmounted).dispose();
      (await unmounted).dispose();
      material.color = '#00ff00';
      draw();
      const errors = await renderer.finish();
      const canvases = document.querySelectorAll('canvas').length;
      return { outcomes, owners: owners(spy.live()), canvases, size: renderer.size, events, errors };
    }, backends);
    const size = { width: 64, height: 64 };
    const outcomes = ['AbortError', 'AbortError'];
    expect(result).toEqual({ outcomes, owners: 1, canvases: 1, size, events: [], errors: [] });
    expect(await onScreen(page, [32, 32], [60, 60])).toEqual([GREEN, BLUE]);
  });
});

describe.each(BACKENDS)('on %s', (backend) => {
  test('1,000 meshes added, drawn and disposed 50 times leave nothing at the graphics API', async () => {
    const page = await open();
    const { first, last, drawn } = await page.run(async ({ Group, Primitive, liveAtRest, square, startApp }, only) => {
      const { renderer, scene, material, draw } = await startApp({ backends: [only], samples: 1 });
      const counts = [];
      let triangles;
      for (let round = 0; round < 50; round++) {
        const group = scene.add(new Group({ scale: [0.01, 0.01, 1] }));
        for (let i = 0; i < 1000; i++) group.add(new Primitive(square(material)));
        draw();
        ({ triangles } = renderer.stats);
        scene.remove(group);
        for (const { mesh } of group.children) mesh.dispose();
        draw();
        counts.push(await liveAtRest(renderer));
      }
      return { first: counts[0], last: counts.at(-1), drawn: triangles };
    }, backend);
    expect(drawn).toBeGreaterThanOrEqual(2000);
    expect(last).toEqual(first);
    expect(Math.max(...Object.values(last))).toBeLessThan(20);
  });

  test('40 renderers come and go beside a live one, which keeps its context', async () => {
    const page = await open();
    const { before, after, events } = await page.run(async ({ createRenderer, liveAtRest, startApp }, only) => {
      const { renderer, material, draw, events } = await startApp({ backends: [only] });
      const before = await liveAtRest(renderer);
      for (let i = 0; i < 40; i++) (await createRenderer({ target: document.body, backends: [only] })).dispose();
      material.color = '#00ff00';
      draw();
      return { before, after: await liveAtRest(renderer), events };
    }, backend);
    expect({ live: after, events }).toEqual({ live: before, events: [] });
    expect(await onScreen(page, [32, 32])).toEqual([GREEN]);
  });

  test('a disposed mesh in the scene is one error that names it, and the rest of the frame is drawn', async () => {
    const page = await open();
    const result = await page.run(async ({ colorAt, outcome, Primitive, square, startApp }, only) => {
      const { renderer, scene, material, draw } = await startApp({ backends: [only] });
      const { mesh } = scene.add(new Primitive(square(material, 'Crate'), { position: [1, 1, 0] }));
      draw();
      mesh.dispose();
      const { code, message } = await Promise.resolve().then(draw).catch((error) => error);
      const colors = [await colorAt(renderer), await colorAt(renderer, 0.9, 0.1)];
      return { code, message, colors, again: await outcome(Promise.resolve().then(draw)) };
    }, backend);
    const message = expect.stringContaining('Mesh "Crate"');
    expect(result).toEqual({ code: 'disposed', message, colors: [RED, BLUE], again: 'resolved' });
  });

  test('of two renderers that share assets, the other is unharmed when this one is disposed', async () => {
    const page = await open();
    const result = await page.run(async ({ colorAt, createWorld, other, spy, startApp }, name) => {
      const world = createWorld();
      const apps = [await startApp({ backends: ['webgpu'] }, world), await startApp({ backends: ['webgl2'] }, world)];
      const using = (wanted) => apps.find(({ renderer }) => renderer.backend === wanted);
      const { renderer, draw } = using(other(name));
      using(name).renderer.dispose();
      world.material.color = '#00ff00';
      draw();
      const seen = { color: await colorAt(renderer), errors: await renderer.finish() };
      renderer.dispose();
      return { ...seen, live: spy.live() };
    }, backend);
    expect(result).toEqual({ color: GREEN, errors: [], live: {} });
  });
});

test('two renderers that draw one moving scene at different rates each show its current state', async () => {
  const page = await open();
  const wrong = await page.run(async ({ colorAt, createWorld, startApp }) => {
    const world = createWorld();
    const apps = [await startApp({ backends: ['webgpu'] }, world), await startApp({ backends: ['webgl2'] }, world)];
    world.primitive.transform.setScale(0.2, 1, 1);
    const faults = [];
    for (let step = 0; step < 10; step++) {
      world.primitive.transform.setPosition(0.2 * step - 0.9, 0, 0);
      world.material.color = step % 2 ? '#00ff00' : '#ff0000';
      for (const { renderer, draw } of step % 3 ? [apps[0]] : apps) {
        draw();
        const colors = [await colorAt(renderer, 0.1 * step + 0.05), await colorAt(renderer, (0.1 * step + 0.75) % 1)];
        if (`${colors}` !== `${step % 2 ? '0,255' : '255,0'},0,0,0,255`) faults.push([renderer.backend, step, colors]);
      }
    }
    return faults;
  });
  expect(wrong).toEqual([]);
});

test('dispose during a switch and from inside the loop frees everything, and later calls are refused', async () => {
  const page = await open();
  const result = await page.run(async ({ nextFrame, outcome, spy, startApp, until }) => {
    const { renderer, draw, events } = await startApp();
    const switching = [outcome(renderer.switchBackend('webgl2')), outcome(renderer.switchBackend('webgpu'))];
    // No fence is ever reached, so the first switch is still under way when the loop runs.
    const gl = WebGL2RenderingContext.prototype;
    Object.assign(gl, { clientWaitSync: () => gl.TIMEOUT_EXPIRED, getSyncParameter: () => gl.UNSIGNALED });
    await until(() => spy.live().WebGL2RenderingContext);
    let frames = 0;
    renderer.start(() => renderer.dispose(frames++));
    for (let frame = 0; frame < 3; frame++) await nextFrame();
    const calls = [draw, () => renderer.readPixels(), () => renderer.start(draw)];
    const later = calls.map((call) => outcome(Promise.resolve().then(call)));
    return { outcomes: await Promise.all([...switching, ...later]), frames, events, live: spy.live() };
  });
  expect(result).toEqual({ outcomes: Array(5).fill('renderer-disposed'), frames: 1, events: [], live: {} });
});

test('the loop survives a callback that throws, and a listener that throws harms no other', async () => {
  const page = await open();
  const result = await page.run(async ({ startApp, until }) => {
    const { renderer, events } = await startApp();
    const heard = [];
    const stopListening = renderer.on('error', () => {
      stopListening();
      throw new Error('in a listener');
    });
    renderer.on('error', (error) => heard.push(error.message));
    const times = [];
    renderer.start((seconds, delta) => {
      if (times.push([seconds, delta]) === 3) renderer.stop();
      else throw new Error(`frame ${times.length}`);
    });
    await until(() => times.length === 3);
    return { heard, events, times };
  });
  expect(result.heard).toEqual(['frame 1', 'frame 2']);
  const [first, [second], [third, delta]] = result.times;
  expect([first, delta]).toEqual([[0, 0], third - second]);
  expect(page.errors.splice(0)).toEqual([expect.stringContaining('in a listener')]);
});

describe('the size', () => {
  /** CSS pixels, then the pixels of the canvas and of the read-back, once layout has had a few frames to run away. */
  const settledSize = (page) => page.run(async ({ kept, nextFrame }) => {
    const { renderer } = kept.app;
    for (let frame = 0; frame < 4; frame++) await nextFrame();
    const sizes = [renderer.size, renderer.canvas, await renderer.readPixels()];
    return sizes.map(({ width, height }) => `${width}×${height}`);
  });
  const start = (page, options) => page.run(async ({ startApp }, given) => void (await startApp(given)), options);

  test.each([
    ['a canvas with no CSS size', '<canvas id="view" width="40" height="20"></canvas>', 40, 20],
    ['a canvas with only a CSS width', '<canvas id="view" width="40" height="20" style="width:50%"></canvas>', 64, 32],
    ['a padded canvas', '<canvas id="view" style="width:50px;padding:5px;box-sizing:border-box"></canvas>', 40, 15],
    ['a scaled container', '<div id="view" style="width:40px;height:20px;scale:2"></div>', 40, 20],
    ['a container with no height', '<div id="view"></div>', 128, 150],
  ])('of %s settles at ratio 2', async (_, html, width, height) => {
    const page = await open(html, { deviceScaleFactor: 2 });
    await start(page);
    const pixels = `${2 * width}×${2 * height}`;
    expect(await settledSize(page)).toEqual([`${width}×${height}`, pixels, pixels]);
  });

  test('follows a ratio that changes with no resize, unless the app has fixed it', async () => {
    const page = await open();
    await start(page);
    const setRatio = (deviceScaleFactor) => page.setViewport({ width: 128, height: 128, deviceScaleFactor });
    for (const [ratio, medium, pixels] of [[2, 'screen', '128×128'], [1.5, undefined, '96×96']]) {
      await setRatio(ratio);
      // A real screen has media queries evaluated again. An emulated one needs this push.
      await page.emulateMediaType(medium);
      expect(await settledSize(page)).toEqual(['64×64', pixels, pixels]);
    }
    await setRatio(3);
    await page.run(({ kept }) => kept.app.draw());
    expect(await settledSize(page)).toEqual(['64×64', '192×192', '192×192']);
    await page.run(({ kept }) => void (kept.app.renderer.pixelRatio = 0.5));
    await setRatio(1);
    await page.run(({ kept }) => kept.app.draw());
    expect(await settledSize(page)).toEqual(['64×64', '32×32', '32×32']);
    const events = [2, 1.5, 3, 0.5].map((ratio) => `resize 64×64 at ${ratio}`);
    expect(await page.run(({ kept }) => kept.app.events)).toEqual(events);
  });

  test.each(BACKENDS)('of a target 20,000 px wide is clamped on %s, with its aspect kept', async (backend) => {
    const page = await open('<div id="view" style="width:20000px;height:100px"></div>');
    await start(page, { backends: [backend], samples: 1 });
    const [css, canvas, picture] = await settledSize(page);
    const [width, height] = picture.split('×').map(Number);
    expect([css, canvas]).toEqual(['20000×100', picture]);
    expect([4096, 8192, 16384]).toContain(width);
    expect(Math.abs(height - width / 200)).toBeLessThan(1);
    expect(await page.run(({ colorAt, kept }) => colorAt(kept.app.renderer))).toEqual(RED);
  });

  test('holds while the target is hidden, and follows it once it shows', async () => {
    const page = await open('<div id="view" style="display:none;width:64px;height:64px"></div>');
    await start(page);
    for (const display of ['block', 'none']) {
      await page.run(({ view }, value) => void (view().style.display = value), display);
      expect(await settledSize(page)).toEqual(['64×64', '64×64', '64×64']);
    }
  });

  test('of an OffscreenCanvas follows setSize, and its own width and height', async () => {
    const page = await open();
    await page.run(async ({ startApp }) => void (await startApp({ target: new OffscreenCanvas(40, 20) })));
    expect(await settledSize(page)).toEqual(['40×20', '40×20', '40×20']);
    await page.run(({ kept: { app } }) => {
      app.renderer.pixelRatio = 2;
      app.renderer.setSize(30, 10);
      app.renderer.setSize(0, 0);
    });
    expect(await settledSize(page)).toEqual(['30×10', '60×20', '60×20']);
    await page.run(({ kept: { app } }) => {
      app.renderer.canvas.height = 50;
      app.draw();
    });
    expect(await settledSize(page)).toEqual(['30×25', '60×50', '60×50']);
  });
});
