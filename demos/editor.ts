import {
  cone, createRenderer, cube, OrbitControls, PerspectiveCamera, PointLight, Primitive, sphere, TransformHandles,
  type Box, type Material, type Mesh,
} from 'diptych';
import { enableDragging } from './editor/dragging';
import { Hud } from './editor/hud';
import { Markers } from './editor/markers';
import { coral, gold, ivory, teal } from './props/palette';
import { Studio } from './props/studio';
import { arch, vase } from './props/surfaces';
import { element } from './shell/element';
import { Page } from './shell/page';

const page = new Page('editor');
const renderer = await createRenderer({ ...page.options, toneMapping: 'neutral' });
const camera = new PerspectiveCamera({ fov: 34, position: [6, 5.5, 10] });
const controls = new OrbitControls(camera, page.view, { limits: { polar: [0, 1.5] }, onChange: page.redraw });
const room = { min: [-4, 0, -3], max: [3, 2, 3] } satisfies Box;
controls.frame(room, { margin: 0.78 });

const scene = new Studio();
scene.surround(room);
function add(name: string, mesh: Mesh, material: Material, x: number, z: number, size = 1): Primitive {
  const y = -mesh.bounds.min[1] * size;
  return scene.add(new Primitive(mesh, { name, material, position: [x, y, z], scale: [size, size, size] }));
}
const objects = [
  add('Crate', cube(), coral, 0.5, 1.5, 1.1),
  add('Gateway', arch(0.9, 1.4, 0.3, 0.4), ivory, -0.5, -2),
  add('Vase', vase(), teal, -2, 1.5, 1.5),
  add('Orb', sphere(), gold, 2.5, 0),
  add('Spire', cone({ height: 1.5 }), ivory, 2.25, -2.25),
];

// Lights and cameras draw nothing of their own, which is what an editor's markers are for.
const lamp = scene.add(new PointLight({ name: 'Lamp', color: '#ffb060', intensity: 4, position: [-0.5, 1.5, -1.8] }));
const shot = scene.add(new PerspectiveCamera({ name: 'Camera', fov: 30, position: [-3, 2, -2] }));
shot.transform.lookAt([0.5, 0.5, 1.5]);

const handles = new TransformHandles(renderer, camera, page.view, { node: objects[0], onChange: page.redraw });
let selected: Primitive | undefined = objects[0];
function select(object: Primitive | undefined): void {
  selected = handles.node = object;
  page.redraw();
}

const markers = new Markers(renderer);
const hud = new Hud(renderer, objects);
enableDragging(page.view, controls, { scene, objects, hud, markers, handles, select });

page.panel.choice('Handles', { move: 'Move', turn: 'Turn', scale: 'Scale' }, (mode) => {
  handles.mode = mode;
  page.redraw();
});
page.panel.toggle('Snap', false, (on) => (handles.snap = on ? { move: 0.25, turn: Math.PI / 12, scale: 0.25 } : {}));
page.panel.button('Select next', () => select(objects[(objects.indexOf(selected!) + 1) % objects.length]));
page.panel.button('Fly to it', () => void controls.flyTo(selected ?? room, { margin: selected ? 2 : 0.78 }));
const caption = page.panel.add(element('p', { className: 'hint selection' }));
page.panel.add(element('p', { className: 'hint' }, 'In the view, W, A, S and D move the selection.'));
page.view.addEventListener('keydown', ({ code, ctrlKey, metaKey }) => {
  const step = { KeyW: [0, -0.25], KeyA: [-0.25, 0], KeyS: [0, 0.25], KeyD: [0.25, 0] }[code];
  if (!step || !selected || ctrlKey || metaKey) return;
  const { position } = selected.transform;
  selected.transform.setPosition(position[0] + step[0], position[1], position[2] + step[1]);
  page.redraw();
});

page.run(renderer, () => {
  markers.floor();
  markers.lamp(lamp);
  markers.camera(shot);
  markers.labels(objects, handles, camera);
  if (selected) markers.selection(selected);
  handles.draw();
  const place = selected?.transform.position.map((part) => part.toFixed(2)).join(', ');
  caption.textContent = selected ? `${selected.name} is at ${place}.` : 'Nothing is selected.';
  hud.draw(selected, camera);
  scene.focus(camera);
  renderer.render(scene, camera);
});
