import {
  createRenderer, cylinder, Group, OrbitControls, PerspectiveCamera, Primitive, sphere, StandardMaterial,
} from 'diptych';
import { gold, ivory } from './props/palette';
import { Studio } from './props/studio';
import { arch } from './props/surfaces';
import { Page } from './shell/page';

const page = new Page('resilience');
const renderer = await createRenderer({ ...page.options, toneMapping: 'neutral' });
const camera = new PerspectiveCamera({ fov: 32, position: [7.5, 3.4, 5] });
const controls = new OrbitControls(camera, page.view, { onChange: page.redraw });

const scene = new Studio();
const rig = scene.add(new Group());
const leg = arch(1.3, 1.7, 0.14, 0.14);
for (const z of [-2.5, 2.5]) rig.add(new Primitive(leg, { material: ivory, position: [0, 0, z] }));
const beam = rig.add(new Primitive(cylinder({ radius: 0.04, height: 5 }), { material: gold, position: [0, 3, 0] }));
beam.transform.setEuler(Math.PI / 2, 0, 0);
scene.surround(rig.worldBounds);
controls.frame(rig.worldBounds, { margin: 0.98 });

// Each pendulum swings once more a minute than its neighbour, so they fall out of step and back into it.
const COUNT = 15;
const ball = sphere({ radius: 0.145 });
const wire = cylinder({ radius: 0.007, segments: 6, material: gold });
const pendulums = Array.from({ length: COUNT }, (_, i) => {
  const along = i / (COUNT - 1);
  const length = 2.65 - 0.9 * along;
  const color = [0.87 - 0.85 * along ** 1.5, 0.1 + 0.4 * Math.sin(2.3 * along), 0.03 + 0.33 * along ** 3] as const;
  const material = new StandardMaterial({ color, roughness: 0.18 });
  const pivot = rig.add(new Group({ position: [0, 3, 2.15 - 4.3 * along] }));
  pivot.add(new Primitive(wire, { position: [0, -length / 2, 0], scale: [1, length, 1] }));
  pivot.add(new Primitive(ball, { position: [0, -length, 0], material }));
  return pivot;
});

/** Does what a driver crash would, behind the renderer's back. */
function loseTheDevice(): void {
  const canvas = renderer.canvas as HTMLCanvasElement;
  if (renderer.backend === 'webgpu') canvas.getContext('webgpu')!.getConfiguration()?.device.destroy();
  else canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')?.loseContext();
}

page.panel.button('Switch', () => page.switchBackend(renderer, renderer.backend === 'webgpu' ? 'webgl2' : 'webgpu'));
page.panel.button('Lose the device', () => page.atRest(renderer, loseTheDevice));

// The events are only news: recovery needs nothing from the app.
const log = page.panel.log('Events');
for (const { backend, message } of renderer.attempts) log('skipped', `${backend}: ${message}`);
log('started', `${renderer.backend} is drawing.`);
renderer.on('lost', ({ backend, message }) => log('lost', `${backend}: ${message}`));
renderer.on('restored', ({ backend }) => log('restored', `${backend} is drawing again.`));
renderer.on('backendchange', ({ from, to, reason }) => log('backendchange', `From ${from} to ${to}, by a ${reason}.`));

page.run(renderer, (seconds) => {
  const minutes = 0.1 + seconds / 60;
  pendulums.forEach((pivot, i) => pivot.transform.setEuler(0, 0, 0.42 * Math.cos(2 * Math.PI * (20 + i) * minutes)));
  scene.focus(camera);
  renderer.render(scene, camera);
});
