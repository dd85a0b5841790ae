import { Color } from 'playcanvas';
import { addEntity, addLights, createMaterial, startApp } from '../engines/playcanvas.js';
import { CUBE } from '../scenes/setting.js';

export async function draw(host) {
  const app = await startApp(host);
  addLights(app);
  addEntity(app.root, 'render', { type: 'box', material: createMaterial({ color: CUBE.color, opacity: 1 }) });
  const camera = addEntity(app.root, 'camera', { fov: CUBE.fov, clearColor: Color.BLACK });
  camera.setPosition(...CUBE.eye);
  camera.lookAt(0, 0, 0);
  app.update(0);
  app.render();
}
