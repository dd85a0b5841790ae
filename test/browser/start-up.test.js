import { BLUE, CANVAS, CONTAINER, onScreen, RED, useLifecycleBrowser } from '../support/lifecycle.js';

/** Starts on `#view`, and says what came of it. */
function start(page, options) {
  return page.run(async ({ startApp, spy }, given) => {
    const { renderer } = await startApp(given);
    const { GPUDevice: devices = 0, WebGL2RenderingContext: contexts = 0 } = spy.live();
    const passedOver = renderer.attempts.map(({ backend, reason }) => `${backend} ${reason}`);
    return { backend: renderer.backend, passedOver, devices, contexts };
  }, options);
}

async function expectFallback(page, reason, options) {
  const passedOver = [`webgpu ${reason}`];
  expect(await start(page, options)).toEqual({ backend: 'webgl2', passedOver, devices: 0, contexts: 1 });
  expect(await onScreen(page, [32, 32], [4, 4])).toEqual([RED, BLUE]);
}

/** Whether any script that the page fetched holds the WebGPU driver. */
function hasWebGpuDriver(page) {
  return page.evaluate(async (paths) => {
    const scripts = await Promise.all(paths.map(async (path) => (await fetch(path)).text()));
    return scripts.some((script) => script.includes('getPreferredCanvasFormat'));
  }, page.requests);
}

const FAULTS = [
  ['there is no navigator.gpu', 'no-webgpu', () => delete Navigator.prototype.gpu],
  ['the context is insecure', 'insecure-context', () => {
    Object.defineProperty(globalThis, 'isSecureContext', { value: false });
    delete Navigator.prototype.gpu;
  }],
  ['requestAdapter throws', 'adapter-error', () => {
    GPU.prototype.requestAdapter = () => {
      throw new Error('refused');
    };
  }],
  ['requestDevice rejects', 'no-device', () => {
    GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error('refused'));
  }],
  ['the device arrives lost', 'device-lost', () => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function () {
      const device = await requestDevice.call(this);
      device.destroy();
      return device;
    };
  }],
  ['configure throws', 'configure-failed', () => {
    GPUCanvasContext.prototype.configure = () => {
      throw new Error('refused');
    };
  }],
  ['the device dies at the first present', 'device-lost', ({ spy }) => {
    const { getCurrentTexture } = GPUCanvasContext.prototype;
    GPUCanvasContext.prototype.getCurrentTexture = function () {
      spy.lose();
      return getCurrentTexture.call(this);
    };
  }],
  ['WebGPU starts and draws nothing', 'draws-nothing', () => {
    GPURenderPassEncoder.prototype.draw = GPURenderPassEncoder.prototype.drawIndexed = () => {};
  }],
];

