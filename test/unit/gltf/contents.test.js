import { DirectionalLight, Group, MeshInstancer, OrthographicCamera, PerspectiveCamera } from 'diptych';
import { morphWeightsOf, PointLight, Primitive, Scene, SpotLight, StandardMaterial } from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { GltfFile, join, SQUARE } from '../../conformance/gltf-file';

function load(write, options) {
  const file = new GltfFile();
  write(file);
  return loadGltf(file.glb(), options);
}

const forCorners = (...values) => [...values, ...values, ...values, ...values];
const near = (values) => values.map((value) => expect.closeTo(value, 5));

describe('nodes', () => {
  test('nodes that share a mesh share one Mesh, and so do copies of the model', async () => {
    const model = await load((file) => {
      file.node(file.square(), { name: 'a' });
      file.add('nodes', { name: 'b', mesh: 0, translation: [2, 0, 0] });
    });
    model.root.find('b').transform.setPosition(9, 9, 9);
    const copy = model.instantiate();
    expect(model.meshes).toHaveLength(1);
    for (const node of [model.root.find('a'), copy.find('b')]) expect(node.mesh).toBe(model.meshes[0]);
    expect(copy.find('b').transform.position).toEqual([2, 0, 0]);
    expect(model.bounds).toEqual({ min: [-0.5, -0.5, 0], max: [2.5, 0.5, 0] });
  });

  test('a mesh of one part is its node, one of several is a group, and instances are an instancer', async () => {
    const { root } = await load((file) => {
      const attributes = { TRANSLATION: file.accessor([1, 2, 3, 4, 5, 6], 3) };
      file.node(file.square(), { name: 'one' });
      file.node([file.square(), file.square(), { attributes: {} }], { name: 'two' });
      file.node(file.square(), { name: 'many', ...file.extension('EXT_mesh_gpu_instancing', { attributes }) });
    });
    expect(root.children.map((node) => node.constructor)).toEqual([Primitive, Group, MeshInstancer]);
    expect(root.find('two').children).toHaveLength(2);
    expect(root.find('many').get(1).position).toEqual([4, 5, 6]);
  });

  test('names and extras arrive, and each copy has extras of its own', async () => {
    const model = await load((file) => {
      const material = file.add('materials', { name: 'Lack ♻', extras: { finish: 'gloss' } });
      file.add('meshes', { name: 'Tür', extras: { lod: 1 }, primitives: [file.square({ material })] });
      file.add('nodes', { name: 'front door', mesh: 0, extras: { tags: ['exit'] } });
      file.add('nodes', { name: 'note', extras: 'just text' });
      file.add('scenes', { name: 'Hall', nodes: [0, 1], extras: { floor: 2 } });
      Object.assign(file.json, { extras: { units: 'm' }, asset: { version: '2.0', copyright: 'CC0' } });
    });
    model.root.find('front door').userData.tags.push('locked');
    expect(model.instantiate().find('front door').userData).toEqual({ tags: ['exit'] });
    expect(model.root.find('note').userData).toEqual({ extras: 'just text' });
    expect(model.root).toMatchObject({ name: 'Hall', userData: { floor: 2 } });
    expect(model.meshes[0]).toMatchObject({ name: 'Tür', userData: { lod: 1 } });
    expect(model.materials[0]).toMatchObject({ name: 'Lack ♻', userData: { finish: 'gloss' } });
    expect(model).toMatchObject({ userData: { units: 'm' }, info: { copyright: 'CC0' } });
  });

  test("the file's default scene is shown, and others can be had by index or name", async () => {
    const model = await load((file) => {
      for (const name of ['day', 'night']) {
        file.add('scenes', { name, nodes: [file.add('nodes', { name: `${name} sky` })] });
      }
      file.json.scene = 1;
    });
    const shown = (root) => root.children.map(({ name }) => name);
    expect(shown(model.root)).toEqual(['night sky']);
    for (const scene of [0, 'day']) expect(shown(model.instantiate({ scene }))).toEqual(['day sky']);
    expect(() => model.instantiate({ scene: 'dusk' })).toThrow(/dusk.*"day","night"/);
  });

  test('cameras keep their lenses, and one with no far plane sees for ever', async () => {
    const { root } = await load((file) => {
      file.add('cameras', { type: 'perspective', perspective: { yfov: Math.PI / 4, znear: 0.5 } });
      file.add('cameras', { type: 'orthographic', orthographic: { xmag: 1, ymag: 3, znear: 0, zfar: 7 } });
      for (const camera of [0, 1]) file.add('nodes', { camera, translation: [0, 0, 5] });
    });
    expect(root.cameras.map((camera) => camera.constructor)).toEqual([PerspectiveCamera, OrthographicCamera]);
    expect(root.cameras).toMatchObject([
      { fov: 45, near: 0.5, far: Infinity },
      { height: 6, near: 0, far: 7 },
    ]);
    expect(root.cameras[0].transform.worldPosition).toEqual([0, 0, 5]);
  });

  test('punctual lights keep their units', async () => {
    const { root } = await load((file) => {
      const lights = [
        { type: 'directional', color: [1, 0.5, 0], intensity: 3 },
        { type: 'point', intensity: 20, range: 4 },
        { type: 'spot', spot: { innerConeAngle: 0.25, outerConeAngle: 0.5 } },
      ];
      Object.assign(file.json, file.extension('KHR_lights_punctual', { lights }));
      for (const light of lights.keys()) file.add('nodes', file.extension('KHR_lights_punctual', { light }));
    });
    expect(root.children.map((node) => node.constructor)).toEqual([DirectionalLight, PointLight, SpotLight]);
    expect(root.children).toMatchObject([
      { color: [1, 0.5, 0, 1], intensity: 3 },
      { intensity: 20, range: 4 },
      { intensity: 1, innerAngle: 0.25, outerAngle: 0.5 },
    ]);
  });

  test('loose flags and names, vast numbers and a stray bottom row load', async () => {
    const { root, materials } = await load((file) => {
      const matrix = [1, 0, 0, 0.5, 0, 1, 0, 0, 0, 0, 1, 1e-9, 1, 2, 3, 0];
      const material = file.add('materials', { name: 8, doubleSided: 1 });
      const hidden = file.extension('KHR_node_visibility', { visible: 0 });
      file.node(file.square({ material }), { name: 7, matrix, ...hidden });
      const lights = [{ type: 'point', intensity: 1e300, range: 1e300, name: null }];
      Object.assign(file.json, file.extension('KHR_lights_punctual', { lights }));
      const lit = file.extension('KHR_lights_punctual', { light: 0 });
      file.add('nodes', { name: 'lamp', extras: { far: 1e300 }, ...lit });
      for (const camera of [
        { type: 'perspective', perspective: { yfov: 1, znear: 1, zfar: 1e300 } },
        { type: 'orthographic', orthographic: { xmag: 1, ymag: 1e300, znear: 0, zfar: 1e300 } },
      ]) {
        file.add('nodes', { camera: file.add('cameras', camera), translation: [1e300, 0, 0] });
      }
    });
    expect([...root.find('7').transform.worldMatrix]).toEqual([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1]);
    expect(root.find('7').visible).toBe(false);
    expect(materials[0]).toMatchObject({ name: '8', doubleSided: true });
    expect(root.find('lamp')).toMatchObject({ range: new PointLight().range, userData: { far: 1e300 } });
    expect(root.cameras.map(({ far }) => Math.fround(far) === Infinity)).toEqual([true, false]);
  });

  test('a matrix with a zero scale, and a chain of 12,000 nodes, load', async () => {
    const { root } = await load((file) => {
      for (let i = 1; i < 12_000; i++) file.add('nodes', { children: [i], translation: [1, 0, 0] });
      file.add('nodes', { name: 'end', matrix: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1] });
    });
    expect(root.find('end').transform.worldPosition).toEqual([12_000, 0, 0]);
  });

  test('dispose frees the assets and takes the root out of its scene', async () => {
    const model = await load((file) => file.node(file.square()));
    const scene = new Scene();
    scene.add(model.root);
    model.dispose();
    expect([...model.meshes, ...model.materials].map(({ disposed }) => disposed)).toEqual([true, true]);
    expect(scene.children).toEqual([]);
    expect(() => model.instantiate()).toThrow(expect.objectContaining({ code: 'disposed' }));
  });
});

