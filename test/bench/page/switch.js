import * as diptych from 'diptych';
import { litScene, primitives, startRenderer } from '../engines/diptych.js';
import { SCENES } from '../scenes/index.js';
import { createHost } from './host.js';

async function showModel(url, renderer) {
  const { loadGltf } = await import('diptych/gltf');
  const { root, bounds: { min, max } } = await loadGltf(url);
  const scene = litScene();
  scene.add(root);
  const centre = min.map((low, axis) => (low + max[axis]) / 2);
  const size = Math.hypot(...max.map((high, axis) => high - min[axis]));
  const position = [centre[0], centre[1], centre[2] + size];
  const camera = new diptych.PerspectiveCamera({ position, near: size / 10, far: 2 * size });
  return () => renderer.render(scene, camera);
}

/** Draws a model, or else the `static` scene. Returns a function that times a switch, until the GPU has finished. */
export async function show(api, modelUrl) {
  const host = createHost(api);
  const renderer = await startRenderer(host);
  const { describe, count } = SCENES.static;
  const drawFrame = await (modelUrl ? showModel(modelUrl, renderer) : primitives(describe(count), { renderer }));
  drawFrame();
  await renderer.finish();
  return async (to) => {
    const start = performance.now();
    await renderer.switchBackend(to);
    await renderer.finish();
    return performance.now() - start;
  };
}
