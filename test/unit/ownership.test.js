import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  AssetManager, PerspectiveCamera, Primitive, RenderTarget, Scene, Texture, Transform, UnlitMaterial, cube,
} from 'diptych';
import { instancesDrawn, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new PerspectiveCamera({ position: [0, 0, 5] });
const held = (gpu, name) => [...gpu.resources].filter(({ label }) => label.includes(`"${name}"`)).length;

function crate() {
  const texture = new Texture({ name: 'Wood', width: 1, height: 1, data: [0, 0, 0, 255] });
  const material = new UnlitMaterial({ texture });
  const mesh = cube({ name: 'Crate', material });
  const scene = new Scene();
  return { texture, material, mesh, scene, primitive: scene.add(new Primitive(mesh)) };
}

test('removing a primitive disposes nothing, and its return uploads no asset again', async () => {
  const { gpu, frame } = await start();
  const { texture, material, mesh, scene, primitive } = crate();
  frame(scene, camera);
  scene.remove(primitive);
  expect(frame(scene, camera).drawCalls).toBe(0);
  expect([mesh.disposed, material.disposed, texture.disposed]).toEqual([false, false, false]);
  scene.add(primitive);
  expect([frame(scene, camera).drawCalls, gpu.uploaded(/Crate|Wood/)]).toEqual([1, 0]);
});

test('primitives in two scenes and drawMesh share one copy of a mesh', async () => {
  const { renderer, gpu, frame } = await start();
  const { mesh, scene } = crate();
  const other = new Scene();
  other.add(new Primitive(mesh, { material: new UnlitMaterial() }));
  renderer.drawMesh(new Transform(), mesh);
  frame([{ scene, camera }, { scene: other, camera }]);
  expect([instancesDrawn(gpu), held(gpu, 'Crate')]).toEqual([3, 2]);
});

test('drawing with an override changes neither the mesh nor either material', async () => {
  const { renderer, frame } = await start();
  const { material, mesh, scene, primitive } = crate();
  const override = (primitive.material = new UnlitMaterial({ opacity: 0.5 }));
  const state = () => JSON.stringify([mesh, mesh.geometry, mesh.material.id, material, override]);
  const before = state();
  renderer.drawMesh(new Transform({ scale: [-1, 1, 1] }), mesh, override);
  frame(scene, camera);
  expect(state()).toBe(before);
});

test("disposing an asset frees its copy on every renderer, and a manager's disposal does too", async () => {
  const recorders = [await start(), await start()];
  const { texture, mesh, scene } = crate();
  const copies = () => recorders.map(({ gpu }) => [held(gpu, 'Crate'), held(gpu, 'Wood')]);
  for (const { frame } of recorders) frame(scene, camera);
  expect(copies()).toEqual([[2, 1], [2, 1]]);
  mesh.dispose();
  expect(copies()).toEqual([[0, 1], [0, 1]]);
  const assets = new AssetManager();
  assets.add('wood', texture);
  assets.dispose();
  expect(copies()).toEqual([[0, 0], [0, 0]]);
});

test('assets added, drawn and disposed again and again leave the device as it was', async () => {
  const { gpu, frame } = await start();
  const scene = new Scene();
  const cycle = () => {
    const crates = Array.from({ length: 100 }, crate);
    for (const { primitive } of crates) scene.add(primitive);
    frame(scene, camera);
    for (const { primitive, mesh, material, texture } of crates) {
      scene.remove(primitive);
      for (const asset of [mesh, material, texture]) asset.dispose();
    }
    frame(scene, camera);
    return gpu.live;
  };
  const settled = cycle();
  expect([cycle(), cycle()]).toEqual([settled, settled]);
  expect(settled.buffer + settled.texture + settled.bindings).toBeLessThan(20);
});

test('an asset in no manager loses its copy when it is collected', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { gpu, frame } = await start();
  const scene = new Scene();
  (() => {
    const primitive = scene.add(crate().primitive);
    frame(scene, camera);
    scene.remove(primitive);
  })();
  frame(scene, camera);
  const copies = () => held(gpu, 'Crate') + held(gpu, 'Wood');
  expect(copies()).toBe(3);
  for (let tries = 0; copies() && tries < 20; tries++) {
    collect();
    await new Promise((resolve) => setTimeout(resolve));
  }
  expect(copies()).toBe(0);
});

test('disposing one renderer frees all that it held, and harms neither the assets nor another renderer', async () => {
  const [first, second] = [await start(), await start()];
  const { scene, mesh } = crate();
  first.frame(scene, camera);
  second.frame(scene, camera);
  first.renderer.dispose();
  expect([first.gpu.resources.size, mesh.disposed]).toEqual([0, false]);
  expect(second.frame(scene, camera)).toMatchObject({ drawCalls: 1, uploadedBytes: 0 });
});

test('a renderer that missed frames still gets every change', async () => {
  const [quick, slow] = [await start(), await start()];
  const { scene, primitive } = crate();
  const instanceData = ({ gpu }) => [...gpu.resources].find(({ label }) => label === 'Instances').bytes;
  slow.frame(scene, camera);
  for (const x of [0.25, 0.5]) {
    primitive.transform.setPosition(x, 0, 0);
    quick.frame(scene, camera);
  }
  slow.frame(scene, camera);
  expect(new Float32Array(instanceData(slow).buffer)[3]).toBe(0.5);
  expect(instanceData(slow)).toEqual(instanceData(quick));
});

test('immediate calls wait for a frame on the screen, and are redrawn after a resize', async () => {
  const { renderer, gpu, frame } = await start();
  const scene = new Scene();
  renderer.drawMesh(new Transform(), crate().mesh);
  expect(frame([{ scene, camera, target: new RenderTarget({ width: 4, height: 4 }) }]).drawCalls).toBe(0);
  expect(frame(scene, camera).drawCalls).toBe(1);
  gpu.reset();
  renderer.setSize(32, 32);
  expect(instancesDrawn(gpu)).toBe(1);
});

test("an image over the device's limit is drawn smaller, with one event", async () => {
  const { renderer, frame } = await start({ limits: { maxTextureSize: 64 } });
  const events = [];
  renderer.on('downscale', ({ texture, width, height }) => events.push([texture.name, width, height]));
  const { texture, scene } = crate();
  texture.update({ width: 256, height: 8, data: new Uint8Array(4 * 256 * 8) });
  frame(scene, camera);
  expect(frame(scene, camera).drawCalls).toBe(1);
  await renderer.finish();
  expect([events, texture.width]).toEqual([[['Wood', 64, 2]], 256]);
});
