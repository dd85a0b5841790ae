import { jest } from '@jest/globals';
import {
  DirectionalLight, MeshInstancer, PerspectiveCamera, Primitive, RenderTarget, Scene, Shadow, StandardMaterial, Texture,
  cube, sphere, studioEnvironment,
} from 'diptych';
import { fault, instancesDrawn, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new PerspectiveCamera({ position: [0, 0, 5] });

beforeEach(() => jest.useFakeTimers({ doNotFake: ['queueMicrotask'] }));
afterEach(() => jest.useRealTimers());

/** A renderer with one cube in view, whose device refuses what `memory.refuses` says. */
async function setUp(refuses, options) {
  const memory = { refuses: () => false };
  const app = await start({ ...options, outOfMemory: (descriptor) => memory.refuses(descriptor) });
  const material = new StandardMaterial();
  const scene = new Scene();
  const errors = [];
  scene.add(new Primitive(cube({ material })));
  app.renderer.on('error', (error) => errors.push(error));
  memory.refuses = refuses;
  /** Draws some frames, 100 ms apart, and gives the number of instances in the last. */
  const run = async (frames) => {
    for (let i = 1; i < frames; i++) {
      app.renderer.render(scene, camera);
      await jest.advanceTimersByTimeAsync(100);
    }
    app.frame(scene, camera);
    return instancesDrawn(app.gpu);
  };
  return { ...app, memory, scene, material, errors, run };
}

const isGreedy = ({ label }) => label.includes('Greedy');
const name = 'Greedy';
const wearing = (texture) => new Primitive(cube({ material: new StandardMaterial({ texture }) }));

test.each([
  ['a mesh', ({ scene, material }) => scene.add(new Primitive(sphere({ name, material }))).mesh],
  ['a texture', ({ scene }) => {
    return scene.add(wearing(new Texture({ name, width: 1, height: 1, data: [0, 0, 0, 0] }))).mesh.material.texture;
  }],
  ['a target', ({ scene }) => {
    return scene.add(wearing(new RenderTarget({ name, width: 1, height: 1 }))).mesh.material.texture;
  }],
  ['an instancer', ({ scene, material }) => {
    const instancer = scene.add(new MeshInstancer(cube({ material }), { name }));
    instancer.add({});
    return instancer;
  }],
])('%s with no memory is one event, is left out, and comes back when there is some', async (_, add) => {
  const app = await setUp(isGreedy);
  const subject = add(app);
  expect(await app.run(20)).toBe(1);
  expect(app.errors).toEqual([fault('out-of-memory', '"Greedy"')]);
  expect(app.errors[0].subject).toBe(subject);
  app.memory.refuses = () => false;
  expect(await app.run(30)).toBe(2);
  expect(app.errors).toHaveLength(1);
});

test('the scene is drawn without an environment that has no memory', async () => {
  const { scene, errors, run } = await setUp(({ label }) => label === 'Radiance');
  scene.environment = studioEnvironment();
  expect([await run(3), errors.length]).toEqual([1, 1]);
  expect(errors[0].subject).toBe(scene.environment);
});

test('shadow maps that have no memory shrink until they do', async () => {
  const { scene, gpu, run } = await setUp(({ label, width }) => label === 'Sun shadow maps' && width > 512);
  scene.add(new DirectionalLight({ shadow: new Shadow({ cascades: 1 }) }));
  expect(await run(3)).toBe(1);
  scene.children[0].transform.setPosition(0.1, 0, 0);
  expect(await run(1)).toBe(2);
  expect(gpu.passes[0].depth.target.width).toBe(512);
});

test('no submit uses an attachment that has no memory, and the frame comes back when there is some', async () => {
  const { gpu, memory, errors, run } = await setUp(({ label }) => label === 'Depth');
  expect(await run(5)).toBe(0);
  expect([gpu.presented.length, errors]).toEqual([1, [fault('out-of-memory', '"Depth"')]]);
  memory.refuses = () => false;
  expect(await run(30)).toBe(1);
});

test("a failed allocation has no target drawn again that didn't use it", async () => {
  const { renderer, gpu, scene, material } = await setUp(isGreedy);
  const studio = new Scene();
  for (const each of ['Greedy', 'Modest']) {
    const model = studio.add(new Primitive(sphere({ name: each, material })));
    const target = new RenderTarget({ name: each.toLowerCase(), width: 4, height: 4 });
    renderer.render([{ scene: studio, camera, target }]);
    studio.remove(model);
  }
  renderer.render(scene, camera);
  gpu.reset();
  await jest.advanceTimersByTimeAsync(0);
  const drawnInto = gpu.passes.filter(({ label }) => label === 'Output').map(({ colors }) => colors[0].target.label);
  expect(drawnInto).toEqual(['Texture "greedy"', 'Surface']);
});

test('a target that is made smaller before the news of its failure is drawn', async () => {
  const { scene, run, renderer } = await setUp(({ width }) => width === 1024);
  const target = new RenderTarget({ width: 1024, height: 1024 });
  scene.add(wearing(target));
  renderer.render(scene, camera);
  target.setSize(8, 8);
  await jest.advanceTimersByTimeAsync(0);
  expect(await run(1)).toBe(2);
});

test('an asset that finds no memory on the next device either is told of again', async () => {
  const { scene, material, gpu, run, errors } = await setUp(isGreedy);
  scene.add(new Primitive(sphere({ name, material })));
  await run(3);
  gpu.lose();
  await run(3);
  expect(errors).toHaveLength(2);
});

test('an asset that is edited is tried again at once', async () => {
  const { scene, material, run } = await setUp(({ size }) => size > 20_000);
  const { mesh } = scene.add(new Primitive(sphere({ segments: 64, material })));
  expect(await run(50)).toBe(1);
  mesh.update(sphere({ segments: 4 }).geometry);
  expect(await run(1)).toBe(2);
});

test('retries thin out: a minute of frames makes fewer than a dozen', async () => {
  let tries = 0;
  const { scene, material, run } = await setUp((descriptor) => isGreedy(descriptor) && ++tries);
  scene.add(new Primitive(sphere({ name, material })));
  await run(600);
  expect(tries).toBeLessThan(12);
});

test('a mesh that is too large for the device is packed once, and draws once it is made smaller', async () => {
  const { scene, material, run, frame } = await setUp(() => false, { limits: { maxBufferSize: 20_000 } });
  const { mesh } = scene.add(new Primitive(sphere({ name, segments: 64, material })));
  expect(() => frame(scene, camera)).toThrow(fault('too-large', '"Greedy"'));
  const geometry = jest.spyOn(mesh, 'geometry', 'get');
  expect(await run(5)).toBe(1);
  expect(geometry).not.toHaveBeenCalled();
  mesh.update(sphere({ segments: 4 }).geometry);
  expect(await run(1)).toBe(2);
});
