import {
  AnimationClip, AnimationPlayer, DirectionalLight, Group, MeshInstancer, PerspectiveCamera, PointLight, Primitive,
  Scene, Shadow, StandardMaterial, UnlitMaterial, cube, pick, quad, raycast,
} from 'diptych';
import { fault, near, sceneDraws, useRecorder } from '../support/core.js';

const start = useRecorder();
const [X, Z] = [500_000.123, 5_400_000.456];
const viewport = { x: 0, y: 0, width: 100, height: 100 };

test('a still scene uploads only uniforms while the camera flies through it', async () => {
  const { gpu, frame } = await start();
  const scene = new Scene();
  const town = scene.add(new Group({ position: [X, 0, Z] }));
  const mesh = cube({ material: new StandardMaterial() });
  const crates = town.add(new MeshInstancer(mesh));
  for (let i = 0; i < 2000; i++) {
    town.add(new Primitive(mesh, { position: [(i % 40) - 20, 0, -Math.floor(i / 40)] }));
    crates.add({ position: [(i % 40) - 20, 1, -Math.floor(i / 40)] });
  }
  town.add(new PointLight({ position: [0, 3, 0] }));
  scene.add(new DirectionalLight({ direction: [0, -1, 0], shadow: new Shadow({ cascades: 1, distance: 2000 }) }));
  const camera = new PerspectiveCamera({ position: [X, 5, Z + 400], far: 2000 });
  frame(scene, camera);
  for (let step = 1; step <= 30; step++) {
    camera.transform.setPosition(X + step, 5, Z + 400 - 10 * step);
    frame(scene, camera);
    expect([gpu.uploaded('Instances'), gpu.created]).toEqual([0, []]);
    expect(gpu.uploaded()).toBeLessThanOrEqual(4096);
  }
});

test('matrices, projections and picks keep a thousandth of a millimetre', () => {
  const scene = new Scene();
  const parent = scene.add(new Group({ position: [X, 0, Z] }));
  const sign = parent.add(new Primitive(quad(), { material: new UnlitMaterial(), position: [0.001, 0, 0] }));
  const camera = new PerspectiveCamera({ fov: 90, position: [X, 0, Z + 1] });
  expect(sign.transform.worldPosition).toEqual(near([X + 0.001, 0, Z], 6));
  expect(sign.worldBounds.max).toEqual(near([X + 0.501, 0.5, Z], 6));
  expect(camera.project([X + 0.2, 0.1, Z], viewport)).toEqual(near([60, 45, 1], 6));
  expect(pick(scene, camera, [60, 45], { viewport }).point).toEqual(near([X + 0.2, 0.1, Z], 6));
  sign.transform.setScale(1, 1, 0);
  expect(pick(scene, camera, [60, 45], { viewport }).point).toEqual(near([X + 0.2, 0.1, Z], 6));
});

test('an instance far from its instancer keeps its position', () => {
  const crates = new MeshInstancer(cube());
  const id = crates.add({ position: [X, 0, Z] });
  expect(crates.get(id).position).toEqual(near([X, 0, Z], 6));
  expect([...crates.worldMatrixOf(id).subarray(12, 15)]).toEqual(near([X, 0, Z], 6));
  crates.setInstances({ count: 1, positions: new Float32Array([1, 2, 3]) });
  expect(crates.get(0).position).toEqual([1, 2, 3]);
  crates.setInstances({ count: 1, positions: new Float64Array([Z, 0, X]) });
  expect(crates.get(0).position).toEqual(near([Z, 0, X], 6));
});

test('a clip moves a far node smoothly', () => {
  const car = new Group({ name: 'Car' });
  const track = { target: 'Car', property: 'position', times: [0, 1], values: [X, 0, Z, X, 0, Z + 0.1] };
  new AnimationPlayer(car).play(new AnimationClip({ tracks: [track] }), { time: 0.25 });
  expect(car.transform.position).toEqual(near([X, 0, Z + 0.025], 6));
});

test.each([
  ['with clip control', true, 500, false],
  ['without it, while all is near', false, 50, false],
  ['without it, once something is far', false, 500, true],
])('shaders write depth only where they must: %s', async (_, zeroToOneDepth, distance, writes) => {
  const { gpu, frame } = await start({ limits: { zeroToOneDepth } });
  const scene = new Scene();
  scene.add(new Primitive(cube(), { material: new UnlitMaterial(), position: [0, 0, -distance] }));
  frame(scene, new PerspectiveCamera({ far: 100_000 }));
  expect(sceneDraws(gpu)[0].pipeline.fragmentShader.includes('frag_depth')).toBe(writes);
});

test('a ray meets only the side that a material draws', () => {
  const scene = new Scene();
  const material = new UnlitMaterial({ cull: 'front' });
  scene.add(new Primitive(cube(), { material }));
  const distance = () => raycast(scene, { origin: [0, 0, 2], direction: [0, 0, -1] }).distance;
  expect(distance()).toBe(2.5);
  material.cull = 'back';
  expect(distance()).toBe(1.5);
});

test('a bad bias or side is refused by name', () => {
  expect(() => new UnlitMaterial({ depthBias: NaN })).toThrow(fault('invalid-value', 'depthBias'));
  expect(() => new UnlitMaterial({ cull: 'none' })).toThrow(fault('invalid-value', 'cull', 'back, front'));
});
