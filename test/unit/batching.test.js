import {
  DirectionalLight, Group, OrthographicCamera, Primitive, Scene, StandardMaterial, Texture, Transform, UnlitMaterial,
  cube, quad,
} from 'diptych';
import { instancesDrawn, sceneDraws, useRecorder } from '../support/core.js';

const start = useRecorder();
/** Sees from −100 to 100 across and up. */
const overview = () => new OrthographicCamera({ height: 200, position: [0, 0, 100] });
const palette = (count) => Array.from({ length: count }, (_, i) => new StandardMaterial({ color: [i / count, 0, 0] }));
const meshesDrawn = (gpu) => sceneDraws(gpu).map(({ indexBuffer }) => indexBuffer.label.match(/"(.*)"/)[1]);
const pipelinesMade = (gpu) => gpu.created.filter(({ kind }) => kind === 'pipeline');

function crowd(count, materials) {
  const scene = new Scene();
  scene.add(new DirectionalLight());
  const mesh = cube({ name: 'Crate' });
  const primitives = Array.from({ length: count }, (_, i) => {
    const position = [(i % 100) - 50, Math.floor(i / 100) - 50, 0];
    return scene.add(new Primitive(mesh, { material: materials[i % materials.length], position }));
  });
  return { scene, mesh, primitives, camera: overview() };
}

test('10,000 primitives with one mesh and 8 materials take at most 8 draws and one mesh upload', async () => {
  const { gpu, frame } = await start();
  const { scene, camera } = crowd(10_000, palette(8));
  const stats = frame(scene, camera);
  expect(sceneDraws(gpu).length).toBeLessThanOrEqual(8);
  expect(instancesDrawn(gpu)).toBe(10_000);
  expect(stats).toMatchObject({ drawCalls: sceneDraws(gpu).length, triangles: 120_000 });
  const ofMesh = ({ label }) => label.includes('Crate');
  expect(gpu.created.filter(ofMesh).map(({ usage }) => usage)).toEqual(['vertex', 'index']);
  expect(gpu.uploads.filter(ofMesh)).toHaveLength(2);
});

test.each([1, 0.5])('an unchanged frame at opacity %d uploads nothing and creates nothing', async (opacity) => {
  const { gpu, frame } = await start();
  const texture = new Texture({ width: 1, height: 1, data: [0, 0, 0, 255] });
  const { scene, camera } = crowd(500, palette(8).map((material) => Object.assign(material, { opacity, texture })));
  frame(scene, camera);
  expect(frame(scene, camera).uploadedBytes).toBe(0);
  expect([gpu.uploads, gpu.created, instancesDrawn(gpu)]).toEqual([[], [], 500]);
});

test('moving one primitive uploads one instance, and moving the camera none', async () => {
  const { gpu, frame } = await start();
  const { scene, camera, primitives } = crowd(1000, palette(8));
  frame(scene, camera);
  primitives[500].transform.setPosition(1, 2, 3);
  frame(scene, camera);
  expect(gpu.uploaded()).toBe(sceneDraws(gpu)[0].pipeline.vertexLayouts[1].stride);
  camera.transform.setPosition(1, 1, 100);
  frame(scene, camera);
  expect([gpu.uploaded(/Instances|Crate/), gpu.created]).toEqual([0, []]);
});

test('a mesh updated in place reuses its buffers', async () => {
  const { gpu, frame } = await start();
  const { scene, camera, mesh } = crowd(10, palette(1));
  frame(scene, camera);
  mesh.update({ positions: mesh.positions.map((value) => 2 * value) });
  frame(scene, camera);
  expect(gpu.uploaded('Crate')).toBeGreaterThan(0);
  expect(gpu.created).toEqual([]);
});

test('stats count what the backend was given', async () => {
  const { gpu, frame } = await start();
  const { scene, camera, primitives } = crowd(10, palette(2));
  frame(scene, camera);
  primitives[0].mesh = quad();
  const stats = frame(scene, camera);
  const { buffer, texture, bindings, pipeline } = gpu.live;
  // Here every texture has one level and four bytes to a sample.
  const sizeOf = ({ size, width, height, samples }) => size ?? (4 * width * height * samples || 0);
  const gpuBytes = [...gpu.resources].reduce((sum, resource) => sum + sizeOf(resource), 0);
  const live = { buffers: buffer, textures: texture, bindings, pipelines: pipeline };
  expect(stats).toEqual({ drawCalls: 2, triangles: 9 * 12 + 2, uploadedBytes: gpu.uploaded(), gpuBytes, ...live });
});

describe('culling', () => {
  test('draws what reaches into view, and follows the camera', async () => {
    const { gpu, frame } = await start();
    const { scene, camera } = crowd(10_000, palette(8));
    // Out to 9.6 lie parts of the cubes at −10 to 10. The next are 0.9 beyond, which is more than a cube's radius.
    camera.height = 19.2;
    frame(scene, camera);
    expect(instancesDrawn(gpu)).toBe(21 * 21);
    camera.transform.lookAt([0, 0, 200]);
    expect(frame(scene, camera).drawCalls).toBe(0);
  });

  test("allows for a parent's scale and for a mesh that has grown", async () => {
    const { frame } = await start();
    const scene = new Scene();
    const parent = scene.add(new Group({ position: [150, 0, 0] }));
    const { mesh } = parent.add(new Primitive(cube({ material: new UnlitMaterial() })));
    const draws = () => frame(scene, overview()).drawCalls;
    expect(draws()).toBe(0);
    parent.transform.setScale(120, 1, 1);
    expect(draws()).toBe(1);
    parent.transform.setScale(1);
    expect(draws()).toBe(0);
    mesh.update({ positions: cube({ size: 120 }).positions });
    expect(draws()).toBe(1);
  });

  test('each view has its own list, and neither disturbs the other', async () => {
    const { gpu, frame } = await start();
    const { scene, camera } = crowd(10_000, palette(2));
    const close = Object.assign(overview(), { height: 3.2 });
    const views = [{ scene, camera }, { scene, camera: close, viewport: { x: 0, y: 0, width: 16, height: 16 } }];
    frame(views);
    expect(frame(views).uploadedBytes).toBe(0);
    expect(instancesDrawn(gpu)).toBe(10_000 + 5 * 5);
    expect(gpu.presented).toHaveLength(1);
  });
});

