import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  PerspectiveCamera, Primitive, Scene, Texture, Ui, defineEffect, defineMaterial, defineRectShader, quad,
} from 'diptych';
import { fault, instancesDrawn, near, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new PerspectiveCamera({ position: [0, 0, 5] });

const SURFACE = { wgsl: 'fn surface(f: Fragment, s: Surface) -> Surface { return s; }' };
const DISPLACE = { wgsl: 'fn displace(v: Vertex) -> Vertex { return v; }' };
const EFFECT = { wgsl: 'fn effect(p: Pixel) -> vec4f { return p.color; }' };
const FILL = { wgsl: 'fn fill(r: Rect) -> vec4f { return r.color; }' };
const SCHEMA = { name: 'Look', uniforms: { time: 'float', count: 'uint', tint: 'vec3' }, textures: ['noise'] };

/** Each kind of shader, and how one frame shows an instance of it. */
const KINDS = [
  ['a material', (more) => defineMaterial({ ...SURFACE, ...more }), (renderer, material, mesh) => {
    const scene = new Scene();
    scene.add(new Primitive(mesh, { material }));
    renderer.render(scene, camera);
  }],
  ['an effect', (more) => defineEffect({ ...EFFECT, ...more }), (renderer, effect) => {
    renderer.effects = [effect];
    renderer.render(new Scene(), camera);
  }],
  ['a rect shader', (more) => defineRectShader({ ...FILL, ...more }), (renderer, shader) => {
    new Ui(renderer).rect({ min: [0, 0], max: [8, 8], shader });
    renderer.render([]);
  }],
];

describe.each(KINDS)('%s', (_, define, show) => {
  const Look = define(SCHEMA);

  test('starts with zeros, and keeps a copy of what it is given', () => {
    const tint = [1, 2, 3];
    const look = new Look({ uniforms: { tint } });
    tint[0] = 9;
    expect({ ...look.uniforms }).toEqual({ time: 0, count: 0, tint: [1, 2, 3] });
    expect(() => (look.uniforms.tint[0] = 9)).toThrow(/read only/);
    look.uniforms.tint = '#ff8000';
    expect(look.uniforms.tint).toEqual(near([1, 0.2159, 0]));
  });

  test.each([
    ['uniforms', 'tiem', 1, 'time, count, tint'],
    ['uniforms', 'toString', 1, 'time, count, tint'],
    ['uniforms', 'time', '1', 'finite number'],
    ['uniforms', 'time', NaN, 'finite number'],
    ['uniforms', 'count', -1, 'whole number'],
    ['uniforms', 'tint', [1, 2], '3 finite numbers'],
    ['textures', 'nose', null, 'noise'],
    ['textures', 'noise', 'noise.png', 'a Texture'],
  ])('refuses %s.%s = %p, at once and later', (group, name, value, cure) => {
    const refusal = fault('invalid-value', 'Look', name, cure);
    expect(() => new Look({ [group]: { [name]: value } })).toThrow(refusal);
    expect(() => (new Look()[group][name] = value)).toThrow(refusal);
  });

  test('refuses a uniform given as an option', () => {
    expect(() => new Look({ time: 1 })).toThrow(fault('invalid-value', '"time"', 'under uniforms'));
  });

  test('compiles nothing for a new value or texture, and uploads nothing for no change', async () => {
    const { renderer, gpu } = await start();
    const [look, mesh] = [new Look(), quad()];
    show(renderer, look, mesh);
    const { pipeline } = gpu.live;
    look.uniforms.time = 1;
    look.textures.noise = new Texture({ width: 1, height: 1, data: [0, 0, 0, 0], mipmaps: false });
    show(renderer, look, mesh);
    expect(gpu.live.pipeline).toBe(pipeline);
    gpu.reset();
    show(renderer, look, mesh);
    expect(gpu.uploaded(/Look|Settings/)).toBe(0);
  });

  test('frees its pipelines on every renderer with its last instance, and can be used again', async () => {
    const devices = [await start(), await start()];
    const [Passing, mesh] = [define(), quad()];
    const own = () => devices.map(({ gpu }) => [...gpu.resources].filter(isCustomPipeline).length);
    for (let round = 0; round < 2; round++) {
      const [first, second] = [new Passing(), new Passing()];
      for (const { renderer } of devices) show(renderer, first, mesh);
      first.dispose();
      first.dispose();
      expect(own()).toEqual([1, 1]);
      second.dispose();
      expect(own()).toEqual([0, 0]);
    }
    expect(devices[0].renderer.stats.pipelines).toBe(devices[0].gpu.live.pipeline);
  });

  test('is an error once disposed', async () => {
    const { renderer } = await start();
    const look = new Look({ name: 'Old' });
    look.dispose();
    expect(() => show(renderer, look, quad())).toThrow(fault('disposed', '"Old"'));
  });

  test('frees its pipelines when it is collected', async () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    const { renderer, gpu } = await start();
    const [kept, mesh] = [new (define())(), quad()];
    for (let i = 0; i < 20; i++) show(renderer, new (define())(), mesh);
    // A view forgets what 64 frames haven't used.
    for (let i = 0; i < 65; i++) show(renderer, kept, mesh);
    const own = () => [...gpu.resources].filter(isCustomPipeline).length;
    for (let tries = 0; tries < 20 && own() > 1; tries++) await setTimeout(1, collect());
    expect(own()).toBe(1);
  });

  test.each([
    [{ uniforms: { time: 'f32' } }, 'invalid-value', 'the type of time'],
    [{ uniforms: { 'a-b': 'float' } }, 'invalid-value', '"a-b"'],
    [{ uniforms: { a: ['vec4', 256], b: 'float' } }, 'invalid-value', 'at most 1024'],
    [{ textures: [...'abcdefghijklmnopq'] }, 'invalid-value', 'an array of at most'],
    [{ textures: ['a'], textureKinds: { a: 'cube' } }, 'invalid-value', 'the kind of a'],
    [{ wgsl: 'fn other() {}' }, 'shader-error', 'no function to run'],
    [{ glsl: 'void other() {}' }, 'shader-error', 'the glsl lacks'],
  ])('is not defined with %j', (more, code, words) => {
    expect(() => define(more)).toThrow(fault(code, words));
  });
});

