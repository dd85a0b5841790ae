import { blockFont } from '../conformance/block-font.ts';
import { GltfFile, png } from '../conformance/gltf-file';
import { useBrowser } from '../support/browser.js';
import { withDraco } from '../support/encoders.js';
import { apisPastFloor, removeApis } from '../support/floor.js';

const model = new GltfFile();
const texture = { index: model.texture(await png(1, [200, 100, 50, 255])) };
model.node(model.square({ material: model.unlit([1, 1, 1, 1], texture) }), { extras: { tag: [1] } });

/** One pixel of radiance 1: a mantissa of 128, which is a half, times 2 to the power of 129 − 128. */
const WHITE_PANORAMA = Buffer.concat([
  Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n'),
  Buffer.from([128, 128, 128, 129, 128, 128, 128, 129]),
]);

const openPage = useBrowser({
  modules: { 'floor-page': 'test/long/floor-page.js' },
  files: {
    '/plain.glb': Buffer.from(model.glb()),
    '/draco.glb': Buffer.from(await withDraco(model.glb())),
    '/white.hdr': WHITE_PANORAMA,
    '/block.ttf': Buffer.from(blockFont()),
  },
});

/** Runs `work` in a page that lacks every API past the floor. It gets the exports of floor-page.js. */
async function atFloor(work, ...parameters) {
  const page = await openPage();
  await page.evaluate(removeApis, apisPastFloor());
  return page.evaluate(work, await page.evaluateHandle(() => import('floor-page')), ...parameters);
}

test('the page lacks what the oldest browsers lack', async () => {
  const left = await atFloor(() => {
    const { prototype: metrics } = TextMetrics;
    const apis = [[].at, new Int8Array().findLastIndex, Object.hasOwn, Intl.Segmenter, AbortSignal.any, URL.canParse];
    apis.push(window.structuredClone, window.reportError, window.OffscreenCanvas, navigator.gpu);
    return [...apis, 'reason' in AbortSignal.prototype, 'fontBoundingBoxAscent' in metrics].filter(Boolean).length;
  });
  expect(left).toBe(0);
});

test('a lit cube is drawn and picked, under orbit controls', async () => {
  const { backend, color, distance } = await atFloor(async (kit) => {
    const { cube, DirectionalLight, OrbitControls, pick, Primitive, StandardMaterial } = kit;
    const { renderer, scene, camera, centre } = await kit.start();
    scene.add(new Primitive(cube({ material: new StandardMaterial({ color: '#f00', roughness: 1, metallic: 0 }) })));
    scene.add(new DirectionalLight({ intensity: Math.PI / 2, position: [0, 0, 5] }));
    new OrbitControls(camera, renderer.canvas, { limits: { distance: [1, Infinity] } });
    return { backend: renderer.backend, color: await centre(), distance: pick(scene, camera, [16, 16]).distance };
  });
  expect([backend, distance]).toEqual(['webgl2', expect.closeTo(4.5, 0)]);
  // The diffuse term is 0.96 / 2 and the highlight 0.04 / 8, which are 185 and 16 in sRGB.
  expect(color.map((byte, i) => Math.abs(byte - [185, 16, 16][i]) <= 4)).toEqual([true, true, true]);
});

test.each(['a URL', 'files', 'an asset manager', 'Draco'])('a model loads from %s', async (how) => {
  const result = await atFloor(async ({ AssetManager, loadGltf, start }, way) => {
    const { scene, centre } = await start();
    const bytes = await (await fetch('/plain.glb')).blob();
    const loads = {
      'a URL': () => loadGltf('/plain.glb', { signal: new AbortController().signal }),
      'files': () => loadGltf({ 'notes.txt': new Blob(), 'models/Plain.glb': bytes }, { main: 'plain.glb' }),
      'an asset manager': () => new AssetManager().load(loadGltf, '/plain.glb'),
      'Draco': () => loadGltf('/draco.glb'),
    };
    const root = scene.add((await loads[way]()).root);
    return [await centre(), root.children[0].userData];
  }, how);
  expect(result).toEqual([[200, 100, 50], { tag: [1] }]);
});