describe('where both APIs exist', () => {
  const open = useLifecycleBrowser();

  test('WebGPU draws, and WebGL2 is never started', async () => {
    const page = await open();
    expect(await start(page)).toEqual({ backend: 'webgpu', passedOver: [], devices: 1, contexts: 0 });
    expect(await onScreen(page, [32, 32], [4, 4])).toEqual([RED, BLUE]);
    expect(await hasWebGpuDriver(page)).toBe(true);
  });

  test.each(FAULTS)('WebGL2 draws when %s, and the reason is %s', async (_, reason, sabotage) => {
    const page = await open();
    await page.run(sabotage);
    await expectFallback(page, reason);
  });

  test("a late failure of WebGPU leaves the caller's canvas free for WebGL2", async () => {
    const page = await open(CANVAS);
    const [, reason, sabotage] = FAULTS.at(-1);
    await page.run(sabotage);
    await expectFallback(page, reason);
  });

  test('WebGL2 draws when no WebGPU pipeline compiles', async () => {
    const page = await open();
    await page.run(() => {
      const { createShaderModule } = GPUDevice.prototype;
      GPUDevice.prototype.createShaderModule = function () {
        return createShaderModule.call(this, { code: '' });
      };
    });
    await expectFallback(page, 'first-pipeline-failed');
    // The browser itself reports the pipelines.
    page.errors.splice(0, Infinity, ...page.errors.filter((error) => !error.includes('While ')));
  });

  test("WebGL2 draws when the WebGPU driver's chunk fails to load", async () => {
    const page = await open();
    await page.setRequestInterception(true);
    const block = (request) => (request.url().endsWith('/webgpu.js') ? request.abort() : request.continue());
    page.on('request', block);
    await expectFallback(page, 'load-failed').finally(() => page.off('request', block).setRequestInterception(false));
    expect(page.errors.splice(0)).toEqual([expect.stringContaining('Failed to load resource')]);
  });

  test('a device that misses the deadline is passed over, and destroyed when it comes', async () => {
    const page = await open();
    await page.run(async ({ kept }) => {
      const adapter = await navigator.gpu.requestAdapter();
      const { requestDevice } = GPUAdapter.prototype;
      GPU.prototype.requestAdapter = async () => adapter;
      GPUAdapter.prototype.requestDevice = () => new Promise((resolve) => {
        kept.deliver = () => requestDevice.call(adapter).then((device) => resolve(device) ?? device.lost);
      });
    });
    await expectFallback(page, 'timeout', { startTimeout: 200 });
    expect(await page.run(async ({ kept }) => (await kept.deliver()).reason)).toBe('destroyed');
  });

  test('compatibility mode draws where there is no core adapter', async () => {
    const page = await open();
    await page.run(() => {
      const { requestAdapter } = GPU.prototype;
      GPU.prototype.requestAdapter = async function (options) {
        return options?.featureLevel === 'compatibility' ? requestAdapter.call(this, options) : null;
      };
    });
    expect(await start(page)).toMatchObject({ backend: 'webgpu', passedOver: [] });
    expect(await onScreen(page, [32, 32])).toEqual([RED]);
  });

  test("with backends: ['webgl2'], WebGPU is never touched or downloaded", async () => {
    const page = await open();
    await page.run(({ kept }) => {
      Object.defineProperty(Navigator.prototype, 'gpu', { get: () => void (kept.touched = true) });
    });
    expect(await start(page, { backends: ['webgl2'] })).toMatchObject({ backend: 'webgl2', passedOver: [] });
    expect(await page.run(({ kept }) => kept.touched)).toBeUndefined();
    expect(await hasWebGpuDriver(page)).toBe(false);
  });

  test('a canvas that has a 2D context is an error that says so, and keeps its picture', async () => {
    const page = await open(CANVAS);
    const result = await page.run(async ({ createRenderer, spy, view }) => {
      Object.assign(view().getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 64, 64);
      const { code, message } = await createRenderer({ target: view() }).catch((error) => error);
      return { code, message, live: spy.live() };
    });
    expect(result).toEqual({ code: 'canvas-in-use', message: expect.stringContaining('such as 2D'), live: {} });
    expect(await onScreen(page, [32, 32])).toEqual([RED]);
  });

  test('where neither API works, one error lists every attempt, and the container is left empty', async () => {
    const page = await open();
    const result = await page.run(async ({ createRenderer, DiptychError, view }) => {
      delete Navigator.prototype.gpu;
      HTMLCanvasElement.prototype.getContext = () => null;
      const error = await createRenderer({ target: view() }).catch((thrown) => thrown);
      const { code, message, attempts } = error;
      return { typed: error instanceof DiptychError, code, message, attempts, children: view().children.length };
    });
    expect(result).toMatchObject({
      typed: true,
      code: 'no-backend',
      message: expect.stringMatching(/webgpu \(no-webgpu\).*\n.*webgl2 \(no-webgl2\)/),
      attempts: [{ backend: 'webgpu', reason: 'no-webgpu' }, { backend: 'webgl2', reason: 'no-webgl2' }],
      children: 0,
    });
  });

  test('an unsound option is refused by name before anything starts', async () => {
    const page = await open();
    const { messages, made } = await page.run(async ({ createRenderer, spy, view }) => {
      const faults = [
        { target: null }, { target: '#view' }, { backends: [] }, { backends: ['webgl'] }, { pixelRatio: 0 },
        { startTimeout: NaN },
      ];
      const refusals = faults.map((fault) => createRenderer({ target: view(), ...fault }).catch((e) => e.message));
      return { messages: await Promise.all(refusals), made: [spy.created(), view().children.length] };
    });
    const names = ['target is null', 'target is #view', 'backends', 'backend is webgl', 'pixelRatio', 'startTimeout'];
    expect(messages).toEqual(names.map((name) => expect.stringContaining(name)));
    expect(made).toEqual([{}, 0]);
  });
});

describe('in a browser with no adapter', () => {
  const open = useLifecycleBrowser({ gpu: 'no-adapter' });

  test('WebGL2 draws, and the WebGPU driver is not downloaded', async () => {
    const page = await open(CONTAINER);
    await expectFallback(page, 'no-adapter');
    expect(await hasWebGpuDriver(page)).toBe(false);
  });

  test("WebGL2 draws straight to the caller's canvas, with no OffscreenCanvas, and refuses a switch", async () => {
    const page = await open(CANVAS);
    await page.run(() => delete globalThis.OffscreenCanvas);
    await expectFallback(page, 'no-adapter');
    const result = await page.run(async ({ kept, outcome, view }) => ({
      direct: !!view().getContext('webgl2'),
      refusal: await outcome(kept.app.renderer.switchBackend('webgpu')),
    }));
    expect(result).toEqual({ direct: true, refusal: 'canvas-locked' });
  });
});
