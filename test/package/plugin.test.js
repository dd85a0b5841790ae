import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { ROOT } from '../../scripts/build/entry-points.js';
import { codeBlocks } from '../../scripts/code-blocks.js';
import { startServer } from '../support/server.js';
import { useBrowser } from '../support/browser.js';
import { createApp, mustRun, run, tool } from './app.js';
import { HOSTS } from './hosts.js';

const manual = readFileSync(join(ROOT, 'docs/custom-materials.md'), 'utf8');
const shaders = codeBlocks(manual, 'wgsl').map(({ code }) => code);
const [flag, fringe, meter] = ['flag', 'fringe', 'meter'].map((name) =>
  shaders.find((code) => code.includes(`// ${name}.wgsl`)),
);

/** The flag's upper stripe is red under an ambient light of 1, and a full green meter lies over its lower half. */
const MAIN = `
  import { AmbientLight, createRenderer, OrthographicCamera, Primitive, quad, Scene, Ui } from 'diptych';
  import { defineEffect, defineMaterial, defineRectShader } from 'diptych';
  import flagSource from './flag.wgsl';
  import fringeSource from './fringe.wgsl';
  import meterSource from './meter.wgsl';

  export const Flag = defineMaterial(flagSource);
  export const Fringe = defineEffect(fringeSource);
  export const Meter = defineRectShader(meterSource);

  async function draw(backend: 'webgpu' | 'webgl2') {
    const renderer = await createRenderer({ target: new OffscreenCanvas(32, 32), backends: [backend] });
    const scene = new Scene();
    scene.add(new AmbientLight({ intensity: 1 }));
    scene.add(new Primitive(quad({ material: new Flag({ uniforms: { stripe: '#ff0000' } }) })));
    renderer.effects = [new Fringe()];
    const shader = new Meter({ uniforms: { level: 1, full: '#00ff00' } });
    new Ui(renderer).rect({ min: [0, 16], max: [32, 32], shader });
    renderer.render(scene, new OrthographicCamera({ height: 1, position: [0, 0, 5] }));
    const { data } = await renderer.readPixels();
    renderer.dispose();
    return [2, 24].map((y) => [...data.slice(4 * (32 * y + 16)).slice(0, 3)]);
  }
  Object.assign(window, { draw });`;

const WRONG_USES = `
  import { defineMaterial, type Ui } from 'diptych';
  import { Flag, Fringe, Meter } from './main';
  declare const ui: Ui;
  const flag = new Flag({ color: '#fff', uniforms: { time: 1, stripe: new Float32Array(3) } });
  flag.uniforms.time += 1;
  ui.rect({ min: [0, 0], max: [1, 1], shader: new Meter() });
  const Pair = defineMaterial({ wgsl: '', uniforms: { at: 'vec2', all: ['vec4', 2] }, textures: ['mask'] });
  new Pair({ uniforms: { at: [0, 1], all: new Array<number>(8) }, textures: { mask: undefined } });
  ${[
    'flag.uniforms.tiem = 1',
    "flag.uniforms.time = '1'",
    'flag.uniforms.stripe = [1, 0]',
    'flag.textures.tear = undefined',
    "flag.textures.wear = 'wear.png'",
    'new Flag({ uniforms: { tiem: 1 } })',
    'new Fringe({ uniforms: { amount: [1, 1] } })',
    'new Fringe().textures.wear',
    'ui.rect({ min: [0, 0], max: [1, 1], shader: new Fringe() })',
    "new Pair({ uniforms: { at: '#fff' } })",
    'new Pair({ textures: { wear: undefined } })',
    "defineMaterial({ wgsl: '', uniforms: { time: 'f32' } })",
    "new (defineMaterial({ wgsl: '' }))().uniforms.time",
  ].map((use) => `// @ts-expect-error\n${use};`).join('\n')}`;

const [viteConfig, webpackConfig, esbuildScript] = codeBlocks(manual, 'js').map(({ code }) => code);
const app = await createApp({
  'index.html': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.ts"></script>',
  'vite.config.js': viteConfig,
  'webpack.config.js': webpackConfig,
  'build.js': esbuildScript,
  'app.js': transformSync(MAIN, { loader: 'ts' }).code,
  'main.ts': MAIN,
  'wrong-uses.ts': WRONG_USES,
  'flag.wgsl': flag,
  'fringe.wgsl': fringe,
  'meter.wgsl': meter,
});
const build = () => run(app, tool('vite'), 'build');
const open = useBrowser();

test('without naga, the build says how to install it', async () => {
  expect(await build()).toEqual({ status: 1, output: expect.stringContaining('npm install --save-dev naga-wasm') });
});

describe('with naga', () => {
  beforeAll(async () => {
    await mustRun(app, 'npm', 'install', '--no-audit', '--no-fund', '--save-dev', 'naga-wasm@30');
    await mustRun(app, tool('vite'), 'build');
    symlinkSync(join(ROOT, 'node_modules/esbuild'), join(app, 'node_modules/esbuild'));
  });

  async function esbuildBuild() {
    await mustRun(app, 'node', 'build.js');
    const page = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="app.js"></script>';
    return startServer({ files: { '/app.html': page }, folders: { '/': join(app, 'out') } });
  }

  test.each([
    ['a Vite build', () => startServer({ folders: { '/': join(app, 'dist') } }), 'index'],
    ["Vite's dev server", () => HOSTS["Vite's dev server"](app, []), 'index'],
    ['webpack', () => HOSTS['webpack in development mode'](app, ['app']), 'app'],
    ['esbuild', esbuildBuild, 'app'],
  ])("both backends draw the manual's shaders from %s", async (_, serve, pageName) => {
    const server = await serve();
    try {
      const page = await open();
      await page.goto(`${server.url}/${pageName}.html`);
      for (const backend of ['webgpu', 'webgl2']) {
        expect(await page.evaluate((name) => window.draw(name), backend)).toEqual([[255, 0, 0], [0, 255, 0]]);
      }
    } finally {
      await server.close();
    }
  });

  test('TypeScript finds the schema, and refuses a wrong name or type', async () => {
    const options = ['--strict', '--noEmit', '--target', 'es2022', '--module', 'preserve'];
    expect(await run(app, tool('tsc'), ...options, 'wrong-uses.ts')).toEqual({ status: 0, output: '' });
  });

  test('WGSL that WebGL2 lacks fails the build, with the file, the line and the reason', async () => {
    writeFileSync(join(app, 'meter.wgsl'), '\nfn fill(r: Rect) -> vec4f {\n  return ldexp(r.color, vec4i(1));\n}');
    const output = expect.stringContaining('meter.wgsl:3: WebGL2 has no ldexp');
    expect(await build()).toEqual({ status: 1, output });
    expect(await run(app, 'node', 'build.js')).toEqual({ status: 1, output });
    expect(await mustRun(app, 'node', join(ROOT, 'test/package/run-webpack.js'), 'none', 'app')).toEqual(output);
  });
});
