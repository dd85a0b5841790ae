import {
  ClipCap, Group, Mesh, PerspectiveCamera, Primitive, Scene, StandardMaterial, capsule, cone, cube, cylinder, plane,
  sphere, torus,
} from 'diptych';
import { isClosed } from '../../src/sections/closed.ts';
import { fault, sceneDraws, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new PerspectiveCamera({ position: [0, 0, 5] });
const planeAt = (z) => ({ point: [0, 0, z], normal: [0, 0, -1] });

function assembly(parts) {
  const scene = new Scene();
  const group = scene.add(new Group({ clipPlanes: [planeAt(0)] }));
  const mesh = cube({ material: new StandardMaterial() });
  for (let i = 0; i < parts; i++) group.add(new Primitive(mesh, { position: [i / parts, 0, 0] }));
  return { scene, group };
}

test('moving a plane uploads as little for a thousand parts as for one, and makes nothing', async () => {
  const uploads = [];
  for (const parts of [1, 1000]) {
    const { gpu, frame } = await start();
    const { scene, group } = assembly(parts);
    frame(scene, camera);
    const still = frame(scene, camera).uploadedBytes;
    group.clipPlanes = [planeAt(0.25)];
    const { uploadedBytes, drawCalls } = frame(scene, camera);
    expect([drawCalls, gpu.created]).toEqual([1, []]);
    uploads.push(uploadedBytes - still);
  }
  expect(uploads[1]).toBe(uploads[0]);
  expect(uploads[0]).toBeGreaterThan(0);
  expect(uploads[0]).toBeLessThanOrEqual(256);
});

test('a cap takes two more draws of a closed mesh, and none of an open one', async () => {
  const { gpu, frame } = await start();
  const { scene, group } = assembly(1);
  group.clipCap = new ClipCap();
  frame(scene, camera);
  expect(sceneDraws(gpu)).toHaveLength(3);
  group.children[0].mesh = plane({ material: new StandardMaterial() });
  frame(scene, camera);
  expect(sceneDraws(gpu)).toHaveLength(1);
});

test('sections that come and go leave nothing behind', async () => {
  const { frame } = await start();
  const { scene, group } = assembly(1);
  const settle = () => Array.from({ length: 100 }, () => frame(scene, camera)).pop();
  const before = settle();
  for (let i = 1; i <= 100; i++) {
    group.clipPlanes = i % 2 ? [] : [planeAt(i / 100)];
    frame(scene, camera);
  }
  expect(settle()).toEqual(before);
});

test('planes are copied, frozen, and given normals of length 1', () => {
  const given = { point: [1, 2, 3], normal: [0, 2, 0] };
  const node = new Group({ clipPlanes: [given] });
  given.point[0] = 9;
  expect(node.clipPlanes).toEqual([{ point: [1, 2, 3], normal: [0, 1, 0] }]);
  expect(() => (node.clipPlanes[0].point[0] = 9)).toThrow(TypeError);
});

test.each([
  ['a plane with no direction', [{ point: [0, 0, 0], normal: [0, 0, 0] }], 'normal'],
  ["three.js's form of a plane", [{ normal: [0, 1, 0], constant: 1 }], 'constant'],
  ['one plane with no array', planeAt(0), 'an array'],
  ['nine planes', Array(9).fill(planeAt(0)), 'up to 8'],
])('%s is refused, and the planes stay as they were', (_, planes, word) => {
  const node = new Group({ clipPlanes: [planeAt(1)] });
  expect(() => (node.clipPlanes = planes)).toThrow(fault('invalid-value', word));
  expect(node.clipPlanes).toEqual([planeAt(1)]);
});

test('more than eight planes, with those of the nodes above, are an error', async () => {
  const { frame } = await start();
  const { scene, group } = assembly(1);
  group.children[0].clipPlanes = Array(8).fill(planeAt(0));
  expect(() => frame(scene, camera)).toThrow(fault('too-large', '9 clipPlanes'));
});

describe('a mesh counts as closed', () => {
  test.each(Object.entries({ capsule, cone, cube, cylinder, sphere, torus }))('if it is a %s', (_, make) => {
    expect(isClosed(make())).toBe(true);
  });

  const { positions, indices } = cube().geometry;
  test.each([
    ['lacks a triangle', indices.slice(3)],
    ['is inside out', indices.slice().reverse()],
  ])('unless it %s', (_, changed) => {
    expect(isClosed(new Mesh({ positions, indices: changed }))).toBe(false);
  });
});
