import { AmbientLight, createRenderer, cube, PerspectiveCamera, Primitive, Scene, StandardMaterial } from 'diptych';
import { fakeCanvas, RecordingBackend } from '../support/recording-backend';

const SAMPLER = {
  magFilter: 'nearest',
  minFilter: 'nearest',
  mipFilter: 'nearest',
  wrapU: 'clamp',
  wrapV: 'clamp',
  anisotropy: 1,
};
const LAYOUT = [{ kind: 'texture', name: 'map', dimension: '2d', sample: 'color' }];

/** A valid frame of one textured triangle, for each test to spoil in its own way. */
async function setUp(options) {
  const record = new RecordingBackend(options);
  const backend = await record.create({ canvas: fakeCanvas(), signal: new AbortController().signal });
  const texture = (label, rest) =>
    backend.createTexture({ label, format: 'rgba8unorm', width: 2, height: 2, drawable: true, ...rest });
  const bind = (source, layout = LAYOUT) =>
    backend.createBindings({ label: 'group', layout, resources: [{ texture: source, sampler: SAMPLER }] });
  const [target, map] = [texture('target'), texture('map')];
  const vertices = backend.createBuffer({ label: 'vertices', usage: 'vertex', size: 36 });
  const indices = backend.createBuffer({ label: 'indices', usage: 'index', size: 8 });
  backend.writeBuffer(indices, 0, Uint16Array.of(0, 1, 2, 3), 0, 4);
  const pipeline = backend.createPipeline({
    label: 'pipeline',
    vertexShader: '',
    fragmentShader: '',
    vertexLayouts: [{ step: 'vertex', stride: 12, attributes: [{ location: 0, format: 'float32x3', offset: 0 }] }],
    bindingLayouts: [LAYOUT],
    colorFormats: ['rgba8unorm'],
    samples: 1,
    cull: 'none',
    frontFace: 'ccw',
  });
  const buffers = { vertexBuffers: [vertices], vertexOffsets: [0], indexBuffer: indices, indexFormat: 'uint16' };
  const draw = { pipeline, bindings: [bind(map)], ...buffers, first: 0, count: 3, instanceCount: 1 };
  const pass = { label: 'pass', colors: [{ target, clear: [0, 0, 1, 1] }], draws: [draw], drawCount: 1 };
  return { record, backend, texture, bind, target, map, vertices, draw, pass, submit: () => backend.submit([pass], 1) };
}

test('counts draws, uploads and live resources, and a drawn texture reads as white', async () => {
  const { record, backend, target, map, submit } = await setUp();
  backend.writeTexture(map, { width: 2, height: 2, data: new Uint8Array(16) }, { width: 1, height: 2 });
  submit();
  backend.release(map);
  expect(record.draws).toHaveLength(1);
  expect([record.uploaded('indices'), record.uploaded(/map/), record.uploaded()]).toEqual([8, 8, 16]);
  expect(record.live).toEqual({ buffer: 2, texture: 1, bindings: 1, pipeline: 1 });
  expect([...(await backend.readPixels(target)).data]).toEqual(Array(16).fill(255));
});

test('a failed pipeline draws nothing', async () => {
  const { record, backend, target, draw, submit } = await setUp({ compile: () => ({ message: 'No.' }) });
  submit();
  expect([await draw.pipeline.compiled, record.draws]).toEqual([{ message: 'No.' }, []]);
  expect([...(await backend.readPixels(target)).data.slice(0, 4)]).toEqual([0, 0, 255, 255]);
});

test('a failed allocation is reported after the call, by its label', async () => {
  const failures = [];
  const record = new RecordingBackend({ outOfMemory: ({ size }) => size > 4 });
  const options = { canvas: fakeCanvas(), signal: new AbortController().signal };
  const backend = await record.create({ ...options, onAllocationFailure: (failure) => failures.push(failure) });
  const [, resource] = [4, 8].map((size) => backend.createBuffer({ label: `${size} bytes`, usage: 'vertex', size }));
  expect(failures).toEqual([]);
  await backend.finish();
  expect(failures).toEqual([{ resource, label: '8 bytes' }]);
});

