import { Box3, DirectionalLight, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { SIZE } from '../scenes/setting.js';
import { viewOf } from './view.js';

export function start({ container }) {
  const renderer = new WebGLRenderer();
  renderer.setSize(SIZE, SIZE);
  container.append(renderer.domElement);
  const loader = new GLTFLoader()
    .setDRACOLoader(new DRACOLoader().setDecoderPath('/three/draco/gltf/'))
    .setKTX2Loader(new KTX2Loader().setTranscoderPath('/three/basis/').detectSupport(renderer))
    .setMeshoptDecoder(MeshoptDecoder);

  function draw({ scene }) {
    const { min, max } = new Box3().setFromObject(scene);
    const { fov, near, far, position } = viewOf(min.toArray(), max.toArray());
    const camera = new PerspectiveCamera(fov, 1, near, far);
    camera.position.fromArray(position);
    renderer.render(new Scene().add(scene, new DirectionalLight()), camera);
  }
  return { load: (url) => loader.loadAsync(url), draw };
}
