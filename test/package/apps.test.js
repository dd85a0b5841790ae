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
      const page = await open();
      await page.goto(`${server.url}/${name}.html`);
      // A module is evaluated once, so this waits for the page's own script to finish.
      await page.evaluate(() => import(document.querySelector('script[src]').src).then(() => {}));
      return page;
    }

    test("the README's example draws a lit object", async () => {
      const page = await visit('main');
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      const { data } = PNG.sync.read(Buffer.from(await (await page.$('#view canvas')).screenshot()));
      const colours = new Set(Array.from({ length: data.length / 4 }, (_pixel, i) => data.readUInt32BE(4 * i)));
      // A background and one flat colour, with the three mixes that four samples make at an edge, would be five.
      expect(colours.size).toBeGreaterThan(5);
    });

    test.each(Object.entries(squares))('a model compressed with %s opens', async (_format, bytes) => {
      const [red, green, blue] = await (await visit('model')).evaluate((glb) => window.centreOf(glb), [...bytes]);
      expect(Math.max(red, 255 - green, blue)).toBeLessThanOrEqual(2);
    });
  });
});
