/** Walks the public API, so that no export can go without a check on its options, or break in Vue. */
import { ref } from '@vue/reactivity';
import * as D from 'diptych';
import { DebugOverlay } from 'diptych/debug';
import { loadGltf } from 'diptych/gltf';
import { GltfFile } from '../conformance/gltf-file';
import { fault, useRecorder } from '../support/core.js';
import { findOptionTakers } from '../support/option-takers.js';

const start = useRecorder();
const { classes, places } = findOptionTakers(['diptych', 'diptych/gltf', 'diptych/debug']);

const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const POINT = [0, 0, 0];
const SQUARE = { min: [0, 0], max: [1, 1] };
const BOX = { min: POINT, max: [1, 1, 1] };
const TEXEL = { width: 1, height: 1, data: [0, 0, 0, 255] };
const numbers = () => new D.DataTexture({ format: 'r8unorm', width: 1 });
const Look = D.defineMaterial({ wgsl: 'fn surface() {}' });
const Dim = D.defineEffect({ wgsl: 'fn effect() {}' });
const Fill = D.defineRectShader({ wgsl: 'fn fill() {}' });

const camera = () => new D.PerspectiveCamera({ position: [0, 0, 5] });
const clip = () => new D.AnimationClip({ tracks: [] });
const player = () => new D.AnimationPlayer(new D.Group());
const target = () => new D.RenderTarget({ width: 1, height: 1 });
const element = () => Object.assign(new EventTarget(), { style: {}, hasAttribute: () => true, getAttribute() {} });
const controls = (options) => new D.OrbitControls(camera(), element(), options);
const handles = (renderer, options) => new D.TransformHandles(renderer, camera(), element(), options);

const jointed = () => new D.Mesh({ positions, joints: new Uint8Array(12), weights: new Float32Array(12).fill(0.25) });

function instancer() {
  const made = new D.MeshInstancer(D.cube());
  made.add();
  return made;
}

function model(options) {
  const file = new GltfFile();
  file.node(file.square());
  return loadGltf(file.glb(), options);
}

