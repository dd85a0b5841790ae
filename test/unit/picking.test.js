import {
  Group, Mesh, MeshInstancer, MeshPose, OrthographicCamera, PerspectiveCamera, Primitive, Scene, UnlitMaterial,
  cameraRay, cube, pick, plane, quad, raycast, sphere, torus,
} from 'diptych';
import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { fault, near, useRecorder } from '../support/core.js';

const start = useRecorder();
const material = new UnlitMaterial();
const viewport = { x: 20, y: 10, width: 200, height: 100 };
const fromFront = (x = 0, y = 0) => ({ origin: [x, y, 10], direction: [0, 0, -1] });
const fromBehind = { origin: [0, 0, -10], direction: [0, 0, 1] };
const number = (limit) => fc.integer({ min: -1000, max: 1000 }).map((value) => (value * limit) / 1000);
const vector = (limit) => fc.tuple(number(limit), number(limit), number(limit));
const always = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 100 });

function sceneOf(...nodes) {
  const scene = new Scene();
  for (const node of nodes) scene.add(node);
  return scene;
}

function primitive(mesh, options) {
  return new Primitive(mesh, { material, ...options });
}

describe.each([
  ['perspective', () => new PerspectiveCamera({ fov: 90, near: 1, far: 20 })],
  ['orthographic', () => new OrthographicCamera({ height: 10, near: 1, far: 20 })],
])('through a %s camera', (_, create) => {
  test('the ray through a projected point passes through that point', () => {
    always(vector(10), vector(3), vector(3), (position, turn, [x, y, z]) => {
      const camera = new Group({ position }).add(create());
      camera.transform.setEuler(...turn);
      const point = vec3.transformMat4([], [x, y, z - 5], camera.transform.worldMatrix);
      const { origin, direction } = cameraRay(camera, camera.project(point, viewport).slice(0, 2), viewport);
      expect(vec3.scaleAndAdd([], origin, direction, vec3.distance(origin, point))).toEqual(near(point, 3));
    });
  });

  test('what the clipping planes or the viewport hide is not picked', () => {
    const wall = primitive(quad({ size: 1000 }));
    const scene = sceneOf(wall);
    const shows = (depth, position = [200, 20]) => {
      wall.transform.setPosition(0, 0, -depth);
      return !!pick(scene, create(), position, { viewport });
    };
    expect([0.9, 1.1, 19.9, 20.1, -5].map((depth) => shows(depth))).toEqual([false, true, true, false, false]);
    expect([shows(5, [19, 20]), shows(5, [200, 110])]).toEqual([false, false]);
  });
});

test('a camera picks in the viewport that it last drew', async () => {
  const { renderer } = await start();
  const scene = sceneOf(primitive(quad(), { position: [0, 0, -5] }));
  const camera = new OrthographicCamera({ height: 4 });
  renderer.render([{ scene, camera, viewport: { x: 32, y: 0, width: 32, height: 32 } }]);
  expect(pick(scene, camera, [50, 14]).point).toEqual(near([0.25, 0.25, -5]));
  expect(pick(scene, camera, [32, 32])).toBeUndefined();
});

test('a hit is the nearest, with its point, normal, distance and UV', () => {
  const [far, close] = [-5, 0].map((z) => primitive(cube(), { position: [0, 0, z], scale: [2, 2, 4] }));
  const { node, ...hit } = raycast(sceneOf(far, close), { origin: [0.5, 0.5, 10], direction: [0, 0, -3] });
  expect(node).toBe(close);
  expect(hit).toMatchObject({ instance: undefined, point: near([0.5, 0.5, 2]), normal: near([0, 0, 1]), distance: 8 });
  expect(hit.uv).toEqual(near([0.75, 0.25]));
});

test('the nearest surface wins, not the nearest bounds', () => {
  const ring = primitive(torus({ radius: 5, tubeRadius: 1 }), { rotation: [1, 0, 0, 1], position: [0, 0, 3] });
  const inside = primitive(cube());
  expect(raycast(sceneOf(ring, inside), fromFront()).node).toBe(inside);
});

