import { MeshInstancer, PerspectiveCamera, Primitive, Scene, UnlitMaterial, cube } from 'diptych';
import { sceneDraws, useRecorder } from '../support/core.js';

const start = useRecorder();
const newPipelines = (gpu) => gpu.created.filter(({ kind }) => kind === 'pipeline');

describe('without clip control, prepare', () => {
  /** Cubes that share a mesh and a material, at these depths in front of a camera at the origin. */
  function cubesAt(...depths) {
    const scene = new Scene();
    const mesh = cube({ material: new UnlitMaterial() });
    for (const depth of depths) scene.add(new Primitive(mesh, { position: [0, 0, -depth] }));
    return scene;
  }

  function farInstance() {
    const scene = new Scene();
    scene.add(new MeshInstancer(cube({ material: new UnlitMaterial() }))).add({ position: [0, 0, -500] });
    return scene;
  }

  test.each([
    ['a near thing and a far one', () => cubesAt(5, 500, -5)],
    ['a far thing and a near one', () => cubesAt(500, 5, -5)],
    ['a far thing behind the camera', () => cubesAt(5, -500)],
    ['a far instance', farInstance],
  ])('leaves nothing to compile for %s, whichever way the camera turns', async (_, makeScene) => {
    const { renderer, gpu, frame } = await start({ limits: { zeroToOneDepth: false } });
    const [scene, camera] = [makeScene(), new PerspectiveCamera()];
    await renderer.prepare(scene, camera);
    for (const turn of [0, Math.PI]) {
      camera.transform.setEuler(0, turn, 0);
      frame(scene, camera);
      expect(newPipelines(gpu)).toHaveLength(0);
    }
  });

  test('compiles one pipeline where all is near', async () => {
    const { renderer, gpu } = await start({ limits: { zeroToOneDepth: false } });
    gpu.reset();
    await renderer.prepare(cubesAt(5, 50), new PerspectiveCamera());
    expect(newPipelines(gpu).map(({ label }) => label)).toEqual(['UnlitMaterial']);
  });
});

test('a depth bias that glides from 0 to 2 compiles only for each whole step, and never rounds to 0', async () => {
  const { gpu, frame } = await start();
  const [scene, camera, material] = [new Scene(), new PerspectiveCamera({ position: [0, 0, 5] }), new UnlitMaterial()];
  scene.add(new Primitive(cube(), { material }));
  const slopeBiasAt = (bias) => {
    material.depthBias = bias;
    frame(scene, camera);
    return sceneDraws(gpu)[0].pipeline.depth.slopeBias;
  };
  const before = frame(scene, camera).pipelines;
  for (let step = 1; step <= 50; step++) slopeBiasAt(step / 25);
  expect(frame(scene, camera).pipelines).toBe(before + 2);
  expect([0.01, -0.01].map(slopeBiasAt)).toEqual([1, -1]);
});