/** Puts `value` in each place that takes more than that one argument. The rest are called by their names. */
const CALLS = {
  'new Mesh(options.morphTargets[])': (value) => new D.Mesh({ positions, morphTargets: [value] }),
  'Mesh.update(changes)': (value) => D.cube().update(value),
  'Mesh.update(changes.morphTargets[])': (value) => D.cube().update({ morphTargets: [value] }),
  'new DetailLevels(levels[])': (value) => new D.DetailLevels([value]),
  'loadTexture(options)': (value) => D.loadTexture(new Blob(), value),
  'loadEnvironment(options)': (value) => D.loadEnvironment(new Blob(), value),
  'loadGltf(options)': model,
  'GltfModel.instantiate(options)': async (value) => (await model()).instantiate(value),
  'AssetManager.load(options)': (value) => new D.AssetManager().load(D.loadEnvironment, 'data:,', value),
  'Texture.setSampling(changes)': (value) => new D.Texture(TEXEL).setSampling(value),
  'DataTexture.setSampling(changes)': (value) => numbers().setSampling(value),
  'DataTexture.update(image)': (value) => numbers().update(value),
  'Texture.update(image)': (value) => new D.Texture(TEXEL).update(value),

  'Material.uvTransforms[]=': (texture) => (new D.UnlitMaterial().uvTransforms = { texture }),
  'new StandardMaterial(options.uvTransforms[])': (texture) => new D.StandardMaterial({ uvTransforms: { texture } }),
  'new UnlitMaterial(options.uvTransforms[])': (texture) => new D.UnlitMaterial({ uvTransforms: { texture } }),
  'new ShadowCatcherMaterial(options.uvTransforms[])': (texture) =>
    new D.ShadowCatcherMaterial({ uvTransforms: { texture } }),
  'new PhysicalMaterial(options.uvTransforms[])': (texture) => new D.PhysicalMaterial({ uvTransforms: { texture } }),
  'new (defineMaterial())(options.uvTransforms[])': (texture) => new Look({ uvTransforms: { texture } }),
  'new (defineMaterial())(options)': (value) => new Look(value),
  'new (defineEffect())(options)': (value) => new Dim(value),
  'new (defineRectShader())(options)': (value) => new Fill(value),

  'Renderer.render(views[])': (value, renderer) => renderer.render([value]),
  'Renderer.render(views[].clear)': (clear, renderer) =>
    renderer.render([{ scene: new D.Scene(), camera: camera(), clear }]),
  'Renderer.drawMesh(options)': (value, renderer) =>
    renderer.drawMesh(new D.Transform(), D.cube(), new D.UnlitMaterial(), value),
  'Renderer.capture(options)': (value, renderer) => renderer.capture(new D.Scene(), camera(), value),
  'SceneNode.clipPlanes[]=': (plane) => (new D.Group().clipPlanes = [plane]),
  'new Primitive(options)': (value) => new D.Primitive(D.cube(), value),
  'new MeshInstancer(options)': (value) => new D.MeshInstancer(D.cube(), value),
  'MeshInstancer.add(instance)': (value) => instancer().add(value),
  'MeshInstancer.set(changes)': (value) => instancer().set(0, value),
  'MeshInstancer.setInstances(packed)': (value) => instancer().setInstances(value),

  'new AnimationClip(options.tracks[])': (value) => new D.AnimationClip({ tracks: [value] }),
  'new MeshPose(options)': (value) => new D.MeshPose(new D.Primitive(D.cube()), value),
  'new MeshPose(options.skin)': (skin) => new D.MeshPose(new D.Primitive(jointed()), { skin }),
  'AnimationPlayer.play(options)': (value) => player().play(clip(), value),
  'AnimationPlayer.add(options)': (value) => player().add(clip(), value),
  'AnimationPlayer.stop(options)': (value) => player().stop(value),
  'Playback.stop(options)': (value) => player().play(clip()).stop(value),

  'MatrixCamera.setMatrices(matrices)': (value) => new D.MatrixCamera().setMatrices(value),
  'new OrbitControls(options)': controls,
  'new OrbitControls(options.limits)': (limits) => controls({ limits }),
  'new OrbitControls(options.speeds)': (speeds) => controls({ speeds }),
  'OrbitControls.limits=': (value) => (controls().limits = value),
  'OrbitControls.speeds=': (value) => (controls().speeds = value),
  'OrbitControls.frame(options)': (value) => controls().frame(BOX, value),
  'OrbitControls.flyTo(view)': (value) => controls().flyTo(value),
  'OrbitControls.flyTo(options)': (value) => controls().flyTo(BOX, value),
  'new TransformHandles(options)': (value, renderer) => handles(renderer, value),
  'new TransformHandles(options.snap)': (snap, renderer) => handles(renderer, { snap }),
  'TransformHandles.snap=': (value, renderer) => (handles(renderer).snap = value),
  'pick(options)': (value) => D.pick(new D.Scene(), camera(), [0, 0], value),
  'pickRectangle(options)': (value) => D.pickRectangle(new D.Scene(), camera(), [0, 0], [1, 1], value),
  'raycast(options)': (value) => D.raycast(new D.Scene(), { origin: POINT, direction: [0, 0, 1] }, value),

  'new DebugOverlay(options)': (value, renderer) => new DebugOverlay(renderer, value),

  'Gizmos.line(style)': (value, renderer) => new D.Gizmos(renderer).line(POINT, POINT, value),
  'Gizmos.dot(style)': (value, renderer) => new D.Gizmos(renderer).dot(POINT, value),
  'Gizmos.polyline(style)': (value, renderer) => new D.Gizmos(renderer).polyline([], value),
  'Gizmos.arrow(style)': (value, renderer) => new D.Gizmos(renderer).arrow(POINT, POINT, value),
  'Gizmos.axes(style)': (value, renderer) => new D.Gizmos(renderer).axes(undefined, value),
  'Gizmos.grid(style)': (value, renderer) => new D.Gizmos(renderer).grid(value),
  'Gizmos.circle(style)': (value, renderer) => new D.Gizmos(renderer).circle(POINT, 1, value),
  'Gizmos.sphere(style)': (value, renderer) => new D.Gizmos(renderer).sphere(POINT, 1, value),
  'Gizmos.box(style)': (value, renderer) => new D.Gizmos(renderer).box(BOX, value),
  'Gizmos.bounds(style)': (value, renderer) => new D.Gizmos(renderer).bounds(D.cube(), value),
  'Gizmos.frustum(style)': (value, renderer) => new D.Gizmos(renderer).frustum(camera(), value),
  'Labels.text(options)': (value, renderer) => new D.Labels(renderer).text('', value),
  'Labels.measure(options)': (value, renderer) => new D.Labels(renderer).measure('', value),
  'Sprites.draw(options)': (value, renderer) => new D.Sprites(renderer).draw(value),
  'Sprites.draw(options.border)': (border, renderer) => new D.Sprites(renderer).draw({ border }),
  'Triangles.draw(options)': (value, renderer) => new D.Triangles(renderer).draw(value),
  'Ui.rect(options)': (value, renderer) => new D.Ui(renderer).rect(value),
  'Ui.rect(options.border)': (border, renderer) => new D.Ui(renderer).rect({ ...SQUARE, border }),
  'Ui.text(options)': (value, renderer) => new D.Ui(renderer).text('', value),
  'Ui.measure(options)': (value, renderer) => new D.Ui(renderer).measure('', value),
};

