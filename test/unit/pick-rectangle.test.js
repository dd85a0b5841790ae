import {
  ClipCap, Group, Mesh, MeshInstancer, MeshPose, OrthographicCamera, PerspectiveCamera, PointStyle, Primitive, Scene,
  UnlitMaterial, cube, pick, pickRectangle, quad, raycast, torus,
} from 'diptych';
import { fault, near } from '../support/core.js';

const material = new UnlitMaterial();
const viewport = { x: 0, y: 0, width: 200, height: 200 };
const flat = new OrthographicCamera({ height: 20, position: [0, 0, 10] });
const deep = new PerspectiveCamera({ fov: 90, position: [0, 0, 10] });
/** Both cameras show the plane z = 0 at ten pixels to the unit. */
const pixel = (x, y) => [100 + 10 * x, 100 - 10 * y];
const primitive = (mesh, options) => new Primitive(mesh, { material, ...options });
const TRIANGLE = [0, 0, 0, 4, 0, 0, 0, 4, 0];

function sceneOf(...nodes) {
  const scene = new Scene();
  for (const node of nodes) scene.add(node);
  return scene;
}

describe.each([['a parallel', flat], ['a perspective', deep]])('a rectangle in %s view', (_, camera) => {
  const select = (scene, [left, bottom, right, top], options) =>
    pickRectangle(scene, camera, pixel(left, bottom), pixel(right, top), { viewport, ...options });
  const verdict = (node, corners) => {
    const scene = sceneOf(node);
    return ['inside', 'touches'].find((mode) => select(scene, corners, { mode }).length) ?? 'misses';
  };

  test.each([
    ['misses', [2.1, 2.1, 4, 4]],
    ['touches', [1.9, 1.9, 4, 4]],
    ['touches', [1, 1, 1, 1]],
    ['touches', [3, 1.1, -1, 1]],
    ['touches', [-1, -1, 3.9, 5]],
    ['inside', [-0.1, -0.1, 4.1, 4.1]],
  ])('%s a triangle at %j', (expected, corners) => {
    expect(verdict(primitive(new Mesh({ positions: TRIANGLE })), corners)).toBe(expected);
  });

  test('tests lines and points by their widths, and not by their bounds', () => {
    const wide = new UnlitMaterial({ pointSize: 4, lineWidth: 2 });
    const made = (topology) => primitive(new Mesh({ positions: TRIANGLE, topology }), { material: wide });
    const rectangles = [[0.5, 0.5, 1, 1], [1, -1, 2, 1], [4.15, -1, 5, 1], [-1, -1, 5, 5]];
    const verdicts = (topology) => rectangles.map((corners) => verdict(made(topology), corners));
    expect(verdicts('line-loop')).toEqual(['misses', 'touches', 'misses', 'inside']);
    expect(verdicts('points')).toEqual(['misses', 'misses', 'touches', 'inside']);
  });

  test('tests a point that is sized in the world by that size', () => {
    const large = new UnlitMaterial({ pointSize: 2, pointStyle: new PointStyle({ units: 'world' }) });
    const dot = () => primitive(new Mesh({ positions: [0, 0, 0], topology: 'points' }), { material: large });
    expect([0.9, 1.2].map((left) => verdict(dot(), [left, -1, 3, 1]))).toEqual(['touches', 'misses']);
  });

  test('leaves out what is not drawn', () => {
    const all = [-30, -30, 30, 30];
    const unseen = [{ rotation: [0, 1, 0, 0] }, { visible: false }, { position: [0, 0, 11] }, { position: [15, 0, 0] }];
    for (const options of unseen) expect(verdict(primitive(quad(), options), all)).toBe('misses');
    expect(verdict(primitive(quad(), { scale: [-1, 1, 1] }), all)).toBe('inside');
    const ring = primitive(torus(), { scale: [9, 1, 9], rotation: [1, 0, 0, 1] });
    expect([0.5, 3].map((half) => verdict(ring, [-half, -half, half, half]))).toEqual(['misses', 'touches']);
  });

  test('gives instances and posed primitives, hidden behind others or not, by layer and filter', () => {
    const crowd = new MeshInstancer(quad(), { material, position: [1, 0, 0] });
    const [, second, third] = [-3, 0, 1].map((x) => crowd.add({ position: [x, 0, 0] }));
    const morphTargets = [{ positions: TRIANGLE.map((x) => -x / 2) }];
    const moved = primitive(new Mesh({ positions: TRIANGLE, morphTargets }));
    moved.pose = new MeshPose(moved, { weights: [1] });
    const wall = primitive(quad({ size: 50 }), { position: [0, 0, 1], layers: 2 });
    const scene = sceneOf(wall, moved, crowd);
    const found = (options) => select(scene, [-1, -1, 3, 3], options).map(({ node, instance }) => [node.id, instance]);
    const inside = [[crowd.id, second], [crowd.id, third], [moved.id, undefined]];
    expect(found({ mode: 'inside' })).toEqual(inside);
    expect(found()).toEqual([...inside, [wall.id, undefined]]);
    expect(found({ layers: 1, filter: (_, instance) => instance === third })).toEqual([[crowd.id, third]]);
  });

  test('sees only what clip planes keep, and a cap', () => {
    const left = () => primitive(quad({ size: 4 }), { clipPlanes: [{ point: [0, 0, 0], normal: [-1, 0, 0] }] });
    expect([verdict(left(), [0.1, -3, 3, 3]), verdict(left(), [-3, -3, 0.1, 3])]).toEqual(['misses', 'inside']);
    const clipPlanes = [{ point: [0, 0, 0], normal: [0, 0, -1] }, { point: [0, 0, -1], normal: [0, 0, 1] }];
    const slice = (clipCap) => verdict(primitive(cube({ size: 4 }), { clipPlanes, clipCap }), [0, 0, 1, 1]);
    expect([slice(), slice(new ClipCap())]).toEqual(['misses', 'touches']);
  });
});