test('an environment loads', async () => {
  const color = await atFloor(async ({ loadEnvironment, Skybox, start }) => {
    const { scene, centre } = await start();
    scene.environment = await loadEnvironment('/white.hdr');
    scene.add(new Skybox());
    return centre();
  });
  expect(color).toEqual([255, 255, 255]);
});

test("a caller's abort gives an AbortError, before the work or during it", async () => {
  const names = await atFloor(async ({ AssetManager, createRenderer, loadEnvironment, loadGltf, loadTexture }) => {
    const works = [
      (signal) => loadGltf('/plain.glb', { signal }),
      (signal) => loadEnvironment('/white.hdr', { signal }),
      (signal) => loadTexture('/plain.glb', { signal }),
      (signal) => new AssetManager().load(loadGltf, '/plain.glb', { signal }),
      (signal) => createRenderer({ target: document.body, signal }),
    ];
    const outcomes = works.flatMap((work) => [true, false].map((early) => {
      const controller = new AbortController();
      if (early) controller.abort();
      const outcome = work(controller.signal).catch((error) => error.name);
      controller.abort();
      return outcome;
    }));
    return Promise.all(outcomes);
  });
  expect(names).toEqual(Array(10).fill('AbortError'));
});

test("the library's own aborts keep their codes", async () => {
  const codes = await atFloor(async ({ AssetManager, createRenderer, loadGltf, start }) => {
    const hung = { name: 'hung', create: () => new Promise(() => {}) };
    const { attempts } = await createRenderer({ target: document.body, backends: [hung, 'webgl2'], startTimeout: 1 });
    const assets = new AssetManager();
    const { renderer } = await start();
    const pending = [assets.load(loadGltf, '/plain.glb'), renderer.finish()];
    assets.dispose();
    renderer.dispose();
    return [attempts[0].reason, ...(await Promise.all(pending.map((each) => each.catch(({ code }) => code))))];
  });
  expect(codes).toEqual(['timeout', 'disposed', 'renderer-disposed']);
});

test.each(['added and then loaded', 'loaded and then added', 'declared in CSS', 'swapped for another'])(
  'text takes up a font that is %s, with its baseline and its lines',
  async (how) => {
    const measure = await atFloor(async ({ start, Ui }, way) => {
      const { renderer, centre } = await start();
      const { fonts } = document;
      const [face, other] = ['Block', 'Other'].map((family) => new FontFace(family, 'url(/block.ttf)'));
      const style = { font: 'Block', size: 40, lineHeight: 1, maxWidth: 90 };
      fonts.add(other);
      if (way === 'added and then loaded') fonts.add(face);
      if (way === 'declared in CSS') {
        document.head.innerHTML += '<style>@font-face { font-family: Block; src: url(/block.ttf) }</style>';
      }
      const ui = new Ui(renderer);
      ui.text('AAA', { ...style, position: [-4, -4] });
      await centre();
      if (way === 'loaded and then added' || way === 'swapped for another') fonts.add(await face.load());
      if (way === 'swapped for another') fonts.delete(other);
      // The letter is a solid square, which fills the canvas once the renderer has redrawn by itself.
      while ((await renderer.readPixels()).data.some((byte) => byte < 255));
      return ui.measure('AAA', style);
    }, how);
    // The font's ascent is 0.8 em.
    expect(measure).toEqual({ width: expect.closeTo(80, 3), height: 80, baseline: 32, lines: ['AA', 'A'] });
  },
);

test('the baseline and the direction are those that a current browser gives', async () => {
  async function drawText({ start, Ui }) {
    const { renderer, centre } = await start();
    const ui = new Ui(renderer);
    ui.text('ab!', { direction: 'rtl', position: [2, 2] });
    await centre();
    const fonts = ['serif', 'sans-serif', 'monospace'];
    const baselines = fonts.flatMap((font) => [11, 16, 40].map((size) => ui.measure('x', { font, size }).baseline));
    return { baselines, pixels: [...(await renderer.readPixels()).data] };
  }
  const page = await openPage();
  const current = await page.evaluate(drawText, await page.evaluateHandle(() => import('floor-page')));
  expect(current.pixels.some((byte, i) => i % 4 === 0 && byte > 200)).toBe(true);
  expect(await atFloor(drawText)).toEqual(current);
});
