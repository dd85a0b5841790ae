import { useBrowser } from '../support/browser.js';

const open = useBrowser();

test('the overlay shows its findings and the passes as text, follows edits, and goes with its renderer', async () => {
  const page = await open();
  await page.evaluate(async () => {
    const { createRenderer, cube, PerspectiveCamera, Primitive, Scene, StandardMaterial } = await import('diptych');
    const { DebugOverlay } = await import('diptych/debug');
    const target = document.body.appendChild(document.createElement('div'));
    const renderer = await createRenderer({ target, backends: ['webgl2'] });
    const scene = new Scene();
    scene.add(new Primitive(cube({ name: 'Crate', material: new StandardMaterial() }), { name: '<b>Box</b>' }));
    renderer.render(scene, new PerspectiveCamera({ position: [0, 0, 5] }));
    Object.assign(window, { renderer, scene, overlay: new DebugOverlay(renderer) });
  });
  const sections = await page.$$eval('aside details', (all) => all.map(({ textContent }) => textContent));
  expect(sections).toEqual([
    expect.stringMatching(/^Problems: 1.*no light, so Primitive "<b>Box<\/b>" is black/),
    expect.stringMatching(/^Passes: 2.*1 draw.*Output: 1 draw/),
    'Draws: 1',
    expect.stringMatching(/^Memory: .*Mesh "Crate" takes/),
  ]);
  await page.evaluate(async () => window.scene.add(new (await import('diptych')).AmbientLight()) && undefined);
  await page.waitForSelector('aside ::-p-text(Problems: none)');
  await page.evaluate(() => window.renderer.dispose());
  await page.waitForSelector('aside', { hidden: true });
});
