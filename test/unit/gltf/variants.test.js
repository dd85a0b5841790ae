import { MeshInstancer, OrthographicCamera, Scene } from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { GltfFile } from '../../conformance/gltf-file';
import { fault, useRecorder } from '../../support/core.js';

const start = useRecorder();
const shown = (root, name) => (root.find(name).material ?? root.find(name).mesh.material).name;

/** The seat changes in "day" and "night", the legs only in "night", and the floor never. */
function chair() {
  const file = new GltfFile();
  const [plain, light, dark] = ['plain', 'light', 'dark'].map((name) => file.add('materials', { name }));
  const [day, night] = file.variants('day', 'night');
  file.node([{ attributes: {} }, file.square({ material: plain, ...file.mapped([light, day], [dark, night]) })], {
    name: 'seat',
  });
  const attributes = { TRANSLATION: file.accessor([0, 0, 0, 1, 0, 0], 3) };
  file.node(file.square(file.mapped([dark, night])), {
    name: 'legs',
    ...file.extension('EXT_mesh_gpu_instancing', { attributes }),
  });
  file.node(file.square({ material: plain }), { name: 'floor' });
  return file;
}

const partsOf = (root) => ['seat', 'legs', 'floor'].map((name) => shown(root, name));

test('a variant changes one copy, and parts that it leaves out return to their defaults', async () => {
  const model = await loadGltf(chair().glb());
  const { root } = model;
  expect([model.variants, model.ignoredExtensions, root.variant]).toEqual([['day', 'night'], [], undefined]);
  expect(root.find('legs')).toBeInstanceOf(MeshInstancer);

  root.selectVariant('night');
  expect([root.variant, ...partsOf(root)]).toEqual(['night', 'dark', 'dark', 'plain']);
  expect(partsOf(model.instantiate())).toEqual(['plain', 'default', 'plain']);
  root.selectVariant('day');
  expect(partsOf(root)).toEqual(['light', 'default', 'plain']);
  for (const none of [undefined, null]) {
    root.selectVariant('night');
    root.selectVariant(none);
    expect([root.variant, root.find('seat').material]).toEqual([undefined, undefined]);
  }
  expect(model.meshes).toHaveLength(3);
});

test("the app's own material stays on a part that no variant changes", async () => {
  const { root, materials } = await loadGltf(chair().glb());
  root.find('floor').material = materials[1];
  root.selectVariant('night');
  expect(shown(root, 'floor')).toBe('light');
});

test('copies in different variants still share their draws', async () => {
  const { frame } = await start();
  const file = chair();
  file.json.nodes.length = 1;
  const model = await loadGltf(file.glb());
  const [scene, camera] = [new Scene(), new OrthographicCamera({ position: [0, 0, 5] })];
  scene.add(model.root);
  const { drawCalls } = frame(scene, camera);
  for (const name of model.variants) scene.add(model.instantiate()).selectVariant(name);
  expect(frame(scene, camera)).toMatchObject({ drawCalls });
});

test('a name that is unknown is refused with the choices, and changes nothing', async () => {
  const { root, variants } = await loadGltf(chair().glb());
  root.selectVariant('day');
  expect(() => root.selectVariant('dusk')).toThrow(fault('unknown-variant', '"dusk"', '["day","night"]'));
  expect(() => root.selectVariant(1)).toThrow(fault('invalid-value', 'name'));
  expect(() => variants.push('dusk')).toThrow(/not extensible/);
  expect([root.variant, shown(root, 'seat')]).toEqual(['day', 'light']);
});

test('names that repeat or are missing are told apart', async () => {
  const file = new GltfFile();
  file.variants('red', 'red', undefined);
  expect((await loadGltf(file.glb())).variants).toEqual(['red', 'red#1', '#2']);
});

test.each([
  [[7, 0], 'material is 7, but the file has 3 materials'],
  [[0, 2], 'variants[0] is 2, but the file has 2 variants'],
])('the mapping %j is refused', async (mapping, cause) => {
  const file = chair();
  file.node(file.square(file.mapped(mapping)));
  await expect(loadGltf(file.glb())).rejects.toEqual(fault('invalid-gltf', cause));
});
