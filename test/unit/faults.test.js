import {
  DirectionalLight, Group, MeshInstancer, PerspectiveCamera, PointLight, Primitive, RenderTarget, Scene, Shadow,
  Texture, Transform, UnlitMaterial, cube, quad,
} from 'diptych';
import { fault, instancesDrawn, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new PerspectiveCamera({ position: [0, 0, 5] });

/** A scene with one sound primitive, and a sound mesh that is yet to be added. */
function setting() {
  const scene = new Scene();
  scene.add(new Primitive(quad({ material: new UnlitMaterial() })));
  const texture = new Texture({ name: 'Wood', width: 1, height: 1, data: [0, 0, 0, 255] });
  const material = new UnlitMaterial({ name: 'Paint', texture });
  return { scene, texture, material, mesh: cube({ name: 'Crate', material }) };
}

const DRAWERS = [
  ['a primitive', (scene, mesh) => void scene.add(new Primitive(mesh))],
  ['an instancer', (scene, mesh) => void scene.add(new MeshInstancer(mesh)).add({})],
  ['drawMesh', (scene, mesh) => (renderer) => renderer.drawMesh(new Transform(), mesh)],
];
const FAULTS = [
  ['no material', ({ mesh }) => (mesh.material = undefined), 'no-material', '"Crate"'],
  ['a disposed mesh', ({ mesh }) => mesh.dispose(), 'disposed', '"Crate"'],
  ['a disposed material', ({ material }) => material.dispose(), 'disposed', '"Paint"'],
  ['a disposed texture', ({ texture }) => texture.dispose(), 'disposed', '"Wood"'],
];

describe.each(DRAWERS)('%s', (_, place) => {
  describe.each([['from the start', 0], ['after a sound frame', 1]])('%s', (__, soundFrames) => {
    test.each(FAULTS)('with %s is skipped, and a finished frame throws once', async (___, spoil, code, name) => {
      const { renderer, gpu, frame } = await start();
      const parts = setting();
      const eachFrame = place(parts.scene, parts.mesh);
      const draw = () => {
        eachFrame?.(renderer);
        frame(parts.scene, camera);
      };
      if (soundFrames) draw();
      spoil(parts);
      expect(draw).toThrow(fault(code, name));
      expect([instancesDrawn(gpu), gpu.presented.length]).toEqual([1, 1]);
      draw();
      expect(instancesDrawn(gpu)).toBe(1);
    });
  });
});

test('a primitive with no material is named, and draws as soon as its mesh has one', async () => {
  const { gpu, frame } = await start();
  const { scene, material } = setting();
  const { mesh } = scene.add(new Primitive(cube(), { name: 'Bare' }));
  expect(() => frame(scene, camera)).toThrow(fault('no-material', 'Primitive "Bare"'));
  mesh.material = material;
  frame(scene, camera);
  expect(instancesDrawn(gpu)).toBe(2);
});

test('two faults are thrown one after the other', async () => {
  const { frame } = await start();
  const { scene, mesh } = setting();
  scene.add(new Primitive(mesh)).mesh.dispose();
  scene.add(new Primitive(cube()));
  const codes = [0, 1, 2].map(() => {
    try {
      return frame(scene, camera) && 'none';
    } catch ({ code }) {
      return code;
    }
  });
  expect([codes.slice(0, 2).sort(), codes[2]]).toEqual([['disposed', 'no-material'], 'none']);
});

describe.each([
  ['point lights', () => new PointLight(), 'too-many-lights', '744'],
  ['directional lights', () => new DirectionalLight(), 'too-many-lights', '992'],
  ['primitives with no material', () => new Primitive(cube()), 'no-material', '1000 faults'],
])('a thousand %s', (_, create, code, count) => {
  test('are one error that counts them, which ends with its cause and comes again with it', async () => {
    const { frame } = await start();
    const { scene } = setting();
    const crowd = new Group();
    for (let i = 0; i < 1000; i++) crowd.add(create());
    for (let round = 0; round < 2; round++) {
      scene.add(crowd);
      expect(() => frame(scene, camera)).toThrow(fault(code, count));
      frame(scene, camera);
      scene.remove(crowd);
      frame(scene, camera);
    }
  });
});

test('lights that pass the limit one at a time are one error, as are shadows', async () => {
  const { frame } = await start();
  const { scene } = setting();
  const codes = [];
  for (let i = 0; i < 270; i++) {
    scene.add(new PointLight({ shadow: i < 20 ? new Shadow({ size: 64 }) : undefined }));
    try {
      frame(scene, camera);
    } catch ({ code }) {
      codes.push(code);
    }
  }
  expect(codes).toEqual(['too-many-shadows', 'too-many-lights']);
});

test('a fault whose cause is gone before its turn is never thrown', async () => {
  const { frame } = await start();
  const { scene, mesh } = setting();
  const faulty = [scene.add(new Primitive(mesh)), scene.add(new Primitive(cube()))];
  mesh.dispose();
  expect(() => frame(scene, camera)).toThrow();
  for (const primitive of faulty) scene.remove(primitive);
  expect(() => frame(scene, camera)).not.toThrow();
});

test('a fault is not told again because other scenes and cameras are drawn in between', async () => {
  const { frame } = await start();
  const { scene } = setting();
  scene.add(new Primitive(cube()));
  expect(() => frame(scene, camera)).toThrow(fault('no-material'));
  frame(setting().scene, camera);
  frame([{ scene, camera, layers: 0b10, target: new RenderTarget({ width: 1, height: 1 }) }]);
  frame(scene, new PerspectiveCamera({ position: [0, 0, -5] }));
  expect(() => frame(scene, camera)).not.toThrow();
});

test("a capture's fault goes to its own caller, and not to the frames that are drawn meanwhile", async () => {
  const { renderer, frame } = await start();
  const faulty = new Scene();
  faulty.add(new Primitive(cube()));
  const capturing = renderer.capture(faulty, camera, { width: 4, height: 4 });
  frame(setting().scene, camera);
  await expect(capturing).rejects.toEqual(fault('no-material'));
});

test('a camera whose planes have crossed costs only its own view', async () => {
  const { gpu, frame } = await start();
  const { scene } = setting();
  const broken = Object.assign(new PerspectiveCamera({ name: 'Crossed' }), { near: 10, far: 1 });
  expect(() => frame([{ scene, camera: broken }, { scene, camera }])).toThrow(fault('invalid-value', '"Crossed"'));
  expect(instancesDrawn(gpu)).toBe(1);
});

test('a target may show in the scene that is drawn into it', async () => {
  const { gpu, frame } = await start();
  const { scene } = setting();
  const target = new RenderTarget({ width: 8, height: 8 });
  scene.add(new Primitive(cube({ material: new UnlitMaterial({ texture: target }) })));
  frame([{ scene, camera, target }, { scene, camera }]);
  expect(instancesDrawn(gpu)).toBe(4);
});

test('wrong arguments throw at once, and say which', async () => {
  const { renderer } = await start();
  const { scene, mesh, texture } = setting();
  expect(() => renderer.render(scene)).toThrow(fault('invalid-value', 'camera'));
  expect(() => renderer.render(camera, scene)).toThrow(fault('invalid-value', 'scene'));
  expect(() => renderer.render([{ scene, camera, target: texture }])).toThrow(fault('invalid-value', 'target'));
  expect(() => renderer.render([{ scene, camera, viewport: [8, 8] }])).toThrow(fault('invalid-value', 'viewport'));
  expect(() => renderer.drawMesh(Array(16).fill(NaN), mesh)).toThrow(fault('invalid-value', 'matrix'));
  expect(() => renderer.drawMesh(new Transform(), scene)).toThrow(fault('invalid-value', 'mesh'));
});
