import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { PNG } from 'pngjs';
import { ROOT } from '../../scripts/build/entry-points.js';
import { codeBlocks } from '../../scripts/code-blocks.js';
import { findSwiftShader } from '../conformance/cli/puppeteer.ts';
import { GltfFile } from '../conformance/gltf-file';
import { withDraco } from '../support/encoders.js';
import { createApp, run } from './app.js';

const [{ code: example }] = codeBlocks(readFileSync(join(ROOT, 'docs/node.md'), 'utf8'), 'ts');
const GREEN = [0, 255, 0, 255];

/** An unlit square with a texture. It is dark enough that tone mapping keeps its hue. */
function square(image = PNG.sync.write({ width: 1, height: 1, data: Buffer.from(GREEN) })) {
  const file = new GltfFile();
  file.node(file.square({ material: file.unlit([0.5, 0.5, 0.5, 1], { index: file.texture(image) }) }));
  return file.glb();
}

/** A model whose buffer lies at an address. */
function pointingAt(uri) {
  const bufferViews = [{ buffer: 0, byteLength: 4 }];
  return JSON.stringify({ asset: { version: '2.0' }, buffers: [{ uri, byteLength: 4 }], bufferViews });
}

const app = await createApp({
  'chair.glb': await withDraco(square()),
  'example.js': transformSync(example, { loader: 'ts' }).code,
});
const swiftShader = await findSwiftShader();
const withDriver = (driver, ...command) => run(app, 'env', `VK_ICD_FILENAMES=${driver}`, ...command);
const render = (...args) => withDriver(swiftShader, 'npx', '--no', '--', 'diptych-render', ...args);
const install = (name) => symlinkSync(join(ROOT, 'node_modules', name), join(app, 'node_modules', name));
const saying = (status, pattern) => ({ status, output: expect.stringMatching(pattern) });

function read(path) {
  const { width, height, data } = PNG.sync.read(readFileSync(join(app, path)));
  const middle = 4 * (width * (height >> 1) + (width >> 1));
  return { width, height, corner: [...data.subarray(0, 4)], middle: [...data.subarray(middle, middle + 4)] };
}

// PBR Neutral leaves a colour that is under 0.76 and has an empty channel as it is. 0.5 is 188 in sRGB.
const HALF_GREEN = [0, 188, 0, 255];

test('each missing peer is named, with the command that installs it', async () => {
  expect(await render('chair.glb')).toEqual(saying(2, /npm install webgpu/));
  install('webgpu');
  expect(await render('chair.glb')).toEqual(saying(2, /npm install sharp/));
  install('sharp');
});

test('with no adapter, it says what to install', async () => {
  const outcome = await withDriver('none.json', 'npx', '--no', 'diptych-render', 'chair.glb');
  expect(outcome).toEqual(saying(2, /apt-get install .*mesa-vulkan-drivers/));
});

test('one command turns a textured Draco model into a PNG', async () => {
  expect(await render('chair.glb', '--out', 'shot.png', '--size', '96x64')).toEqual(saying(0, /shot\.png/));
  expect(read('shot.png')).toEqual({ width: 96, height: 64, corner: [0, 0, 0, 0], middle: HALF_GREEN });
});

test("the manual's example writes its picture, and lets Node exit", async () => {
  expect((await withDriver(swiftShader, 'node', 'example.js')).status).toBe(0);
  expect(read('chair.png')).toMatchObject({ width: 800, height: 600, middle: HALF_GREEN });
});

test("a folder's models keep their layout, and those that fail don't stop the rest", async () => {
  mkdirSync(join(app, 'models/für #1'), { recursive: true });
  const files = {
    'a-cut.glb': square().subarray(0, 100),
    'b-image.glb': square(Buffer.from('\x89PNG and no more', 'latin1')),
    'c-empty.glb': new GltfFile().glb(),
    'd-lacking.gltf': pointingAt('gone.bin'),
    'für #1/50%.GLB': square(),
    '.hidden.glb': '',
  };
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(app, 'models', name), contents);
  const { status, output } = await render('models', '--size', '32', '--background', '#204060');
  expect(status).toBe(1);
  for (const pattern of [/1\/5.*a-cut/, /b-image.*failed/, /nothing to draw/, /gone\.bin/, /1 written, 4 failed/]) {
    expect(output).toMatch(pattern);
  }
  expect(read('renders/für #1/50%.png')).toMatchObject({ corner: [32, 64, 96, 255], middle: HALF_GREEN });
});

test.each([
  [['missing.glb'], /no file or folder "missing.glb"/],
  [['chair.glb', '--size', '0'], /--size/],
  [['chair.glb', '--out', 'chair.glb'], /--out is a \.png/],
  [['chair.glb', '--background', 'mauve'], /--background/],
  [['chair.glb', '--colour', 'red'], /--colour/],
])('%j is refused', async (args, pattern) => {
  expect(await render(...args)).toEqual(saying(2, pattern));
  expect(existsSync(join(app, 'missing.png'))).toBe(false);
});

test('loaders take paths, a served model reads no file, and text says that it needs a browser', async () => {
  writeFileSync(join(app, 'four.bin'), 'four');
  writeFileSync(join(app, 'edges.js'), `
    import { once } from 'node:events';
    import { createServer } from 'node:http';
    import { AssetManager, Ui } from 'diptych';
    import { loadGltf } from 'diptych/gltf';
    import { createRenderer } from 'diptych/node';
    const codeOf = (act) => Promise.resolve().then(act).then(() => 'fine', ({ code }) => code);
    const model = ${JSON.stringify(pointingAt('URI'))}.replace('URI', new URL('four.bin', import.meta.url));
    const server = createServer((_, response) => response.end(model)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const renderer = await createRenderer({ width: 8, height: 8 });
    console.log([
      await codeOf(() => new AssetManager().load(loadGltf, './chair.glb')),
      await codeOf(() => loadGltf('http://127.0.0.1:' + server.address().port + '/a.gltf')),
      await codeOf(() => new Ui(renderer).text('Hi', { position: [0, 0] })),
      await codeOf(() => renderer.start(() => {})),
      await codeOf(() => createRenderer({ width: 8, height: 8, target: {} })),
    ].join());
    renderer.dispose();
    server.close();`);
  const { output } = await withDriver(swiftShader, 'node', 'edges.js');
  expect(output).toMatch('fine,missing-file,needs-browser,needs-browser,invalid-value');
});
