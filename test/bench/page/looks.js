import * as diptych from 'diptych';
import { loadGltf } from 'diptych/gltf';
import * as three from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

const FOV = 30;
const VIEWPOINT = [2 / 7, 3 / 7, 6 / 7];
/** A still picture is the same with these extensions and without them. */
const UNSEEN = /variants|animation_pointer|xmp/;

function frame({ min, max }, front) {
  const target = min.map((low, axis) => (low + max[axis]) / 2);
  const [x, y, z] = max.map((high, axis) => high - target[axis]);
  const slope = Math.tan((FOV * Math.PI) / 360);
  const distance = front ? Math.max(x, y) / slope + z : Math.hypot(x, y, z) / slope;
  const position = target.map((centre, axis) => centre + (front ? [0, 0, 1] : VIEWPOINT)[axis] * distance);
  return { target, position, fov: FOV, near: distance / 10, far: 2 * distance };
}

/** The function draws a model over the sky, and again over nothing to find the pixels that it covers. */
async function startDiptych({ environment: environmentUrl, size, backend, front }) {
  const target = new OffscreenCanvas(size, size);
  const renderer = await diptych.createRenderer({ target, backends: [backend], alpha: true, toneMapping: 'neutral' });
  const environment = await diptych.loadEnvironment(environmentUrl);
  return async (url) => {
    const scene = new diptych.Scene({ environment });
    const model = await loadGltf(url);
    const view = frame(scene.add(model.root).worldBounds, front);
    const { target: centre, ...placement } = view;
    const camera = new diptych.PerspectiveCamera(placement);
    camera.transform.lookAt(centre);
    renderer.render(scene, camera);
    const cover = await renderer.readPixels();
    scene.add(new diptych.Skybox());
    renderer.render(scene, camera);
    const picture = new ImageData((await renderer.readPixels()).data, size);
    model.dispose();
    return { view, cover, picture };
  };
}

async function startThree({ environment: environmentUrl, size }) {
  const renderer = new three.WebGLRenderer({ canvas: new OffscreenCanvas(size, size), antialias: true });
  renderer.toneMapping = three.NeutralToneMapping;
  const environment = await new HDRLoader().loadAsync(environmentUrl);
  environment.mapping = three.EquirectangularReflectionMapping;
  const loader = new GLTFLoader()
    .setDRACOLoader(new DRACOLoader().setDecoderPath('/three/draco/gltf/'))
    .setKTX2Loader(new KTX2Loader().setTranscoderPath('/three/basis/').detectSupport(renderer))
    .setMeshoptDecoder(MeshoptDecoder);
  return async (url, { target, position, near, far }) => {
    const { scene: model, parser } = await loader.loadAsync(url);
    const scene = Object.assign(new three.Scene().add(model), { environment, background: environment });
    const camera = new three.PerspectiveCamera(FOV, 1, near, far);
    camera.position.fromArray(position);
    camera.lookAt(...target);
    renderer.render(scene, camera);
    const unknown = (parser.json.extensionsUsed ?? []).filter((name) => !parser.extensions[name] && !UNSEEN.test(name));
    return { picture: renderer.domElement.transferToImageBitmap(), unknown };
  };
}

function meanDifference(ours, theirs, cover) {
  let sum = 0;
  let count = 0;
  for (let at = 0; at < ours.length; at += 4) {
    if (!cover[at + 3]) continue;
    for (let i = at; i < at + 3; i++, count++) sum += Math.abs(ours[i] - theirs[i]);
  }
  return sum / count;
}

/**
 * Gives a function that draws a model in both engines, side by side in the page. That gives the mean difference over
 * the model's pixels, and the model's extensions that three.js doesn't know.
 */
export async function start(settings) {
  const { size } = settings;
  const [drawOurs, drawTheirs] = [await startDiptych(settings), await startThree(settings)];
  const canvas = Object.assign(document.createElement('canvas'), { width: 2 * size, height: size });
  const context = document.body.appendChild(canvas).getContext('2d', { willReadFrequently: true });
  return async (url) => {
    const { view, cover, picture } = await drawOurs(url);
    const theirs = await drawTheirs(url, view);
    context.putImageData(picture, 0, 0);
    context.drawImage(theirs.picture, size, 0);
    const difference = meanDifference(picture.data, context.getImageData(size, 0, size, size).data, cover.data);
    return { difference, unknown: theirs.unknown };
  };
}
