import { readFileSync } from 'node:fs';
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

const squares = await greenSquares();
const open = useBrowser();

describe.each([
  ['npm pack', tarball()],
  ['a git URL', `git+${pathToFileURL(ROOT)}`],
])('installed from %s', (_, source) => {
  let app;
  beforeAll(async () => {
    app = await createApp(files, source);
  });

  test("the README's example passes strict type checks", () =>
    mustRun(app, tool('tsc'), '--strict', '--noEmit', '--target', 'es2022', '--module', 'preserve', 'main.ts'));

  describe.each(Object.entries(HOSTS))('and served by %s', (_host, serve) => {
    let server;
    beforeAll(async () => {
      server = await serve(app, ['main', 'model']);
    });
    afterAll(() => server.close());

    async function visit(name) {
      const page = await open({ before: recordContextKinds });
      await page.goto(`${server.url}/${name}.html`);
      return page;
    }

    test("the README's example draws a lit cube, and switches backend at a click", async () => {
      const page = await visit('main');
      await expectRedCube(page, 'webgpu');
      await page.click('#view');
      await expectRedCube(page, 'webgl2');
    });

    test.each(Object.entries(squares))('a model compressed with %s opens', async (_format, bytes) => {
      const [red, green, blue] = await (await visit('model')).evaluate((glb) => window.centreOf(glb), [...bytes]);
      expect(Math.max(red, 255 - green, blue)).toBeLessThanOrEqual(2);
    });
  });
});
