import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { jest } from '@jest/globals';
import { Asset, AssetManager, Mesh } from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { GltfFile, join, png, SQUARE, words } from '../../conformance/gltf-file';

function squareFile(edit) {
  const file = new GltfFile();
  file.node(file.square());
  edit?.(file, file.json);
  return file;
}

const refusal = (code, message) => ({ name: 'DiptychError', code, message: expect.stringMatching(message) });
const expectSquare = (model) => expect([...model.meshes[0].positions]).toEqual(SQUARE.positions);
const square = squareFile();
const PAGE = '<!DOCTYPE html><title>Not found</title>';

const textureAt = (file, uri) => ({ index: file.add('textures', { source: file.add('images', { uri }) }) });

/** A square whose materials show the images at `uris`. */
function squareNeeding(...uris) {
  return squareFile((file) => uris.forEach((uri) => file.unlit([1, 1, 1, 1], textureAt(file, uri))));
}

/** Node decodes no image, so a load that has any fails once all its files have arrived. */
async function progressUntilDecoding(source) {
  const reports = [];
  const loading = loadGltf(source, { onProgress: (progress) => reports.push(progress) });
  await expect(loading).rejects.toMatchObject({ code: 'invalid-texture' });
  return reports;
}

describe('from a server', () => {
  const routes = new Map();
  const server = createServer((request, response) => {
    const route = routes.get(decodeURIComponent(request.url));
    if (typeof route === 'function') route(response);
    else if (route) response.end(route);
    else response.writeHead(404).end();
  });
  const serve = (path, body) => {
    routes.set(path, body);
    return `http://127.0.0.1:${server.address().port}${path}`;
  };
  beforeAll(() => new Promise((resolve) => server.listen(0, '127.0.0.1', resolve)));
  afterEach(() => routes.clear());
  afterAll(() => server.close().closeAllConnections());

  test.each([
    ['my%20data.bin', 'my data.bin'],
    ['my data ❤.bin', 'my data ❤.bin'],
    ['Part #2 50%.bin', 'Part #2 50%.bin'],
    ['parts\\data.bin', 'parts/data.bin'],
  ])('finds the side file "%s"', async (uri, name) => {
    serve(`/models/${name}`, square.binary());
    expectSquare(await loadGltf(serve('/models/a.gltf', square.text(uri))));
  });

  test('bytes find their side files from baseUrl', async () => {
    serve('/far/a.bin', square.binary());
    expectSquare(await loadGltf(Buffer.from(square.text('a.bin')), { baseUrl: serve('/far/') }));
  });

  test('progress rises to the size of all the files, and is not complete before then', async () => {
    const text = square.text('a.bin');
    const all = text.length + square.binary().length;
    const reports = [];
    serve('/a.bin', square.binary());
    await loadGltf(serve('/a.gltf', text), { onProgress: (progress) => reports.push(progress) });
    expect(reports[0]).toEqual({ loaded: text.length, total: all });
    expect(reports.at(-1)).toEqual({ loaded: all, total: all });
    expect(reports.filter(({ total }) => total !== all)).toEqual([]);
  });

  test('progress has a total throughout, though the server states no length and the JSON none for images', async () => {
    const unsized = (body) => (response) => response.write(body, () => response.end());
    const text = squareNeeding('a.png', 'b.png').text('a.bin');
    serve('/a.bin', unsized(square.binary()));
    for (const path of ['/a.png', '/b.png']) serve(path, unsized(new Uint8Array(1000)));
    const reports = await progressUntilDecoding(serve('/a.gltf', unsized(text)));

    const stated = text.length + square.binary().length;
    expect(reports[0]).toEqual({ loaded: text.length, total: stated + 2 * 2 ** 20 });
    expect(reports.at(-1)).toEqual({ loaded: stated + 2000, total: stated + 2000 });
    const shares = reports.map(({ loaded, total }) => loaded / total);
    expect(shares).toEqual([...shares].sort((a, b) => a - b));
    expect(reports.filter(({ loaded, total }) => loaded === total && total < stated + 2000)).toEqual([]);
  });

  test('a GLB that the server compresses has the total from its own header', async () => {
    const glb = squareFile((file) => file.view(new Uint8Array(2 ** 21))).glb();
    const headers = { 'content-encoding': 'gzip' };
    const url = serve('/a.glb', (response) => response.writeHead(200, headers).end(gzipSync(glb)));
    const reports = [];
    await loadGltf(url, { onProgress: (progress) => reports.push(progress) });
    expect(reports[0].loaded).toBeLessThan(glb.length);
    expect(reports.filter(({ total }) => total !== glb.length)).toEqual([]);
  });

  test('a long .gltf file that holds all its data has a total while it arrives', async () => {
    const data = `data:application/octet-stream;base64,${Buffer.from(square.binary()).toString('base64')}`;
    const text = square.text(data).padEnd(2 ** 21);
    const reports = [];
    await loadGltf(serve('/a.gltf', text), { onProgress: (progress) => reports.push(progress) });
    expect(reports[0].loaded).toBeLessThan(2 ** 21);
    expect(reports.filter(({ total }) => total !== 2 ** 21)).toEqual([]);
  });

  test('every missing side file is named, and a long one that is there is not downloaded', async () => {
    const closed = new Promise((resolve) => {
      serve('/endless.png', (response) => response.on('close', resolve).write(new Uint8Array(2 ** 20)));
    });
    serve('/here.png', 'bytes');
    serve('/page.png', PAGE);
    const url = serve('/a.gltf', squareNeeding('endless.png', 'page.png', 'here.png', 'gone.png').text('gone.bin'));
    const { code, message } = await loadGltf(url).catch((error) => error);
    expect(code).toBe('fetch-failed');
    const lines = [/a\.gltf.*3 of its side files/, /gone\.bin.*404/, /page\.png.*HTML/, /gone\.png.*404/];
    expect(message.split('\n')).toEqual(lines.map((line) => expect.stringMatching(line)));
    await closed;
  });

  test('a side file that gets no answer does not hide that another is missing', async () => {
    serve('/silent.png', () => {});
    const url = serve('/a.gltf', squareNeeding('silent.png').text('gone.bin'));
    await expect(loadGltf(url)).rejects.toMatchObject(refusal('fetch-failed', /gone\.bin.*404/));
  });

  test('aborting rejects with the reason, and closes the download', async () => {
    const controller = new AbortController();
    const closed = new Promise((resolve) => {
      serve('/a.bin', (response) => {
        response.on('close', resolve);
        controller.abort('enough');
      });
    });
    await expect(loadGltf(serve('/a.gltf', square.text('a.bin')), controller)).rejects.toBe('enough');
    await closed;
  });

  test('a missing side file and an HTML page are named', async () => {
    const url = serve('/a.gltf', square.text('gone.bin'));
    await expect(loadGltf(url)).rejects.toMatchObject(refusal('fetch-failed', /gone\.bin.*404/));
    await expect(loadGltf(serve('/b.glb', PAGE))).rejects.toMatchObject(refusal('html-response', /b\.glb/));
  });

  test('a download that states too great a length is refused before it has arrived', async () => {
    const url = serve('/big.glb', (response) => response.writeHead(200, { 'content-length': 2 ** 32 }).write('glTF'));
    await expect(loadGltf(url)).rejects.toMatchObject(refusal('too-large', /big\.glb.*maxBytes/));
  });

  test('files that were handed over do not reach the network', async () => {
    const route = jest.fn((response) => response.end(square.binary()));
    const text = square.text(serve('/a.bin', route));
    await expect(loadGltf(new Blob([text]))).rejects.toMatchObject(refusal('missing-file', /a\.bin/));
    expect(route).not.toHaveBeenCalled();
  });

  test('an AssetManager loads a model once, and disposes it with its last holder', async () => {
    const assets = new AssetManager();
    const url = serve('/a.glb', square.glb());
    const [first, second] = await Promise.all([assets.load(loadGltf, url), assets.load(loadGltf, url)]);
    expect(second).toBe(first);
    assets.release(first);
    expect(first.disposed).toBe(false);
    assets.release(first);
    expect(first.meshes[0].disposed).toBe(true);
  });
});

