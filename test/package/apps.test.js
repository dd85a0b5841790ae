import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { transformSync } from 'esbuild';
import { PNG } from 'pngjs';
import { ROOT } from '../../scripts/build/entry-points.js';
import { codeBlocks } from '../../scripts/code-blocks.js';
import { GltfFile } from '../conformance/gltf-file';
import { useBrowser } from '../support/browser.js';
import { ktx2, withDraco, withMeshopt } from '../support/encoders.js';
import { createApp, mustRun, tarball, tool } from './app.js';
import { HOSTS } from './hosts.js';

const [{ code: example }] = codeBlocks(readFileSync(join(ROOT, 'README.md'), 'utf8'), 'ts');

const MODEL_VIEWER = `
  import { createRenderer, OrthographicCamera, Scene } from 'diptych';
  import { loadGltf } from 'diptych/gltf';
  window.centreOf = async (bytes) => {
    const renderer = await createRenderer({ target: new OffscreenCanvas(3, 3) });
    const scene = new Scene();
    scene.add((await loadGltf(new Uint8Array(bytes))).root);
    renderer.render(scene, new OrthographicCamera({ height: 1, position: [0, 0, 1] }));
    const { data } = await renderer.readPixels();
    renderer.dispose();
    return [...data.subarray(16, 19)];
  };`;

const files = {
  'main.ts': example,
  'main.js': transformSync(example, { loader: 'ts' }).code,
  'model.js': MODEL_VIEWER,
};

async function greenSquares() {
  const plain = new GltfFile();
  plain.node(plain.square({ material: plain.unlit([0, 1, 0, 1]) }));
  const textured = new GltfFile();
  const texels = new Uint8Array(Array(16).fill([0, 255, 0, 255]).flat());
  const index = textured.texture(await ktx2(4, texels, { uastc: true, mipmaps: false }));
  textured.json.textures[index] = textured.extension('KHR_texture_basisu', { source: 0 });
  textured.node(textured.square({ material: textured.unlit([1, 1, 1, 1], { index }) }));
  return { Draco: await withDraco(plain.glb()), meshopt: await withMeshopt(plain.glb()), KTX2: textured.glb() };
}

function recordContextKinds() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    // Not an attribute, because a switch hands those on to the new canvas.
    this.kind = kind;
    return getContext.call(this, kind, options);
  };
}

/** Waits for a canvas of one API, and then for it to show red in its middle. */
async function expectRedCube(page, api) {
  await page.waitForFunction((kind) => document.querySelector('#view canvas')?.kind === kind, {}, api);
  let redness = 0;
  for (let tries = 0; tries < 100 && redness < 20; tries++) {
    const { width, height, data } = PNG.sync.read(Buffer.from(await (await page.$('#view')).screenshot()));
    const [red, , blue] = data.subarray(4 * (width * (height >> 1) + (width >> 1)));
    redness = red - blue;
  }
  expect(redness).toBeGreaterThanOrEqual(20);
}

/** Some pages define these for the sake of other libraries. Emscripten's scripts take them for Node, or for AMD. */
function imitateNode() {
  const refuse = () => {
    throw new Error('This page has no module loader.');
  };
  const process = { env: {}, argv: [], versions: { node: '20.0.0' } };
  Object.assign(window, { process, require: refuse, define: Object.assign(refuse, { amd: {} }), global: window });
}

/** Notes the name of each worker that gives a result. */
function watchWorkers() {
  window.decodedIn = new Set();
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      this.addEventListener('message', ({ data }) => data.result && window.decodedIn.add(options.name));
    }
  };
}

function forbidWorkers() {
  const meta = Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy' });
  document.head.append(Object.assign(meta, { content: "worker-src 'none'" }));
}

const squares = Object.entries(await greenSquares());
const open = useBrowser();

async function visit(server, name, before) {
  const page = await open({ before });
  await page.goto(`${server.url}/${name}.html`);
  return page;
}

async function expectGreenSquare(page, format, bytes) {
  const [red, green, blue] = await page.evaluate((glb) => window.centreOf(glb), [...bytes]);
  expect({ format, isGreen: Math.max(red, 255 - green, blue) <= 2 }).toEqual({ format, isGreen: true });
}

