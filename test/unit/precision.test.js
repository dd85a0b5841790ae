import {
  AnimationClip, AnimationPlayer, DirectionalLight, Group, Mesh, MeshInstancer, MeshPose, PerspectiveCamera, PointLight,
  Primitive, Scene, Shadow, StandardMaterial, UnlitMaterial, cube, defineMaterial, pick, quad, raycast,
} from 'diptych';
import { fault, near, sceneDraws, useRecorder } from '../support/core.js';

const start = useRecorder();
const [X, Z] = [500_000.123, 5_400_000.456];
const viewport = { x: 0, y: 0, width: 100, height: 100 };
const floatsIn = (gpu, name) => new Float32Array([...gpu.resources].find(({ label }) => label === name).bytes.buffer);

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

describe('the floats that an instancer sends place an instance to a millimetre', () => {
  /** Follows the vertex shader's arithmetic in floats, and gives the instance's offset from the view's origin. */
  function placeInFloats(gpu, position) {
    const uniforms = floatsIn(gpu, 'Instancer');
    const fromPivot = position.map((value, axis) => Math.fround(value - uniforms[12 + axis]));
    const addTerm = (at) => (sum, value, axis) => Math.fround(sum + Math.fround(uniforms[at + axis] * value));
    return [0, 4, 8].map((at) => fromPivot.reduce(addTerm(at), uniforms[at + 3]));
  }

  test.each([
    ['under a parent that is nearly flat', [1, 1e-6, 1], [0.3, 0.2, 0.1]],
    ['under a parent that is flat, and far from it', [1, 0, 1], [500_000, 0, 5_400_000]],
  ])('%s', async (_, scale, position) => {
    const { gpu, frame } = await start();
    const scene = new Scene();
    const shadows = new MeshInstancer(cube({ material: new UnlitMaterial() }), { rotation: [0.3, 0.1, 0.2, 0.9] });
    scene.add(new Group({ scale })).add(shadows);
    const place = [...shadows.worldMatrixOf(shadows.add({ position })).subarray(12, 15)];
    // The view's origin lies on a grid of 8 units, so an eye on that grid is the origin.
    const eye = place.map((value) => 8 * Math.round(value / 8) + 16);
    const camera = new PerspectiveCamera({ position: eye });
    camera.transform.lookAt(place);
    frame(scene, camera);
    expect(placeInFloats(gpu, position)).toEqual(near(place.map((value, axis) => value - eye[axis]), 3));
  });
});

test("a displace function gets skinned positions in its primitive's space, however far the joints go", async () => {
  const { gpu, frame } = await start();
  const Waves = defineMaterial({ wgsl: 'fn displace(vertex: Vertex) -> Vertex { return vertex; }' });
  const mesh = new Mesh({
    positions: [0, 0, 0, 1, 0, 0, 0, 1, 0],
    joints: new Array(12).fill(0),
    weights: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0],
  });
  const scene = new Scene();
  const figure = scene.add(new Primitive(mesh, { material: new Waves(), position: [7, 0, 0] }));
  figure.pose = new MeshPose(figure, { skin: { joints: [scene.add(new Group({ position: [2000, 0, 0] }))] } });
  frame(scene, new PerspectiveCamera({ position: [2000, 0, 5] }));
  // The record's matrix takes those positions to the world, so it must be the primitive's own.
  expect(floatsIn(gpu, 'Instances')[3]).toBe(7);
});

test('a pick through an off-axis projection finds the point that projects there', () => {
  class ShiftedCamera extends PerspectiveCamera {
    projectionMatrix(aspect, out) {
      const matrix = super.projectionMatrix(aspect, out);
      matrix.set([0.5, -0.25], 8);
      return matrix;
    }
  }
  const scene = new Scene();
  scene.add(new Primitive(quad(), { material: new UnlitMaterial(), scale: [4, 4, 1] }));
  const camera = new ShiftedCamera({ fov: 90, position: [0, 0, 1] });
  expect(pick(scene, camera, [50, 50], { viewport }).point).toEqual(near([0.5, -0.25, 0]));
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