/** Rectangles, boxes, rays and events may have more fields than their own. A render target takes no image at all. */
const DATA_CALLS = {
  'Camera.project(viewport)': (value) => camera().project(POINT, value),
  'Renderer.render(views[].viewport)': (viewport, renderer) =>
    renderer.render([{ scene: new D.Scene(), camera: camera(), viewport }]),
  'OrbitControls.frame(box)': (value) => controls().frame(value),
  'pick(options.viewport)': (viewport) => D.pick(new D.Scene(), camera(), [0, 0], { viewport }),
  'pickRectangle(options.viewport)': (viewport) =>
    D.pickRectangle(new D.Scene(), camera(), [0, 0], [1, 1], { viewport }),
  'pickRectangle(from)': (value) => D.pickRectangle(new D.Scene(), camera(), value, [1, 1]),
  'pickRectangle(to)': (value) => D.pickRectangle(new D.Scene(), camera(), [0, 0], value),
  'raycast(ray)': (value) => D.raycast(new D.Scene(), value),
  'cameraRay(viewport)': (value) => D.cameraRay(camera(), [0, 0], value),
  'cameraRay(at)': (value) => D.cameraRay(camera(), value),
  'pick(at)': (value) => D.pick(new D.Scene(), camera(), value),
  'pointerPosition(event)': (value) => D.pointerPosition(camera(), value),
  'Gizmos.box(box)': (value, renderer) => new D.Gizmos(renderer).box(value),
  'Sprites.draw(options.frame)': (frame, renderer) => new D.Sprites(renderer).draw({ frame }),
  'Ui.rect(options.frame)': (frame, renderer) => new D.Ui(renderer).rect({ ...SQUARE, frame }),
  'Ui.pushClip(corners)': (value, renderer) => new D.Ui(renderer).pushClip(value),
  'Texture.updateRegion(region)': (value) => new D.Texture(TEXEL).updateRegion(value, TEXEL.data),
  'DataTexture.updateRegion(region)': (value) => numbers().updateRegion(value),
  'TargetTexture.update(image)': (value) => target().update(value),
};

function callFor(place) {
  const listed = CALLS[place] ?? DATA_CALLS[place];
  if (listed) return listed;
  const [, Node] = /^new (\w+)\(options\.clipPlanes\[]\)$/.exec(place) ?? [];
  const mesh = D[Node]?.prototype instanceof D.MeshNode ? [D.cube()] : [];
  if (Node) return (plane) => new D[Node](...mesh, { clipPlanes: [plane] });
  const [, isNew, name] = /^(new )?(\w+)\(\w+\)$/.exec(place) ?? [];
  if (!name) throw new Error(`Add a call for ${place} to this test.`);
  return (value) => (isNew ? new D[name](value) : D[name](value));
}