describe.each([
  ['npm pack', tarball(), Object.keys(HOSTS).filter((name) => name !== 'plain files')],
  // An install from git runs the same build, so one host is enough to show that its files are whole.
  ['a git URL', `git+${pathToFileURL(ROOT)}`, ['plain files']],
])('installed from %s', (_, source, hosts) => {
  let app;
  beforeAll(async () => {
    app = await createApp(files, source);
  });

  test("the README's example passes strict type checks", () =>
    mustRun(app, tool('tsc'), '--strict', '--noEmit', '--target', 'es2022', '--module', 'preserve', 'main.ts'));

  describe.each(hosts)('and served by %s', (host) => {
    let server;
    beforeAll(async () => {
      server = await HOSTS[host](app, ['main', 'model']);
    });
    afterAll(() => server?.close());

    test("the README's example draws a lit cube, and switches backend at a click", async () => {
      const page = await visit(server, 'main', recordContextKinds);
      await expectRedCube(page, 'webgpu');
      await page.click('#view');
      await expectRedCube(page, 'webgl2');
    });

    test.each([
      ['an ordinary page', undefined],
      ['a page that defines process', imitateNode],
    ])('Draco, meshopt and KTX2 models open in %s', async (_page, before) => {
      const page = await visit(server, 'model', before);
      for (const [format, bytes] of squares) await expectGreenSquare(page, format, bytes);
    });

    test.each([
      ['in workers', () => {}, ['Diptych Draco decoder', 'Diptych KTX2 decoder']],
      ['in the page if it forbids workers', forbidWorkers, []],
    ])('Draco and KTX2 are decoded %s', async (_where, setPolicy, workers) => {
      const page = await visit(server, 'model', watchWorkers);
      await page.evaluate(setPolicy);
      for (const [format, bytes] of squares) await expectGreenSquare(page, format, bytes);
      expect(await page.evaluate(() => [...window.decodedIn])).toEqual(workers);
      if (!workers.length) expect(page.errors.splice(0).filter((error) => !/worker-src/.test(error))).toEqual([]);
    });
  });
});

test('with the prebuilt files, a page that shows a Draco model fetches at most ten of them', async () => {
  const server = await HOSTS['the prebuilt files'](await createApp(files), ['model']);
  try {
    const page = await visit(server, 'model');
    await expectGreenSquare(page, ...squares[0]);
    const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const count = urls.filter((url) => url.includes('/node_modules/')).length;
    expect([count > 2, count <= 10]).toEqual([true, true]);
  } finally {
    server.close();
  }
});

describe('a decoder', () => {
  let app;
  let server;
  beforeAll(async () => {
    app = await createApp(files);
    server = await HOSTS['plain files'](app, ['model']);
  });
  afterAll(() => server?.close());

  /** Emscripten and the browser also log these failures. */
  async function failureOf(page, bytes) {
    const failure = await page.evaluate(
      (glb) => window.centreOf(glb).catch(({ code, message, cause }) => ({ code, message, cause: `${cause}` })),
      [...bytes],
    );
    // A decoder has several parts, and the load ends at the first that fails.
    await page.waitForNetworkIdle();
    page.errors.length = 0;
    return failure;
  }

  test.each(squares)("for %s that can't be downloaded blames the network", async (format, bytes) => {
    const page = await visit(server, 'model');
    await page.setRequestInterception(true);
    page.on('request', (request) => (/draco|basis|meshopt/.test(request.url()) ? request.abort() : request.continue()));
    const { code, message } = await failureOf(page, bytes);
    expect(code).toBe('decoder-failed');
    expect(message).toMatch(new RegExp(`${format} decoder didn't download .*Check the network`));
  });

  test.each(squares)("for %s that can't start gives the real cause", async (format, bytes) => {
    const page = await visit(server, 'model', () => {
      // A worker would have a WebAssembly of its own, which works.
      window.Worker = undefined;
      WebAssembly.instantiate = () => Promise.reject(new RangeError('Out of memory'));
    });
    const { code, message, cause } = await failureOf(page, bytes);
    expect(code).toBe('decoder-failed');
    expect(cause).toMatch('Out of memory');
    expect(message).toMatch(new RegExp(`${format} decoder downloaded, but didn't start .*Out of memory`));
    expect(message).not.toMatch('network');
  });

  test.each(squares)('for %s runs in Node, and lets it exit', async (format, bytes) => {
    writeFileSync(join(app, `${format}.glb`), bytes);
    const script = `
      import { readFileSync } from 'node:fs';
      import { loadGltf } from 'diptych/gltf';
      console.log('%s', (await loadGltf(readFileSync('${format}.glb'))).meshes[0].vertexCount);`;
    expect(await mustRun(app, 'node', '--input-type=module', '--eval', script)).toBe('4\n');
  });

  test('changes no global', async () => {
    const page = await visit(server, 'model');
    const snapshot = () => page.evaluateHandle(() =>
      [window, Object, Promise, Reflect, Symbol, Array.prototype, String.prototype]
        .flatMap((owner) => Object.entries(Object.getOwnPropertyDescriptors(owner)))
        .map(([name, { value }]) => ({ name, value })));
    const before = await snapshot();
    for (const [format, bytes] of squares) await expectGreenSquare(page, format, bytes);
    const changed = await page.evaluate((earlier, later) => {
      const isOld = (now) => earlier.some(({ name, value }) => name === now.name && Object.is(value, now.value));
      return later.filter((now) => !isOld(now)).map(({ name }) => name);
    }, before, await snapshot());
    expect(changed).toEqual([]);
  });
});
