/** A shop's grid: a hundred canvases, each with its own copy of an animated model. */
import { DirectionalLight, PerspectiveCamera, Scene } from 'diptych';
import { pixelAt } from 'diptych/conformance';
import { loadGltf } from 'diptych/gltf';

const COUNT = 100;
const SIDE = 48;
/** The fox's one texture is 1024 texels a side, which with mipmaps is 5.6 MB. All else must take less than another. */
const MOST_BYTES = 2 * 4 * 1024 * 1024 * (4 / 3);

export function thumbnailsScene(assets) {
  return {
    name: 'models/a-hundred-thumbnails',
    size: [SIDE, SIDE],
    renderers: COUNT,
    options: { samples: 1 },
    async build(_, renderers) {
      const model = await loadGltf(`${assets}/gltf/Fox/Fox.glb`);
      const run = model.animations.find(({ name }) => name === 'Run');
      const camera = new PerspectiveCamera({ fov: 30, near: 100, position: [280, 90, 0] });
      camera.transform.lookAt([0, 38, -8]);
      const scenes = renderers.map((_, index) => {
        const scene = new Scene({ background: '#203040' });
        scene.add(new DirectionalLight({ direction: [-1, -0.5, 0], intensity: 3 }));
        scene.add(model.instantiate()).player.add(run, { loop: false, time: (index / COUNT) * run.duration });
        return scene;
      });
      return () => renderers.forEach((renderer, index) => renderer.render(scenes[index], camera));
    },
    probes: [{ at: [10 * SIDE - 1, 10 * SIDE - 1], is: [32, 48, 64], why: "the last canvas's background" }],
    check(picture, { stats }) {
      for (let index = 0; index < COUNT; index++) {
        const [r, , b] = pixelAt(picture, SIDE * ((index % 10) + 0.5), SIDE * (Math.floor(index / 10) + 0.5));
        if (r < 1.5 * b) throw new Error(`thumbnail ${index} has no orange fur at its centre`);
      }
      if (stats.gpuBytes > MOST_BYTES) throw new Error(`the device holds ${stats.gpuBytes} bytes`);
    },
  };
}