describe('order', () => {
  const glass = new UnlitMaterial({ opacity: 0.5 });
  const solid = new UnlitMaterial();

  test('the effective material alone picks the pass: opaque first, then the rest from back to front', async () => {
    const { gpu, frame } = await start();
    const scene = new Scene();
    scene.add(new Primitive(quad({ name: 'near', material: solid }), { material: glass, position: [0, 0, 2] }));
    scene.add(new Primitive(quad({ name: 'far', material: glass })));
    scene.add(new Primitive(quad({ name: 'wall', material: glass }), { material: solid, position: [0, 0, 1] }));
    frame(scene, overview());
    expect(meshesDrawn(gpu)).toEqual(['wall', 'far', 'near']);
    expect(sceneDraws(gpu).map(({ pipeline }) => !!pipeline.blend)).toEqual([false, true, true]);
  });

  test('only neighbours in depth share a transparent draw', async () => {
    const { gpu, frame } = await start();
    const scene = new Scene();
    const meshes = { a: quad({ name: 'a', material: glass }), b: quad({ name: 'b', material: glass }) };
    for (const [z, name] of [...'aabaaa'].entries()) scene.add(new Primitive(meshes[name], { position: [0, 0, z] }));
    frame(scene, overview());
    expect(meshesDrawn(gpu)).toEqual(['a', 'b', 'a']);
    expect(sceneDraws(gpu).map(({ instanceCount }) => instanceCount)).toEqual([2, 1, 3]);
  });
});

describe('drawMesh', () => {
  test('calls are culled and instanced, and are gone from the frame after', async () => {
    const { renderer, gpu, frame } = await start();
    const mesh = cube({ material: new UnlitMaterial() });
    const transform = new Transform();
    for (let i = 0; i < 1000; i++) renderer.drawMesh(transform.setPosition(i % 2 ? 0 : 500, 0, 0), mesh);
    expect([frame(new Scene(), overview()).drawCalls, instancesDrawn(gpu)]).toEqual([1, 500]);
    expect(frame(new Scene(), overview()).drawCalls).toBe(0);
  });

  test('the same calls in the next frame create nothing, and upload no geometry', async () => {
    const { renderer, gpu, frame } = await start();
    const { scene, camera } = crowd(0, []);
    const mesh = cube({ name: 'Crate', material: new UnlitMaterial() });
    for (let i = 0; i < 3; i++) {
      renderer.drawMesh(new Transform(), mesh);
      frame(scene, camera);
    }
    expect([gpu.created, gpu.uploaded('Crate'), instancesDrawn(gpu)]).toEqual([[], 0, 1]);
  });
});

describe('prepare', () => {
  test('draws nothing, and leaves the first frame nothing to compile, even for what was out of view', async () => {
    const { renderer, gpu, frame } = await start();
    const materials = [...palette(2), new UnlitMaterial({ opacity: 0.5 })];
    const { scene, camera, primitives } = crowd(3, materials);
    primitives[2].transform.setPosition(500, 0, 0);
    gpu.reset();
    await renderer.prepare(scene, camera);
    expect([sceneDraws(gpu), gpu.presented]).toEqual([[], []]);
    primitives[2].transform.setPosition(0, 0, 0);
    frame(scene, camera);
    expect([pipelinesMade(gpu), gpu.uploaded('Crate'), instancesDrawn(gpu)]).toEqual([[], 0, 3]);
  });

  test('200 materials show with no compile, and then change colour with no new resource', async () => {
    const { renderer, gpu, frame } = await start();
    const materials = palette(200);
    const { scene, camera, primitives } = crowd(200, materials);
    for (const primitive of primitives) primitive.visible = false;
    await renderer.prepare(scene, camera);
    for (const primitive of primitives) primitive.visible = true;
    frame(scene, camera);
    expect([pipelinesMade(gpu), instancesDrawn(gpu)]).toEqual([[], 200]);
    for (const material of materials) material.color = '#00ff00';
    frame(scene, camera);
    expect(gpu.created).toEqual([]);
    expect(gpu.uploaded()).toBeGreaterThanOrEqual(200 * 16);
  });
});

test('no shader follows the limits that a device reports', async () => {
  const shadersUnder = async (limits) => {
    const { gpu, frame } = await start({ limits });
    const { scene, camera } = crowd(1025, palette(8));
    frame(scene, camera);
    return pipelinesMade(gpu).map(({ vertexShader, fragmentShader }) => [vertexShader, fragmentShader]);
  };
  const modest = await shadersUnder({ maxBufferSize: 2 ** 20 });
  expect(modest).not.toEqual([]);
  expect(await shadersUnder({ maxBufferSize: 2 ** 31, maxTextureSize: 16_384 })).toEqual(modest);
});