test('the walk finds every place that is listed here', () => {
  expect(places).toEqual(expect.arrayContaining([...Object.keys({ ...CALLS, ...DATA_CALLS }), 'cube(options)']));
});

describe.each(places)('%s', (place) => {
  test('refuses what it does not know', async () => {
    const [call, { renderer }] = [callFor(place), await start()];
    const words = place in DATA_CALLS ? [] : ['has no option "bogus"'];
    await expect(async () => call({ bogus: 1 }, renderer)).rejects.toEqual(fault('invalid-value', ...words));
  });

  test('refuses a number', async () => {
    const [call, { renderer }] = [callFor(place), await start()];
    await expect(async () => call(75, renderer)).rejects.toEqual(fault('invalid-value'));
  });
});

/** Makes an instance of each class that is abstract, that only the library makes, or that needs arguments. */
const INSTANCES = {
  Stateful: () => D.cube(),
  Asset: () => D.cube(),
  Mesh: () => D.cube(),
  Texture: () => new D.Texture(TEXEL),
  DataTexture: numbers,
  TargetTexture: target,
  RenderTarget: target,
  Material: () => new D.UnlitMaterial(),
  SceneNode: () => new D.Group(),
  Camera: camera,
  MeshNode: instancer,
  MeshInstancer: instancer,
  Primitive: () => new D.Primitive(D.cube()),
  Light: () => new D.AmbientLight(),
  AimedLight: () => new D.DirectionalLight(),
  LocalLight: () => new D.PointLight(),
  ShadowSettings: () => new D.Shadow(),
  Dashes: () => new D.Dashes({ length: 1 }),
  DetailLevels: () => new D.DetailLevels([{ mesh: D.cube(), below: 1 }]),
  FogSettings: () => new D.Fog(),
  Environment: () => new D.Environment(TEXEL),
  EnvironmentAsset: () => new D.Environment(TEXEL),
  AnimationClip: clip,
  AnimationPlayer: player,
  Playback: () => player().play(clip()),
  MeshPose: () => new D.MeshPose(new D.Primitive(new D.Mesh({ positions, morphTargets: [{ positions }] }))),
  OrbitControls: () => controls(),
  TransformHandles: (renderer) => handles(renderer),
  CustomShader: () => new Dim(),
  CustomEffect: () => new Dim(),
  CustomMaterial: () => new Look(),
  RectShader: () => new Fill(),
  GltfModel: () => model(),
  ModelNode: async () => (await model()).root,
  Renderer: (renderer) => renderer,
  Gizmos: (renderer) => new D.Gizmos(renderer),
  Labels: (renderer) => new D.Labels(renderer),
  Sprites: (renderer) => new D.Sprites(renderer),
  Triangles: (renderer) => new D.Triangles(renderer),
  Ui: (renderer) => new D.Ui(renderer),
  NoBackendError: () => new D.NoBackendError('no-backend', []),
};

// The overlay needs a page.
test.each(classes.filter((name) => name !== 'DebugOverlay'))("Vue's ref() leaves a %s unwrapped", async (name) => {
  const { renderer } = await start();
  const instance = name in INSTANCES ? await INSTANCES[name](renderer) : new D[name]();
  expect(ref(instance).value === instance).toBe(true);
  expect(ref({ list: [instance] }).value.list[0] === instance).toBe(true);
});

test("a scene that is kept in Vue's ref() can be edited and drawn", async () => {
  const { renderer } = await start();
  const mesh = D.cube({ material: new D.UnlitMaterial() });
  const { value } = ref({ renderer, scene: new D.Scene(), camera: camera(), mesh });
  value.scene.add(new D.Primitive(value.mesh)).transform.setPosition(1, 0, 0);
  value.renderer.render(value.scene, value.camera);
  expect(value.renderer.stats.triangles).toBe(12);
});