function isCustomPipeline({ kind, label }) {
  return kind === 'pipeline' && /^(Custom|RectShader)/.test(label);
}

test('raw text, as from a bundler with no plugin, is refused with the cure', () => {
  expect(() => defineMaterial(SURFACE.wgsl)).toThrow(fault('invalid-value', 'diptych/rollup'));
});

test('a uniform that the code declares for itself is refused, with its line', () => {
  const glsl = '\nuniform float time;\nSurface surface(Fragment f, Surface s) { return s; }';
  expect(() => defineMaterial({ glsl })).toThrow(fault('shader-error', 'line 2', 'declares a uniform'));
});

test('an effect and a rect shader are not taken for each other', async () => {
  const { renderer } = await start();
  const [effect, shader] = [new (defineEffect(EFFECT))(), new (defineRectShader(FILL))()];
  expect(() => (renderer.effects = [shader])).toThrow(fault('invalid-value'));
  expect(() => new Ui(renderer).rect({ min: [0, 0], max: [8, 8], shader: effect })).toThrow(fault('invalid-value'));
});

test('instances of one class, each with its own uniforms, share a draw', async () => {
  const { gpu, frame } = await start();
  const [Look, mesh, scene] = [defineMaterial({ ...SURFACE, uniforms: { time: 'float' } }), quad(), new Scene()];
  const add = (time) => scene.add(new Primitive(mesh, { material: new Look({ uniforms: { time } }) }));
  add(0);
  const { drawCalls } = frame(scene, camera);
  for (let time = 1; time < 50; time++) add(time);
  expect(frame(scene, camera).drawCalls).toBe(drawCalls);
  expect(instancesDrawn(gpu)).toBe(50);
});

test('a displaced mesh is culled only where its maxDisplacement keeps it out of view', async () => {
  const { gpu, frame } = await start();
  const [material, scene] = [new (defineMaterial(DISPLACE))(), new Scene()];
  const primitive = scene.add(new Primitive(quad({ material }), { position: [100, 0, 0] }));
  const drawn = [undefined, 1, 100].map((distance) => {
    material.maxDisplacement = distance;
    frame(scene, camera);
    return instancesDrawn(gpu);
  });
  expect(drawn).toEqual([1, 0, 1]);
  expect([...primitive.worldBounds.max]).toEqual([100.5, 0.5, 0]);
});
