import {
  AmbientLight, DirectionalLight, PerspectiveCamera, Primitive, Scene, StandardMaterial, createRenderer, cube,
} from 'diptych';
import { AMBIENT_LEVEL, CUBE, SUN_DIRECTION, SUN_LEVEL } from '../scenes/setting.js';

export async function draw({ container, api }) {
  const renderer = await createRenderer({ target: container, backends: [api], samples: 1 });
  const scene = new Scene({ background: '#000000' });
  scene.add(new AmbientLight({ intensity: AMBIENT_LEVEL }));
  scene.add(new DirectionalLight({ direction: SUN_DIRECTION, intensity: Math.PI * SUN_LEVEL }));
  scene.add(new Primitive(cube({ material: new StandardMaterial({ color: CUBE.color }) })));
  const camera = new PerspectiveCamera({ fov: CUBE.fov, position: CUBE.eye });
  camera.transform.lookAt([0, 0, 0]);
  renderer.render(scene, camera);
}
