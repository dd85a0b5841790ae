import { jest } from '@jest/globals';
import {
  DetailLevels, DirectionalLight, MeshInstancer, OrthographicCamera, PerspectiveCamera, PointLight, Primitive, Scene,
  Shadow, StandardMaterial, UnlitMaterial, cube, plane, quad, sphere,
} from 'diptych';
import fc from 'fast-check';
import { mat4 } from 'gl-matrix';
import { InstanceRecords } from '../../src/frame/batching/instance-records';
import { Frustum } from '../../src/math/frustum';
import { Regions } from '../../src/math/regions';
import { PlacedBox } from '../../src/shadows/placed-box';
import { fault, instancesDrawn, sceneDraws, useRecorder } from '../support/core.js';

const start = useRecorder();
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const camera = new PerspectiveCamera({ position: [0, 3, 0], far: 40 });
/** A shuffled grid of 100 × 100 around the origin, four units apart. */
const placeOf = (i) => [4 * (((i * 7919) % 10_000) % 100) - 200, 0, 4 * Math.floor(((i * 7919) % 10_000) / 100) - 200];

afterEach(() => jest.restoreAllMocks());

describe('regions', () => {
  test.each([
    ['few', mat4.perspectiveZO([], 1, 1, 1, 60)],
    ['all, until one leaves', mat4.orthoZO([], -143, 143, -143, 143, -143, 143)],
  ])('give what testing each sphere gives, through any edits, where the view holds %s', (_, projection) => {
    const frustum = new Frustum();
    frustum.set(projection);
    const value = fc.oneof({ weight: 30, arbitrary: fc.integer({ min: -80, max: 80 }) }, fc.constantFrom(NaN, 1e12, 0));
    const edit = fc.tuple(fc.constantFrom('move', 'add', 'remove'), fc.nat(), fc.tuple(value, value, value, value));
    fc.assert(fc.property(fc.array(edit, { minLength: 60, maxLength: 200 }), (edits) => {
      const spheres = Float64Array.from({ length: 4 * 900 }, (_, i) => (i % 4 < 3 ? ((i * 7919) % 161) - 80 : 1));
      const list = { rows: times(900, (i) => 899 - i), size: 600 };
      const regions = new Regions();
      times(8, () => regions.update(list, spheres));
      for (const [name, any, [x, y, z, radius]] of edits) {
        const place = name === 'add' ? list.size++ : any % list.size;
        if (name === 'remove') [list.rows[place], list.rows[list.size]] = [list.rows[--list.size], list.rows[place]];
        else spheres.set([x, y, z, Math.abs(radius) / 10], 4 * list.rows[place]);
        regions.touch(place);
        regions.update(list, spheres);
        const out = new Uint32Array(900);
        const expected = list.rows.slice(0, list.size).filter((row) => frustum.intersects(spheres, 4 * row));
        expect([...out.subarray(0, regions.cull(frustum, list, spheres, out, 0))]).toEqual(expected);
      }
    }), { seed: 1, numRuns: 12 });
  });

  test('spare a frame and its shadows from looking at most of a forest, and change no draw', async () => {
    const { gpu, frame } = await start();
    const scene = new Scene();
    const mesh = cube({ material: new StandardMaterial() });
    scene.add(new DirectionalLight({ direction: [-1, -2, -1], shadow: new Shadow({ size: 64 }) }));
    scene.add(new Primitive(plane({ size: 400, material: mesh.material })));
    times(10_000, (i) => scene.add(new Primitive(mesh, { position: placeOf(i) })));
    frame(scene, camera);
    expect(times(10, () => frame(scene, camera).uploadedBytes)).toEqual(times(10, () => 0));
    const looks = [jest.spyOn(Frustum.prototype, 'intersects'), jest.spyOn(PlacedBox.prototype, 'place')];
    frame(scene, camera);
    expect(Math.max(...looks.map(({ mock }) => mock.calls.length))).toBeLessThan(5000);
    expect(gpu.passes.filter(({ label }) => label === 'Shadow')).toEqual([]);
  });

  test('spare a bin that is still and wholly in view from a look at its records, and miss no edit', async () => {
    const { gpu, frame } = await start();
    const [scene, mesh] = [new Scene(), cube({ material: new UnlitMaterial() })];
    const above = new OrthographicCamera({ height: 2000, position: [0, 0, 900], far: 2000 });
    const nodes = times(600, (i) => new Primitive(mesh, { position: [i, 0, 0] }));
    const earlier = new Primitive(mesh, { position: [-1, 0, 0], renderOrder: -1 });
    for (const node of nodes) scene.add(node);
    const write = jest.spyOn(InstanceRecords.prototype, 'write');
    const edits = [
      () => nodes[5].transform.setPosition(5.5, 0, 0),
      () => (nodes[6].visible = false),
      () => (nodes[6].visible = true),
      () => scene.add(earlier),
      () => scene.remove(nodes[7]),
      () => scene.add(nodes[7]).transform.setPosition(7.5, 0, 0),
      () => times(3000, (i) => scene.add(new Primitive(mesh, { position: [-i / 4, 0, 0], renderOrder: 1 }))),
      () => scene.remove(earlier),
    ];
    const drawnPlaces = () => sceneDraws(gpu).flatMap(({ vertexBuffers, vertexOffsets, instanceCount }) => {
      const records = new Float32Array(vertexBuffers.at(-1).bytes.buffer, vertexOffsets.at(-1));
      return times(instanceCount, (i) => records[16 * i + 3]);
    });
    for (const edit of edits) {
      times(10, () => frame(scene, above));
      edit();
      frame(scene, above);
      const places = scene.children.filter(({ visible }) => visible).map(({ transform }) => transform.position[0]);
      expect(drawnPlaces().sort()).toEqual(places.sort());
    }
    write.mockClear();
    above.transform.setPosition(1, 0, 900);
    frame(scene, above);
    expect([instancesDrawn(gpu), write.mock.calls.length]).toEqual([3600, 0]);
  });

  test('leave a still instancer only its instances in view to draw, and a busy one all', async () => {
    const { gpu, frame } = await start();
    const scene = new Scene();
    const instancer = scene.add(new MeshInstancer(cube({ material: new UnlitMaterial() })));
    const packed = { count: 10_000, positions: Float32Array.from(times(10_000, placeOf).flat()) };
    const drawnAfter = (edit) => (edit?.(), frame(scene, camera), instancesDrawn(gpu));
    expect(times(20, () => drawnAfter(() => instancer.setInstances(packed))).at(-1)).toBe(10_000);
    const seen = times(20, () => drawnAfter()).at(-1);
    expect([seen > 30, seen < 150]).toEqual([true, true]);
    expect(drawnAfter(() => instancer.set(0, { position: [0, 3, -9] }))).toBe(seen + 1);
    instancer.set(0, { position: [0, 3, -8] });
    expect(frame(scene, camera).uploadedBytes).toBe(12);
    expect(drawnAfter(() => instancer.remove(0))).toBe(seen);
  });
});

