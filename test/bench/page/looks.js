import * as diptych from 'diptych';
import { loadGltf } from 'diptych/gltf';
import * as three from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';

const SIDE = 512;
const FOV = 30;
const VIEWPOINT = [2 / 7, 3 / 7, 6 / 7];

function frame({ min, max }) {
  const target = min.map((low, axis) => (low + max[axis]) / 2);
  const distance = Math.hypot(...max.map((high, axis) => high - target[axis])) / Math.tan((FOV * Math.PI) / 360);
  const position = target.map((centre, axis) => centre + VIEWPOINT[axis] * distance);
  return { target, position, fov: FOV, near: distance / 10, far: 2 * distance };
}

async function withDiptych(modelUrl, environmentUrl) {
  const target = new OffscreenCanvas(SIDE, SIDE);
  const renderer = await diptych.createRenderer({ target, alpha: true, toneMapping: 'neutral' });
  const scene = new diptych.Scene({ environment: await diptych.loadEnvironment(environmentUrl) });
  const view = frame(scene.add((await loadGltf(modelUrl)).root).worldBounds);
  const { target: centre, ...placement } = view;
  const camera = new diptych.PerspectiveCamera(placement);
  camera.transform.lookAt(centre);
  renderer.render(scene, camera);
  return { view, picture: new ImageData((await renderer.readPixels()).data, SIDE) };
}

async function withThree(modelUrl, environmentUrl, { target, position, near, far }) {
  const renderer = new three.WebGLRenderer({ canvas: new OffscreenCanvas(SIDE, SIDE), alpha: true, antialias: true });
  renderer.toneMapping = three.NeutralToneMapping;
  const scene = new three.Scene().add((await new GLTFLoader().loadAsync(modelUrl)).scene);
  scene.environment = await new HDRLoader().loadAsync(environmentUrl);
  scene.environment.mapping = three.EquirectangularReflectionMapping;
  const camera = new three.PerspectiveCamera(FOV, 1, near, far);
  camera.position.fromArray(position);
  camera.lookAt(...target);
  renderer.render(scene, camera);
  return renderer.domElement.transferToImageBitmap();
}

/** Draws a model in both engines, side by side in the page. Gives the mean difference where both cover the pixel. */
export async function compare(modelUrl, environmentUrl) {
  const { view, picture } = await withDiptych(modelUrl, environmentUrl);
  const canvas = Object.assign(document.createElement('canvas'), { width: 2 * SIDE, height: SIDE });
  const context = document.body.appendChild(canvas).getContext('2d');
  canvas.style.background = '#404550';
  context.putImageData(picture, 0, 0);
  context.drawImage(await withThree(modelUrl, environmentUrl, view), SIDE, 0);

  const [ours, theirs] = [picture.data, context.getImageData(SIDE, 0, SIDE, SIDE).data];
  let sum = 0;
  let count = 0;
  for (let at = 0; at < ours.length; at += 4) {
    if (ours[at + 3] < 255 || theirs[at + 3] < 255) continue;
    for (let i = at; i < at + 3; i++, count++) sum += Math.abs(ours[i] - theirs[i]);
  }
  return sum / count;
}