describe('extensions', () => {
  test('optional ones that are ignored are listed', async () => {
    const model = await load((file) => {
      file.add('materials', file.extension('ACME_materials_fur'));
      file.unlit([1, 1, 1, 1]);
    });
    expect(model.ignoredExtensions).toEqual(['ACME_materials_fur']);
  });

  test('sheen, specular and an index of refraction make a PhysicalMaterial', async () => {
    const model = await load((file) => {
      const extensions = {
        KHR_materials_sheen: { sheenColorFactor: [1, 0.5, 0], sheenRoughnessFactor: 0.25 },
        KHR_materials_specular: { specularFactor: 0.5, specularColorFactor: [2, 1, 1] },
        KHR_materials_ior: { ior: 2 },
      };
      for (const name in extensions) file.extension(name);
      file.node({ ...file.square(), material: file.add('materials', { extensions }) });
    });
    const { sheenColor, sheenRoughness, specular, specularColor, ior } = model.materials[0];
    expect([sheenColor, sheenRoughness, specular, specularColor, ior]).toEqual([[1, 0.5, 0], 0.25, 0.5, [2, 1, 1], 2]);
    expect(model.ignoredExtensions).toEqual([]);
  });

  test('a hidden node loads hidden', async () => {
    const { root } = await load((file) => file.add('nodes', file.extension('KHR_node_visibility', { visible: false })));
    expect(root.children[0].visible).toBe(false);
  });

  test.each(['EXT_meshopt_compression', 'KHR_meshopt_compression'])('%s is decoded', async (name) => {
    await MeshoptEncoder.ready;
    const plain = new Uint8Array(new Float32Array(SQUARE.positions).buffer);
    const packed = MeshoptEncoder.encodeGltfBuffer(plain, 4, 12, 'ATTRIBUTES');
    const model = await load((file) => {
      const view = file.view(packed);
      const settings = { ...file.json.bufferViews[view], count: 4, byteStride: 12, mode: 'ATTRIBUTES' };
      const bufferView = file.add('bufferViews', { buffer: 1, byteLength: 48, ...file.extension(name, settings) });
      const POSITION = file.add('accessors', { bufferView, componentType: 5126, type: 'VEC3', count: 4 });
      file.node(file.square({ attributes: { POSITION } }));
      const fallback = { byteLength: 48, uri: 'never-read.bin', ...file.extension(name, { fallback: true }) };
      Object.assign(file.json, {
        buffers: [{ byteLength: file.binary().length }, fallback],
        extensionsRequired: [name],
      });
    });
    expect([...model.meshes[0].positions]).toEqual(SQUARE.positions);
  });
});

