import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { AnimationClip, AnimationPlayer, OrthographicCamera, Scene } from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { GltfFile } from '../../conformance/gltf-file';
import { near, useRecorder } from '../../support/core.js';

const start = useRecorder();
const COLOR = '/materials/0/pbrMetallicRoughness/baseColorFactor';
const shown = (root, name = 'it') => root.find(name).material ?? root.find(name).mesh.material;

/** A square called "it", with the first material. `write` adds the clips. */
function load(write, material = {}) {
  const file = new GltfFile();
  file.node(file.square({ material: file.add('materials', material) }), { name: 'it' });
  write(file);
  return loadGltf(file.glb());
}

function halfway({ root, animations }) {
  for (const clip of animations) root.player.add(clip, { time: 0.5 });
  return root;
}

describe('materials', () => {
  const of = (extension) => `extensions/KHR_materials_${extension}/`;

  test.each([
    ['alphaCutoff', 'alphaCutoff'],
    ['emissiveFactor', 'emissive', 3],
    ['normalTexture/scale', 'normalScale'],
    ['occlusionTexture/strength', 'occlusionStrength'],
    ['pbrMetallicRoughness/metallicFactor', 'metallic'],
    ['pbrMetallicRoughness/roughnessFactor', 'roughness'],
    [`${of('anisotropy')}anisotropyStrength`, 'anisotropy'],
    [`${of('anisotropy')}anisotropyRotation`, 'anisotropyRotation'],
    [`${of('clearcoat')}clearcoatFactor`, 'clearcoat'],
    [`${of('clearcoat')}clearcoatRoughnessFactor`, 'clearcoatRoughness'],
    [`${of('clearcoat')}clearcoatNormalTexture/scale`, 'clearcoatNormalScale'],
    [`${of('diffuse_transmission')}diffuseTransmissionFactor`, 'diffuseTransmission'],
    [`${of('diffuse_transmission')}diffuseTransmissionColorFactor`, 'diffuseTransmissionColor', 3],
    [`${of('dispersion')}dispersion`, 'dispersion'],
    [`${of('emissive_strength')}emissiveStrength`, 'emissiveIntensity'],
    [`${of('ior')}ior`, 'ior', 1, 2.5],
    [`${of('iridescence')}iridescenceFactor`, 'iridescence'],
    [`${of('iridescence')}iridescenceIor`, 'iridescenceIor', 1, 4],
    [`${of('iridescence')}iridescenceThicknessMinimum`, 'iridescenceThicknessMinimum'],
    [`${of('iridescence')}iridescenceThicknessMaximum`, 'iridescenceThicknessMaximum'],
    [`${of('sheen')}sheenColorFactor`, 'sheenColor', 3],
    [`${of('sheen')}sheenRoughnessFactor`, 'sheenRoughness'],
    [`${of('specular')}specularFactor`, 'specular'],
    [`${of('specular')}specularColorFactor`, 'specularColor', 3],
    [`${of('transmission')}transmissionFactor`, 'transmission'],
    [`${of('volume')}thicknessFactor`, 'thickness'],
    [`${of('volume')}attenuationDistance`, 'attenuationDistance'],
    [`${of('volume')}attenuationColor`, 'attenuationColor', 3],
  ].map(([path, name, size = 1, end = 0.5]) => [path, name, size, end]))(
    '%s is animated from 0, though the material says nothing of it',
    async (path, name, size, end) => {
      const all = (value) => Array(size).fill(value);
      const model = await load((file) => file.pointerClip(`/materials/0/${path}`, all(0), all(end)));
      expect([shown(halfway(model))[name]].flat()).toEqual(all(end / 2));
      expect([...model.warnings, ...model.ignoredExtensions]).toEqual([]);
    },
  );

  test.each([['OPAQUE', 1], ['MASK', 0.5], ['BLEND', 0.5]])('in %s mode, alpha is %d', async (alphaMode, alpha) => {
    const model = await load((file) => file.pointerClip(COLOR, [1, 0, 0, 1], [0, 1, 0, 0]), { alphaMode });
    const material = shown(halfway(model));
    expect([material.color, material.alphaMode]).toEqual([[0.5, 0.5, 0, alpha], alphaMode.toLowerCase()]);
  });

  test('glossiness is the opposite of roughness, along a spline too, and the fallback is not animated', async () => {
    const model = await load((file) => {
      const output = file.accessor([0, 0, 1, 0, 1, 0], 1);
      file.pointerClip(`/materials/0/${of('pbrSpecularGlossiness')}glossinessFactor`, [], [], {
        output,
        interpolation: 'CUBICSPLINE',
      });
      file.pointerClip(COLOR, [0, 0, 0, 1], [0, 0, 0, 1]);
    }, { extensions: { KHR_materials_pbrSpecularGlossiness: {} } });
    // Halfway, a Hermite spline is the mean of its ends, plus an eighth of the difference of their slopes.
    expect(shown(halfway(model))).toMatchObject({ roughness: 1 - (0.5 + 1 / 8), color: [1, 1, 1, 1] });
    expect(model.warnings).toEqual([]);
  });

  test('an unlit material has no roughness to animate, and that is no fault', async () => {
    const write = (file) => file.pointerClip('/materials/0/pbrMetallicRoughness/roughnessFactor', [0], [1]);
    const model = await load(write, { extensions: { KHR_materials_unlit: {} } });
    expect(shown(halfway(model))).toBe(model.materials[0]);
  });
});

