import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  DirectionalLight, PerspectiveCamera, PhysicalMaterial, Primitive, Scene, Shadow, StandardMaterial, Texture, Ui,
  defineEffect, defineMaterial, defineRectShader, quad, shareUniforms,
} from 'diptych';
import { ROOT } from '../../scripts/build/entry-points.js';
import { codeBlocks } from '../../scripts/code-blocks.js';
import { fault, near, useRecorder } from '../support/core.js';
import { translate } from '../support/shaders/variants.js';

const start = useRecorder();
const camera = new PerspectiveCamera({ position: [0, 0, 5] });
const SOURCE = {
  name: 'Look',
  wgsl: 'fn surface(f: Fragment, s: Surface) -> Surface { return s; }',
  uniforms: { time: 'float', tint: 'vec3' },
  textures: ['noise'],
};
const Look = defineMaterial(SOURCE);
const texel = () => new Texture({ width: 1, height: 1, data: [0, 0, 0, 0] });
const names = (count) => Array.from({ length: count }, (_, i) => `t${i}`);

function sceneOf(material) {
  const scene = new Scene();
  scene.add(new Primitive(quad(), { material }));
  return scene;
}

test.each([
  ['its own class', (options) => new Look(options)],
  ['a class with a base', (options) => new (defineMaterial({ ...SOURCE, base: PhysicalMaterial }))(options)],
  ['a material that it was applied to', (options) => Look.applyTo(new StandardMaterial(), options)],
])('a clone of %s has its own values, and the same textures and shared ones', (_, make) => {
  const [noise, shared] = [texel(), shareUniforms({ time: 1 })];
  const original = make({ uniforms: { tint: [1, 2, 3] }, textures: { noise }, shared, maxDisplacement: 2 });
  original.opacity = 0.5;
  const copy = original.clone();
  original.uniforms.tint = [0, 0, 0];
  original.dispose();
  shared.time = 7;
  expect(copy).toBeInstanceOf(original.constructor);
  expect([{ ...copy.uniforms }, copy.maxDisplacement, copy.opacity]).toEqual([{ time: 7, tint: [1, 2, 3] }, 2, 0.5]);
  expect(copy.textures.noise).toBe(noise);
});

test('a shader comes and goes on a material that is on screen, and leaves nothing behind', async () => {
  const { gpu, frame } = await start();
  const material = new PhysicalMaterial({ texture: texel(), clearcoat: 1 });
  const scene = sceneOf(material);
  const drawnWith = () => frame(scene, camera) && gpu.draws[0].pipeline.label;
  const Passing = defineMaterial({ ...SOURCE, textures: [] });
  expect(drawnWith()).toBe('PhysicalMaterial');
  const before = gpu.live;

  expect(() => Passing.applyTo(material, { uniforms: { time: '1' } })).toThrow(fault('invalid-value', 'time'));
  expect(drawnWith()).toBe('PhysicalMaterial');
  expect(Passing.applyTo(material)).toBe(material);
  Look.removeFrom(material);
  expect(drawnWith()).toBe('Look');
  Passing.removeFrom(material);
  expect([drawnWith(), material.uniforms, gpu.live]).toEqual(['PhysicalMaterial', undefined, before]);
});

test('one write reaches a material, an effect and a rect shader, or else none of them', () => {
  const shared = shareUniforms({ time: 0, tint: '#ff8000' });
  const effect = new (defineEffect({ wgsl: 'fn effect() {}', uniforms: { time: 'uint' } }))({ shared });
  const fill = new (defineRectShader({ wgsl: 'fn fill() {}', uniforms: { time: 'float' } }))({ uniforms: shared });
  const look = new Look({ shared });
  const times = () => [shared.time, ...[look, effect, fill].map(({ uniforms }) => uniforms.time)];
  expect(look.uniforms.tint).toEqual(near([1, 0.2159, 0]));
  shared.time = 2;
  expect(times()).toEqual([2, 2, 2, 2]);
  look.uniforms.time = 3;
  expect(() => (shared.time = 0.5)).toThrow(fault('invalid-value', 'whole number'));
  expect(times()).toEqual([3, 3, 3, 3]);
});

test.each([
  [() => (shareUniforms({ time: 0 }).tiem = 1), 'no uniform "tiem"'],
  [() => new Look({ shared: { time: 0 } }), 'what shareUniforms returns'],
  [() => new Look({ shared: shareUniforms({ time: 0 }), uniforms: { time: 1 } }), 'given twice'],
  [() => new (defineMaterial({ ...SOURCE, base: StandardMaterial }))({ metalness: 1 }), 'Did you mean "metallic"'],
  [() => defineMaterial({ ...SOURCE, base: Look }), 'a built-in class'],
  [() => defineMaterial({ ...SOURCE, base: Texture }), 'a built-in class'],
  [() => Look.applyTo(quad()), 'a Material'],
  [() => Look.applyTo(new StandardMaterial(), { time: 1 }), 'under uniforms'],
])('%s is refused', (call, words) => {
  expect(call).toThrow(fault('invalid-value', words));
});

test('a material takes every free texture slot, and past that says how many there are', async () => {
  const { frame } = await start();
  const scene = sceneOf(new (defineMaterial({ ...SOURCE, textures: names(16) }))());
  frame(scene, camera);
  scene.add(new DirectionalLight({ shadow: new Shadow() }));
  expect(() => frame(scene, camera)).toThrow(fault('too-many-inputs', 'Look needs 16 textures', 'room for 14'));
});

test('an effect takes 12 textures, and a rect shader 6', async () => {
  const { renderer, frame } = await start();
  const wgsl = 'fn effect() { sceneDepth(uv); sceneNormal(uv); }';
  renderer.effects = [new (defineEffect({ wgsl, textures: names(12) }))()];
  const shader = new (defineRectShader({ wgsl: 'fn fill() {}', textures: names(6) }))();
  new Ui(renderer).rect({ min: [0, 0], max: [8, 8], shader });
  expect(() => frame(new Scene(), camera)).not.toThrow();
});

test("the manual's shaders translate", async () => {
  const pages = ['custom-materials', 'textures'].map((name) => readFileSync(join(ROOT, `docs/${name}.md`), 'utf8'));
  const sources = await Promise.all(codeBlocks(pages.join('\n'), 'wgsl').map(({ code }) => translate(code)));
  expect(sources.filter(({ glsl }) => glsl).length).toBeGreaterThan(6);
});
