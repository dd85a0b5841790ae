import { OrthographicCamera, Primitive, quad, type Renderer, Scene, Texture, UnlitMaterial } from 'diptych';
import { describeGrowth, spyOnGraphics } from '../api-spy';
import type { ConformanceScene } from '../scene';

const camera = (): OrthographicCamera => new OrthographicCamera({ position: [0, 0, 5] });

/** Draws some new assets, disposes of them, and draws the scene without them. */
function drawAndDispose(renderer: Renderer, scene: Scene): void {
  const texture = new Texture({ width: 1, height: 1, data: new Uint8Array([255, 0, 0, 255]) });
  const material = new UnlitMaterial({ texture });
  const mesh = quad({ material });
  const primitive = scene.add(new Primitive(mesh));
  renderer.render(scene, camera());
  scene.remove(primitive);
  for (const asset of [mesh, material, texture]) asset.dispose();
  renderer.render(scene, camera());
}

export const scenes: ConformanceScene[] = [{
  name: 'leaks/released-buffers-and-textures-are-freed',
  build(renderer) {
    const scene = new Scene({ background: '#0000ff' });
    return () => {
      // The first round makes what a renderer rightly keeps, such as pipelines.
      drawAndDispose(renderer, scene);
      const before = spyOnGraphics().live();
      for (let round = 0; round < 3; round++) drawAndDispose(renderer, scene);
      const growth = describeGrowth(before, spyOnGraphics().live());
      if (growth) throw new Error(`leaked ${growth}`);
    };
  },
  probes: [{ at: [32, 32], is: [0, 0, 255], why: 'the background, where the disposed quad was' }],
}];
