import {
  Dashes, Mesh, MeshInstancer, PerspectiveCamera, PointStyle, Primitive, Scene, UnlitMaterial, quad,
} from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { GltfFile } from '../conformance/gltf-file';
import { fault, sceneDraws, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new PerspectiveCamera({ position: [0, 0, 5] });
const COUNT = 100_000;
const cloud = (more) =>
  new Mesh({ name: 'Cloud', positions: new Float32Array(3 * COUNT), topology: 'points', ...more });

function sceneOf(mesh, material = new UnlitMaterial()) {
  const scene = new Scene();
  scene.add(new Primitive(mesh, { material }));
  return scene;
}

describe('GPU bytes', () => {
  const shades = (channels) => Float32Array.from({ length: channels * COUNT }, (_, i) => (i % 997) / 997);
  const path = Float32Array.from({ length: 3 * COUNT }, (_, i) => i / COUNT);

  test.each([
    ['a point with a colour in bytes', 12 + 4, { colors: new Uint8Array(3 * COUNT).fill(77) }],
    ['a point with a colour in floats', 12 + 8, { colors: shades(3) }],
    ['a point with an alpha too', 12 + 8, { colors: shades(4) }],
    ['an indexed point with a colour', 12 + 8 + 4, { colors: shades(3), indices: new Uint32Array(COUNT) }],
    ['an end of a separate line', 12, { positions: path, topology: 'lines' }],
    ['a vertex of a joined line', 12 + 16, { positions: path, topology: 'line-strip' }],
  ])('%s takes %d', async (_, bytes, options) => {
    const { frame } = await start();
    const mesh = cloud(options);
    const scene = sceneOf(mesh);
    const drawn = frame(scene, camera);
    scene.remove(scene.children[0]);
    mesh.dispose();
    const freed = frame(scene, camera);
    expect((drawn.gpuBytes - freed.gpuBytes) / COUNT).toBeCloseTo(bytes, 0);
    expect([drawn.textures - freed.textures, drawn.bindings - freed.bindings]).toEqual([1, 1]);
  });

  test("a cloud over the device's limit is too large", async () => {
    const { frame } = await start({ limits: { maxBufferSize: 12 * COUNT - 4 } });
    expect(() => frame(sceneOf(cloud()), camera)).toThrow(fault('too-large', 'Cloud'));
  });

  test("a glTF file's quantised attributes stay quantised", async () => {
    const file = new GltfFile();
    file.extension('KHR_mesh_quantization');
    const attributes = {
      TEXCOORD_0: file.accessor(Uint16Array.of(0, 1, 2, 3, 40_000, 5, 6, 65_535), 2, { normalized: true }),
      COLOR_0: file.accessor(new Uint8Array(16).fill(201), 4, { normalized: true }),
      TEXCOORD_1: file.accessor(new Int16Array(8).fill(-32_768), 2),
    };
    file.node(file.square({ attributes }));
    const { gpu, frame } = await start();
    frame(sceneOf((await loadGltf(file.glb())).meshes[0]), camera);
    const formats = sceneDraws(gpu)[0].pipeline.vertexLayouts[0].attributes.map(({ format }) => format);
    expect(formats).toEqual(['float32x3', 'unorm16x2', 'sint16x2', 'unorm8x4']);
  });
});

describe('updateRange', () => {
  test.each(['points', 'triangles'])('keeps the bytes of %s until a colour needs more', async (topology) => {
    const { gpu, frame } = await start();
    const mesh = cloud({ positions: new Float32Array(27), colors: new Uint8Array(27), topology });
    const scene = sceneOf(mesh);
    frame(scene, camera);
    const uploadFor = (red) => {
      mesh.geometry.colors[3] = red;
      mesh.updateRange(1, 1);
      frame(scene, camera);
      return gpu.uploaded('Cloud');
    };
    expect(uploadFor(51 / 255)).toBe(12 + 4);
    expect(uploadFor(1.5)).toBeGreaterThan(9 * (12 + 16));
    expect(uploadFor(0.123)).toBe(12 + 16);
  });
});

describe('draws', () => {
  test('points of one mesh share a draw, whatever their colours and sizes', async () => {
    const { gpu, frame } = await start();
    const [mesh, scene] = [cloud({ positions: [0, 0, 0] }), new Scene()];
    for (const pointSize of [1, 2, 3]) scene.add(new Primitive(mesh, { material: new UnlitMaterial({ pointSize }) }));
    for (const clipPlanes of [[], [{ point: [0, 0, 0], normal: [1, 0, 0] }]]) {
      scene.clipPlanes = clipPlanes;
      frame(scene, camera);
      expect(sceneDraws(gpu).map(({ count, instanceCount }) => [count, instanceCount])).toEqual([[6, 3]]);
    }
  });

  test('a mesh can change between triangles and points, in a primitive and in an instancer', async () => {
    const { gpu, frame } = await start();
    const mesh = quad({ material: new UnlitMaterial() });
    const scene = sceneOf(mesh);
    scene.add(new MeshInstancer(mesh)).add();
    const { buffers, textures } = frame(scene, camera);
    for (const [topology, count] of [['points', 6 * 6], ['triangles', 6]]) {
      mesh.update({ topology });
      frame(scene, camera);
      expect(sceneDraws(gpu).map((draw) => draw.count)).toEqual([count, count]);
    }
    expect(frame(scene, camera)).toMatchObject({ buffers, textures });
  });

  test('new dashes need no pipeline, and upload nothing of the mesh', async () => {
    const { gpu, frame } = await start();
    const material = new UnlitMaterial({ dashes: new Dashes({ length: 1 }) });
    const scene = sceneOf(cloud({ positions: [0, 0, 0, 1, 0, 0], topology: 'lines' }), material);
    frame(scene, camera);
    material.dashes = new Dashes({ ...material.dashes, offset: 0.5 });
    frame(scene, camera);
    expect([gpu.created, gpu.uploaded('Cloud')]).toEqual([[], 0]);
  });
});

describe('styles', () => {
  test('are cloned with their material, and can be taken off', () => {
    const styles = { dashes: new Dashes({ length: 2 }), pointStyle: new PointStyle({ shape: 'round' }) };
    const copy = new UnlitMaterial(styles).clone();
    expect(copy.dashes).toMatchObject({ length: 2, gap: 2, offset: 0 });
    expect(copy.pointStyle).toBe(styles.pointStyle);
    copy.dashes = undefined;
    expect(copy.dashes).toBeUndefined();
  });

  test.each([
    [() => new Dashes({ length: 0 }), 'length'],
    [() => new Dashes({ gap: 1 }), 'length'],
    [() => new Dashes({ length: 1, gap: -1 }), 'gap'],
    [() => new PointStyle({ shape: 'circle' }), 'round'],
    [() => new UnlitMaterial({ dashes: { length: 1 } }), 'new Dashes'],
    [() => new UnlitMaterial({ pointStyle: new Dashes({ length: 1 }) }), 'new PointStyle'],
  ])('%s is refused', (call, words) => {
    expect(call).toThrow(fault('invalid-value', words));
  });
});
