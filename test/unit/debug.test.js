import * as D from 'diptych';
import { explain, explainDraws, explainMemory } from 'diptych/debug';
import { fault, sceneDraws, useRecorder } from '../support/core.js';

const start = useRecorder();

/** A lit cube in view, on a group of its own. */
async function litCube() {
  const { renderer } = await start();
  const scene = new D.Scene();
  const sun = scene.add(new D.DirectionalLight({ name: 'Sun', direction: [0, 0, -1] }));
  const shelf = scene.add(new D.Group({ name: 'Shelf' }));
  const material = new D.StandardMaterial();
  const box = shelf.add(new D.Primitive(D.cube({ material }), { name: 'Box' }));
  const camera = new D.PerspectiveCamera({ position: [0, 0, 5], far: 100 });
  return { renderer, scene, sun, shelf, material, box, camera };
}

const said = (code, ...words) => {
  const message = { asymmetricMatch: (text) => words.every((word) => text.includes(word)), words };
  return expect.objectContaining({ code, message });
};

describe('explain', () => {
  test.each([
    ['as it is', () => {}],
    ['unlit, with no light', ({ box, sun }) => ((box.material = new D.UnlitMaterial()), (sun.visible = false))],
    ['glowing, with no light', ({ material, sun }) => ((material.emissive = '#f00'), (sun.visible = false))],
    ['under an environment', ({ scene, sun }) => ((scene.environment = D.studioEnvironment()), scene.remove(sun))],
    ['mirrored', ({ box }) => box.transform.setScale(-1, 1, 1)],
    ['flattened on one axis', ({ box }) => box.transform.setScale(1, 1, 0)],
    ['half out of view', ({ box }) => box.transform.setPosition(0, 2.9, 0)],
    ['far from the origin', ({ box, camera }) => [box, camera].map(({ transform }, i) =>
      transform.setPosition(5e6, 0, 5 * i))],
    ['seen from inside, and double-sided', ({ box, material }) => {
      box.transform.setScale(20);
      material.doubleSided = true;
    }],
  ])('finds nothing in a cube that is %s', async (_, change) => {
    const parts = await litCube();
    change(parts);
    expect(explain(parts.renderer, parts.scene, parts.camera)).toEqual([]);
  });

  test.each([
    ['no-light', ['Add a light'], ({ scene, sun }) => scene.remove(sun)],
    ['no-light', ['"Sun" has an intensity of 0'], ({ sun }) => (sun.intensity = 0)],
    ['no-light', ['"Sun" is hidden'], ({ sun }) => (sun.visible = false)],
    ['no-light', ['"Sun" is black'], ({ sun }) => (sun.color = '#000')],
    ['light-misses', ['"Box"'], ({ sun }) => sun.transform.setDirection([0, 0, 1])],
    ['light-misses', ['range'], ({ scene, sun }) => {
      scene.remove(sun);
      scene.add(new D.PointLight({ position: [0, 0, 4], range: 1 }));
    }],
    ['hidden', ['"Box"'], ({ box }) => (box.visible = false)],
    ['hidden-parent', ['"Box"', '"Shelf"'], ({ shelf }) => (shelf.visible = false)],
    ['wrong-layer', ['0b10', '0b1'], ({ renderer, scene, camera, box }) => {
      box.layers = 0b10;
      renderer.render([{ scene, camera, layers: 0b1 }]);
    }],
    ['no-material', ['"Box"'], ({ box }) => (box.mesh.material = undefined)],
    ['disposed', ['StandardMaterial'], ({ material }) => material.dispose()],
    ['no-size', ['"Shelf" has a scale of 0'], ({ shelf }) => shelf.transform.setScale(0)],
    ['no-size', ['no visible instance'], ({ scene, box }) => scene.add(new D.MeshInstancer(box.mesh))],
    ['beyond-far', ['205 away', '100'], ({ box }) => box.transform.setPosition(0, 0, -200.5)],
    ['before-near', ['10'], ({ camera }) => (camera.near = 10)],
    ['out-of-view', ['behind', '0, 0, 9'], ({ box }) => box.transform.setPosition(0, 0, 9)],
    ['out-of-view', ['outside', '0, 30, 0'], ({ box }) => box.transform.setPosition(0, 30, 0)],
    ['cut-away', ['clip plane'], ({ shelf }) => (shelf.clipPlanes = [{ point: [2, 0, 0], normal: [1, 0, 0] }])],
    ['transparent', ['alpha of 0'], ({ material }) => (material.opacity = 0)],
    ['too-small', ['units'], ({ box }) => box.transform.setScale(1e-4)],
    ['facing-away', ['inside'], ({ box }) => box.transform.setScale(20)],
    ['facing-away', ['doubleSided'], ({ box, material }) => {
      box.mesh = D.quad({ material });
      box.transform.setEuler(0, Math.PI, 0);
    }],
    ['empty-scene', [], ({ scene, shelf }) => scene.remove(shelf)],
    ['no-exposure', [], ({ renderer }) => (renderer.exposure = 0)],
    ['no-device', [], ({ renderer }) => renderer.dispose()],
  ])('says %s, with %j', async (code, words, change) => {
    const parts = await litCube();
    change(parts);
    expect(explain(parts.renderer, parts.scene, parts.camera)).toEqual([said(code, ...words)]);
  });

  test('lists twenty nodes with one fault, and counts the rest', async () => {
    const { renderer, scene, camera, box } = await litCube();
    for (let i = 0; i < 1000; i++) scene.add(new D.Primitive(box.mesh, { visible: false }));
    const findings = explain(renderer, scene, camera);
    expect([findings.length, findings[20]]).toEqual([21, said('hidden', '980 more')]);
  });

  test('leaves the next frame to see an edit that it saw first', async () => {
    const { renderer, scene, camera, box } = await litCube();
    renderer.render(scene, camera);
    box.transform.setPosition(0, 30, 0);
    explain(renderer, scene, camera);
    renderer.render(scene, camera);
    expect(renderer.stats.triangles).toBe(0);
  });

  test('refuses its arguments in another order', async () => {
    const { renderer, scene, camera } = await litCube();
    expect(() => explain(scene, camera, renderer)).toThrow(fault('invalid-value', 'renderer'));
  });
});

