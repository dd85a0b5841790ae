import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GltfFile, png } from '../conformance/gltf-file';
import { useBrowser } from '../support/browser.js';
import { ktx2, withDraco } from '../support/encoders.js';

const open = useBrowser({ modules: { viewer: 'test/browser/gltf-page.js' } });

/** Red and green above blue and yellow. */
const CORNERS = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];

function cornerTexels(side) {
  const cornerAt = (i) => CORNERS[2 * (i >= (side * side) / 2) + (i % side >= side / 2)];
  return new Uint8Array(Array.from({ length: side * side }, (_, i) => [...cornerAt(i), 255]).flat());
}

/** A square whose texture is `image`, through an extension where one is named. */
function squareShowing(image, extension, sampler) {
  const file = new GltfFile();
  file.node(file.square({ material: file.unlit([1, 1, 1, 1], { index: file.texture(image, sampler) }) }));
  if (extension) {
    const fallback = file.add('images', { uri: 'never-read.png' });
    Object.assign(file.json.textures[0], { source: fallback, ...file.extension(extension, { source: 0 }) });
  }
  return file;
}

function expectCorners(corners, within = 0) {
  const worst = Math.max(...corners.flat().map((value, i) => Math.abs(value - CORNERS.flat()[i])));
  expect({ corners, isClose: worst <= within }).toEqual({ corners, isClose: true });
}

const show = (page, glb) =>
  page.evaluate(async (bytes) => (await import('viewer')).show(new Uint8Array(bytes)), [...glb]);

test('a decoder is downloaded only for a file that needs it, and from the same host', async () => {
  const page = await open();
  const decoders = () => page.requests.filter((path) => /draco|basis|meshopt/.test(path));
  const plain = squareShowing(await png(2, cornerTexels(2))).glb();
  expectCorners(await show(page, plain));
  expect(decoders()).toEqual([]);
  expectCorners(await show(page, await withDraco(plain)));
  expect(decoders()).toEqual([expect.stringMatching(/^\/source\/.*draco/)]);
});

test('a WebP texture is shown, and its fallback is left alone', async () => {
  const page = await open();
  const webp = await page.evaluate(
    async (texels) => {
      const canvas = new OffscreenCanvas(2, 2);
      canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(texels), 2), 0, 0);
      const blob = await canvas.convertToBlob({ type: 'image/webp', quality: 1 });
      return [...new Uint8Array(await blob.arrayBuffer())];
    },
    [...cornerTexels(2)],
  );
  expectCorners(await show(page, squareShowing(new Uint8Array(webp), 'EXT_texture_webp').glb()));
});

test.each([
  // ETC1S keeps five bits of a colour and moves all three channels together, so it can be a step of 8 away.
  ['ETC1S', { uastc: false, mipmaps: true }, 8],
  ['UASTC', { uastc: true, mipmaps: true }, 2],
])('%s KTX2 survives switches to devices with other formats, or none', async (_, encoding, within) => {
  const page = await open();
  const image = await ktx2(16, cornerTexels(16), encoding);
  await show(page, squareShowing(image, 'KHR_texture_basisu', { minFilter: 9987 }).glb());
  for (const [backend, only, format] of [
    ['webgl2', 'bc7', 'bc7-rgba-unorm-srgb'],
    ['webgpu', 'etc2', 'etc2-rgba8unorm-srgb'],
    ['webgl2', 'astc', 'astc-4x4-unorm-srgb'],
    ['webgpu', 'none', 'rgba8unorm-srgb'],
  ]) {
    const result = await page.evaluate(async (...given) => (await import('viewer')).switchTo(...given), backend, only);
    expect(result.textures).toEqual([{ format, mips: 5 }]);
    expectCorners(result.corners, within);
  }
});

test('KTX2 with no mipmaps of its own is unpacked where its sampler wants them', async () => {
  const page = await open();
  const image = await ktx2(16, cornerTexels(16), { uastc: true, mipmaps: false });
  await show(page, squareShowing(image, 'KHR_texture_basisu', { minFilter: 9987 }).glb());
  const { textures } = await page.evaluate(async () => (await import('viewer')).switchTo('webgl2', 'bc7'));
  expect(textures).toEqual([{ format: 'rgba8unorm-srgb', mips: 5 }]);
});

test('a damaged PNG, KTX2 image or Draco mesh is refused', async () => {
  const page = await open();
  const image = await png(2, cornerTexels(2));
  const encoded = await ktx2(16, cornerTexels(16), { uastc: false, mipmaps: false });
  const draco = Buffer.from(await withDraco(squareShowing(image).glb()));
  draco.fill(0xff, draco.indexOf('DRACO') + 14, draco.indexOf('DRACO') + 40);
  await expect(show(page, squareShowing(image.slice(0, 40)).glb())).rejects.toThrow(/image.*can't be decoded/);
  await expect(show(page, squareShowing(encoded.slice(0, -4)).glb())).rejects.toThrow(/image.*can't be decoded/);
  await expect(show(page, draco)).rejects.toThrow(/damaged.*draco/);
});

test('a Draco mesh that announces more faces than the limit holds is refused, whatever its accessors say', async () => {
  const draco = Buffer.from(await withDraco(squareShowing(await png(2, cornerTexels(2))).glb()));
  const counts = draco.indexOf('DRACO') + 12;
  expect([...draco.subarray(counts, counts + 2)]).toEqual([4, 2]);
  draco.set([0x80, 0x80, 0x80, 0x40], counts + 1);
  await expect(show(await open(), draco)).rejects.toThrow(/Draco data.* 6144 MiB.*maxBytes/);
});

test('a source that another window made loads', async () => {
  const page = await open({ html: '<iframe></iframe>' });
  const glb = squareShowing(await png(2, cornerTexels(2))).glb();
  const results = await page.evaluate(
    async (list) => {
      const { show } = await import('viewer');
      const other = window.frames[0];
      const bytes = other.Uint8Array.from(list);
      const blob = new other.Blob([bytes]);
      const file = new other.File([bytes], 'a.glb');
      const url = new other.URL(URL.createObjectURL(blob));
      const byPath = new other.Map([['a.glb', blob]]);
      const corners = [];
      for (const source of [bytes, bytes.buffer, blob, file, other.Array.of(file), url, byPath]) {
        corners.push(await show(source));
      }
      return corners;
    },
    [...glb],
  );
  expect(results).toEqual(Array(7).fill(CORNERS));
});

test('a dropped folder opens, with more files than one listing gives', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'diptych drop '));
  try {
    const file = squareShowing(new Uint8Array(4));
    file.json.images[0] = { uri: 'maps/z%20%E2%9D%A4.png' };
    mkdirSync(join(folder, 'maps'));
    for (let i = 0; i < 120; i++) writeFileSync(join(folder, 'maps', `${i}.txt`), '');
    writeFileSync(join(folder, 'maps', 'z ❤.png'), await png(2, cornerTexels(2)));
    writeFileSync(join(folder, 'square.gltf'), file.text('square.bin'));
    writeFileSync(join(folder, 'square.bin'), file.binary());

    const page = await open({ html: '<div style="height:100px"></div>' });
    await page.evaluate(async () => {
      const { show } = await import('viewer');
      window.ondragover = (event) => event.preventDefault();
      window.dropped = new Promise((resolve) => {
        window.ondrop = (event) => {
          event.preventDefault();
          resolve(show(event.dataTransfer));
        };
      });
    });
    const session = await page.createCDPSession();
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 20, y: 20, data });
    }
    expectCorners(await page.evaluate(() => window.dropped));
  } finally {
    rmSync(folder, { recursive: true });
  }
});
