import { AmbientLight, DirectionalLight, PerspectiveCamera, type Renderer, Scene, type SceneNode } from 'diptych';
import type { GltfModel } from 'diptych/gltf';
import type { ConformanceScene, DrawFrame, Picture } from './scene';

const SIDE = 256;
const FOV = 30;
/** A unit vector towards the camera: a little to the right and above, so that three sides of a box show. */
const VIEWPOINT = [2 / 7, 3 / 7, 6 / 7];
/** When an animated model is shown, as fractions of each clip. */
const MOMENTS = [0, 0.3, 0.55, 0.9];

/** A lit scene that holds a model, and a camera that sees all of it. */
function createView(root: SceneNode): { scene: Scene; camera: PerspectiveCamera } {
  const scene = new Scene({ background: '#404550' });
  scene.add(new AmbientLight({ intensity: 0.3 }));
  scene.add(new DirectionalLight({ direction: [-1, -2, -3], intensity: 2 }));
  const { min, max } = scene.add(root).worldBounds;
  const [x, y, z] = [0, 1, 2].map((axis) => (min[axis] + max[axis]) / 2);
  const radius = Math.hypot(max[0] - x, max[1] - y, max[2] - z);
  if (!(radius > 0 && radius < Infinity)) throw new Error('the model has nothing to draw');
  const distance = radius / Math.sin((FOV * Math.PI) / 360);
  const camera = new PerspectiveCamera({ fov: FOV, near: distance - radius, far: distance + radius });
  camera.transform.setPosition(x + VIEWPOINT[0] * distance, y + VIEWPOINT[1] * distance, z + VIEWPOINT[2] * distance);
  camera.transform.lookAt([x, y, z]);
  return { scene, camera };
}

async function build(renderer: Renderer, url: string, adjust?: (model: GltfModel) => void): Promise<DrawFrame> {
  const model = await (await import('diptych/gltf')).loadGltf(url);
  adjust?.(model);
  if (!model.animations.length) {
    const views = [createView(model.root)];
    return () => renderer.render(views);
  }
  const views = MOMENTS.map((moment, index) => {
    const copy = model.instantiate();
    for (const clip of model.animations) copy.player.add(clip, { loop: false, time: moment * clip.duration });
    const [width, height] = [SIDE / 2, SIDE / 2];
    return { ...createView(copy), viewport: { x: (index % 2) * width, y: (index >> 1) * height, width, height } };
  });
  return () => renderer.render(views);
}

function checkNotBlank({ data }: Picture): void {
  if (data.every((value, index) => value === data[index % 4])) throw new Error('the picture is blank');
}

/**
 * A scene that shows a glTF file, lit and framed. An animated one is shown at four moments, with all its clips.
 * `adjust` may change the model once it has loaded.
 */
export function modelScene(name: string, url: string, adjust?: (model: GltfModel) => void): ConformanceScene {
  return {
    name,
    size: [SIDE, SIDE],
    build: (renderer) => build(renderer, url, adjust),
    probes: [],
    check: checkNotBlank,
  };
}
