import * as three from 'three';
import { AMBIENT_LEVEL, CUBE, SIZE, SUN_DIRECTION, SUN_LEVEL } from '../scenes/setting.js';

export async function draw({ container }) {
  // The bundler fills in the API, and for WebGPU points "three" at "three/webgpu", as an import map would.
  const renderer = new (import.meta.api === 'webgpu' ? three.WebGPURenderer : three.WebGLRenderer)({ alpha: false });
  await renderer.init?.();
  renderer.setSize(SIZE, SIZE);
  container.append(renderer.domElement);
  const sun = new three.DirectionalLight(0xffffff, Math.PI * SUN_LEVEL);
  sun.position.fromArray(SUN_DIRECTION).negate();
  const material = new three.MeshStandardMaterial({ color: new three.Color(...CUBE.color) });
  const scene = new three.Scene();
  scene.add(new three.AmbientLight(0xffffff, Math.PI * AMBIENT_LEVEL), sun);
  scene.add(new three.Mesh(new three.BoxGeometry(), material));
  const camera = new three.PerspectiveCamera(CUBE.fov);
  camera.position.fromArray(CUBE.eye);
  camera.lookAt(0, 0, 0);
  renderer.render(scene, camera);
}
