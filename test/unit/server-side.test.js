import { PAGE_ENTRY_POINTS } from '../../scripts/build/entry-points.js';

const BROWSER_GLOBALS = [
  'window', 'document', 'navigator', 'location', 'devicePixelRatio', 'matchMedia', 'requestAnimationFrame',
  'HTMLElement', 'HTMLCanvasElement', 'OffscreenCanvas', 'ImageBitmap', 'ImageData', 'ResizeObserver', 'Worker',
  'GPUBufferUsage', 'GPUTextureUsage', 'GPUShaderStage', 'WebGL2RenderingContext',
];

const touched = [];
beforeAll(() => {
  for (const name of BROWSER_GLOBALS) Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
});

// The suite finds its scenes through the bundler, so the package's tests import it instead.
const SPECIFIERS = Object.keys(PAGE_ENTRY_POINTS).filter((name) => name !== 'diptych/conformance');

test.each(SPECIFIERS)('importing %s in Node touches no browser global', async (specifier) => {
  expect(Object.keys(await import(specifier))).not.toEqual([]);
  expect(touched.splice(0)).toEqual([]);
});

test('a scene can be built and measured in Node', async () => {
  const { cube, Primitive, Scene, StandardMaterial } = await import('diptych');
  const scene = new Scene();
  scene.add(new Primitive(cube({ material: new StandardMaterial() }), { position: [2, 0, 0] }));
  expect([...scene.worldBounds.max]).toEqual([2.5, 0.5, 0.5]);
  expect(touched.splice(0)).toEqual([]);
});

test('a renderer outside a page, with no OffscreenCanvas, names the browsers that have one', async () => {
  const { createRenderer } = await import('diptych');
  const message = expect.stringContaining('Firefox 105, Safari 17');
  await expect(createRenderer({})).rejects.toMatchObject({ code: 'no-offscreen-canvas', message });
  touched.length = 0;
});