test('a rectangle refuses an unknown mode', () => {
  const call = () => pickRectangle(new Scene(), flat, [0, 0], [1, 1], { mode: 'all' });
  expect(call).toThrow(fault('invalid-value', 'mode', 'touches, inside'));
});

describe('a ray through a section', () => {
  const fromFront = (x = 0, y = 0) => ({ origin: [x, y, 10], direction: [0, 0, -1] });
  const clipPlanes = [{ point: [0, 0, 1], normal: [0, 0, -1] }];

  test("passes through what the planes of a node's ancestors cut off", () => {
    const group = new Group({ clipPlanes });
    const box = group.add(primitive(cube({ size: 4 }), { material: new UnlitMaterial({ doubleSided: true }) }));
    const scene = sceneOf(group);
    expect(raycast(scene, fromFront()).point).toEqual(near([0, 0, -2]));
    box.clipPlanes = [{ point: [1, 0, 0], normal: [1, 0, 0] }];
    expect([raycast(scene, fromFront()), raycast(scene, fromFront(1.5))?.node.id]).toEqual([undefined, box.id]);
  });

  test('hits a cap only inside a closed, opaque mesh', () => {
    const hitOn = (mesh, x, options) =>
      raycast(sceneOf(primitive(mesh, { clipPlanes, clipCap: new ClipCap(), ...options })), fromFront(x));
    const cap = { point: [0, 0, 1], normal: [0, 0, 1], distance: 9, triangle: -1, cap: clipPlanes[0] };
    expect(hitOn(cube({ size: 4 }), 0)).toMatchObject(cap);
    expect(hitOn(cube({ size: 4 }), 0, { scale: [-1, 1, 1] })).toMatchObject(cap);
    expect(hitOn(cube(), 0)).toMatchObject({ distance: 9.5, cap: undefined });
    expect(hitOn(cube({ size: 4 }), 2.1)).toBeUndefined();
    expect(hitOn(cube({ size: 4 }), 0, { material: new UnlitMaterial({ opacity: 0.5 }) })).toBeUndefined();
  });

  test('misses the part of a line that is cut off', () => {
    const line = new Mesh({ positions: [0, 0, 0, 4, 0, 4], topology: 'lines' });
    const scene = sceneOf(primitive(line, { clipPlanes }));
    expect([0.5, 2].map((x) => !!pick(scene, flat, pixel(x, 0), { viewport }))).toEqual([true, false]);
  });
});

test('pick prefers what is drawn on top with no depth test, and raycast what is nearest', () => {
  const at = (z, options) => primitive(quad(), { position: [0, 0, z], material: new UnlitMaterial(options) });
  const [wall, marker, farther] = [at(2), at(0, { depthTest: false }), at(-1, { depthTest: false })];
  const scene = sceneOf(wall, marker);
  const picked = () => pick(scene, deep, pixel(0, 0), { viewport }).node;
  expect(picked()).toBe(marker);
  expect(raycast(scene, { origin: [0, 0, 10], direction: [0, 0, -1] }).node).toBe(wall);
  scene.add(farther).renderOrder = 1;
  expect(picked()).toBe(farther);
  wall.renderOrder = 2;
  expect(picked()).toBe(wall);
  wall.transform.setPosition(0, 0, -3);
  const glass = scene.add(at(1, { opacity: 0.5 }));
  expect(picked()).toBe(glass);
});
