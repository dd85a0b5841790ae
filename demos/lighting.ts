import {
  AmbientLight, Bloom, createRenderer, Fog, OrbitControls, PerspectiveCamera, plane, PointLight, Primitive,
  Scene, Shadow, sphere, StandardMaterial, UnlitMaterial,
} from 'diptych';
import { ivory } from './props/palette';
import { seededRandom } from './props/random';
import { arch } from './props/surfaces';
import { Page } from './shell/page';

const NIGHT = '#222f4a';
const GLOWS = [[1, 0.3, 0.08], [0.05, 0.8, 0.7], [0.1, 0.35, 1], [1, 0.12, 0.3]] as const;
/** A view takes 256 local lights, and the lantern is one. */
const MOST_FIREFLIES = 250;

const page = new Page('lighting');
const renderer = await createRenderer({ ...page.options, toneMapping: 'aces' });
const camera = new PerspectiveCamera({ fov: 42, position: [0, 6.5, 14] });
const limits = { polar: [0, 1.5], distance: [3, 30] } as const;
new OrbitControls(camera, page.view, { target: [0, 0.2, 0], limits, onChange: page.redraw });

const scene = new Scene({ background: NIGHT });
scene.add(new AmbientLight({ color: '#5f7fc0', intensity: 0.16 }));
const paving = new StandardMaterial({ color: '#8b8f98', roughness: 0.55 });
scene.add(new Primitive(plane({ size: 400, material: paving }), { castShadow: false }));

const gateway = arch(0.9, 1.7, 0.28, 0.36);
for (let i = 0; i < 12; i++) {
  const angle = (i * Math.PI) / 6;
  const { transform } = scene.add(new Primitive(gateway, { material: ivory }));
  transform.setPosition(3.6 * Math.sin(angle), 0, 3.6 * Math.cos(angle)).setEuler(0, angle, 0);
}

/** A light is invisible, so each gets a bulb. A colour above 1 is what makes it bloom. */
const bulb = sphere({ radius: 1, segments: 16, rings: 8 });
function addLamp([r, g, b]: readonly number[], size: number, intensity: number, range: number): PointLight {
  const lamp = scene.add(new PointLight({ color: [r, g, b], intensity, range }));
  const material = new UnlitMaterial({ color: [12 * r, 12 * g, 12 * b] });
  lamp.add(new Primitive(bulb, { material, scale: [size, size, size], castShadow: false }));
  return lamp;
}

const lantern = addLamp([1, 0.55, 0.22], 0.26, 45, 22);
const random = seededRandom();
const fireflies = Array.from({ length: MOST_FIREFLIES }, (_, i) => ({
  lamp: addLamp(GLOWS[i % GLOWS.length], 0.04, 0.7, 2),
  radius: 4.6 + 12 * random() ** 1.3,
  phase: 2 * Math.PI * random(),
  speed: random() - 0.5,
}));

const [shadow, bloom, fog] = [new Shadow(), new Bloom(), new Fog({ color: NIGHT, near: 12, density: 0.1 })];
page.panel.slider('Fireflies', { max: MOST_FIREFLIES, step: 10, value: 200 }, (count) => {
  fireflies.forEach(({ lamp }, i) => (lamp.visible = i < count));
});
page.panel.toggle('Shadows', true, (on) => (lantern.shadow = on ? shadow : undefined));
page.panel.toggle('Bloom', true, (on) => (renderer.effects = on ? [bloom] : []));
page.panel.toggle('Fog', true, (on) => (scene.fog = on ? fog : undefined));

page.run(renderer, (seconds) => {
  lantern.transform.setPosition(0.5 * Math.sin(0.6 * seconds), 1.6, 0.5 * Math.cos(0.6 * seconds));
  for (const { lamp, radius, phase, speed } of fireflies) {
    const angle = phase + (2 * speed * seconds) / radius;
    const height = 0.55 + 0.3 * Math.sin(seconds + 9 * phase);
    lamp.transform.setPosition(radius * Math.sin(angle), height, radius * Math.cos(angle));
  }
  renderer.render(scene, camera);
});
