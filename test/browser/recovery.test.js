import {
  BACKENDS, BLACK, BLUE, CANVAS, CONTAINER, GREEN, onScreen, RED, useLifecycleBrowser, WHITE,
} from '../support/lifecycle.js';

const open = useLifecycleBrowser({ args: ['--disable-gpu-process-crash-limit'] });

/** Inside a full block character, 24 px high, at the top left. */
const LABEL = [6, 12];

describe.each(BACKENDS)('on %s', (backend) => {
  test.each([
    ['in a container', CONTAINER],
    ["on a caller's canvas", CANVAS],
  ])('three losses %s lose no edit, image or text, with one event each', async (_, html) => {
    const page = await open(html);
    const { colors, events, before, after } = await page.run(async (kit, first) => {
      const world = kit.createWorld();
      const source = await createImageBitmap(new ImageData(new Uint8ClampedArray([255, 255, 0, 255]), 1, 1));
      world.material.texture = new kit.Texture({ source });
      source.close();
      const app = await kit.startApp({ backends: [first, kit.other(first)] }, world);
      const { renderer, material, events } = app;
      const ui = new kit.Ui(renderer);
      const draw = () => {
        ui.text('█', { position: [0, 0], size: 24, color: '#000000' });
        app.draw();
      };
      draw();
      await renderer.readPixels();
      const before = kit.spy.live();
      const colors = [];
      for (const color of ['#00ffff', '#ff00ff', '#ffffff']) {
        kit.spy.lose();
        draw();
        await kit.next(renderer, 'lost');
        material.color = color;
        draw();
        colors.push(await kit.colorAt(renderer));
      }
      return { colors, events, before, after: kit.spy.live() };
    }, backend);
    expect(colors).toEqual([GREEN, RED, [255, 255, 0]]);
    expect(events).toEqual(Array(3).fill([`lost ${backend}`, `restored ${backend}`]).flat());
    expect(after).toEqual(before);
    expect(await onScreen(page, [32, 32], LABEL, [60, 60])).toEqual([[255, 255, 0], BLACK, BLUE]);
  });

  test('promises that are pending at a loss resolve after it', async () => {
    const page = await open();
    const results = await page.run(async ({ colorAt, outcome, spy, startApp }, first) => {
      const { renderer, scene, camera } = await startApp({ backends: [first] });
      const pending = [colorAt(renderer), outcome(renderer.prepare(scene, camera)), renderer.finish()];
      spy.lose();
      return Promise.all([...pending, colorAt(renderer)]);
    }, backend);
    expect(results).toEqual([RED, 'resolved', [], RED]);
  });

  test('a frame that is drawn once stays, with its label, through a resize, a switch and a loss', async () => {
    const page = await open();
    await page.run(async ({ square, startApp, Transform, Ui, UnlitMaterial }, first) => {
      const { renderer, draw } = await startApp({ backends: [first] });
      renderer.drawMesh(new Transform({ position: [1, 1, 0] }), square(new UnlitMaterial({ color: '#00ff00' })));
      new Ui(renderer).text('█', { position: [0, 0], size: 24, color: '#000000' });
      draw();
    }, backend);
    const upheavals = [
      ({ kept, next, view }) => {
        view().style.cssText = 'width:96px;height:96px';
        return next(kept.app.renderer, 'resize');
      },
      ({ kept, other }) => kept.app.renderer.switchBackend(other(kept.app.renderer.backend)),
      ({ kept, loseAndRecover }) => loseAndRecover(kept.app.renderer),
    ];
    for (const upheaval of upheavals) {
      await page.run(upheaval);
      const colors = await onScreen(page, [48, 48], [90, 6], LABEL, [90, 90], [100, 100]);
      expect(colors).toEqual([RED, GREEN, BLACK, BLUE, WHITE]);
    }
  });

  test('dispose starts no recovery, and ends one that has begun', async () => {
    const page = await open();
    const result = await page.run(async ({ next, nextFrame, outcome, spy, startApp, view }, first) => {
      const healthy = await startApp({ backends: [first] });
      healthy.renderer.dispose();
      const { renderer, events } = await startApp({ backends: [first] });
      spy.lose();
      await next(renderer, 'lost');
      const reading = outcome(renderer.readPixels());
      renderer.dispose();
      for (let frame = 0; frame < 10; frame++) await nextFrame();
      const children = view().children.length;
      return { events: [...healthy.events, ...events], reading: await reading, live: spy.live(), children };
    }, backend);
    expect(result).toEqual({ events: [`lost ${backend}`], reading: 'renderer-disposed', live: {}, children: 0 });
  });
});

test.each(BACKENDS)("%s recovers from a crash of the browser's GPU process", async (backend) => {
  const page = await open();
  await page.run(async ({ startApp }, first) => (await startApp({ backends: [first] })).renderer.finish(), backend);
  await (await page.browser().target().createCDPSession()).send('Browser.crashGpuProcess');
  const events = await page.run(async ({ kept: { app }, until }) => {
    await until(() => app.events.length > 1);
    app.material.color = '#00ff00';
    app.draw();
    return app.events;
  });
  expect(events).toEqual([`lost ${backend}`, `restored ${backend}`]);
  expect(await onScreen(page, [32, 32])).toEqual([GREEN]);
});

