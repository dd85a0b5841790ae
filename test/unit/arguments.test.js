import {
  AnimationClip, AnimationPlayer, AssetManager, DirectionalLight, Gizmos, Group, Labels, Mesh, MeshInstancer,
  PerspectiveCamera, PointLight, Primitive, Scene, Skybox, Sprites, Transform, Triangles, Ui, UnlitMaterial,
  createRenderer, cone, cube, defineEffect, loadEnvironment,
} from 'diptych';
import { diptych } from 'diptych/rollup';
import { OptionNames } from '../../src/math/option-names';
import { runScene } from '../conformance/run-scene';
import { ConformanceRunner } from '../conformance/runner';
import { fault, useRecorder } from '../support/core.js';

const start = useRecorder();
const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const SQUARE = { min: [0, 0], max: [10, 10] };
const TRACK = { target: '', property: 'position', times: [0], values: [1, 2, 3] };
const ROW_MAJOR = [1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const view = () => ({ scene: new Scene(), camera: new PerspectiveCamera({ position: [0, 0, 5] }) });
const play = (options) => new AnimationPlayer(new Group()).play(new AnimationClip({ tracks: [TRACK] }), options);
const Dim = defineEffect({ wgsl: 'fn effect() {}', uniforms: { amount: 'float' } });

/** As a `DOMRect` has them, its numbers are inherited, and it has more than four. */
const domRect = () => Object.create({ x: 0, y: 0, width: 8, height: 8, top: 0, [Symbol.toStringTag]: 'DOMRect' });

test.each([
  ['createRenderer has no option "backend". Did you mean "backends"?', () => createRenderer({ backend: 'webgl2' })],
  ['no option "antialias". Did you mean "samples"?', () => createRenderer({ antialias: true })],
  ['Light has no option "castShadow". Did you mean "shadow"?', () => new DirectionalLight({ castShadow: true })],
  ['PointLight has no option "distance". Did you mean "range"?', () => new PointLight({ distance: 2 })],
  ['no option "uv". Did you mean "uvs"?', () => new Mesh({ positions, uv: [] })],
  ['morphTargets[0] has no option "position"', () => new Mesh({ positions, morphTargets: [{ position: positions }] })],
  ['cone has no option "topRadius"', () => cone({ topRadius: 1 })],
  ['Skybox has no option "rotation"', () => new Skybox({ rotation: [0, 0, 0, 1] })],
  ['no uniform "amont". Did you mean "amount"?', () => (new Dim().uniforms.amont = 1)],
  ['no event "resized". Did you mean "resize"?', (renderer) => renderer.on('resized', () => {})],
  ['diptych/rollup has no option "includes"', () => diptych({ includes: /a/ })],
  ['ConformanceRunner has no option "lane"', () => new ConformanceRunner({ lane: [] })],
  ['runScene has no option "lane"', () => runScene({}, { lane: [] })],

  ['cube: the options argument is 2. Give an object with any of: name, material, size.', () => cube(2, 2, 2)],
  ['PerspectiveCamera: the options argument is 75', () => new PerspectiveCamera(75)],
  ['Primitive: the options argument is UnlitMaterial', () => new Primitive(cube(), new UnlitMaterial())],
  ['Group: the options argument is [object Promise]', () => new Group(Promise.resolve({}))],
  ['A view: the options argument is null', (renderer) => renderer.render([null])],
  ['Group: scale is 0', () => new Group({ scale: 0 })],
  ['intensity is "3"', () => new PointLight({ intensity: '3' })],
  ["an AbortController's signal", () => loadEnvironment('a.hdr', { signal: new AbortController() })],
  ["an AbortController's signal", () => new AssetManager().load(cube, 'a', { signal: new AbortController() })],

  ['arguments to add is 2', () => new Scene().add(new Group(), new Group())],
  ['arguments to remove is 2', () => new Scene().remove(new Group(), new Group())],
  ['arguments to add is 2', () => new MeshInstancer(cube()).add({}, {})],
  ['arguments to new Mesh is 2', () => new Mesh({ positions }, new UnlitMaterial())],
  ['the order of the angles is XYX', () => new Transform().setEuler(0, 0, 0, 'XYX')],
  ['arguments to render is 3', (renderer) => renderer.render(view().scene, view().camera, {})],
  ['arguments to render is 2', (renderer) => renderer.render([view()], view().camera)],
  ['arguments to setSize is 3', (renderer) => renderer.setSize(8, 8, false)],
  ['arguments to readPixels is 4', (renderer) => renderer.readPixels(0, 0, 1, 1)],

  ['the child to remove', () => new Scene().remove(cube())],
  ['the node to look for', () => new Scene().contains(cube())],
  ['visible is 0', () => (new Group().visible = 0)],
  ['castShadow is "no"', () => (new Primitive(cube()).castShadow = 'no')],
  ['a MeshPose', () => (new Primitive(cube()).pose = {})],
  ['range is 1e+39', () => new PointLight({ range: 1e39 })],
  ['viewport', (renderer) => renderer.render([{ ...view(), viewport: { x: 0, y: null, width: 8, height: 8 } }])],
  ['viewport', () => new PerspectiveCamera().project([0, 0, -1], [0, 0, 8, 8])],
  ['loop is 2201', () => (play().loop = 2201)],
  ['no option "timeScale". Did you mean "speed"?', () => play({ timeScale: 2 })],
  ['an array of AnimationClips', () => new AnimationPlayer(new Group(), [TRACK])],

  ['Ui.rect: min is 0', (renderer) => new Ui(renderer).rect({ min: 0, max: [1, 1] })],
  ['Ui.rect: z is "top"', (renderer) => new Ui(renderer).rect({ ...SQUARE, z: 'top' })],
  ['frame.width is undefined', (renderer) => new Sprites(renderer).draw({ frame: { x: 0, y: 0, w: 1, h: 1 } })],
  ['Sprites.draw: transform', (renderer) => new Sprites(renderer).draw({ transform: ROW_MAJOR })],
  ['Labels.text: the text', (renderer) => new Labels(renderer).text({ text: 'Hello' })],
  ['Ui.measure: size is "16px"', (renderer) => new Ui(renderer).measure('Hello', { size: '16px' })],
  ['Gizmos.sphere: radius', (renderer) => new Gizmos(renderer).sphere([0, 0, 0], { radius: 1 })],
  ['Gizmos.line: depthTest', (renderer) => new Gizmos(renderer).line([0, 0, 0], [1, 1, 1], { depthTest: 0 })],
  ['in place of transform', (r) => new Triangles(r).draw({ positions, transform: new Transform(), transforms: [] })],
])('a mistake is refused with: %s', async (words, misuse) => {
  const { renderer } = await start();
  await expect(async () => misuse(renderer)).rejects.toEqual(fault('invalid-value', words));
});

test.each([
  ['position is [1,2,null]', (transform) => transform.setPosition(1, 2, null)],
  ['32-bit float', (transform) => transform.setPosition(1e39, -1e39, 0)],
  ['32-bit float', (transform) => transform.setScale(1e39)],
  ['scale is [2,3,undefined]', (transform) => transform.setScale(2, 3)],
  ['rotation', (transform) => transform.setRotation(0, 0, 0, 1e-160)],
  ['rotation', (transform) => transform.setEuler(0, '1', 0)],
  ['rotation is [0,0,0]', (transform) => transform.setAxisAngle([0, 0, 0], 1)],
  ['up is [0,1]', (transform) => transform.lookAt([1, 0, 0], [0, 1])],
  ['up is [0,NaN,0]', (transform) => transform.setDirection([1, 0, 0], [0, NaN, 0])],
  ['column by column', (transform) => transform.setMatrix(ROW_MAJOR)],
  ['no perspective', (transform) => transform.setMatrix(new PerspectiveCamera().projectionMatrix(1))],
  ['scale', (transform) => transform.setMatrix([3e38, 3e38, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 0, 0, 1])],
])('a transform stays as it is after a mistake in: %s', (words, misuse) => {
  const transform = new Transform();
  expect(() => misuse(transform)).toThrow(fault('invalid-value', words));
  expect([transform.position, transform.rotation, transform.scale]).toEqual([[0, 0, 0], [0, 0, 0, 1], [1, 1, 1]]);
});

test('a matrix may have rounding in its last row', () => {
  const matrix = [1, 0, 0, 1e-9, 0, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 0.9999999];
  expect(new Transform().setMatrix(matrix).position).toEqual([4, 5, 6]);
});

test("a track's doubles must fit a float", () => {
  expect(() => new AnimationClip({ tracks: [{ ...TRACK, values: [1e39, 0, 0] }] })).toThrow(fault('invalid-animation'));
});

test('an immediate call with NaN, or with numbers beyond a float that cancel, is only dropped', async () => {
  const { renderer, frame } = await start();
  new Gizmos(renderer).line([1e39, 0, 0], [-1e39, 0, 0]);
  new Gizmos(renderer).axes(new Array(16).fill(NaN));
  new Sprites(renderer).draw({ position: [1e39, -1e39, 0] });
  new Sprites(renderer).draw({ frame: { x: 0, y: 0, width: 1, height: 1 }, rotation: NaN });
  new Ui(renderer).rect({ min: [1e39, 0], max: [1e39 + 1e25, 1] });
  new Ui(renderer).rect({ ...SQUARE, z: NaN });
  expect(frame([view()]).triangles).toBe(0);
});

test('what the library gives out is taken back', async () => {
  const { renderer, frame } = await start();
  const mesh = new Mesh({ positions, morphTargets: [{ positions }] });
  expect(new Mesh({ ...mesh.geometry }).geometry).toEqual(mesh.geometry);

  const instancer = new MeshInstancer(mesh);
  const original = instancer.get(instancer.add(new Transform({ position: [1, 2, 3] })));
  expect(instancer.get(instancer.add(original)).position).toEqual([1, 2, 3]);

  const { tracks } = new AnimationClip({ tracks: [TRACK] });
  expect(new AnimationClip({ tracks }).tracks).toEqual(tracks);
  expect(new AnimationClip({ tracks: [{ ...tracks[0], target: 'Arm' }] }).tracks[0].size).toBe(3);

  // At size 0 nothing is laid out, so the test needs no canvas.
  const style = { size: 0, color: '#f00', align: 'center' };
  expect(new Ui(renderer).measure('Hello', { ...style, position: [0, 0], z: 1 }).width).toBe(0);
  expect(new Labels(renderer).measure('Hello', { ...style, position: [0, 0, 0], facing: 'upright' }).width).toBe(0);

  const ui = new Ui(renderer);
  const rect = { ...SQUARE, color: '#f00', frame: domRect() };
  ui.pushClip(rect);
  ui.rect(rect);
  expect(frame([{ ...view(), viewport: domRect() }], undefined).triangles).toBe(2);
});

test('the check for frequent calls refuses a name whatever it accepted before', () => {
  const names = new OptionNames({ a: 'any', b: 'any', c: 'any' });
  const check = (keys) => () => names.check('Call', Object.fromEntries([...keys].map((key) => [key, 1])));
  for (const valid of ['abc', 'cb', '', 'b', 'cab', 'ac']) {
    expect(check(valid)).not.toThrow();
    expect(check(`${valid}x`)).toThrow(fault('invalid-value', 'Call has no option "x"'));
    expect(check(`x${valid}`)).toThrow(fault('invalid-value', 'Call has no option "x"'));
  }
});
