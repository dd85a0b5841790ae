import { AnimationClip, AnimationPlayer, cube, DirectionalLight, Group, Mesh, MeshPose } from 'diptych';
import { OrthographicCamera, PerspectiveCamera, PhysicalMaterial, PointLight, Primitive, Scene } from 'diptych';
import { SpotLight, StandardMaterial } from 'diptych';
import { fault, near, useRecorder } from '../support/core.js';

const start = useRecorder();

/** A clip of one second, on the node or the material called "it". */
const clipOf = (property, values, more) =>
  new AnimationClip({ tracks: [{ target: 'it', property, times: [0, 1], values, ...more }] });
const hold = (property, ...value) => clipOf(property, [...value, ...value]);
const showing = (material) => new Primitive(cube({ material }), { name: 'it' });

test.each([
  [SpotLight, 'intensity', [2, 4], 3],
  [SpotLight, 'color', [1, 0, 0, 0, 1, 0], [0.5, 0.5, 0, 1]],
  [SpotLight, 'range', [2, 4], 3],
  [SpotLight, 'innerAngle', [0, 0.5], 0.25],
  [SpotLight, 'outerAngle', [0.5, 1], 0.75],
  [PerspectiveCamera, 'fov', [20, 40], 30],
  [PerspectiveCamera, 'near', [1, 2], 1.5],
  [PerspectiveCamera, 'far', [10, 20], 15],
  [OrthographicCamera, 'height', [1, 2], 1.5],
  [OrthographicCamera, 'near', [-1, -2], -1.5],
])("a track moves a %p's %s, also through its group, and stopping restores it", (Kind, property, values, halfway) => {
  const group = new Group({ name: 'it' });
  const node = group.add(new Kind());
  const rest = node[property];
  const player = new AnimationPlayer(group);
  player.play(clipOf(property, values), { time: 0.5 });
  expect(node[property]).toEqual(halfway);
  player.stop();
  expect(node[property]).toEqual(rest);
});

test('every number and colour of a material can be animated, and no value is too wild for it', () => {
  const material = new PhysicalMaterial();
  const names = [];
  for (let owner = material; owner; owner = Object.getPrototypeOf(owner)) {
    for (const [name, { set }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (set && (typeof material[name] === 'number' || Array.isArray(material[name]))) names.push(name);
    }
  }
  expect(names).toEqual(expect.arrayContaining(['opacity', 'emissive', 'transmission']));

  const player = new AnimationPlayer(showing(material));
  // Each step of a bias takes a pipeline.
  for (const name of names.filter((each) => each !== 'depthBias')) {
    const rest = material[name];
    const valueOf = (number) => [rest].flat().map(() => number);
    for (const wild of [-3e38, 3e38]) player.play(hold(`material.${name}`, ...valueOf(wild)));
    player.play(hold(`material.${name}`, ...valueOf(1)));
    expect({ name, value: [material[name]].flat() }).toEqual({ name, value: valueOf(1) });
    player.stop();
    expect({ name, value: material[name] }).toEqual({ name, value: rest });
  }
});

test("a material's track finds it by its own name, before a node's", () => {
  const [named, other] = [new StandardMaterial({ name: 'it' }), new StandardMaterial()];
  const root = showing(other);
  root.add(new Primitive(cube(), { material: named }));
  new AnimationPlayer(root).play(hold('material.roughness', 0.25));
  expect([named.roughness, other.roughness]).toEqual([0.25, 1]);
});

test('a colour of three numbers leaves alpha alone, and blends with one of four', () => {
  const material = new StandardMaterial({ color: [0, 0, 0, 0.5] });
  const player = new AnimationPlayer(showing(material));
  player.add(hold('material.color', 1, 0, 0));
  expect(material.color).toEqual([1, 0, 0, 0.5]);
  player.add(hold('material.color', 0, 1, 0, 0.25));
  expect(material.color).toEqual([0.5, 0.5, 0, 0.25]);
});

test("the parts of a UV transform move separately, and keep the texture's set", () => {
  const material = new StandardMaterial({ uvTransforms: { normalTexture: { set: 1, scale: [2, 2] } } });
  const player = new AnimationPlayer(showing(material));
  player.add(clipOf('material.uvTransforms.normalTexture.offset', [0, 0, 1, 2]));
  player.add(clipOf('material.uvTransforms.normalTexture.rotation', [0, 8]));
  player.update(0.25);
  expect(material.uvTransforms).toEqual({ normalTexture: { set: 1, scale: [2, 2], offset: [0.25, 0.5], rotation: 2 } });
});

test('one morph weight blends with all of them', () => {
  const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  const face = new Primitive(new Mesh({ positions, morphTargets: [{ positions }, { positions }] }), { name: 'it' });
  face.pose = new MeshPose(face, { weights: [0.125, 0] });
  const player = new AnimationPlayer(face);
  player.add(hold('weights.1', 1));
  expect([...face.pose.weights]).toEqual([0.125, 1]);
  player.add(hold('weights', 0.75, 0));
  expect([...face.pose.weights]).toEqual([0.75, 0.5]);
});

test('visibility steps, and changes halfway through a fade', () => {
  const node = new Group({ name: 'it' });
  const player = new AnimationPlayer(node);
  const after = (seconds) => (player.update(seconds), node.visible);
  player.play(clipOf('visible', [0, 255]), { loop: false });
  expect([after(0.9), after(0.2)]).toEqual([false, true]);
  player.play(hold('visible', 0), { fade: 1 });
  expect([after(0.4), after(0.2)]).toEqual([true, false]);
});

test('a range that is infinite at rest fades without NaN', () => {
  const light = new PointLight({ name: 'it' });
  const player = new AnimationPlayer(light);
  player.play(hold('range', 5), { fade: 1 });
  expect([0.5, 0.5].map((seconds) => (player.update(seconds), light.range))).toEqual([Infinity, 5]);
});

test('a clip that holds a value uploads nothing', async () => {
  const { gpu, frame } = await start();
  const scene = new Scene();
  const material = scene.add(showing(new StandardMaterial())).mesh.material;
  const player = new AnimationPlayer(scene);
  for (const clip of [hold('material.color', 1, 0, 0), hold('material.roughness', 0.1)]) player.add(clip);
  const camera = new PerspectiveCamera({ position: [0, 0, 3] });
  frame(scene, camera);
  player.update(0.5);
  frame(scene, camera);
  expect(gpu.uploads).toEqual([]);
  expect([material.roughness]).toEqual(near([0.1]));
});

test('a property that is unknown, of the wrong size or not there is refused by name', () => {
  expect(() => hold('material.roughnes', 1)).toThrow(fault('invalid-value', 'Did you mean "material.roughness"'));
  expect(() => hold('constructor', 1)).toThrow(fault('invalid-value', 'constructor'));
  expect(() => hold('material.color', 1, 1)).toThrow(fault('invalid-animation', 'Give 6 or 8'));
  expect(() => clipOf('visible', [0, 1], { interpolation: 'linear' })).toThrow(fault('invalid-value', 'step'));
  for (const [node, property] of [
    [showing(new StandardMaterial()), 'material.transmission'],
    [showing(new StandardMaterial()), 'material.uvTransforms.clearcoatTexture.rotation'],
    [new DirectionalLight({ name: 'it' }), 'range'],
    [new PointLight({ name: 'it' }), 'outerAngle'],
  ]) {
    expect(() => new AnimationPlayer(node).play(hold(property, 1))).toThrow(fault('invalid-animation', property));
  }
});
