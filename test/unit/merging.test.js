import { jest } from '@jest/globals';
import {
  ClipCap, DirectionalLight, Group, OrthographicCamera, Primitive, Scene, Shadow, StandardMaterial, Texture,
  UnlitMaterial,
  cube, defineMaterial, quad,
} from 'diptych';
import fc from 'fast-check';
import { Gpu } from '../../src/gpu/gpu';
import { Bin } from '../../src/scene/bin';
import { fault, sceneDraws, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new OrthographicCamera({ height: 4000, position: [0, 0, 50] });
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function assembly(count, materialFor = (i) => new UnlitMaterial({ color: [i / count, 0, 0] })) {
  const scene = new Scene();
  const partAt = (i) => new Primitive(cube(), { material: materialFor(i), position: [i, 0, 0] });
  const parts = times(count, (i) => scene.add(partAt(i)));
  return { scene, parts };
}

/** Each drawn triangle, as its first vertex's x in the world and its material's red. It runs the shader's look-ups. */
function trianglesDrawn(gpu) {
  const floats = ({ bytes }, offset = 0) => new Float32Array(bytes.buffer, offset);
  return sceneDraws(gpu).flatMap((draw) => {
    const { pipeline, ranges, indexBuffer, indexFormat, vertexBuffers, vertexOffsets, bindings } = draw;
    const indices = new (indexFormat === 'uint16' ? Uint16Array : Uint32Array)(indexBuffer.bytes.buffer);
    const [vertices, stride] = [floats(vertexBuffers[0]), pipeline.vertexLayouts[0].stride / 4];
    const page = floats(bindings[1].resources[0]);
    const spans = ranges ? times(ranges.length, (i) => [ranges.firsts[i], ranges.counts[i]]) : [[0, draw.count]];
    const corners = spans.flatMap(([first, count]) => times(count / 3, (i) => stride * indices[first + 3 * i]));
    return times(draw.instanceCount, (instance) => corners.map((at) => {
      const records = ranges
        ? gpu.slotRecords.get(bindings[2].resources[0].texture)
        : floats(vertexBuffers[1], vertexOffsets[1]);
      const record = records.subarray(16 * (ranges ? vertices[at + stride - 1] : instance));
      return `${record[0] * vertices[at] + record[3]} ${page[(page.length / 64) * (record[15] >> 3)]}`;
    })).flat();
  }).sort();
}

function keepSlotRecords(gpu) {
  const { writeTexture } = Gpu.prototype;
  gpu.slotRecords = new Map();
  jest.spyOn(Gpu.prototype, 'writeTexture').mockImplementation(function (texture, source, region) {
    const { y = 0, height } = region;
    if (!gpu.slotRecords.has(texture.handle)) gpu.slotRecords.set(texture.handle, new Float32Array(source.data.length));
    gpu.slotRecords.get(texture.handle).set(source.data.subarray(16 * y, 16 * (y + height)), 16 * y);
    writeTexture.call(this, texture, source, region);
  });
}

afterEach(() => jest.restoreAllMocks());

test('1,000 different meshes with one material take two draws, and a steady frame looks at none of them', async () => {
  const { frame } = await start();
  const material = new UnlitMaterial();
  const { scene } = assembly(1000, () => material);
  const empty = frame(new Scene(), camera);
  expect(frame(scene, camera)).toMatchObject({ drawCalls: empty.drawCalls + 2, triangles: 12_000 });
  const looks = jest.spyOn(Bin.prototype, 'updateState');
  expect([frame(scene, camera).uploadedBytes, looks.mock.calls.length]).toEqual([0, 0]);
});

test('parts are culled and hidden one by one, and an edit uploads what it touches', async () => {
  const { frame } = await start();
  const { scene, parts } = assembly(500);
  const { buffers, drawCalls } = frame(scene, camera);
  expect([buffers < 30, drawCalls < 12]).toEqual([true, true]);
  for (let i = 0; i < 500; i += 5) parts[i].visible = false;
  expect(frame(scene, camera)).toMatchObject({ triangles: 12 * 400, drawCalls });
  parts[1].transform.setPosition(1e5, 0, 0);
  parts[2].transform.setPosition(1, 1, 0);
  parts[498].transform.setPosition(1, 2, 0);
  expect(frame(scene, camera)).toMatchObject({ triangles: 12 * 399, uploadedBytes: 2 * 64 });
  parts[3].material.color = '#123456';
  expect(frame(scene, camera).uploadedBytes).toBeLessThan(100);
});

test('replacing one mesh in each frame uploads a few times as much as those meshes in all', async () => {
  const { frame } = await start();
  const material = new UnlitMaterial();
  const { scene, parts } = assembly(1000, () => material);
  const each = frame(scene, camera).uploadedBytes / 1000;
  let uploaded = 0;
  for (let i = 0; i < 300; i++) {
    parts[i].mesh.dispose();
    parts[i].mesh = cube();
    uploaded += frame(scene, camera).uploadedBytes;
  }
  expect(uploaded).toBeLessThan(6 * 300 * each);
  expect(frame(scene, camera).drawCalls).toBeLessThan(45);
});

test('parts that keep changing stay out, and are merged again once they rest', async () => {
  const { frame } = await start();
  const paints = [new UnlitMaterial(), new UnlitMaterial()];
  const { scene, parts } = assembly(40, () => paints[0]);
  const { drawCalls } = frame(scene, camera);
  const swapped = times(4, (i) => {
    for (const part of parts) part.material = paints[(i + 1) % 2];
    return frame(scene, camera);
  });
  expect(swapped.map((stats) => stats.drawCalls)).toEqual(times(4, () => drawCalls + 39));
  expect(swapped[3].uploadedBytes).toBeLessThan(41 * 64);
  expect(times(256, () => frame(scene, camera)).at(-1).drawCalls).toBe(drawCalls);
});

test.each([
  ['disposing the meshes', ({ parts }) => parts.forEach(({ mesh }) => mesh.dispose())],
  ['removing the nodes', ({ scene, parts }) => parts.forEach((part) => scene.remove(part))],
])('%s frees their shared buffers with no further frame', async (_, end) => {
  const { renderer, frame } = await start();
  const made = assembly(40);
  const { buffers } = frame(made.scene, camera);
  end(made);
  expect(renderer.stats.buffers).toBe(buffers - 2);
});

test.each([
  ['mesh', (part) => part.mesh],
  ['material', (part) => part.material],
  ['texture', (part) => part.material.texture],
])('a disposed %s is named, and the other parts are drawn', async (_, assetOf) => {
  const { renderer, frame } = await start();
  const texel = { width: 1, height: 1, data: [0, 0, 0, 255] };
  const { scene, parts } = assembly(40, () => new UnlitMaterial({ texture: new Texture(texel) }));
  frame(scene, camera);
  assetOf(parts[0]).dispose();
  expect(() => frame(scene, camera)).toThrow(fault('disposed', `${assetOf(parts[0])}`));
  expect(renderer.stats.triangles).toBe(12 * 39);
});

test('caps, custom shaders and a view with a material of its own draw parts one by one', async () => {
  const { gpu, frame } = await start();
  const isMerged = (...view) => (frame(...view), sceneDraws(gpu).some(({ ranges }) => ranges));
  const { scene } = assembly(40);
  expect(isMerged(scene, camera)).toBe(true);
  expect(isMerged([{ scene, camera, material: new UnlitMaterial() }])).toBe(false);
  expect(sceneDraws(gpu)).toHaveLength(40);
  scene.clipPlanes = [{ point: [0, 0, 0], normal: [0, 0, -1] }];
  times(260, () => frame(scene, camera));
  expect(isMerged(scene, camera)).toBe(true);
  scene.clipCap = new ClipCap();
  expect(isMerged(scene, camera)).toBe(false);
  const Look = defineMaterial({ wgsl: 'fn surface() {}' });
  expect(isMerged(assembly(40, () => new Look()).scene, camera)).toBe(false);
});

test('a shadow map takes one draw for all colours, and is kept while the parts are still', async () => {
  const { gpu, frame } = await start();
  const { scene, parts } = assembly(200, (i) => new StandardMaterial({ color: [i / 200, 0, 0] }));
  const shadowDraws = () => {
    frame(scene, camera);
    return gpu.passes.filter(({ label }) => label === 'Shadow').flatMap(({ draws }) => draws).length;
  };
  scene.add(new DirectionalLight({ shadow: new Shadow({ cascades: 1, size: 64 }) }));
  expect([shadowDraws(), shadowDraws()]).toEqual([1, 0]);
  parts[9].transform.setPosition(9, 1, 0);
  expect(shadowDraws()).toBe(1);
});

test('after any edits, the triangles that are drawn are those of the parts', async () => {
  const { gpu, frame } = await start();
  keepSlotRecords(gpu);
  const EDITS = {
    hide: (part) => (part.visible = !part.visible),
    move: (part, value) => part.transform.setPosition(value, 0, 0),
    mirror: (part) => part.transform.setScale(-part.transform.scale[0], 1, 1),
    paint: (part, value) => (part.mesh.material.color = [value / 64, 0, 0]),
    swapDefault: (part, value) => (part.mesh.material = new UnlitMaterial({ color: [value / 64, 0, 0] })),
    override: (part, value) => (part.material = new UnlitMaterial({ color: [value / 64, 0, 0] })),
    fade: (part) => (part.mesh.material.opacity = 0.5),
    reshape: (part) => part.mesh.update({ positions: part.mesh.positions.map((value) => 2 * value) }),
    copy: (part) => part.parent.add(new Primitive(part.mesh)),
    remove: (part) => part.parent.remove(part),
    addMany: (part) => times(33, () => part.parent.add(new Primitive(quad({ material: new UnlitMaterial() })))),
  };
  const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(), fc.nat(64), fc.integer({ min: 1, max: 25 }));
  fc.assert(fc.property(fc.array(edit, { minLength: 4, maxLength: 8 }), (edits) => {
    const scene = new Scene();
    const group = scene.add(new Group());
    times(250, (i) => group.add(new Primitive(quad({ material: new UnlitMaterial() }), { position: [i, 0, 0] })));
    for (const [name, first, value, count] of edits) {
      for (let i = 0; i < (name === 'addMany' ? 1 : count); i++) {
        EDITS[name](group.children[(first + i) % group.children.length], value);
      }
      frame(scene, camera);
      const shown = group.children.filter(({ visible }) => visible);
      const expected = shown.flatMap(({ mesh, material = mesh.material, transform: { scale, position } }) =>
        [0, 3].map((at) => `${scale[0] * mesh.positions[3 * mesh.indices[at]] + position[0]} ${material.color[0]}`));
      expect(trianglesDrawn(gpu)).toEqual(expected.sort());
    }
  }), { seed: 1, numRuns: 15 });
});
