import {
  AmbientLight, AmbientOcclusion, Environment, Outline, PerspectiveCamera, Primitive, Scene, ShadowCatcherMaterial,
  StandardMaterial, cube, defineEffect, plane,
} from 'diptych';
import { fault, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new PerspectiveCamera({ position: [0, 1, 5] });
const labels = (gpu) => gpu.passes.map(({ label }) => label);

function stage() {
  const scene = new Scene({ environment: new Environment({ width: 1, height: 1, data: [1, 1, 1] }) });
  scene.add(new AmbientLight());
  const box = scene.add(new Primitive(cube(), { material: new StandardMaterial(), position: [0, 0.5, 0] }));
  return { scene, box };
}

test('an outline of nothing takes no pass, and one of a node takes three', async () => {
  const { renderer, gpu, frame } = await start();
  const { scene, box } = stage();
  const outline = new Outline();
  renderer.effects = [outline];
  const outlinePasses = () => frame(scene, camera) && labels(gpu).filter((label) => /Outline|Silhouette/.test(label));
  expect(outlinePasses()).toEqual([]);
  outline.nodes = [box];
  expect(outlinePasses()).toEqual(['Silhouette', 'Outline rows', 'Outline']);
});

test('occlusion and an effect that reads depth share one pass of depth and normals', async () => {
  const { renderer, gpu, frame } = await start();
  const wgsl = 'fn effect(pixel: Pixel) -> vec4f { return vec4f(sceneDepth(pixel.uv)); }';
  const glsl = 'vec4 effect(Pixel pixel) { return vec4(sceneDepth(pixel.uv)); }';
  renderer.effects = [new AmbientOcclusion(), new (defineEffect({ wgsl, glsl }))()];
  frame(stage().scene, camera);
  expect(labels(gpu).filter((label) => label === 'Depth and normals')).toHaveLength(1);
});

test('a contact shadow is drawn again only once a caster has changed', async () => {
  const { gpu, frame } = await start();
  const { scene, box } = stage();
  scene.add(new Primitive(plane(), { material: new ShadowCatcherMaterial(), scale: [9, 9, 9] }));
  const orbiting = new PerspectiveCamera({ position: [1, 1, 5] });
  const isDrawn = (through = camera) => frame(scene, through) && labels(gpu).includes('Lowest surface');
  expect([isDrawn(), isDrawn(), isDrawn(orbiting)]).toEqual([true, false, false]);
  box.transform.setPosition(1, 0.5, 0);
  expect([isDrawn(), isDrawn()]).toEqual([true, false]);
  box.clipPlanes = [{ point: [1, 0, 0], normal: [1, 0, 0] }];
  expect([isDrawn(), isDrawn()]).toEqual([true, false]);
});

test('occlusion, an outline and a catcher make nothing in a steady frame, and give their memory back', async () => {
  const { renderer, gpu, frame } = await start();
  const { scene, box } = stage();
  const settle = () => Array.from({ length: 100 }, () => frame(scene, camera)).pop().gpuBytes;
  const floor = scene.add(new Primitive(plane({ material: box.material }), { scale: [9, 9, 9] }));
  const plain = settle();
  floor.material = new ShadowCatcherMaterial();
  renderer.effects = [new AmbientOcclusion(), new Outline({ nodes: [box] })];
  expect(settle()).toBeGreaterThan(plain);
  expect(gpu.created).toEqual([]);

  renderer.effects = [];
  floor.material.dispose();
  floor.material = undefined;
  expect(settle()).toBe(plain);
});

test('a view that keeps the depth must follow one with the same viewport', async () => {
  const { renderer } = await start();
  const { scene } = stage();
  const inset = { scene, camera, viewport: { x: 0, y: 0, width: 8, height: 8 }, clear: { depth: false } };
  expect(() => renderer.render([{ scene, camera }, inset])).toThrow(fault('invalid-value', 'keeps the depth'));
});