describe('explainDraws', () => {
  const texel = () => new D.Texture({ width: 1, height: 1, data: [0, 0, 0, 255] });
  const plane = { point: [0, 0, 0], normal: [1, 0, 0] };
  const unlit = (options) => ({ material: new D.UnlitMaterial(options) });

  test.each([
    ['colours alone', [], [unlit({ color: '#f00' }), unlit({ color: '#0f0' })]],
    ['textures', [said('texture')], [unlit({ texture: texel() }), unlit({ texture: texel() })]],
    ['sides', [said('material', 'doubleSided')], [unlit(), unlit({ doubleSided: true })]],
    ['classes', [said('material', 'class')], [unlit(), { material: new D.StandardMaterial() }]],
    ['renderOrder alone', [], [unlit(), { ...unlit(), renderOrder: 1 }]],
    ['a mirror', [said('mirrored')], [unlit(), { ...unlit(), scale: [-1, 1, 1] }]],
    ['clip planes', [said('section')], [unlit(), { ...unlit(), clipPlanes: [plane] }]],
  ])('accounts for the draws of two cubes that differ in %s', async (_, findings, options) => {
    const { gpu, frame } = await start();
    const [scene, mesh] = [new D.Scene(), D.cube()];
    for (const each of options) scene.add(new D.Primitive(mesh, each));
    frame(scene, new D.PerspectiveCamera({ position: [0, 0, 5] }));
    expect([explainDraws(scene), sceneDraws(gpu).length]).toEqual([findings, findings.length + 1]);
  });

  test('counts different meshes until there are enough to merge', () => {
    const [scene, { material }] = [new D.Scene(), unlit()];
    for (let i = 0; i < 5; i++) scene.add(new D.Primitive(D.cube({ material })));
    expect(explainDraws(scene)).toEqual([said('mesh', '4 draws')]);
  });
});

test("explainMemory names the largest holder first, and its bytes add up to the renderer's", async () => {
  const { renderer, scene, camera, material } = await litCube();
  const data = new Uint8Array(4 * 512 * 512);
  material.texture = new D.Texture({ name: 'Poster', width: 512, height: 512, data, mipmaps: false });
  renderer.render(scene, camera);
  const findings = explainMemory(renderer);
  expect(findings[0]).toEqual({
    code: 'asset', subject: material.texture, bytes: 2 ** 20, message: 'Texture "Poster" takes 1 MiB.',
  });
  expect(findings.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(renderer.stats.gpuBytes);
});
