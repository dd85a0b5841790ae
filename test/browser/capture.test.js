import { BACKENDS, useLifecycleBrowser } from '../support/lifecycle.js';

const open = useLifecycleBrowser();

/** How far a capture in tiles is from the same view drawn whole, on a canvas of that size. */
async function differenceFromCanvas(kit, backend, [width, height], hasEffects) {
  const { Primitive, StandardMaterial } = kit;
  const scene = new kit.Scene({ background: '#304050' });
  const material = new StandardMaterial();
  scene.add(new kit.DirectionalLight({ direction: [1, -1, -0.5], shadow: new kit.Shadow({ size: 128, distance: 9 }) }));
  scene.add(new Primitive(kit.cube(), { material, position: [0, -1.5, -2], scale: [40, 1, 8] }));
  scene.add(new Primitive(kit.cube(), { material, position: [-0.6, -0.5, -1] }));
  const glowing = new kit.UnlitMaterial({ color: [9, 4, 1] });
  scene.add(new Primitive(kit.quad(), { material: glowing, position: [0.5, 0.3, -3] }));
  const camera = new kit.PerspectiveCamera({ fov: width > height ? 6 : 80, position: [0, 0.4, 3] });
  camera.transform.lookAt([0, -1, -1.2]);

  const target = new OffscreenCanvas(width, height);
  const renderer = await kit.createRenderer({ target, backends: [backend], toneMapping: 'neutral', samples: 1 });
  renderer.effects = hasEffects ? [new kit.Bloom()] : [];
  renderer.render(scene, camera);
  const whole = await renderer.readPixels();
  const { gpuBytes } = renderer.stats;
  const tiled = await renderer.capture(scene, camera, { width, height });
  const colors = new Set(new Uint32Array(new ImageData(tiled.data, width, height).data.buffer)).size;
  const strays = new Set();
  whole.data.forEach((value, at) => Math.abs(value - tiled.data[at]) > 2 && strays.add(at >> 2));
  const along = (pixel) => (width > height ? (pixel % width) / width : pixel / width / height);
  const nearSeam = [...strays].filter((pixel) => Math.abs(along(pixel) - 0.5) < 0.01).length;
  return { strays: strays.size, nearSeam, isVaried: colors > 20, leaked: renderer.stats.gpuBytes - gpuBytes };
}

describe.each(BACKENDS)('a capture on %s', (backend) => {
  test.each([
    ['wide, with shadows', [2101, 90], false],
    ['tall, with shadows and bloom', [300, 2103], true],
  ])('that is %s, is the picture that a canvas of its size shows', async (_, size, hasEffects) => {
    const page = await open();
    const { strays, ...rest } = await page.run(differenceFromCanvas, backend, size, hasEffects);
    expect(rest).toEqual({ nearSeam: 0, isVaried: true, leaked: 0 });
    // A tile rounds its vertices from another corner, so a pixel whose centre lies on an edge can change sides.
    expect(strays).toBeLessThan((size[0] * size[1]) / 10_000);
  });

  test('shows the scene as it was at the call though a switch overtakes it, and waits out a loss', async () => {
    const page = await open();
    const reds = await page.run(async ({ other, spy, startApp }, only) => {
      const { renderer, scene, camera, material } = await startApp({ backends: [only] });
      const centre = async () => (await renderer.capture(scene, camera, { width: 1, height: 1 })).data[0];
      material.color = '#ff0000';
      scene.background = '#ff0000';
      const switching = renderer.switchBackend(other(only));
      const before = centre();
      scene.background = material.color = '#400000';
      await Promise.all([before, switching]);
      spy.lose();
      return [await before, await centre()];
    }, backend);
    expect(reds).toEqual([255, 64]);
  });
});
