import { DirectionalLight, PerspectiveCamera, Scene } from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { startRenderer } from '../engines/diptych.js';
import { viewOf } from './view.js';

export async function start(host) {
  const renderer = await startRenderer(host);
  function draw({ root, bounds }) {
    const scene = new Scene();
    scene.add(new DirectionalLight());
    scene.add(root);
    renderer.render(scene, new PerspectiveCamera(viewOf(bounds.min, bounds.max)));
  }
  return { load: (url) => loadGltf(url), draw };
}
