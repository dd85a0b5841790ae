import { useBrowser } from '../support/browser.js';

const open = useBrowser();

// A software rasteriser is slow for each instance, and a conformance scene would draw this frame five times.
test.each(['webgpu', 'webgl2'])('%s draws the first and the last of 100,000 instances', async (backend) => {
  const page = await open();
  const pixels = await page.evaluate(async (name) => {
    const { MeshInstancer, OrthographicCamera, Scene, UnlitMaterial, createRenderer, quad } = await import('diptych');
    const renderer = await createRenderer({ target: new OffscreenCanvas(3, 1), backends: [name] });
    const scene = new Scene();
    const instancer = scene.add(new MeshInstancer(quad({ material: new UnlitMaterial() })));
    instancer.setInstances({ count: 100_000, scales: new Float32Array(300_000) });
    instancer.set(0, { position: [-1, 0, 0], scale: [1, 1, 1], color: '#ff0000' });
    instancer.set(99_999, { position: [1, 0, 0], scale: [1, 1, 1], color: '#00ff00' });
    renderer.render(scene, new OrthographicCamera({ height: 1, position: [0, 0, 1] }));
    return [...(await renderer.readPixels()).data];
  }, backend);
  expect(pixels).toEqual([255, 0, 0, 255, 0, 0, 0, 255, 0, 255, 0, 255]);
});
