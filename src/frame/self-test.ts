import { DiptychError } from '../backend/error';
import { fullscreenRecipe } from '../gpu/fullscreen-draw';
import type { Gpu } from '../gpu/gpu';
import { GpuClient } from '../gpu/gpu-client';
import { StandardMaterial } from '../materials/standard-material';
import { PerspectiveCamera } from '../scene/camera';
import { PointLight } from '../scene/local-light';
import { Primitive } from '../scene/primitive';
import { Scene } from '../scene/scene';
import { quad } from '../shapes/quad';
import { Compositor } from './compositor';
import { FrameRequest } from './frame-request';
import { FrameTexture } from './passes/frame-texture';
import { outputShader } from './passes/output-shader';
import { PassList } from './passes/pass-list';

/** The colour of each of the test's pixels, from left to right: red, and then green. */
const COLORS = [[1, 0, 0], [0, 1, 0]];

/**
 * Proves that a new backend draws, since some start without complaint and then show nothing, or the wrong thing.
 *
 * It draws a real scene: two instances with different materials under a point light. Some phone drivers fail only
 * where a uniform array's index varies within a draw, as those of materials and lights do. It uses the app's samples
 * and tone mapping, so a first frame of lit meshes usually needs no other pipeline.
 */
export async function selfTest(gpu: Gpu, { samples, toneMapping, colorTier }: FrameRequest): Promise<void> {
  const request = new FrameRequest({ samples, toneMapping, colorTier });
  const passes = new PassList(gpu, request.faults);
  const compositor = new Compositor(gpu, request);
  const frame = new FrameTexture(gpu, 'Self-test').describe('rgba8unorm', COLORS.length, 1);
  const mesh = quad();
  const materials = COLORS.map((color) => new StandardMaterial({ color }));
  const scene = new Scene();
  scene.add(new PointLight({ position: [0, 0, 2], intensity: 12 }));
  materials.forEach((material, x) => scene.add(new Primitive(mesh, { material, position: [x - 0.5, 0, 0] })));
  request.begin(scene, new PerspectiveCamera({ fov: 90, position: [0, 0, 0.5] }));

  try {
    gpu.begin(new GpuClient({}));
    frame.keep();
    compositor.composition.followScreen();
    compositor.addPasses(passes, request.screen, frame, 1);
    passes.run();
    gpu.submit();
    // A canvas can't be read back, so the output pass that draws to one is only compiled.
    const shader = outputShader(toneMapping, 'srgb', toneMapping === 'none' ? 'none' : 'unlimited', false);
    gpu.pipelines.get(fullscreenRecipe(shader, 'canvas'));
    const pipelines = [...gpu.pipelines.live];
    const compiled = Promise.all(pipelines.map((each) => each.compiled));
    const [{ data }] = await Promise.all([gpu.backend.readPixels(frame.handle), compiled]);

    const failure = request.faults.take() ?? pipelines.find((each) => each.failure)?.failure;
    if (failure) throw new DiptychError('first-pipeline-failed', failure.message, { cause: failure });
    if (!COLORS.every((color, x) => data[4 * x + color.indexOf(1)] >= 128)) {
      throw new DiptychError('draws-nothing', 'The backend started, but its test scene came out blank or wrong.');
    }
  } finally {
    compositor.release();
    frame.release();
    for (const asset of [mesh, ...materials]) asset.dispose();
  }
}