describe('files as exporters write them', () => {
  test("a primitive with no material gets glTF's default", async () => {
    const [{ material }] = (await load((file) => file.node(file.square()))).meshes;
    expect(material).toBeInstanceOf(StandardMaterial);
    expect(material).toMatchObject({ color: [1, 1, 1, 1], metallic: 1, roughness: 1, alphaMode: 'opaque' });
  });

  test('a wrong accessor min and max are not believed', async () => {
    const { bounds } = await load((file) => {
      const POSITION = file.accessor(SQUARE.positions, 3, { min: [0, 0, 0], max: [0, 0, 0] });
      file.node(file.square({ attributes: { POSITION } }));
    });
    expect(bounds).toEqual({ min: [-0.5, -0.5, 0], max: [0.5, 0.5, 0] });
  });

  test('a byte-order mark, a data URI and a later minor version', async () => {
    const file = new GltfFile();
    file.node(file.square());
    file.json.asset.version = '2.1';
    const text = file.text(`data:application/octet-stream;base64,${Buffer.from(file.binary()).toString('base64')}`);
    const model = await loadGltf(join([new Uint8Array([0xef, 0xbb, 0xbf]), Buffer.from(text)]));
    expect([...model.meshes[0].positions]).toEqual(SQUARE.positions);
  });

  test('factors are clamped, NaN normals are zeroed with a warning, and a spare index is dropped', async () => {
    const model = await load((file) => {
      const material = file.add('materials', {
        pbrMetallicRoughness: { roughnessFactor: 1.0000001, metallicFactor: -1 },
      });
      const indices = file.accessor(new Uint8Array([...SQUARE.indices, 0]), 1);
      file.node(file.square({ material, indices, attributes: { NORMAL: file.accessor(forCorners(NaN, 0, 1), 3) } }));
    });
    expect(model.materials[0]).toMatchObject({ roughness: 1, metallic: 0 });
    expect([...model.meshes[0].geometry.normals]).toEqual(forCorners(0, 0, 1));
    expect([...model.meshes[0].indices]).toEqual(SQUARE.indices);
    expect(model.warnings).toEqual([expect.stringMatching(/NORMAL has NaN/)]);
  });

  test('primitives that share one list of vertices each keep only their own', async () => {
    const { meshes } = await load((file) => {
      const POSITION = file.accessor(
        [0, 1, 2, 3, 4, 5].flatMap((i) => [i, i % 2, 0]),
        3,
      );
      const part = (...order) => ({ attributes: { POSITION }, indices: file.accessor(new Uint8Array(order), 1) });
      file.node([part(0, 1, 2), part(5, 1, 4)]);
    });
    expect([...meshes[1].positions]).toEqual([1, 1, 0, 4, 0, 0, 5, 1, 0]);
    expect([...meshes[1].indices]).toEqual([2, 0, 1]);
    expect(meshes[0].bounds.max).toEqual([2, 1, 0]);
  });

  test('a scene that lists a child beside its parent shows it once, under its parent', async () => {
    const { root } = await load((file) => {
      file.add('nodes', { children: [1], translation: [3, 0, 0] });
      file.add('nodes', { name: 'child' });
      file.add('scenes', { nodes: [0, 1] });
    });
    expect(root.children).toHaveLength(1);
    expect(root.find('child').transform.worldPosition).toEqual([3, 0, 0]);
  });

  test('eight weights that do not sum to 1, on a skeleton outside the scene', async () => {
    const model = await load((file) => {
      const joints = [0, 10, 20, 30, 40].map((x) => file.add('nodes', { translation: [x, 0, 0] }));
      file.add('nodes', { children: joints, translation: [0, 100, 0] });
      const attributes = {
        JOINTS_0: file.accessor(new Uint8Array(forCorners(0, 1, 2, 3)), 4),
        WEIGHTS_0: file.accessor(forCorners(0.2, 0.01, 0.2, 0.2), 4),
        JOINTS_1: file.accessor(new Uint8Array(forCorners(4, 255, 0, 0)), 4),
        WEIGHTS_1: file.accessor(forCorners(0.2, 0, 0, 0), 4),
      };
      const skin = file.add('skins', { joints });
      file.add('scenes', { nodes: [file.node(file.square({ attributes }), { name: 'figure', skin })] });
    });
    const meanX = (0 + 20 + 30 + 40) / 4;
    expect([...model.root.find('figure').pose.deform().subarray(0, 3)]).toEqual(near([meanX - 0.5, 100.5, 0]));
    expect(model.warnings).toEqual([expect.stringMatching(/four strongest/)]);
  });
});

