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

test("a pointer moves the transform of each of a material's textures", async () => {
  const extension = (name) => ['extensions', `KHR_materials_${name}`];
  const holders = [
    [[], 'normal', 'occlusion', 'emissive'],
    [['pbrMetallicRoughness'], 'baseColor', 'metallicRoughness'],
    [extension('anisotropy'), 'anisotropy'],
    [extension('clearcoat'), 'clearcoat', 'clearcoatRoughness', 'clearcoatNormal'],
    [extension('diffuse_transmission'), 'diffuseTransmission', 'diffuseTransmissionColor'],
    [extension('iridescence'), 'iridescence', 'iridescenceThickness'],
    [extension('sheen'), 'sheenColor', 'sheenRoughness'],
    [extension('specular'), 'specular', 'specularColor'],
    [extension('transmission'), 'transmission'],
    [extension('volume'), 'thickness'],
    [extension('pbrSpecularGlossiness'), 'diffuse', 'specularGlossiness'],
  ];
  const renamed = {
    baseColor: ['texture'],
    diffuse: ['texture'],
    specularGlossiness: ['specularColorTexture', 'glossinessTexture'],
  };
  const file = new GltfFile();
  const index = file.texture(await png(2, cornerTexels(2)));
  const expected = holders.flatMap(([path, ...maps]) => maps.map((map) => {
    const steps = [...path, `${map}Texture`];
    const json = steps.reduceRight((inner, step) => ({ [step]: inner }), { index, texCoord: 1 });
    const material = file.add('materials', json);
    file.node(file.square({ material }));
    const pointer = `/materials/${material}/${steps.join('/')}/extensions/KHR_texture_transform/scale`;
    file.pointerClip(pointer, [2, 3], [2, 3]);
    return Object.fromEntries((renamed[map] ?? [`${map}Texture`]).map((name) => [name, { set: 1, scale: [2, 3] }]));
  }));

  const transforms = await (await open()).evaluate(async (bytes) => {
    const { root, animations } = await (await import('diptych/gltf')).loadGltf(new Uint8Array(bytes));
    for (const clip of animations) root.player.add(clip);
    return root.children.map(({ material }) => material?.uvTransforms);
  }, [...file.glb()]);
  expect(transforms).toEqual(expected);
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

describe('decoding', () => {
  const call = (page, name, ...given) =>
    page.evaluate(async (member, ...rest) => (await import('viewer'))[member](...rest), name, ...given);
  const showOn = (page, glb, ...backend) =>
    page.evaluate(
      async (bytes, ...rest) => (await import('viewer')).show(new Uint8Array(bytes), ...rest),
      [...glb],
      ...backend,
    );
  const workersOf = (page) =>
    page.evaluate(async () => (await import('viewer')).workers.map(({ results, isEnded }) => ({ results, isEnded })));
  const resultsOf = async (page) => (await workersOf(page)).reduce((sum, { results }) => sum + results, 0);
  const allEnded = (page) =>
    page.waitForFunction(async () => (await import('viewer')).workers.every(({ isEnded }) => isEnded));

  const dracoSquare = async () => withDraco(squareShowing(await png(2, cornerTexels(2))).glb());
  async function ktx2Square(alphaMode) {
    const image = await ktx2(16, cornerTexels(16), { uastc: true, mipmaps: true });
    const file = squareShowing(image, 'KHR_texture_basisu', { minFilter: 9987 });
    file.json.materials[0].alphaMode = alphaMode;
    return file.glb();
  }
  const BOTH = [
    ['Draco', dracoSquare],
    ['KTX2', ktx2Square],
  ];

  test.each(BOTH)('%s runs in workers, which end when idle and start again when needed', async (_, square) => {
    const page = await open();
    expectCorners(await show(page, await square()), 2);
    const first = await resultsOf(page);
    expect(first).toBeGreaterThan(0);
    await allEnded(page);
    expectCorners(await show(page, await square()), 2);
    expect(await resultsOf(page)).toBe(first + 1);
  });

  test('many Draco meshes share a few workers, and each gets its own vertices', async () => {
    const file = new GltfFile();
    const sizes = Array.from({ length: 12 }, (_, i) => i + 1);
    for (const size of sizes) {
      const POSITION = file.accessor([0, 0, 0, size, 0, 0, 0, size, 0], 3);
      file.node({ attributes: { POSITION }, indices: file.accessor(new Uint16Array([0, 1, 2]), 1) });
    }
    const page = await open();
    const widths = await page.evaluate(
      async (bytes) => {
        await import('viewer');
        const { meshes } = await (await import('diptych/gltf')).loadGltf(new Uint8Array(bytes));
        return meshes.map(({ bounds }) => Math.round(bounds.max[0]));
      },
      [...(await withDraco(file.glb()))],
    );
    expect(widths).toEqual(sizes);
    expect(await resultsOf(page)).toBe(12);
    expect((await workersOf(page)).length).toBeLessThanOrEqual(4);
  });

  test.each(BOTH)('aborting ends the worker that has the %s task, and the next load works', async (_, square) => {
    const page = await open();
    await call(page, 'start');
    const abort = async (bytes) => (await import('viewer')).abortDuringTask(new Uint8Array(bytes));
    expect(await page.evaluate(abort, [...(await square())])).toBe('enough');
    expect(await workersOf(page)).toEqual([{ results: 0, isEnded: true }]);
    expectCorners(await show(page, await square()), 2);
  });

  test.each([
    ['forbids workers', "worker-src 'none'"],
    ['requires Trusted Types', "require-trusted-types-for 'script'"],
  ])('Draco runs on the calling thread in a page that %s, which is asked once', async (_, content) => {
    const page = await open();
    await page.evaluate((policy) => {
      window.violations = 0;
      document.addEventListener('securitypolicyviolation', () => window.violations++);
      const meta = Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy' });
      document.head.append(Object.assign(meta, { content: policy }));
    }, content);
    for (let i = 0; i < 2; i++) expectCorners(await show(page, await dracoSquare()));
    expect(await resultsOf(page)).toBe(0);
    expect(await page.evaluate(() => window.violations)).toBe(1);
    expect(page.errors.splice(0).filter((error) => !/Content Security Policy|Trusted/.test(error))).toEqual([]);
  });

  test.each(BOTH)('%s runs on the calling thread where there are no workers', async (_, square) => {
    const page = await open({ before: () => (window.Worker = undefined) });
    expectCorners(await show(page, await square()), 2);
  });

  test.each([
    ['a running device with BC7', 'bc7', true, 'OPAQUE'],
    ['a running device with only ETC2', 'etc2', true, 'OPAQUE'],
    ['a running device with no compressed format', 'none', true, 'OPAQUE'],
    ['a material that blends', 'astc', true, 'BLEND'],
    ['a device with ASTC that starts later', 'astc', false, 'OPAQUE'],
    ['a device with BC7 that starts later', 'bc7', false, 'OPAQUE'],
  ])('KTX2 is transcoded in a worker for %s, and kept for a switch', async (_, prefix, isRunning, alphaMode) => {
    const page = await open();
    if (isRunning) await call(page, 'start', 'webgl2', prefix);
    expectCorners(await showOn(page, await ktx2Square(alphaMode), 'webgl2', prefix), 2);
    expect(await call(page, 'takeUploads')).toEqual(['worker']);
    expect(await resultsOf(page)).toBe(isRunning ? 1 : 2);
    expectCorners((await call(page, 'switchTo', 'webgpu', prefix)).corners, 2);
    expect(await call(page, 'takeUploads')).toEqual(['worker']);
  });

  test('a KTX2 format that was not expected is made in the page, after the workers have ended', async () => {
    const page = await open();
    await showOn(page, await ktx2Square(), 'webgl2', 'astc');
    await call(page, 'takeUploads');
    await allEnded(page);
    expectCorners((await call(page, 'switchTo', 'webgpu', 'bc7')).corners, 2);
    expect(await call(page, 'takeUploads')).toEqual(['page']);
  });

  test('a load needs no timer and no animation frame, which a hidden tab holds back', async () => {
    const page = await open({
      before: () => Object.assign(window, { setTimeout: () => 0, requestAnimationFrame: () => 0 }),
    });
    const load = async (bytes) => (await (await import('diptych/gltf')).loadGltf(new Uint8Array(bytes))).meshes.length;
    for (const [, square] of BOTH) expect(await page.evaluate(load, [...(await square())])).toBe(1);
  });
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