describe('from bytes and files', () => {
  const text = (uri) => new Blob([square.text(uri)]);

  test('an ArrayBuffer, an unaligned view and a Blob', async () => {
    const unaligned = join([new Uint8Array(1), square.glb()]).subarray(1);
    for (const source of [square.glb().buffer, unaligned, new Blob([square.glb()])]) {
      expectSquare(await loadGltf(source));
    }
  });

  test('files that have lost their folders, their case or the form of their accents', async () => {
    const files = [
      new File([square.binary()], 'CAFE\u0301 1.bin'),
      new File([text('data/caf%C3%A9%201.bin')], 'a.gltf'),
    ];
    expectSquare(await loadGltf(files));
  });

  test('in a folder, the topmost model is taken, with the side file at its own path', async () => {
    const folder = {
      'kit/._a.gltf': new Uint8Array(4),
      'kit/a.bin': new Uint8Array(4),
      'kit/a.gltf': text('./data/a.bin'),
      'kit/data/a.bin': square.binary(),
      'kit/old/b.glb': square.glb(),
    };
    const model = await loadGltf(folder);
    expectSquare(model);
    expect(model.name).toBe('kit/a.gltf');
    expect((await loadGltf(new Map(Object.entries(folder)), { main: 'b.glb' })).name).toBe('kit/old/b.glb');
  });

  test.each([
    ['no model', { 'a.png': text(), 'b.png': text() }, 'missing-file', /None of the 2 files/],
    ['no side file', { 'a.gltf': text('a.bin') }, 'missing-file', /"a\.gltf".*needs "a\.bin"/],
    [
      'a short side file',
      { 'a.gltf': text('a.bin'), 'a.bin': new Uint8Array(9) },
      'invalid-gltf',
      /"a\.bin" is truncated/,
    ],
    ['an HTML page', { 'a.glb': new Blob([PAGE]) }, 'html-response', /"a\.glb".*HTML/],
    ['an empty file', new Uint8Array(0), 'invalid-gltf', /empty/],
    ['another format', new Blob(['v 0 0 0']), 'invalid-gltf', /not a glTF file/],
    ['half its JSON', text().slice(0, 40), 'invalid-gltf', /truncated/],
    ['glTF 1', new Blob(['{"asset":{"version":"1.0"}}']), 'unsupported-gltf', /glTF 1\.0/],
    ['no source', undefined, 'invalid-value', /the source/],
  ])('%s is refused', (_, source, code, message) =>
    expect(loadGltf(source)).rejects.toMatchObject(refusal(code, message)),
  );

  test('a second model is left out with a warning, unless main chooses', async () => {
    const files = { 'b.glb': square.glb(), 'a.glb': square.glb(), '._a.glb': new Uint8Array(4) };
    expect((await loadGltf(files)).warnings).toEqual([expect.stringMatching(/"a.glb" is loaded, and "b.glb" is left/)]);
    expect((await loadGltf(files, { main: 'b.glb' })).warnings).toEqual([]);
  });

  test('an image that only a variant shows is needed', async () => {
    const file = squareFile((file, json) => {
      const material = file.unlit([1, 1, 1, 1], textureAt(file, 'tartan.png'));
      Object.assign(json.meshes[0].primitives[0], file.mapped([material, ...file.variants('tartan')]));
    });
    await expect(loadGltf(file.glb())).rejects.toMatchObject(refusal('missing-file', /needs "tartan.png"/));
  });

  test('progress has the exact total from the start', async () => {
    const json = squareNeeding('a.png').text('a.bin');
    const files = { 'a.gltf': new Blob([json]), 'a.bin': square.binary(), 'a.png': new Blob([new Uint8Array(1000)]) };
    const totals = (await progressUntilDecoding(files)).map(({ total }) => total);
    expect(new Set(totals)).toEqual(new Set([json.length + square.binary().length + 1000]));
  });

  test('the images that are needed are those that materials show, and all that are missing are named', async () => {
    const file = squareFile((file, json) => {
      const extensions = {
        KHR_materials_sheen: { sheenColorTexture: textureAt(file, 'sheen.png') },
        KHR_materials_specular: { specularTexture: textureAt(file, 'specular.png') },
        ACME_materials_fur: { furTexture: textureAt(file, 'ignored.png') },
      };
      const normalTexture = textureAt(file, 'fallback.png');
      const source = file.add('images', { uri: 'normal.webp' });
      Object.assign(json.textures[normalTexture.index], file.extension('EXT_texture_webp', { source }));
      file.add('materials', { normalTexture, extensions });
      json.materials[file.unlit([1, 1, 1, 1])].normalTexture = textureAt(file, 'for-lighting.png');
      textureAt(file, 'unused.png');
    });
    await expect(loadGltf(new Blob([file.text('a.bin')]))).rejects.toMatchObject(
      refusal('missing-file', /needs "a.bin", "sheen.png", "specular.png" and "normal.webp", which are not among/),
    );
  });

  test("an extension's texture is left out if only an ignored extension gives it an image", async () => {
    const file = squareFile((file) => {
      const source = file.add('images', { uri: 'a.dds' });
      const sheenColorTexture = { index: file.add('textures', file.extension('MSFT_texture_dds', { source })) };
      file.add('materials', file.extension('KHR_materials_sheen', { sheenColorTexture }));
    });
    expect((await loadGltf(file.glb())).textures).toEqual([]);
  });

  test('a GLB that is cut anywhere is called truncated', async () => {
    const glb = square.glb();
    for (let length = 4; length < glb.length; length += 7) {
      await expect(loadGltf(glb.subarray(0, length))).rejects.toMatchObject(refusal('invalid-gltf', /truncated/));
    }
  });
});