describe('copies', () => {
  const fading = (file) => {
    file.pointerClip(COLOR, [1, 0, 0, 1], [0, 1, 0, 1]);
    file.pointerClip(COLOR, [0, 0, 1, 1], [0, 0, 1, 1]);
    file.node(file.square({ material: file.add('materials', {}) }), { name: 'still' });
    file.add('nodes', { name: 'twin', mesh: 0 });
  };

  test('a copy has its own material only while a clip moves it', async () => {
    const model = await load(fading);
    const [a, b, idle] = [model.root, model.instantiate(), model.instantiate()];
    a.player.play(model.animations[0], { time: 0.25 });
    b.player.play(model.animations[0], { time: 0.75 });
    expect([a, b, idle].map((copy) => shown(copy).color[1])).toEqual([0.25, 0.75, 1]);
    expect(shown(a, 'twin')).toBe(shown(a));
    expect(shown(idle)).toBe(model.materials[0]);
    expect(shown(a, 'still')).toBe(model.materials[1]);
    a.player.stop();
    expect(a.find('it').material).toBeUndefined();
  });

  test("clips fade into each other, and back to the file's value", async () => {
    const { root, animations } = await load(fading);
    const after = (seconds) => (root.player.update(seconds), shown(root).color);
    root.player.play(animations[0], { speed: 0 });
    root.player.play(animations[1], { fade: 1 });
    expect(after(0.25)).toEqual(near([0.75, 0, 0.25, 1]));
    expect(after(1)).toEqual([0, 0, 1, 1]);
    root.player.stop({ fade: 1 });
    expect(after(0.5)).toEqual([0.5, 0.5, 1, 1]);
  });

  test("an edit to the model's material reaches a copy that is playing", async () => {
    const model = await load(fading);
    const root = model.root;
    root.player.play(model.animations[1], { weight: 0.5 });
    Object.assign(model.materials[0], { opacity: 0.25, color: [0, 1, 0] });
    root.player.update(0);
    expect(shown(root)).toMatchObject({ opacity: 0.25, color: [0, 0.5, 0.5, 1] });
  });

  test("a variant's material is animated whether it is selected before or during the clip", async () => {
    const model = await load((file) => {
      const [red] = file.variants('red');
      Object.assign(file.json.meshes[0].primitives[0], file.mapped([file.add('materials', { name: 'red' }), red]));
      file.pointerClip('/materials/1/pbrMetallicRoughness/roughnessFactor', [0], [0.5]);
      file.pointerClip('/materials/0/pbrMetallicRoughness/roughnessFactor', [0], [1]);
    });
    const before = model.instantiate();
    before.selectVariant('red');
    before.player.play(model.animations[0], { time: 0.5 });
    const during = halfway(model);
    during.selectVariant('red');
    expect([before, during].map((copy) => shown(copy).roughness)).toEqual([0.25, 0.25]);
    during.selectVariant();
    expect(shown(during).roughness).toBe(0.5);
    before.player.stop();
    expect(shown(before)).toBe(model.materials[1]);
  });

  test("the app's own clip changes one copy too, from any player", async () => {
    const model = await load(() => {}, { name: 'paint' });
    const scene = new Scene();
    scene.add(model.root);
    for (const [player, target] of [[model.root.player, 'paint'], [new AnimationPlayer(scene), 'it']]) {
      player.play(new AnimationClip({ tracks: [{ target, property: 'material.opacity', times: [0], values: [0.5] }] }));
      expect([shown(model.root).opacity, model.materials[0].opacity]).toEqual([0.5, 1]);
      player.stop();
    }
  });

  describe('on a device', () => {
    const COPIES = 200;

    /** So many materials need more pages, and those show in the count of buffers. */
    async function stage() {
      const { renderer, frame } = await start();
      const model = await load(fading);
      const [scene, camera] = [new Scene(), new OrthographicCamera({ position: [0, 0, 5] })];
      for (let i = 0; i < COPIES; i++) scene.add(model.instantiate());
      const atRest = frame(scene, camera);
      for (const { player } of scene.children) player.play(model.animations[0]);
      const playing = frame(scene, camera);
      expect(playing.buffers).toBeGreaterThan(atRest.buffers);
      expect(playing.drawCalls).toBeLessThan(COPIES / 10);
      return { model, scene, draw: () => frame(scene, camera), extra: () => renderer.stats.buffers - atRest.buffers };
    }

    const empty = (scene) => scene.children.forEach((copy) => scene.remove(copy));

    test("copies' own materials are freed when their clips stop", async () => {
      const { scene, extra } = await stage();
      for (const { player } of scene.children) player.stop();
      expect(extra()).toBe(0);
    });

    test('they are disposed with the model', async () => {
      const { model, scene } = await stage();
      const materials = scene.children.map((copy) => shown(copy));
      empty(scene);
      model.dispose();
      expect(materials.filter(({ disposed }) => !disposed)).toEqual([]);
    });

    test('they are freed when the copies are dropped, while the model lives on', async () => {
      setFlagsFromString('--expose-gc');
      const collect = runInNewContext('gc');
      const { model, scene, draw, extra } = await stage();
      empty(scene);
      draw();
      for (let tries = 0; extra() > 0 && tries < 20; tries++) {
        await new Promise((resolve) => setTimeout(resolve));
        collect();
      }
      expect([extra() <= 0, model.disposed]).toEqual([true, false]);
    });
  });
});

