import {
  AmbientOcclusion, ClipCap, createRenderer, OrbitControls, Outline, PerspectiveCamera, type Box,
} from 'diptych';
import { BoxSelection } from './engine/box-selection';
import { Exhaust } from './engine/exhaust';
import { Turbojet } from './engine/turbojet';
import { Studio } from './props/studio';
import { element } from './shell/element';
import { Page } from './shell/page';

const page = new Page('engine');
const renderer = await createRenderer({ ...page.options, toneMapping: 'neutral' });
const outline = new Outline({ color: '#ffd166', width: 2 });
renderer.effects = [new AmbientOcclusion({ radius: 0.3 }), outline];
const camera = new PerspectiveCamera({ fov: 28, position: [-3.6, 3.2, 10] });
const controls = new OrbitControls(camera, page.view, { limits: { polar: [0, 1.6] }, onChange: page.redraw });

const scene = new Studio();
const engine = scene.add(new Turbojet());
const exhaust = scene.add(new Exhaust());
const whole = { min: [-3.4, -1.45, -1], max: [4.7, 1.1, 1] } satisfies Box;
scene.surround(whole);
scene.sun.transform.setDirection([0.6, -1, -0.7]);
// The subject is long and low, so a wide view can come closer.
controls.frame(whole, { margin: Math.min(Math.max((1.03 * page.view.clientHeight) / page.view.clientWidth, 0.65), 1) });

const caption = element('p', { className: 'caption', role: 'status' });
page.view.after(caption);
const selection = new BoxSelection(page, renderer, scene, controls, (parts) => {
  outline.nodes = parts;
  caption.textContent = parts.length > 3 ? `${parts.length} parts` : parts.map(({ name }) => name).join(', ');
});

let [depth, cutsRotor] = [0, false];
function cut(): void {
  // Moving a plane writes a few bytes. No mesh changes, and shadows and picking follow.
  engine.stator.clipPlanes = [{ point: [0, 0, depth], normal: [0, 0, -1] }];
  engine.rotor.clipPlanes = cutsRotor ? engine.stator.clipPlanes : [];
  exhaust.uniforms.cut = depth;
}

page.panel.choice('Drag to', { select: 'Select', turn: 'Turn' }, (tool) => (selection.enabled = tool === 'select'));
page.panel.slider('Section', { min: -1.2, max: 1.2, value: 0 }, (value) => {
  depth = value;
  cut();
});
page.panel.toggle('Cut the rotor too', false, (on) => {
  cutsRotor = on;
  cut();
});
page.panel.toggle('Caps', true, (on) => {
  engine.stator.clipCap = on ? new ClipCap({ color: '#e8553a' }) : undefined;
  engine.rotor.clipCap = on ? new ClipCap() : undefined;
});
page.panel.slider('Hide gas below, °C', { max: 900, step: 10, value: 100 }, (celsius) => {
  exhaust.uniforms.threshold = celsius / 900;
});

page.run(renderer, (seconds) => {
  engine.rotor.transform.setEuler(0, 0.4 * seconds, 0);
  exhaust.uniforms.turn = 0.4 * seconds;
  selection.draw();
  scene.focus(camera);
  renderer.render(scene, camera);
});
