import { BACKENDS, BLUE, GREEN, onScreen, RED, useLifecycleBrowser } from '../support/lifecycle.js';

const open = useLifecycleBrowser();

/** The browser logs each use of a resource that got no memory, and may do so late. Nothing follows a reload. */
async function dropApiReports(page) {
  await page.reload();
  page.errors.push(...page.errors.splice(0).filter((error) => !error.startsWith('Console:')));
}

describe.each(BACKENDS)('on %s', (backend) => {
  test('gpuBytes is what the graphics API was asked for, as things come and go', async () => {
    const page = await open();
    const pairs = await page.run(async (kit, only) => {
      const atApi = kit.countBytes();
      const { renderer, scene, camera, material, draw } = await kit.startApp({ backends: [only] });
      const steps = [
        () => (material.texture = new kit.Texture({ width: 37, height: 5, data: new Uint8Array(4 * 37 * 5) })),
        () => scene.add(new kit.PointLight({ shadow: new kit.Shadow({ size: 64 }) })),
        () => (scene.environment = kit.studioEnvironment()),
        () => (renderer.effects = [new kit.Bloom()]),
        () => new kit.Ui(renderer).text('Hello', { position: [0, 0] }),
        () => renderer.render([{ scene, camera, target: new kit.RenderTarget({ width: 9, height: 9, float: true }) }]),
        () => renderer.setSize(30, 20),
        () => renderer.capture(scene, camera, { width: 70, height: 70 }),
      ];
      const counts = [];
      for (const step of steps) {
        await step();
        draw();
        counts.push([renderer.stats.gpuBytes, atApi()]);
      }
      material.texture.dispose();
      return [...counts, [renderer.stats.gpuBytes, atApi()]];
    }, backend);
    expect(pairs.map(([stated]) => stated)).toEqual(pairs.map(([, counted]) => counted));
    expect(new Set(pairs.flat()).size).toBeGreaterThan(6);
  });

  test('a failed allocation is one event that names the asset; the rest draws, and it does once it fits', async () => {
    const page = await open();
    const result = await page.run(async (kit, only) => {
      const { renderer, scene, draw, events } = await kit.startApp({ backends: [only] });
      const data = Array(52).fill([0, 255, 0, 255]).flat();
      const texture = new kit.Texture({ name: 'Mural', width: 52, height: 1, data });
      await renderer.finish();
      scene.add(new kit.Primitive(kit.square(new kit.UnlitMaterial({ texture })), { position: [1, 1, 0] }));
      kit.kept.allow = kit.refuseAllocations((size) => size === 52);
      draw();
      const { message, subject } = await kit.next(renderer, 'error');
      for (let frame = 0; frame < 5; frame++) await renderer.finish(draw());
      return { message, isSubject: subject === texture, events, errors: await renderer.finish() };
    }, backend);
    const message = expect.stringContaining('Texture "Mural"');
    expect(result).toEqual({ message, isSubject: true, events: ['error out-of-memory'], errors: [] });
    expect(await onScreen(page, [32, 32], [60, 4])).toEqual([RED, BLUE]);
    await page.run(async ({ colorAt, kept: { allow, app } }) => {
      allow();
      do app.draw();
      while (!(await colorAt(app.renderer, 0.95, 0.05))[1]);
    });
    expect(await onScreen(page, [32, 32], [60, 4])).toEqual([RED, GREEN]);
    await dropApiReports(page);
  });

  test('a texture that is uploaded in the same frame as a failed one still gets its mipmaps', async () => {
    const page = await open();
    const color = await page.run(async (kit, only) => {
      const white = (width) => new kit.Texture({ width, height: 256, data: new Uint8Array(4 * width * 256).fill(255) });
      const { renderer, scene, material, draw } = await kit.startApp({ backends: [only] });
      // With its pipelines compiled, a frame would go to the GPU in one piece.
      material.texture = white(256);
      await renderer.readPixels(draw());
      kit.refuseAllocations((size) => size === 52);
      material.texture = white(256);
      scene.add(new kit.Primitive(kit.square(new kit.UnlitMaterial({ texture: white(52) }))));
      draw();
      return kit.colorAt(renderer);
    }, backend);
    expect(color).toEqual(RED);
    await dropApiReports(page);
  });

  test('a capture that gets no memory rejects, and the live view goes on', async () => {
    const page = await open();
    const result = await page.run(async ({ colorAt, outcome, refuseAllocations, startApp }, only) => {
      const { renderer, scene, camera, draw, events } = await startApp({ backends: [only] });
      refuseAllocations((size) => size === 333);
      const captured = await outcome(renderer.capture(scene, camera, { width: 333, height: 8 }));
      draw();
      return [captured, await colorAt(renderer), events];
    }, backend);
    expect(result).toEqual(['out-of-memory', RED, []]);
    await dropApiReports(page);
  });
});
