import { useBrowser } from '../support/browser.js';

const open = useBrowser();

test('the spy counts WebGPU objects until they or their device are destroyed', async () => {
  const page = await open();
  const counts = await page.evaluate(async () => {
    const spy = (await import('api-spy')).spyOnGraphics();
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const [buffer] = [1, 2].map(() => device.createBuffer({ size: 4, usage: GPUBufferUsage.VERTEX }));
    buffer.destroy();
    buffer.destroy();
    const before = spy.live();
    spy.lose();
    await device.lost;
    return { before, after: spy.live(), created: spy.created() };
  });
  expect(counts).toEqual({
    before: { GPUDevice: 1, GPUBuffer: 1 },
    after: {},
    created: { GPUDevice: 1, GPUBuffer: 2 },
  });
});

test('the spy counts WebGL2 objects through a loss and a restore', async () => {
  const page = await open();
  const counts = await page.evaluate(async () => {
    const spy = (await import('api-spy')).spyOnGraphics();
    const canvas = document.createElement('canvas');
    const next = (type) => new Promise((resolve) => canvas.addEventListener(type, (event) => {
      event.preventDefault();
      setTimeout(resolve);
    }));
    const gl = canvas.getContext('webgl2');
    gl.createTexture();
    gl.deleteBuffer(gl.createBuffer());
    const before = spy.live();
    const restore = spy.lose();
    await next('webglcontextlost');
    const lost = spy.live();
    restore();
    await next('webglcontextrestored');
    return [before, lost, spy.live()];
  });
  expect(counts).toEqual([{ WebGL2RenderingContext: 1, WebGLTexture: 1 }, {}, { WebGL2RenderingContext: 1 }]);
});

test('console errors and unhandled rejections are collected', async () => {
  const page = await open();
  await page.evaluate(async () => {
    console.error('logged');
    await import('data:text/javascript,Promise.reject(new Error("dropped"))');
    await new Promise((resolve) => setTimeout(resolve));
  });
  expect(page.errors.splice(0)).toEqual(['Console: logged', expect.stringContaining('dropped')]);
});
