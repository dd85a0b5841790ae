/** The half of floor.test.js that runs in the page. */
import { createRenderer, OrthographicCamera, Scene } from 'diptych';

export * from 'diptych';
export { loadGltf } from 'diptych/gltf';

const SIDE = 32;

/** `centre` draws a frame, and gives the RGB in its middle. */
export async function start() {
  const target = document.body.appendChild(document.createElement('canvas'));
  target.width = target.height = SIDE;
  const renderer = await createRenderer({ target });
  const scene = new Scene();
  const camera = new OrthographicCamera({ height: 2, position: [0, 0, 5] });
  async function centre() {
    renderer.render(scene, camera);
    const { data } = await renderer.readPixels();
    const at = 4 * ((SIDE / 2) * SIDE + SIDE / 2);
    return [...data.subarray(at, at + 3)];
  }
  return { renderer, scene, camera, centre };
}
