import { BACKENDS, BLUE, GREEN, onScreen, RED, useLifecycleBrowser } from '../support/lifecycle.js';

const open = useLifecycleBrowser({ args: ['--js-flags=--expose-gc'] });

describe.each(BACKENDS)('a render target that is drawn on %s', (backend) => {
  test('is carried over by a switch as it is, even in the middle of an animation', async () => {
    const page = await open();
    const result = await page.run(async ({ colorAt, other, startStudio }, first) => {
      const { renderer, paint, studio, events } = await startStudio({ backends: [first] });
      for (const color of ['#ff0000', '#ffffff', '#00ff00']) paint(color);
      studio.material.color = '#ff0000';
      await renderer.switchBackend(other(first));
      return { color: await colorAt(renderer), events };
    }, backend);
    expect(result).toEqual({ color: GREEN, events: [expect.stringContaining('switch')] });
  });

  test('survives a loss once it has stopped changing, with nothing asked of the app', async () => {
    const page = await open();
    const result = await page.run(async ({ colorAt, loseAndRecover, startStudio, until }, first) => {
      const { renderer, paint, studio, events } = await startStudio({ backends: [first] });
      for (const color of ['#ff0000', '#00ff00']) paint(color);
      studio.material.color = '#ff0000';
      // What drawing the target needed is freed once its picture is safe.
      const { buffers } = renderer.stats;
      await until(() => renderer.stats.buffers < buffers);
      await loseAndRecover(renderer);
      return { color: await colorAt(renderer), events };
    }, backend);
    expect(result).toEqual({ color: GREEN, events: [`lost ${backend}`, `restored ${backend}`] });
  });

  test('is named by an event where a loss comes first, and is drawn again from its scene', async () => {
    const page = await open();
    const result = await page.run(async ({ colorAt, next, spy, startStudio }, first) => {
      const { renderer, paint, target } = await startStudio({ backends: [first] });
      paint('#00ff00');
      spy.lose();
      const { code, subject, message } = await next(renderer, 'error');
      return { code, isSubject: subject === target, message, color: await colorAt(renderer) };
    }, backend);
    const message = expect.stringContaining('"Thumbnail"');
    expect(result).toEqual({ code: 'target-lost', isSubject: true, message, color: GREEN });
  });

  test.each(['the same', 'the other'])('is shown by a renderer on %s backend, and outlives its own', async (which) => {
    const page = await open();
    const colors = await page.run(async ({ colorAt, createRenderer, other, startStudio }, first, isSame) => {
      const { renderer, draw, studio, target } = await startStudio({ backends: [isSame ? first : other(first)] });
      const painter = await createRenderer({ target: new OffscreenCanvas(8, 8), backends: [first] });
      const paint = (color) => {
        studio.material.color = color;
        painter.render([{ scene: studio.scene, camera: studio.camera, target }]);
      };
      paint('#0000ff');
      draw();
      const before = await colorAt(renderer);
      paint('#00ff00');
      painter.dispose();
      studio.material.color = '#ff0000';
      draw();
      return [before, await colorAt(renderer)];
    }, backend, which === 'the same');
    expect(colors).toEqual([BLUE, GREEN]);
    expect(await onScreen(page, [32, 32])).toEqual([GREEN]);
  });
});

test('renderers that each draw one target and are disposed at once leave all the pictures', async () => {
  const page = await open();
  const reds = await page.run(async ({ createRenderer, createWorld, RenderTarget, view }) => {
    const { scene, camera, material } = createWorld();
    const start = () => createRenderer({ target: view(), backends: ['webgl2'] });
    const targets = [];
    for (const color of ['#100000', '#200000', '#300000']) {
      const renderer = await start();
      material.color = color;
      targets.unshift(new RenderTarget({ width: 1, height: 1 }));
      renderer.render([{ scene: Object.assign(scene, { background: color }), camera, target: targets[0] }]);
      renderer.dispose();
    }
    const reader = await createRenderer({ target: view(), backends: ['webgpu'] });
    return Promise.all(targets.map(async (target) => (await reader.readPixels(target)).data[0]));
  });
  expect(reds).toEqual([0x30, 0x20, 0x10]);
});

test('a target that is larger than the next device allows is carried over, and scaled down', async () => {
  const page = await open();
  const result = await page.run(async ({ colorAt, next, startStudio }) => {
    const { lanes } = await import('diptych/conformance');
    const { renderer, paint, target } = await startStudio({ samples: 1 });
    target.setSize(4000, 2000);
    paint('#ff0000');
    const told = next(renderer, 'downscale');
    await renderer.switchBackend(lanes.find(({ name }) => name === 'webgl2-minimum'));
    return [(await told).width, await colorAt(renderer)];
  });
  expect(result).toEqual([2000, RED]);
});

test('a scene that shows its own target is collected once it is dropped, and its memory with it', async () => {
  const page = await open();
  const left = await page.run(async ({ createWorld, RenderTarget, startApp, until }) => {
    const { renderer, draw } = await startApp();
    const { gpuBytes } = renderer.stats;
    const reference = (() => {
      const { scene, camera, material } = createWorld();
      material.texture = new RenderTarget({ width: 64, height: 64 });
      const views = [{ scene, camera, target: material.texture }, { scene, camera }];
      for (let frame = 0; frame < 3; frame++) renderer.render(views);
      return new WeakRef(scene);
    })();
    await until(() => {
      draw();
      globalThis.gc();
      return renderer.stats.gpuBytes === gpuBytes;
    });
    return reference.deref();
  });
  expect(left).toBeUndefined();
});
