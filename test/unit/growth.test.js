import { jest } from '@jest/globals';
import {
  Group, MeshInstancer, OrthographicCamera, PerspectiveCamera, Primitive, Scene, Transform, UnlitMaterial, cube, quad,
} from 'diptych';
import fc from 'fast-check';
import { BlendList } from '../../src/frame/batching/blend-list';
import { AssetCache } from '../../src/gpu/asset-cache';
import { SceneNode } from '../../src/scene/scene-node';
import { DRAWABLE } from '../../src/scene/seams';
import { WRITE_LOCAL } from '../../src/scene/transform';
import { instancesDrawn, sceneDraws, useRecorder } from '../support/core.js';

const start = useRecorder();
const overview = () => new OrthographicCamera({ height: 200, position: [0, 0, 100] });
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const box = () => cube({ material: new UnlitMaterial() });

afterEach(() => jest.restoreAllMocks());

/** The same numbers from 0 to 1 in every run. */
function randomFrom(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Each drawn record's translation, with the blending of its draw, in drawing order. */
function recordsDrawn(gpu) {
  return sceneDraws(gpu).flatMap(({ pipeline, vertexBuffers, vertexOffsets, instanceCount }) => {
    const floats = new Float32Array(vertexBuffers[1].bytes.buffer, vertexOffsets[1]);
    const stride = pipeline.vertexLayouts[1].stride / 4;
    return times(instanceCount, (i) => [3, 7, 11].map((at) => floats[i * stride + at]).concat(pipeline.blend));
  });
}

describe('children', () => {
  test('are copied only a few times while 5,000 are added and then removed from either end', () => {
    const group = new Group();
    const nodes = times(5000, () => new Group());
    const { freeze } = Object;
    let copied = 0;
    Object.freeze = (array) => ((copied += array.length), freeze(array));
    try {
      for (const node of nodes) group.add(node).parent.children.at(-1);
      while (group.children.length > 2500) group.remove(group.children[0]);
      while (group.children.length) group.remove(group.children.at(-1));
    } finally {
      Object.freeze = freeze;
    }
    expect(copied).toBeLessThan(5000);
  });

  test('stay frozen arrays of their own moment, through any edits', () => {
    const step = fc.constantFrom('add', 'add', 'first', 'first', 'last', 'middle');
    const property = fc.property(fc.array(step, { minLength: 30, maxLength: 60 }), (steps) => {
      const group = new Group();
      const model = times(100, () => group.add(new Group()));
      const reads = steps.map((name) => {
        if (name === 'add') model.push(group.add(new Group()));
        else group.remove(...model.splice({ first: 0, last: -1, middle: 9 }[name], 1));
        return [group.children, model.map(({ id }) => id)];
      });
      for (const [children, ids] of reads) {
        expect([children.length, children[0].id, children[ids.length]]).toEqual([ids.length, ids[0], undefined]);
        expect(() => children.push(group)).toThrow();
        expect([Array.isArray(children), Object.isFrozen(children)]).toEqual([true, true]);
        expect(children.map(({ id }) => id)).toEqual(ids);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

test('a chain of 1,000 nodes is bounded and placed with a few steps for each', async () => {
  const { frame } = await start();
  const [scene, mesh, camera] = [new Scene(), box(), overview()];
  let link = scene;
  const leaves = times(1000, () => (link = link.add(new Group({ position: [0, 0, -1] }))).add(new Primitive(mesh)));
  frame(scene, camera);
  const matrices = jest.spyOn(Transform.prototype, WRITE_LOCAL);
  expect(scene.worldBounds).toEqual({ min: [-0.5, -0.5, -1000.5], max: [0.5, 0.5, -0.5] });
  expect(matrices).toHaveBeenCalledTimes(2001);

  for (const leaf of leaves) leaf.transform.setPosition(1, 0, 0);
  const parents = jest.spyOn(SceneNode.prototype, 'parent', 'get');
  frame(scene, camera);
  expect(parents.mock.calls.length).toBeLessThan(10_000);
});

describe('moving the first and last of 100,000 uploads under 16 kB', () => {
  test.each([1, 0.5])('for primitives at opacity %d', async (opacity) => {
    const { frame } = await start();
    const [scene, mesh, camera] = [new Scene(), cube({ material: new UnlitMaterial({ opacity }) }), overview()];
    const nodes = times(100_000, () => scene.add(new Primitive(mesh)));
    frame(scene, camera);
    for (const node of [nodes[0], nodes.at(-1)]) node.transform.setPosition(1, 2, 0);
    expect(frame(scene, camera).uploadedBytes).toBe(2 * 64);
  });

  test.each([1, 0.5])('for instances at opacity %d', async (opacity) => {
    const { frame } = await start();
    const [scene, camera] = [new Scene(), overview()];
    const instancer = scene.add(new MeshInstancer(cube({ material: new UnlitMaterial({ opacity }) })));
    instancer.setInstances({ count: 100_000 });
    frame(scene, camera);
    for (const id of [0, 99_999]) instancer.set(id, { position: [1, 2, 0], rotation: [0, 0, 1, 1], scale: [2, 2, 2] });
    const { uploadedBytes } = frame(scene, camera);
    expect(uploadedBytes).toBeGreaterThan(0);
    expect(uploadedBytes).toBeLessThan(16_000);
  });
});

test('a frame whose nodes and calls are given the places that they had uploads nothing', async () => {
  const { renderer, frame } = await start();
  const [scene, mesh, camera] = [new Scene(), box(), overview()];
  const node = scene.add(new Primitive(mesh));
  const uploads = times(2, () => {
    node.transform.setEuler(0, 1, 0);
    renderer.drawMesh(new Transform({ position: [3, 0, 0] }), mesh);
    return frame(scene, camera).uploadedBytes;
  });
  expect(uploads[1]).toBe(0);
});

test('replacing one of 400 meshes in each frame looks up and uploads little else, and draws them all', async () => {
  const { gpu, frame } = await start();
  const [scene, camera, random] = [new Scene(), overview(), randomFrom(7)];
  // Meshes that write no depth are never merged.
  const material = new UnlitMaterial({ depthWrite: false });
  const nodes = times(400, (i) => scene.add(new Primitive(cube({ material }), { position: [i / 8, 0, 0] })));
  frame(scene, camera);
  const lookUps = jest.spyOn(AssetCache.prototype, 'get');
  let uploaded = 0;
  for (let i = 0; i < 100; i++) {
    const node = nodes[Math.floor(400 * random())];
    node.mesh.dispose();
    node.mesh = cube({ material });
    frame(scene, camera);
    uploaded += gpu.uploaded('Instances');
    expect(recordsDrawn(gpu).map(([x]) => 8 * x).sort((a, b) => a - b)).toEqual([...nodes.keys()]);
  }
  expect(lookUps.mock.calls.length).toBeLessThanOrEqual(100 * 2);
  // Each frame sends one record, and every fiftieth all 400.
  expect(uploaded).toBeLessThanOrEqual(64 * (100 + 2 * 400));
});

describe('transparent instances', () => {
  function cloud(scene, alphaMode, count, size, random) {
    const instancer = scene.add(new MeshInstancer(quad({ material: new UnlitMaterial({ alphaMode }) })));
    const positions = Float32Array.from({ length: 3 * count }, () => 10 * random() - 5);
    instancer.setInstances({ count, positions, scales: new Float32Array(3 * count).fill(size) });
    return instancer;
  }

  test('are not listed again while they are still, though a primitive passes through them', async () => {
    const { gpu, frame } = await start();
    const [scene, camera] = [new Scene(), overview()];
    const { mesh } = cloud(scene, 'blend', 5000, 1, randomFrom(1));
    const pane = scene.add(new Primitive(mesh));
    frame(scene, camera);
    pane.transform.setPosition(0, 0, 2);
    const listed = jest.spyOn(BlendList.prototype, 'add');
    expect(frame(scene, camera)).toMatchObject({ drawCalls: 3, uploadedBytes: 64 });
    expect([listed.mock.calls.length, instancesDrawn(gpu)]).toEqual([1, 5001]);
  });

  test('of a blended and an additive instancer in one place take a twentieth of a draw each', async () => {
    const { frame } = await start();
    const [scene, random] = [new Scene(), randomFrom(1)];
    for (const alphaMode of ['blend', 'add']) cloud(scene, alphaMode, 2000, 0.3, random);
    expect(frame(scene, new PerspectiveCamera({ position: [0, 0, 20] })).drawCalls).toBeLessThan(4000 / 20);
  });

  test('are all drawn, and in order wherever they overlap, through any edits', async () => {
    const { gpu, frame } = await start();
    const [scene, camera, random] = [new Scene(), overview(), randomFrom(2)];
    const somewhere = () => times(3, () => Math.fround(10 * random() - 5));
    const clouds = ['blend', 'add', 'blend'].map((alphaMode) => cloud(scene, alphaMode, 60, 1, random));
    const panes = times(3, () => scene.add(new Primitive(clouds[0].mesh, { position: somewhere() })));
    const edits = [
      () => {},
      (instancer) => instancer.set([...instancer.ids()][5], { position: somewhere() }),
      (instancer) => instancer.set([...instancer.ids()][9], { scale: [-1, 1, 1] }),
      (instancer) => instancer.remove([...instancer.ids()][3]),
      (instancer) => instancer.add({ position: somewhere() }),
      (instancer) => (instancer.visible = !instancer.visible),
      (instancer) => instancer.transform.setPosition(0, 0, Math.round(3 * random())),
      (_, pane) => pane.transform.setPosition(...somewhere()),
      (_, pane) => (pane.visible = !pane.visible),
      () => camera.transform.setPosition(0, 0, -camera.transform.position[2]).lookAt([0, 0, 0]),
    ];
    const pick = (list) => list[Math.floor(random() * list.length)];
    for (let step = 0; step < 150; step++) {
      pick(edits)(pick(clouds), pick(panes));
      frame(scene, camera);
      const drawn = recordsDrawn(gpu);
      const expected = [
        ...panes.filter(({ visible }) => visible).map(({ transform }) => [...transform.position, 'over']),
        ...clouds.filter(({ visible }) => visible).flatMap((each) => [...each.ids()].map((id) => [
          ...Float32Array.from(each.worldMatrixOf(id).subarray(12, 15)),
          each === clouds[1] ? 'add' : 'over',
        ])),
      ];
      expect(drawn.map(String).sort()).toEqual(expected.map(String).sort());
      const towardsEye = Math.sign(camera.transform.position[2]);
      const hides = (a, b) =>
        Math.abs(a[0] - b[0]) < 1 && Math.abs(a[1] - b[1]) < 1 && towardsEye * (a[2] - b[2]) > 1e-4;
      expect(drawn.filter((a, i) => drawn.some((b, k) => k > i && hides(a, b)))).toEqual([]);
    }
  });
});

test("an instancer's bounds follow the largest scale that is shown, down as well as up", () => {
  const instancer = new MeshInstancer(quad());
  const reach = () => {
    const extent = new Float64Array(6);
    instancer[DRAWABLE].measure(extent, 0);
    return extent[3] / Math.SQRT1_2;
  };
  instancer.setInstances({ count: 300 });
  expect(reach()).toBeCloseTo(1);
  for (let id = 0; id < 300; id++) instancer.set(id, { scale: [0.25, 0.25, id === 299 ? -0.5 : 0.25] });
  expect(reach()).toBeCloseTo(0.5);
  instancer.setInstances({ count: 299 });
  expect(reach()).toBeCloseTo(0.25);
  instancer.set(7, { scale: [4, 1, 1] });
  expect(reach()).toBeCloseTo(4);
  instancer.set(7, { visible: false });
  expect(reach()).toBeCloseTo(0.25);
});