describe('pauses', () => {
  /** Loads 20 meshes by a clock on which every piece of work spends a whole slice. */
  function loadSlowly(onMesh, options) {
    const file = new GltfFile();
    for (let i = 0; i < 20; i++) file.node(file.square());
    let now = performance.now();
    jest.spyOn(performance, 'now').mockImplementation(() => (now += 10));
    // A mesh is given its material as it is made.
    jest.spyOn(Mesh.prototype, 'material', 'set').mockImplementation(function () {
      onMesh(this);
    });
    return loadGltf(file.glb(), options);
  }
  afterEach(() => jest.restoreAllMocks());

  test('other tasks run between the pieces of a load', async () => {
    const log = [];
    await loadSlowly(() => {
      log.push('mesh');
      setImmediate(() => log.push('other'));
    });
    expect(log.join(' ')).toMatch(/mesh other.* mesh/);
  });

  test('an abort stops a load between two pieces, and disposes what it had made', async () => {
    const controller = new AbortController();
    const meshes = [];
    const loading = loadSlowly((mesh) => meshes.push(mesh) === 3 && controller.abort('enough'), {
      signal: controller.signal,
    });
    await expect(loading).rejects.toBe('enough');
    expect(meshes.map(({ disposed }) => disposed)).toEqual([true, true, true]);
  });
});