test('a normal stays square to a surface that its parent shears', () => {
  const stretched = new Group({ scale: [1, 1, 4] });
  stretched.add(primitive(quad())).transform.setAxisAngle([0, 1, 0], Math.PI / 4);
  expect(raycast(sceneOf(stretched), fromFront()).normal).toEqual(near(vec3.normalize([], [4, 0, 1])));
});

test.each([[1, 1, 1], [-1, 1, 1], [-1, -1, 1], [1, 1, 0]])('scaled %d, %d, %d, only a drawn side is hit', (x, y, z) => {
  const node = primitive(quad(), { scale: [x, y, z] });
  const scene = sceneOf(node);
  expect([raycast(scene, fromFront()).normal, raycast(scene, fromBehind)]).toEqual([near([0, 0, 1]), undefined]);
  node.material = new UnlitMaterial({ doubleSided: true });
  expect(raycast(scene, fromBehind).normal).toEqual(near([0, 0, -1]));
});

test('what is hidden, on other layers, filtered out, removed or not drawable is passed through', () => {
  const at = (z, options, mesh = quad()) => primitive(mesh, { position: [0, 0, z], ...options });
  const hidden = new Group({ visible: false });
  hidden.add(at(9));
  const [layered, filtered, last] = [at(3, { layers: 2 ** 31 }), at(2), at(1)];
  const [removed, disposed] = [at(8), at(7)];
  const lines = at(5, {}, new Mesh({ ...quad().geometry, topology: 'lines' }));
  const empty = at(4, {}, new Mesh({ positions: [] }));
  const bare = at(6, { material: undefined });
  const scene = sceneOf(hidden, removed, disposed, bare, lines, empty, layered, filtered, last);
  scene.add(at(4, { scale: [0, 0, 0] }));
  scene.remove(removed);
  disposed.mesh.dispose();
  expect(raycast(scene, fromFront()).node).toBe(layered);
  expect(raycast(scene, fromFront(), { layers: 1, filter: (node) => node !== filtered }).node).toBe(last);
});

test.each([
  ['triangles', [0, 2, 1, 1, 2, 3]],
  ['triangle-strip', [0, 2, 1, 3]],
  ['triangle-fan', [2, 3, 1, 0]],
])('both halves of a square of %s are hit from the front, with or without indices', (topology, indices) => {
  const { positions } = quad();
  const unrolled = indices.flatMap((index) => [...positions.subarray(3 * index, 3 * index + 3)]);
  for (const mesh of [new Mesh({ topology, positions, indices }), new Mesh({ topology, positions: unrolled })]) {
    const hits = [fromFront(-0.3, 0.3), fromFront(0.3, -0.3)].map((ray) => raycast(sceneOf(primitive(mesh)), ray));
    expect(hits.map(({ triangle }) => triangle).sort()).toEqual([0, 1]);
  }
});

test('moves and mesh updates count at once, with no frame between', () => {
  const node = primitive(sphere());
  const scene = sceneOf(node);
  const distances = () => [0, 1].map(() => raycast(scene, fromFront())?.distance);
  expect(distances()).toEqual(near([9.5, 9.5]));
  node.transform.setPosition(0, 0, 2);
  expect(distances()).toEqual(near([7.5, 7.5]));
  node.mesh.update({ positions: sphere({ radius: 3 }).positions });
  expect(distances()).toEqual(near([5, 5]));
});

test('a skinned and morphed primitive is hit where its pose puts it now', () => {
  const each = (...values) => Array(4).fill(values).flat();
  const bending = { joints: each(0, 0, 0, 0), weights: each(1, 0, 0, 0), morphTargets: [{ positions: each(0, 4, 0) }] };
  const [node, joint] = [primitive(new Mesh({ ...quad().geometry, ...bending })), new Group()];
  node.pose = new MeshPose(node, { skin: { joints: [joint] } });
  const scene = sceneOf(node, joint);
  expect(raycast(scene, fromFront()).distance).toBe(10);
  joint.transform.setPosition(5, 0, 1);
  node.pose.weights[0] = 0.5;
  expect([raycast(scene, fromFront()), raycast(scene, fromFront(5, 2)).point]).toEqual([undefined, near([5, 2, 1])]);
});

