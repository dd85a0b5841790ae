import { jest } from '@jest/globals';
import {
  DirectionalLight, PerspectiveCamera, Primitive, RenderTarget, Scene, Shadow, StandardMaterial, Transform, Ui, cube,
} from 'diptych';
import { fault, instancesDrawn, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new PerspectiveCamera({ position: [0, 0, 5] });
const MIB = 2 ** 20;

beforeEach(() => jest.useFakeTimers({ doNotFake: ['queueMicrotask'] }));
afterEach(() => {
  jest.useRealTimers();
  delete globalThis.requestAnimationFrame;
});

function shadowed() {
  const scene = new Scene();
  scene.add(new DirectionalLight({ shadow: new Shadow() }));
  scene.add(new Primitive(cube({ material: new StandardMaterial() })));
  return scene;
}

const reads = (gpu) => gpu.calls.filter((name) => name === 'readPixels').length;

test('50 targets that are drawn once hold one set of shadow maps, and soon nothing but their own texels', async () => {
  const { renderer } = await start();
  const scene = shadowed();
  const targets = Array.from({ length: 50 }, () => new RenderTarget({ width: 128, height: 128 }));
  for (const target of targets) renderer.render([{ scene, camera, target }]);
  const own = 50 * 4 * 128 * 128 * (4 / 3);
  const shadowMaps = 4 * 4 * 2048 * 2048;
  expect(renderer.stats.gpuBytes).toBeLessThan(own + shadowMaps + MIB);
  await jest.advanceTimersByTimeAsync(100);
  expect((renderer.stats.gpuBytes - own) / MIB).toBeCloseTo(0, 1);
  expect(renderer.stats.textures).toBe(targets.length);
});

test.each([16, 200])('a target drawn every %i ms is read back at its start and its end alone', async (beat) => {
  const { renderer, gpu } = await start();
  const view = { scene: shadowed(), camera, target: new RenderTarget({ width: 8, height: 8 }) };
  gpu.reset();
  for (let frame = 0; frame < 50; frame++) {
    renderer.render([view]);
    await jest.advanceTimersByTimeAsync(beat);
  }
  expect(reads(gpu)).toBe(1);
  await jest.advanceTimersByTimeAsync(1000);
  expect([reads(gpu), jest.getTimerCount()]).toEqual([2, 0]);
});

test('a target that goes on being animated through a loss raises no event, and one that stops does', async () => {
  const { renderer, gpu } = await start();
  const subjects = [];
  renderer.on('error', ({ subject }) => subjects.push(subject.name));
  globalThis.requestAnimationFrame = (callback) => setTimeout(callback, 16);
  const scene = shadowed();
  const [goesOn, stops] = ['Goes on', 'Stops'].map((name) => {
    return { scene, camera, target: new RenderTarget({ name, width: 8, height: 8 }) };
  });
  for (let frame = 0; frame < 30; frame++) {
    renderer.render(frame < 5 ? [goesOn, stops] : [goesOn]);
    if (frame === 4) gpu.lose();
    await jest.advanceTimersByTimeAsync(16);
  }
  expect(subjects).toEqual(['Stops']);
});

test.each([16, 700])('a recovery that stalls a loop of %i ms a frame does not count as its end', async (beat) => {
  const { renderer, gpu } = await start();
  const errors = [];
  renderer.on('error', (error) => errors.push(error));
  const callbacks = [];
  globalThis.requestAnimationFrame = (callback) => callbacks.push(callback);
  const view = { scene: shadowed(), camera, target: new RenderTarget({ width: 8, height: 8 }) };
  for (let frame = 0; frame < 10; frame++) {
    if (frame === 4) gpu.lose();
    renderer.render([view]);
    for (const callback of callbacks.splice(0)) callback();
    await jest.advanceTimersByTimeAsync(frame === 4 ? 1500 : beat);
  }
  await jest.advanceTimersByTimeAsync(5000);
  expect(errors).toEqual([]);
});

test('a target is clear before it is drawn, and after a new size', async () => {
  const { renderer } = await start();
  const target = new RenderTarget({ width: 1, height: 1 });
  expect([...(await renderer.readPixels(target)).data]).toEqual([0, 0, 0, 0]);
  renderer.render([{ scene: shadowed(), camera, target }]);
  target.setSize(2, 1);
  expect(await renderer.readPixels(target)).toEqual({ width: 2, height: 1, data: new Uint8ClampedArray(8) });
});

test('what is wrong with a target or a capture is refused by name', async () => {
  const { renderer } = await start();
  const size = { width: 4, height: 4 };
  const target = new RenderTarget(size);
  const capture = (options) => renderer.capture(new Scene(), camera, options);
  expect(() => new RenderTarget({ ...size, float: 1 })).toThrow(fault('invalid-value', 'float'));
  expect(() => new RenderTarget({ ...size, float: true, mipmaps: true })).toThrow(fault('invalid-value', 'mipmaps'));
  expect(() => target.update({ data: new Uint8Array(64) })).toThrow(fault('invalid-value', 'render'));
  await expect(renderer.readPixels(size)).rejects.toEqual(fault('invalid-value', 'RenderTarget'));
  await expect(capture()).rejects.toEqual(fault('invalid-value', 'width'));
  await expect(capture({ width: 32768, height: 32768 })).rejects.toEqual(fault('invalid-value', '32768×32768'));
  target.dispose();
  await expect(renderer.readPixels(target)).rejects.toEqual(fault('disposed'));
});

describe('immediate calls', () => {
  const mesh = cube({ material: new StandardMaterial() });
  const scene = new Scene();
  const newView = () => ({ scene, camera, target: new RenderTarget({ width: 4, height: 4 }) });

  test('wait for the screen through any number of different targets', async () => {
    const { renderer, gpu, frame } = await start();
    for (let i = 0; i < 100; i++) {
      renderer.drawMesh(new Transform(), mesh);
      renderer.render([newView()]);
    }
    frame(scene, camera);
    expect(instancesDrawn(gpu)).toBe(100);
  });

  test('are dropped each 64th time that one target is drawn without the screen', async () => {
    const { renderer, gpu, frame } = await start();
    const ui = new Ui(renderer);
    const view = newView();
    for (let i = 0; i < 1000; i++) {
      renderer.drawMesh(new Transform(), mesh);
      ui.rect({ min: [0, 0], max: [1, 1] });
      renderer.render([view]);
    }
    const { triangles } = frame(scene, camera);
    expect([instancesDrawn(gpu), triangles]).toEqual([1000 % 64, (12 + 2) * (1000 % 64)]);
  });
});