describe('arguments', () => {
  test.each([
    [{ baseURL: '/' }, /no option "baseURL". Did you mean "baseUrl"/],
    [{ baseUrl: 3 }, /baseUrl is 3/],
    [{ onProgress: true }, /onProgress is true/],
    [{ signal: new AbortController() }, /signal is .*AbortController's signal/],
    [{ scene: [0] }, /scene is 0.*index or its name/],
    [() => {}, /the options argument/],
  ])('loadGltf refuses %o', (options, message) =>
    expect(loadGltf(square.glb(), options)).rejects.toMatchObject(refusal('invalid-value', message)),
  );

  test('instantiate refuses a scene that is not named as an option', async () => {
    const model = await loadGltf(square.glb());
    expect(() => model.instantiate(0)).toThrow(/the options argument is 0/);
    expect(() => model.instantiate({ scenes: 0 })).toThrow(/Did you mean "scene"/);
  });

  test('edits that would have no effect throw', async () => {
    const model = await loadGltf(square.glb());
    for (const list of ['animations', 'sceneNames', 'meshes', 'materials', 'textures', 'warnings']) {
      expect(() => model[list].push(0)).toThrow(/not extensible/);
      expect(() => (model[list] = [])).toThrow(/read only/);
    }
    expect(() => (model.bounds.min[0] = 1)).toThrow(/read only/);
    expect(() => (model.root = model.instantiate())).toThrow(/read only/);
    expect(() => model.root.cameras.push(0)).toThrow(/not extensible/);
    expect(() => (model.root.player = undefined)).toThrow(/read only/);
    expect(Object.assign(model, { name: 'mine', userData: { a: 1 } }).name).toBe('mine');
  });
});

describe('unsound contents', () => {
  const primitive = (json) => json.meshes[0].primitives[0];

  test.each([
    [/requires ACME_warp/, 'unsupported-extension', (file) => file.add('extensionsRequired', 'ACME_warp')],
    [/primitives\[0\]\.material is 3/, 'invalid-gltf', (_, json) => (primitive(json).material = 3)],
    [
      /specularTexture\.index is 2/,
      'invalid-gltf',
      (file) => file.add('materials', file.extension('KHR_materials_specular', { specularTexture: { index: 2 } })),
    ],
    [/accessors\[0\] runs to byte 60/, 'invalid-gltf', (_, json) => (json.accessors[0].count = 5)],
    [/accessors\[0\] has no valid count/, 'invalid-gltf', (_, json) => (json.accessors[0].count = -1)],
    [/has 3 of TEXCOORD_0/, 'invalid-gltf', (_, json) => (json.accessors[1].count = 3)],
    [
      /the index 9/,
      'invalid-gltf',
      (file, json) => (primitive(json).indices = file.accessor(new Uint8Array([0, 1, 9]), 1)),
    ],
    [/nodes\[1\].*cycle/, 'invalid-gltf', (file) => [2, 1].map((child) => file.add('nodes', { children: [child] }))],
    [
      /nodes\[0\] has two parents/,
      'invalid-gltf',
      (file) => [0, 0].map((child) => file.add('nodes', { children: [child] })),
    ],
    [/"wave".*back in time/, 'invalid-animation', (file) => file.clip('wave', 0, 'scale', [1, 0], [1, 1, 1, 2, 2, 2])],
    [
      /can't be decoded/,
      'invalid-texture',
      (file) => file.unlit([1, 1, 1, 1], { index: file.texture(new Uint8Array(9)) }),
    ],
    [/damaged/, 'invalid-gltf', (file) => file.add('cameras', { type: 'perspective' })],
  ])('are refused with %s', async (message, code, edit) => {
    await expect(loadGltf(squareFile(edit).glb())).rejects.toMatchObject(refusal(code, message));
  });

  test('a load that fails late disposes what it has made', async () => {
    const dispose = jest.spyOn(Asset.prototype, 'dispose');
    const file = squareFile((file) => file.node({ attributes: { POSITION: file.accessor(Array(9).fill(NaN), 3) } }));
    await expect(loadGltf(file.glb())).rejects.toMatchObject(refusal('invalid-geometry', /meshes\[1\].*NaN/));
    expect(dispose.mock.contexts.map((asset) => asset instanceof Mesh)).toEqual([false, true]);
    dispose.mockRestore();
  });
});

describe('the memory limit', () => {
  const tooLarge = (file, what, options) =>
    expect(loadGltf(file.glb(), options)).rejects.toMatchObject(refusal('too-large', what));

  test('refuses an accessor of a billion zeros, and a packed view of a billion elements', async () => {
    const zeros = { componentType: 5126, type: 'VEC4', count: 1e9 };
    await tooLarge(
      squareFile((file) => file.add('accessors', zeros)),
      /accessors\[3\].*2048 MiB.*maxBytes/,
    );
    const packed = { buffer: 0, byteLength: 4, count: 1e9, byteStride: 16 };
    const pack = (file) => file.add('bufferViews', { buffer: 0, ...file.extension('EXT_meshopt_compression', packed) });
    await tooLarge(squareFile(pack), /bufferViews\[3\]/);
  });

  test('refuses an image by its header, even a JPEG with stray bytes', async () => {
    const vastPng = await png(1, [0, 0, 0, 0]);
    vastPng.set(words(false, 30_000, 30_000), 16);
    const vastJpeg = new Uint8Array([
      0xff, 0xd8, 0xff, 0xe0, 0, 2, 0, 0xff, 0xff, 0xc0, 0, 17, 8, 0x75, 0x30, 0x75, 0x30,
    ]);
    for (const image of [vastPng, vastJpeg]) {
      await tooLarge(
        squareFile((file) => file.unlit([1, 1, 1, 1], { index: file.texture(image) })),
        /image.* 3433 MiB/,
      );
    }
  });

  test('counts each use of a shared accessor, and can be raised', async () => {
    const file = new GltfFile();
    const POSITION = file.add('accessors', { componentType: 5126, type: 'VEC3', count: 3000 });
    file.node(Array(40).fill({ attributes: { POSITION } }));
    await tooLarge(file, /the mesh/, { maxBytes: 1e6 });
    expect((await loadGltf(file.glb(), { maxBytes: 2e6 })).meshes).toHaveLength(40);
  });
});