describe('levels of detail', () => {
  const FAR = [0, 3, -30];
  const ball = () => Object.assign(sphere({ material: new StandardMaterial() }), {
    detail: new DetailLevels([{ mesh: quad(), below: 20 }]),
  });
  const counts = (passes) => passes.flatMap(({ draws }) => draws.map(({ count }) => count));

  test('keep copies with materials of their own in one draw for each level', async () => {
    const { gpu, frame } = await start();
    const [scene, mesh] = [new Scene(), ball()];
    const copyAt = (position) => scene.add(new Primitive(mesh, { material: new UnlitMaterial(), position }));
    times(40, (i) => copyAt(i % 2 ? FAR : [0, 3, -2]));
    frame(scene, camera);
    const drawn = sceneDraws(gpu).map(({ count, instanceCount }) => [count, instanceCount]);
    expect(drawn).toEqual([[mesh.indices.length, 20], [6, 20]]);
  });

  test.each([
    ['a primitive', (mesh) => new Primitive(mesh, { position: FAR })],
    ['an instance', (mesh) => Object.assign(new MeshInstancer(mesh), { name: 'one' })],
  ])('give %s the shadow of the level that each view shows', async (_, make) => {
    const { gpu, frame } = await start();
    const [scene, mesh] = [new Scene(), ball()];
    const node = scene.add(make(mesh));
    if (node.name) node.add({ position: FAR });
    scene.add(new PointLight({ position: [0, 5, -30], shadow: new Shadow({ size: 64 }) }));
    frame([{ scene, camera }, { scene, camera: new PerspectiveCamera({ position: [0, 3, -28] }) }]);
    const shadows = counts(gpu.passes.filter(({ label }) => label === 'Shadow'));
    expect([...new Set(shadows)]).toEqual([6, mesh.indices.length]);
  });

  test('are all readied by prepare', async () => {
    const { renderer, gpu, frame } = await start();
    const [scene, mesh] = [new Scene(), ball()];
    const node = scene.add(new Primitive(mesh, { position: [0, 3, -2] }));
    await renderer.prepare(scene, camera);
    frame(scene, camera);
    node.transform.setPosition(...FAR);
    frame(scene, camera);
    expect([gpu.created, sceneDraws(gpu)[0].count]).toEqual([[], 6]);
  });

  test('refuse what is not a list of meshes and sizes', () => {
    expect(() => new DetailLevels([])).toThrow(fault('invalid-value', '1 to 8'));
    expect(() => new DetailLevels([{ mesh: cube() }])).toThrow(fault('invalid-value', 'below'));
    expect(() => new DetailLevels([{ below: 4 }])).toThrow(fault('invalid-value', 'a Mesh'));
    expect(() => (cube().detail = [{ mesh: cube(), below: 4 }])).toThrow(fault('invalid-value', 'new DetailLevels'));
  });
});