describe('clips', () => {
  test('nodes with one name, or none, are each moved by their own tracks', async () => {
    const { root, animations } = await load((file) => {
      ['bone', 'bone', undefined].forEach((name, i) => {
        file.clip(`clip ${i}`, file.add('nodes', { name }), 'translation', [0], [i + 1, 0, 0]);
      });
    });
    for (const clip of animations) root.player.add(clip);
    expect(root.children.map(({ transform }) => transform.position[0])).toEqual([1, 2, 3]);
  });

  test("a clip from one file plays on another's nodes of the same names", async () => {
    const moves = await load((file) => file.clip('hop', file.add('nodes', { name: 'hips' }), 'scale', [0], [2, 2, 2]));
    const figure = await load((file) => ['head', 'hips'].map((name) => file.add('nodes', { name })));
    figure.root.player.play(moves.animations[0]);
    expect(figure.root.children.map(({ transform }) => transform.scale[0])).toEqual([1, 2]);
  });

  test("a node's weights override its mesh's, and a track moves all the mesh's parts", async () => {
    const { root } = await load((file) => {
      const part = () => file.square({ targets: [{ POSITION: file.accessor(forCorners(0, 0, 8), 3) }] });
      const mesh = file.add('meshes', { primitives: [part(), part()], weights: [0.25] });
      file.add('nodes', { mesh });
      file.clip('smile', file.add('nodes', { mesh, weights: [0.5] }), 'weights', [0, 1], [0, 1]);
    });
    expect(root.children.map((node) => morphWeightsOf(node)[0])).toEqual([0.25, 0.5]);
    root.player.play('smile', { time: 0.75 });
    expect(root.children[1].children.map((part) => part.worldBounds.min[2])).toEqual([6, 6]);
  });
});
