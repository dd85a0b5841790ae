import { Group, MeshInstancer, OrthographicCamera, Scene, UnlitMaterial, cube } from 'diptych';
import fc from 'fast-check';
import { fault, instancesDrawn, near, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new OrthographicCamera({ height: 20, position: [0, 0, 50] });
const create = (options) => new MeshInstancer(cube({ material: new UnlitMaterial(options) }), { name: 'Rocks' });
const PLAIN = {
  position: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
  color: [1, 1, 1, 1],
  uvRect: [0, 0, 1, 1],
  visible: true,
};

test('ids stay true through any adds, edits and removals, and a reused slot starts afresh', () => {
  const change = fc.record(
    {
      position: fc.tuple(fc.nat(9), fc.nat(9), fc.nat(9)),
      scale: fc.constant([-1, 2, 3]),
      color: fc.constant([0, 0.5, 1, 1]),
      uvRect: fc.constant([0.5, 0, 0.5, 1]),
      visible: fc.boolean(),
    },
    { requiredKeys: [] },
  );
  const step = fc.tuple(fc.constantFrom('add', 'add', 'set', 'remove'), fc.nat(), change);
  const property = fc.property(fc.array(step, { minLength: 10, maxLength: 60 }), (steps) => {
    const instancer = create();
    const model = new Map();
    for (const [action, choice, values] of steps) {
      let id = [...model.keys()][choice % model.size];
      if (action === 'add' || !model.size) {
        id = instancer.add(values);
        expect(model.has(id)).toBe(false);
      } else if (action === 'set') {
        instancer.set(id, values);
      } else {
        instancer.remove(id);
      }
      if (action === 'remove' && model.delete(id)) continue;
      model.set(id, { ...PLAIN, ...model.get(id), ...values });
    }
    expect(instancer.count).toBe(model.size);
    expect(new Map([...instancer.ids()].map((id) => [id, instancer.get(id)]))).toEqual(model);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a bulk update makes slots 0 to count − 1 the live ones, copies its arrays, and keeps those left out', () => {
  const instancer = create();
  for (let i = 0; i < 4; i++) instancer.add({ scale: [2, 2, 2] });
  instancer.remove(1);
  const positions = new Float32Array([1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0]);
  instancer.setInstances({ count: 3, positions, colors: new Float32Array([1, 0, 0, 0, 1, 0, 0, 0, 1]) });
  positions.fill(9);
  expect([...instancer.ids()]).toEqual([0, 1, 2]);
  expect(instancer.get(2)).toEqual({ ...PLAIN, position: [3, 0, 0], scale: [2, 2, 2], color: [0, 0, 1, 1] });
  expect(instancer.add()).toBe(3);
  instancer.clear();
  expect([instancer.count, instancer.has(0)]).toEqual([0, false]);
});

test.each([
  ['cleared', (instancer) => instancer.clear(), 0],
  ['cut off by a smaller count', (instancer) => instancer.setInstances({ count: 2 }), 2],
  ['removed', (instancer) => [2, 3, 4, 5, 6].forEach((id) => instancer.remove(id)), 2],
])('instances that were %s come back with the defaults', (_, drop, kept) => {
  const instancer = create();
  const values = {
    position: [5_400_000.125, 0, 0],
    rotation: [1, 0, 0, 0],
    scale: [2, 2, 2],
    color: [1, 0, 0, 1],
    uvRect: [0, 0, 0.5, 0.5],
    visible: false,
  };
  for (let i = 0; i < 7; i++) instancer.add(values);
  drop(instancer);
  instancer.setInstances({ count: 7 });
  const expected = Array.from({ length: 7 }, (_, id) => (id < kept ? values : PLAIN));
  expect([...instancer.ids()].map((id) => instancer.get(id))).toEqual(expected);
});

test('world bounds grow and shrink with the instances', () => {
  const instancer = new Group({ position: [0, 10, 0] }).add(create());
  instancer.add({ scale: [-4, 1, 1] });
  const far = instancer.add({ position: [100, 0, 0] });
  expect(instancer.worldBounds).toEqual({ min: near([-2, 9.5, -0.5]), max: near([100.5, 10.5, 0.5]) });
  instancer.remove(far);
  expect(instancer.worldBounds.max[0]).toBe(2);
});

test.each([
  ['a removed id', (instancer) => instancer.set(1, {}), 'no-instance', '1'],
  ['an id never given', (instancer) => instancer.remove(7), 'no-instance', '7'],
  ['a NaN position', (instancer) => instancer.add({ position: [0, NaN, 0] }), 'invalid-value', 'position'],
  ['a bad colour', (instancer) => instancer.set(0, { position: [1, 1, 1], color: 'red' }), 'invalid-value', 'color'],
  ['a zero rotation', (instancer) => instancer.set(0, { rotation: [0, 0, 0, 0] }), 'invalid-value', 'rotation'],
  ['a rotation that vanishes as floats', (each) => each.add({ rotation: [0, 0, 0, 1e-30] }), 'invalid-value', '1e-30'],
  ['a scale of one number', (instancer) => instancer.set(0, { scale: 0 }), 'invalid-value', 'scale is 0'],
  ['a number for visible', (instancer) => instancer.set(0, { visible: 0 }), 'invalid-value', 'visible'],
  ['an id as text', (instancer) => instancer.remove('0'), 'no-instance', '0'],
  ['too many', (instancer) => instancer.setInstances({ count: 2 ** 30 }), 'invalid-value', 'count'],
  ...[
    ['a short array', { scales: new Float32Array(5) }, 'scales'],
    ['a packed NaN position', { positions: new Float32Array([0, 0, 0, 0, NaN, 0]) }, 'positions[4]'],
    ['a position beyond a float', { positions: new Float64Array(6).fill(1e39) }, 'positions[0]'],
    ['colours that cancel', { colors: new Float64Array([0, 1e39, -1e39, 0, 0, 0]) }, 'colors[1]'],
    ['a packed infinite scale', { scales: new Float32Array(6).fill(Infinity, 2) }, 'scales[2]'],
  ].map(([what, bad, cause]) => [what, (each) => each.setInstances({ count: 2, ...bad }), 'invalid-value', cause]),
])('%s is refused by name, and changes nothing', (_, misuse, code, cause) => {
  const instancer = create();
  instancer.add();
  instancer.remove(instancer.add());
  expect(() => misuse(instancer)).toThrow(fault(code, '"Rocks"', cause));
  expect([instancer.count, instancer.get(0)]).toEqual([1, PLAIN]);
});

describe('drawing', () => {
  test('100,000 instances take one draw, and editing one uploads under a fiftieth of them', async () => {
    const { gpu, frame } = await start();
    const scene = new Scene();
    const instancer = scene.add(create());
    instancer.setInstances({ count: 100_000 });
    expect([frame(scene, camera).drawCalls, instancesDrawn(gpu)]).toEqual([1, 100_000]);
    instancer.set(70_000, { position: [1, 2, 3] });
    const { uploadedBytes } = frame(scene, camera);
    expect(uploadedBytes).toBeGreaterThan(0);
    expect(uploadedBytes).toBeLessThan((12 * 100_000) / 50);
  });

  test.each([1, 0.5])('an unchanged frame at opacity %d uploads nothing and creates nothing', async (opacity) => {
    const { gpu, frame } = await start();
    const scene = new Scene();
    const instancer = scene.add(create({ opacity }));
    for (const x of [1, -1, 1]) instancer.add({ position: [x, 0, 0], scale: [x, 1, 1], color: '#ff0000' });
    frame(scene, camera);
    frame(scene, camera);
    expect([gpu.uploads, gpu.created]).toEqual([[], []]);
  });

  test.each([
    ['one is moved', (instancer) => instancer.set(0, { position: [0, 0, 0] })],
    ['one is stretched', (instancer) => instancer.set(0, { scale: [-200, 1, 1] })],
    ['one is added', (instancer) => instancer.add()],
    ['all are moved', (instancer) => instancer.setInstances({ count: 1, positions: new Float32Array(3) })],
    ['the count grows', (instancer) => instancer.setInstances({ count: 50 })],
    ['a removed one is used again', (each) => {
      each.remove(each.add(each.get(0)));
      each.setInstances({ count: 2 });
    }],
    ['the instancer moves', (instancer) => instancer.transform.setPosition(-100, 0, 0)],
    ['the mesh grows', (instancer) => (instancer.mesh = cube({ size: 200, material: instancer.mesh.material }))],
  ])('a culled instancer comes into view when %s', async (_, edit) => {
    const { frame } = await start();
    const scene = new Scene();
    const instancer = scene.add(create());
    instancer.add({ position: [100, 0, 0] });
    expect(frame(scene, camera).drawCalls).toBe(0);
    edit(instancer);
    expect(frame(scene, camera).drawCalls).toBeGreaterThan(0);
  });

  test('an instancer that leaves its scene frees its buffers, and draws again when it returns', async () => {
    const { gpu, frame } = await start();
    const scene = new Scene();
    const instancer = create();
    instancer.add();
    const visit = () => {
      scene.add(instancer);
      expect(frame(scene, camera).drawCalls).toBe(1);
      const during = gpu.live.buffer;
      scene.remove(instancer);
      frame(scene, camera);
      expect(gpu.live.buffer).toBeLessThan(during);
      return gpu.live;
    };
    expect(visit()).toEqual(visit());
  });
});