describe('large meshes', () => {
  test('a ray from anywhere meets a fine sphere where the equation of a sphere says', () => {
    const scene = sceneOf(primitive(sphere({ radius: 2, segments: 200 })));
    always(vector(1).filter((each) => vec3.length(each)), vector(0.8), (side, aim) => {
      const origin = vec3.scale([], side, 10 / vec3.length(side));
      const direction = vec3.normalize([], vec3.subtract([], aim, origin));
      const along = -vec3.dot(origin, direction);
      expect(raycast(scene, { origin, direction }).distance).toBeCloseTo(along - Math.sqrt(along ** 2 - 100 + 4), 2);
    });
  });

  test('no ray slips between triangles, at an edge or a vertex', () => {
    const scene = sceneOf(primitive(plane({ size: 16, segments: 16 })));
    const misses = [];
    for (let x = -8; x <= 8; x += 0.5) {
      for (const direction of [[0, -1, 0], [0.1, -0.7, 0.3]]) {
        const origin = vec3.scaleAndAdd([], [x, 0, x / 2], direction, -3);
        if (!raycast(scene, { origin, direction })) misses.push([x, direction]);
      }
    }
    expect(misses).toEqual([]);
  });
});

describe('instances', () => {
  test('an instance is hit exactly as a primitive in its place is', () => {
    const mesh = cube({ material, size: [1, 2, 3] });
    const scale = vector(2).filter((each) => each.every((value) => Math.abs(value) > 0.2));
    const rotation = vector(1).map((axis) => [...axis, 0.5]);
    const placement = fc.record({ position: vector(3), rotation, scale });
    always(placement, fc.array(placement, { minLength: 1, maxLength: 8 }), (outer, placements) => {
      const [instancer, group] = [new MeshInstancer(mesh, outer), new Group(outer)];
      for (const each of placements) {
        instancer.add(each);
        group.add(new Primitive(mesh, each));
      }
      const direction = [0.3, -0.2, -1];
      const aim = group.children[0].transform.worldPosition;
      const ray = { origin: vec3.scaleAndAdd([], aim, direction, -50), direction };
      const [hit, twin] = [instancer, group].map((node) => raycast(sceneOf(node), ray));
      expect(hit.instance).toBe(group.children.indexOf(twin.node));
      expect([...hit.point, ...hit.normal]).toEqual(near([...twin.point, ...twin.normal], 3));
    });
  });

  test('hidden, removed and filtered instances are passed through, as is a hidden instancer', () => {
    const instancer = new MeshInstancer(quad({ material }));
    const [hidden, removed, filtered, last] = [4, 3, 2, 1].map((z) => instancer.add({ position: [0, 0, z] }));
    instancer.set(hidden, { visible: false });
    instancer.remove(removed);
    const scene = sceneOf(instancer);
    const hit = raycast(scene, fromFront(), { filter: (_, id) => id !== filtered });
    expect([hit.node === instancer, hit.instance, hit.distance]).toEqual([true, last, 9]);
    instancer.visible = false;
    expect(raycast(scene, fromFront())).toBeUndefined();
  });
});

test('a bad ray, position or scene is refused', () => {
  const scene = new Scene();
  expect(() => raycast(scene, { ...fromFront(), direction: [0, 0, 0] })).toThrow(fault('invalid-value', 'direction'));
  expect(() => raycast(scene, { ...fromFront(), far: NaN })).toThrow(fault('invalid-value', 'far'));
  expect(() => raycast(new Group(), fromFront())).toThrow(fault('invalid-value', 'Scene'));
  expect(() => pick(scene, new PerspectiveCamera(), { x: 1, y: 2 })).toThrow(fault('invalid-value', 'position'));
});
