import {
  DirectionalLight, MeshInstancer, PerspectiveCamera, PointLight, Primitive, Scene, Shadow, SpotLight, StandardMaterial,
  Texture, Transform, cube, defineMaterial,
} from 'diptych';
import { useRecorder } from '../support/core.js';
import { RecordingBackend, fakeCanvas } from '../support/recording-backend';

const start = useRecorder();
const MIB = 2 ** 20;
const shadowPasses = (gpu) => gpu.passes.filter(({ label }) => label === 'Shadow').length;
const cameraAt = (x) => new PerspectiveCamera({ position: [x, 2, 40] });
const spotAt = (x) => new SpotLight({ position: [x, 3, 0], direction: [0, -1, 0], range: 6, shadow: new Shadow() });

function stage(...lights) {
  const scene = new Scene();
  const mesh = cube({ material: new StandardMaterial() });
  const boxes = [-10, 0, 10].map((x) => scene.add(new Primitive(mesh, { position: [x, 0, 0] })));
  for (const light of lights) scene.add(light);
  return { scene, mesh, boxes, camera: cameraAt(0) };
}

test('a frame in which nothing moved has no shadow pass, and counts no draw for one', async () => {
  const { renderer, gpu, frame } = await start();
  const { scene, mesh, boxes, camera } = stage(new DirectionalLight({ shadow: new Shadow() }), spotAt(0));
  const texture = new Texture({ width: 1, height: 1, data: [0, 0, 0, 255] });
  mesh.material.texture = texture;
  scene.add(new MeshInstancer(mesh)).add();
  const call = new Transform({ position: [0, 1, 0] });
  const passesAfter = (edit) => {
    edit();
    renderer.drawMesh(call, mesh);
    frame(scene, camera);
    return shadowPasses(gpu);
  };
  expect([passesAfter(() => {}), passesAfter(() => {}), renderer.stats.drawCalls]).toEqual([5, 0, 3]);
  expect(passesAfter(() => boxes[1].transform.setEuler(0, 0, 0))).toBe(0);
  expect(passesAfter(() => (mesh.material.color = '#ff0000'))).toBe(0);
  // A texture's first edit replaces its copy, and with that the bindings of the draws.
  passesAfter(() => texture.update({ data: [5, 5, 5, 255] }));
  expect(passesAfter(() => texture.update({ data: [9, 9, 9, 255] }))).toBe(0);
  expect(passesAfter(() => call.setPosition(0, 1.1, 0))).toBeGreaterThan(1);
});

test("a lamp's map is drawn again only for what is in its reach, wherever the camera goes", async () => {
  const { gpu, frame } = await start();
  const { scene, boxes, camera } = stage(spotAt(-10), spotAt(0), spotAt(10));
  const spare = scene.add(new Primitive(boxes[0].mesh, { position: [0, 30, 0], renderOrder: -1 }));
  const layersAfter = (edit) => {
    edit();
    frame(scene, camera);
    return gpu.passes.filter(({ label }) => label === 'Shadow').map(({ depth }) => depth.layer);
  };
  expect(layersAfter(() => {})).toEqual([0, 1, 2]);
  expect(layersAfter(() => boxes[2].transform.setPosition(10, 1, 0))).toEqual([2]);
  expect(layersAfter(() => (boxes[0].visible = false))).toEqual([0]);
  expect(layersAfter(() => scene.remove(spare))).toEqual([]);
  expect(layersAfter(() => camera.transform.setPosition(12, 0, 8))).toEqual([]);
  expect(layersAfter(() => camera.transform.setPosition(0, 0, 50))).toEqual([]);
});

test('a lamp that blinks makes no texture and no pass, and one that stays off gives its memory back', async () => {
  const { gpu, frame } = await start();
  const lamps = [-10, 0, 10].map((x) => new PointLight({ position: [x, 3, 0], range: 6, shadow: new Shadow() }));
  const { scene, camera } = stage(...lamps);
  const { gpuBytes } = frame(scene, camera);
  for (let i = 0; i < 61; i++) {
    lamps[0].visible = !lamps[0].visible;
    frame(scene, camera);
    expect([gpu.created, shadowPasses(gpu)]).toEqual([[], 0]);
  }
  for (let i = 0; i < 240; i++) frame(scene, camera);
  expect((gpuBytes - frame(scene, camera).gpuBytes) / MIB).toBeCloseTo(6 * 4, 1);
});

describe('four views of one scene', () => {
  const viewsOf = (scene, cameras) =>
    cameras.map((camera, i) => ({ scene, camera, viewport: { x: 16 * i, y: 0, width: 16, height: 16 } }));
  const sunMaps = (gpu) => [...gpu.resources].filter(({ label, width }) => /Sun/.test(label) && width > 1).length;

  test('and one camera share one set of maps', async () => {
    const { gpu, frame } = await start();
    const { scene, camera } = stage(new DirectionalLight({ shadow: new Shadow() }), spotAt(0));
    const views = viewsOf(scene, Array(4).fill(camera));
    const { gpuBytes } = frame(views);
    expect([shadowPasses(gpu), Math.round(gpuBytes / MIB)]).toEqual([4 + 1, 64 + 4]);
    frame(views);
    expect(shadowPasses(gpu)).toBe(0);
  });

  test("share a lamp's maps whatever their cameras, and keep up to two sets of a sun's", async () => {
    const { gpu, frame } = await start();
    const { scene } = stage(spotAt(0));
    const views = viewsOf(scene, [0, 1, 2, 3].map(cameraAt));
    frame(views);
    expect(shadowPasses(gpu)).toBe(1);

    const sunlit = stage(new DirectionalLight({ shadow: new Shadow() })).scene;
    for (const view of views) view.scene = sunlit;
    for (let i = 0; i < 250; i++) frame(views);
    expect([shadowPasses(gpu), sunMaps(gpu)]).toEqual([2 * 4, 3]);
  });

  test('share nothing with a view of other layers', async () => {
    const { gpu, frame } = await start();
    const { scene, camera } = stage(spotAt(0));
    frame(viewsOf(scene, Array(4).fill(camera)).map((view, i) => ({ ...view, layers: i < 2 ? 1 : 3 })));
    expect(shadowPasses(gpu)).toBe(2);
  });
});

test('maps are drawn again after a frame that a broken shader may have voided, and after a loss', async () => {
  const gpu = new RecordingBackend({ compile: ({ label }) => (label === 'Broken' ? { message: 'No.' } : undefined) });
  const { renderer } = await start({ target: fakeCanvas(), backends: [gpu] });
  const { scene, boxes, camera } = stage(spotAt(0));
  const wgsl = 'fn surface(f: Fragment, s: Surface) -> Surface { return s; }';
  const glsl = 'Surface surface(Fragment f, Surface s) { return s; }';
  boxes[0].material = new (defineMaterial({ name: 'Broken', wgsl, glsl }))();
  renderer.on('error', () => {});
  renderer.render(scene, camera);
  await renderer.readPixels();
  expect(shadowPasses(gpu)).toBe(2);

  boxes[0].material = undefined;
  gpu.reset();
  gpu.lose();
  await new Promise((resolve) => renderer.on('restored', resolve));
  expect([shadowPasses(gpu), gpu.faults]).toEqual([1, []]);
});
