import { PNG } from 'pngjs';
import { useBrowser } from '../support/browser.js';

/** A colour that premultiplying would destroy, beside one that a gamma of 1 would brighten. */
const TEXELS = [200, 100, 50, 1, 128, 64, 32, 255];

function pngWithGamma() {
  const png = PNG.sync.write({ width: 2, height: 1, data: Buffer.from(TEXELS), gamma: 1 });
  expect(png.includes('gAMA')).toBe(true);
  return png;
}

const open = useBrowser({
  files: {
    '/red brick é.png': pngWithGamma(),
    '/page.png': '<!doctype html><title>App</title>',
    '/cut.png': pngWithGamma().subarray(0, 40),
    '/worker.js': `import { loadTexture } from '/source/diptych.js';
      loadTexture('red brick é.png').then(({ width, height }) => postMessage([width, height]));`,
  },
});

test("a URL and a File both give the file's own texels on both backends, whatever its alpha and gamma", async () => {
  const page = await open();
  const { names, pictures } = await page.evaluate(async () => {
    const { OrthographicCamera, Primitive, Scene, UnlitMaterial, createRenderer, loadTexture, quad } =
      await import('diptych');
    const url = 'red brick é.png';
    const file = new File([await (await fetch(url)).blob()], 'dropped.png');
    const textures = await Promise.all([url, file].map((source) => loadTexture(source, { filter: 'nearest' })));
    const scene = new Scene();
    for (const [i, texture] of textures.entries()) {
      const material = new UnlitMaterial({ texture });
      scene.add(new Primitive(quad({ size: 2, material }), { position: [2 * i - 1, 0, -1] }));
    }
    const read = async (backend) => {
      const renderer = await createRenderer({ target: new OffscreenCanvas(4, 1), backends: [backend] });
      renderer.render(scene, new OrthographicCamera({ height: 1 }));
      return [...(await renderer.readPixels()).data];
    };
    return { names: textures.map(({ name }) => name), pictures: [await read('webgpu'), await read('webgl2')] };
  });
  const opaque = TEXELS.with(3, 255);
  expect(pictures).toEqual(Array(2).fill([...opaque, ...opaque]));
  expect(names).toEqual(['red brick é.png', 'dropped.png']);
});

test('a missing file, an HTML page, a cut file, a wrong source and an abort each say what happened', async () => {
  const page = await open();
  const errors = await page.evaluate(async () => {
    const { loadTexture } = await import('diptych');
    const blob = await (await fetch('red brick é.png')).blob();
    const loads = ['/missing.png', '/page.png', '/cut.png', new Image()].map((source) => loadTexture(source));
    const controller = new AbortController();
    loads.push(loadTexture(blob, { signal: controller.signal }));
    controller.abort({ code: 'mine', message: 'stop' });
    return (await Promise.allSettled(loads)).map(({ reason }) => `${reason.code} ${reason.message}`);
  });
  expect(errors).toEqual([
    expect.stringMatching(/^fetch-failed .*missing.png.*404/),
    expect.stringMatching(/^html-response .*page.png/),
    expect.stringMatching(/^invalid-texture .*cut.png/),
    expect.stringMatching(/^invalid-value .*a URL or a Blob/),
    'mine stop',
  ]);
  expect(page.errors.splice(0)).toEqual([expect.stringContaining('404')]);
});

test('a manager fetches two spellings of one URL once, and a worker can load too', async () => {
  const page = await open();
  const same = await page.evaluate(async () => {
    const { AssetManager, loadTexture } = await import('diptych');
    const assets = new AssetManager();
    const first = await assets.load(loadTexture, './red brick é.png');
    return first === (await assets.load(loadTexture, '/red%20brick%20%C3%A9.png'));
  });
  expect([same, page.requests.filter((path) => path.includes('brick')).length]).toEqual([true, 1]);
  const size = await page.evaluate(() => new Promise((resolve) => {
    new Worker('/worker.js', { type: 'module' }).onmessage = ({ data }) => resolve(data);
  }));
  expect(size).toEqual([2, 1]);
});

test.each(['webgpu', 'webgl2'])('on %s, a canvas is read at update, and a foreign image is named', async (name) => {
  const page = await open();
  const seen = await page.evaluate(async (backend) => {
    const { createRenderer, Texture, Ui } = await import('diptych');
    const renderer = await createRenderer({ target: new OffscreenCanvas(1, 1), backends: [backend] });
    const show = async (texture) => {
      new Ui(renderer).rect({ min: [0, 0], max: [1, 1], texture });
      renderer.render([]);
      return [...(await renderer.readPixels()).data];
    };
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    const paint = (fillStyle) => Object.assign(context, { fillStyle }).fillRect(0, 0, 1, 1);
    paint('#f00');
    const texture = new Texture({ source: context.canvas });
    paint('#0f0');
    const before = await show(texture);
    texture.update();
    const after = await show(texture);

    // The same server, under a name that makes it another origin.
    const source = Object.assign(new Image(), { src: `http://localhost:${location.port}/red brick é.png` });
    await source.decode();
    const made = Promise.resolve().then(() => new Texture({ source, name: 'Far' }));
    const fault = await made.catch(({ code, message }) => `${code} ${message}`);
    return { before, after, fault };
  }, name);
  const fault = expect.stringMatching(/^invalid-texture Texture "Far".*another origin/);
  expect(seen).toEqual({ before: [255, 0, 0, 255], after: [0, 255, 0, 255], fault });
});