describe('nodes, lights and cameras', () => {
  test('a transform and visibility follow their pointers', async () => {
    const root = halfway(await load((file) => {
      file.pointerClip('/nodes/0/translation', [0, 0, 0], [2, 4, 6]);
      file.pointerClip('/nodes/0/scale', [1, 1, 1], [3, 3, 3]);
      file.pointerClip('/nodes/0/rotation', [0, 0, 0, 1], [0, 0, 1, 0]);
      const output = file.accessor(new Uint8Array([0, 7]), 1);
      file.pointerClip('/nodes/0/extensions/KHR_node_visibility/visible', [], [], { output });
    }));
    const { transform: { position, scale, rotation }, visible } = root.find('it');
    expect([position, scale, visible]).toEqual([[1, 2, 3], [2, 2, 2], false]);
    expect(rotation).toEqual(near([0, 0, Math.SQRT1_2, Math.SQRT1_2]));
  });

  test("a mesh's weights move each of its nodes that has none of its own", async () => {
    const root = halfway(await load((file) => {
      const target = { POSITION: file.accessor(Array(12).fill(1), 3) };
      file.json.meshes[0].primitives[0].targets = [target, target];
      file.add('nodes', { name: 'own', mesh: 0, weights: [1, 1] });
      file.pointerClip('/meshes/0/weights', [], [], { output: file.accessor([0, 0, 1, 0.5], 1) });
      file.pointerClip('/nodes/1/weights/1', [0], [0.25]);
    }));
    expect(['it', 'own'].map((name) => [...root.find(name).pose.weights])).toEqual([[0.5, 0.25], [1, 0.125]]);
  });

  test("a light's pointers move it in each node that has it", async () => {
    const model = await load((file) => {
      Object.assign(file.json, file.extension('KHR_lights_punctual', { lights: [{ type: 'spot', spot: {} }] }));
      const light = file.extension('KHR_lights_punctual', { light: 0 });
      Object.assign(file.json.nodes[0], light);
      file.add('nodes', { name: 'bare', ...light });
      const ends = { color: [1, 0.5, 0], intensity: [8], range: [6] };
      const angles = { 'spot/innerConeAngle': [0.5], 'spot/outerConeAngle': [1] };
      for (const [path, end] of Object.entries({ ...ends, ...angles })) {
        file.pointerClip(`/extensions/KHR_lights_punctual/lights/0/${path}`, end.map(() => 0), end);
      }
    });
    const root = halfway(model);
    for (const light of [root.find('bare'), root.find('it').children[1]]) {
      expect(light).toMatchObject({ color: [0.5, 0.25, 0, 1], intensity: 4, range: 3 });
      expect(light).toMatchObject({ innerAngle: 0.25, outerAngle: 0.5 });
    }
    expect(model.instantiate().find('bare').intensity).toBe(1);
  });

  test("a camera's pointers are in glTF's units", async () => {
    const model = await load((file) => {
      file.add('cameras', { type: 'perspective', perspective: { yfov: 1, znear: 1, zfar: 9 } });
      file.add('cameras', { type: 'orthographic', orthographic: { xmag: 1, ymag: 1, znear: 0, zfar: 9 } });
      for (const camera of [0, 1]) file.add('nodes', { camera });
      const ends = { 'perspective/yfov': Math.PI / 2, 'perspective/znear': 4, 'perspective/zfar': 40 };
      for (const [path, end] of Object.entries(ends)) file.pointerClip(`/cameras/0/${path}`, [0], [end]);
      for (const path of ['xmag', 'ymag']) file.pointerClip(`/cameras/1/orthographic/${path}`, [0], [3]);
    });
    const [{ fov, near: nearest, far }, { height }] = halfway(model).cameras;
    expect([fov, nearest, far, height]).toEqual(near([45, 2, 20, 3]));
    expect(model.warnings).toEqual([]);
  });
});

test.each([
  '/materials/0/extensions/VENDOR_glow/amount',
  '/materials/0/extensions/KHR_materials_future/amount',
  '/materials/0/extras/speed',
  '/materials/0/constructor',
  '/materials/1/alphaCutoff',
  '/materials/0/emissiveFactor',
  '/materials/0/normalTexture/extensions/KHR_texture_transform/rotation',
  '/nodes/0/translation/0',
  '/nodes/0/weights/0',
  '/nodes/9/scale',
  '/cameras/0/perspective/yfov',
  '/extensions/KHR_lights_punctual/lights/0/range',
  'nonsense',
])('one number at %s is skipped with a warning', async (pointer) => {
  const model = await load((file) => file.pointerClip(pointer, [0], [1]));
  expect(model.warnings).toEqual([expect.stringContaining(pointer)]);
  expect(model.root.player.play(model.animations[0]).clip.tracks).toEqual([]);
});