describe.each([
  ['in a container', CONTAINER],
  ["on a caller's canvas", CANVAS],
])('while its device is lost, a renderer %s', (_, html) => {
  /** Starts on a backend that then waits for `kept.resume` before it starts again. */
  async function startAndStall({ kept, startApp }, name) {
    const driver = (await import(`diptych/${name}`))[name];
    const create = (options) => Promise.resolve(kept.gate).then(() => driver.create(options));
    const app = await startApp({ backends: [{ name, create }] });
    kept.gate = new Promise((resolve) => (kept.resume = resolve));
    kept.style = app.renderer.canvas.style.cssText;
  }

  test.each(BACKENDS)('that draws on demand on %s still shows its last picture', async (backend) => {
    const page = await open(html);
    await page.run(startAndStall, backend);
    await page.run(async ({ kept, next, spy, until }) => {
      const { afterCall } = await import('api-spy');
      // The first frame's reading must be over, or it could be taken for the next one's.
      await kept.app.renderer.readPixels();
      let isRead = false;
      afterCall(WebGL2RenderingContext.prototype, 'getBufferSubData', () => (isRead = true));
      afterCall(GPUBuffer.prototype, 'getMappedRange', () => (isRead = true));
      kept.app.draw();
      await until(() => isRead);
      kept.restore = spy.lose();
      await next(kept.app.renderer, 'lost');
    });
    expect(await onScreen(page, [32, 32], [12, 12], [60, 60])).toEqual([RED, BLUE, BLUE]);
    const isAsBefore = await page.run(async ({ kept, next }) => {
      kept.app.material.color = '#00ff00';
      if (kept.app.renderer.canvas.id) kept.restore();
      kept.resume();
      await next(kept.app.renderer, 'restored');
      return kept.app.renderer.canvas.style.cssText === kept.style;
    });
    expect([isAsBefore, await onScreen(page, [32, 32])]).toEqual([true, [GREEN]]);
  });

  test('that was animating on WebGL2 shows its background', async () => {
    const page = await open(html);
    await page.run(startAndStall, 'webgl2');
    await page.run(async ({ kept, next, spy }) => {
      kept.app.draw();
      spy.lose();
      await next(kept.app.renderer, 'lost');
    });
    expect(await onScreen(page, [32, 32], [12, 12], [60, 60])).toEqual([BLUE, BLUE, BLUE]);
  });
});

test('with no adapter left, the animation goes on with WebGL2', async () => {
  const page = await open();
  const result = await page.run(async ({ loseAndRecover, nextFrame, startApp }) => {
    const { renderer, material, draw, events } = await startApp();
    renderer.start(draw);
    GPU.prototype.requestAdapter = async () => null;
    await loseAndRecover(renderer);
    await loseAndRecover(renderer);
    material.color = '#00ff00';
    await nextFrame();
    return { events, attempts: renderer.attempts };
  });
  expect(result).toMatchObject({
    events: ['lost webgpu', 'recovery from webgpu to webgl2', 'restored webgl2', 'lost webgl2', 'restored webgl2'],
    attempts: [{ backend: 'webgpu', reason: 'no-adapter' }],
  });
  expect(await onScreen(page, [32, 32])).toEqual([GREEN]);
});

test('recovery gives up after four rounds, rejects what waits, and a later switch still works', async () => {
  const page = await open();
  const result = await page.run(async ({ broken, outcome, spy, startApp }) => {
    const { webgl2 } = await import('diptych/webgl2');
    let starts = 0;
    const once = { name: 'once', create: (options) => (starts++ ? broken : webgl2).create(options) };
    const { renderer, material, draw, events } = await startApp({ backends: [once] });
    const { setTimeout } = globalThis;
    globalThis.setTimeout = (callback, delay) => setTimeout(callback, delay > 3000 ? delay : 0);
    spy.lose();
    const reading = await outcome(renderer.readPixels());
    material.color = '#00ff00';
    draw();
    await renderer.switchBackend('webgpu');
    return { starts, reading, events };
  });
  const events = ['lost once', 'error recovery-failed', 'switch from once to webgpu', 'restored webgpu'];
  expect(result).toEqual({ starts: 1 + 4, reading: 'recovery-failed', events });
  expect(await onScreen(page, [32, 32])).toEqual([GREEN]);
});

test.each(BACKENDS)('a canvas that is tied to %s recovers in place', async (backend) => {
  const page = await open(CANVAS);
  const events = await page.run(async ({ next, nextFrame, spy, startApp }, only) => {
    const { renderer, material, draw, events } = await startApp({ backends: [only] });
    const restore = spy.lose();
    await next(renderer, 'lost');
    const restored = next(renderer, 'restored');
    material.color = '#00ff00';
    draw();
    await nextFrame();
    restore();
    await restored;
    return events;
  }, backend);
  expect(events).toEqual([`lost ${backend}`, `restored ${backend}`]);
  expect(await onScreen(page, [32, 32], [60, 60])).toEqual([GREEN, BLUE]);
});