test('after a loss nothing is live, drawn or read', async () => {
  const { record, backend, target, submit } = await setUp();
  record.lose('Unplugged.');
  submit();
  expect([await backend.lost, record.resources.size, record.draws]).toEqual(['Unplugged.', 0, []]);
  await expect(backend.readPixels(target)).rejects.toMatchObject({ code: 'device-lost' });
});

test.each([
  ['not aligned', ({ backend, vertices }) => backend.writeBuffer(vertices, 0, new Uint16Array(3), 0, 3)],
  ['overruns its 36', ({ backend, vertices }) => backend.writeBuffer(vertices, 32, new Float32Array(2), 0, 2)],
  ['from 1 to 2048', ({ texture }) => texture('wide', { width: 2049 })],
  ['too small for 3 mips', ({ texture }) => texture('small', { mips: 3 })],
  ['lacks bc7', ({ texture }) => texture('packed', { format: 'bc7-rgba-unorm' })],
  [
    'is given a 2d rgba32float',
    ({ texture, bind }) => bind(texture('data', { format: 'rgba32float', drawable: false })),
  ],
  ['has been released', ({ backend, map }) => backend.release(map)],
  ['group 0 is [other', ({ draw, bind, map }) => (draw.bindings[0] = bind(map, [{ ...LAYOUT[0], name: 'other' }]))],
  ['while drawing to it', ({ draw, bind, target }) => (draw.bindings[0] = bind(target))],
  ['reads 48 bytes of the 36', ({ draw }) => (draw.first = 1)],
  ['differ in format', ({ pass, texture }) => (pass.colors[0].target = texture('', { format: 'rgba8unorm-srgb' }))],
  ['its viewport', ({ pass }) => (pass.viewport = { x: 1, y: 0, width: 2, height: 2 })],
  ['its scissor', ({ pass }) => (pass.scissor = { x: 0, y: 2, width: 1, height: 1 })],
  [
    'reads 48 bytes',
    ({ draw }) => (draw.ranges = { firsts: Int32Array.of(0, 1), counts: Int32Array.of(3, 3), length: 2 }),
  ],
  [
    'keeps target, which was discarded',
    ({ pass, target, submit }) => {
      pass.colors[0].discard = true;
      submit();
      pass.colors = [{ target }];
    },
  ],
  [
    'reads map after a pass discarded it',
    ({ backend, pass, map }) =>
      backend.submit([{ ...pass, colors: [{ target: map, discard: true }], drawCount: 0 }], 1),
  ],
  [
    "doesn't clear it",
    ({ backend, pass }) => (pass.colors = [{ target: backend.createSurface({ canvas: fakeCanvas(), alpha: false }) }]),
  ],
  [
    'its version is still 1',
    ({ pass, draw, submit }) => {
      pass.version = 1;
      submit();
      draw.instanceCount = 2;
    },
  ],
])('throws and reports "%s"', async (fault, spoil) => {
  const frame = await setUp();
  expect(() => {
    spoil(frame);
    frame.submit();
  }).toThrow(fault);
  expect(await frame.backend.finish()).toEqual([expect.stringContaining(fault)]);
});

test('a renderer starts on it, draws a cube, and frees what it made', async () => {
  const record = new RecordingBackend();
  const renderer = await createRenderer({ target: fakeCanvas(8, 4), backends: [record] });
  const scene = new Scene();
  scene.add(new AmbientLight());
  scene.add(new Primitive(cube({ material: new StandardMaterial() })));
  record.reset();
  renderer.render(scene, new PerspectiveCamera({ position: [0, 0, 5] }));
  expect(record.draws.filter(({ count }) => count === 36)).toHaveLength(1);
  expect(await renderer.readPixels()).toMatchObject({ width: 8, height: 4 });
  renderer.dispose();
  expect([record.faults, record.resources.size]).toEqual([[], 0]);
});
