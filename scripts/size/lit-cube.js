import { createRenderer, cube, DirectionalLight, PerspectiveCamera, Primitive, Scene, StandardMaterial } from 'diptych';

/** @param {HTMLElement} target */
export async function draw(target) {
  const renderer = await createRenderer({ target });
  const scene = new Scene();
  scene.add(new DirectionalLight({ direction: [-1, -2, -1], intensity: 3 }));
  scene.add(new Primitive(cube({ material: new StandardMaterial({ color: '#d94f30' }) })));
  renderer.render(scene, new PerspectiveCamera({ position: [0, 0, 3] }));
  return renderer;
}
