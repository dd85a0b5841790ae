/** Runs Vite's dev server on an app, and edits its shader files. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { diptych } from 'diptych/rollup';
import { createServer } from 'vite';
import { bundleSource } from '../../scripts/build/esbuild-source.js';
import { useBrowser } from '../support/browser.js';

const open = useBrowser();
const root = realpathSync(mkdtempSync(join(tmpdir(), 'diptych-')));

function write(path, text) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

const paint = (fields, color) => `
  struct Uniforms { ${fields} }
  var<uniform> uniforms: Uniforms;
  fn surface(fragment: Fragment, given: Surface) -> Surface {
    var painted = given;
    painted.color = vec4f(${color}, 1.0);
    return painted;
  }`;
const filter = (swizzle) => `fn effect(pixel: Pixel) -> vec4f { return pixel.color.${swizzle}; }`;

const main = (library) => `
  import * as D from '${library}';
  import filter from './filter.wgsl';
  import paint from './paint.wgsl';

  const material = D.defineMaterial(paint).applyTo(new D.UnlitMaterial(), { uniforms: { level: 1 } });
  const effect = new (D.defineEffect(filter))();
  const scene = new D.Scene();
  scene.add(new D.Primitive(D.quad(), { material }));
  const start = (backend) => D.createRenderer({ target: new OffscreenCanvas(8, 8), backends: [backend] });
  const renderers = Promise.all(['webgpu', 'webgl2'].map(start));

  window.uniforms = material.uniforms;
  window.shown = async () => {
    const pixels = [];
    for (const renderer of await renderers) {
      renderer.effects = [effect];
      renderer.render(scene, new D.OrthographicCamera({ height: 1, position: [0, 0, 5] }));
      pixels.push([...(await renderer.readPixels()).data.slice(0, 3)]);
    }
    return pixels;
  };
  window.updates = 0;
  import.meta.hot.on('vite:afterUpdate', () => window.updates++);`;

let vite;
beforeAll(async () => {
  const { files, imports } = await bundleSource({});
  for (const [path, text] of Object.entries(files)) write(path, text);
  write('index.html', '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script>');
  write('main.js', main(imports.diptych));
  write('paint.wgsl', paint('level: f32', 'uniforms.level, 0.0, 0.0'));
  write('filter.wgsl', filter('rgba'));
  const options = { root, configFile: false, logLevel: 'silent', optimizeDeps: { noDiscovery: true } };
  vite = await createServer({ ...options, plugins: [diptych()], server: { host: '127.0.0.1', port: 0 } });
  await vite.listen();
});
afterAll(async () => {
  await vite?.close();
  rmSync(root, { recursive: true });
});

test('an edit swaps a shader in place on both backends, and keeps its values', async () => {
  const page = await open();
  await page.goto(vite.resolvedUrls.local[0]);
  const expectShown = async (rgb) => expect(await page.evaluate(() => window.shown())).toEqual([rgb, rgb]);
  let updates = 0;
  const edit = async (path, text) => {
    write(path, text);
    // A reload would start the count again.
    await page.waitForFunction((count) => window.updates >= count, {}, ++updates);
  };
  await expectShown([255, 0, 0]);

  await edit('paint.wgsl', paint('blue: f32, level: f32', '0.0, uniforms.level, uniforms.blue'));
  await page.evaluate(() => (window.uniforms.blue = 1));
  await expectShown([0, 255, 255]);

  await edit('paint.wgsl', paint('level: f32', 'nonsense'));
  await expectShown([0, 255, 255]);
  expect(page.errors.splice(0).join()).toContain('paint.wgsl');

  await edit('paint.wgsl', paint('level: f32', '0.0, 0.0, uniforms.level'));
  await edit('filter.wgsl', filter('bgra'));
  await expectShown([255, 0, 0]);
});
