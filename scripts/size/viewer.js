import {
  createRenderer, DirectionalLight, loadEnvironment, OrbitControls, PerspectiveCamera, Scene, Shadow,
} from 'diptych';
import { loadGltf } from 'diptych/gltf';

/** @param {HTMLElement} target */
export async function draw(target) {
  const renderer = await createRenderer({ target });
  const scene = new Scene({ environment: await loadEnvironment('/sky.hdr') });
  scene.add(new DirectionalLight({ direction: [-1, -2, -1], intensity: 3, shadow: new Shadow() }));
  const { root } = await loadGltf('/model.gltf');
  scene.add(root);
  root.player.play('Slide');
  root.player.update(0.5);
  const camera = new PerspectiveCamera({ position: [0, 0, 3] });
  new OrbitControls(camera, target, { onChange: () => renderer.render(scene, camera) });
  renderer.render(scene, camera);
  return renderer;
}
