import {
  AmbientLight, createRenderer, DirectionalLight, Fog, Mesh, OrbitControls, OrthographicCamera,
  PerspectiveCamera, plane, Primitive, Scene, Shadow, Ui, UnlitMaterial,
} from 'diptych';
import { BLOCK, Buildings } from './crowds/buildings';
import { Traffic } from './crowds/traffic';
import { Page } from './shell/page';

const HAZE = '#ebbda0';
const [EVERYWHERE, STREET, MAP] = [0b001, 0b010, 0b100];

const page = new Page('crowds');
const renderer = await createRenderer({ ...page.options, toneMapping: 'neutral' });
const ui = new Ui(renderer);
const camera = new PerspectiveCamera({ fov: 45, position: [24, 21, 54], far: 170 });
const limits = { polar: [0, 1.4], distance: [15, 90] } as const;
const controls = new OrbitControls(camera, page.view, { target: [0, 4, 0], limits, onChange: page.redraw });
const overhead = new OrthographicCamera({ position: [0, 40, 0] });
overhead.transform.setEuler(-Math.PI / 2, 0, 0);

const scene = new Scene({ background: HAZE, fog: new Fog({ color: HAZE, near: 45, far: 150 }) });
scene.add(new AmbientLight({ color: '#8fa6d8', intensity: 0.5 }));
const sun = scene.add(new DirectionalLight({ color: '#ffd2a8', intensity: 3.6, direction: [-1, -0.6, -0.3] }));
sun.layers = STREET;
scene.add(new AmbientLight({ intensity: 0.3, layers: MAP }));
const asphalt = new UnlitMaterial({ color: '#3a3f52' });
scene.add(new Primitive(plane({ size: 2000, material: asphalt }), { castShadow: false }));
const traffic = scene.add(new Traffic());
traffic.layers = STREET;

// Only the map's view includes this layer, so only the map shows where the camera looks.
const wedge = new Mesh({ positions: [0, 0, 0, 0.5, 0, -1, -0.5, 0, -1], colors: [1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 0] });
const beam = new UnlitMaterial({ color: '#ffd166', alphaMode: 'blend', depthTest: false });
const marker = scene.add(new Primitive(wedge, { material: beam, layers: MAP, scale: [90, 1, 90] }));

let buildings: Buildings | undefined;
page.panel.slider('Buildings and cars', { min: 4000, max: 200_000, step: 4000, value: 40_000 }, (count) => {
  if (buildings) scene.remove(buildings);
  buildings = scene.add(new Buildings(count / 2));
  traffic.fill(count / 2, buildings.blocks);
  overhead.height = BLOCK * buildings.blocks;
});
const shadow = new Shadow({ cascades: 1, distance: 120 });
page.panel.toggle('Shadows', true, (on) => (sun.shadow = on ? shadow : undefined));
let mapShown = true;
page.panel.toggle('Map', true, (on) => (mapShown = on));

page.run(renderer, (_seconds, delta) => {
  traffic.drive(delta);
  const [[x, , z], [towardsX, , towardsZ]] = [camera.transform.worldPosition, controls.target];
  marker.transform.setPosition(x, 20, z).setEuler(0, Math.atan2(x - towardsX, z - towardsZ), 0);

  const size = Math.round(0.3 * Math.min(renderer.size.width, renderer.size.height));
  const viewport = { x: 16, y: 16, width: size, height: size };
  const views = [
    { scene, camera, layers: EVERYWHERE | STREET },
    { scene, camera: overhead, layers: EVERYWHERE | MAP, viewport },
  ];
  const border = { width: 4, color: '#111418' };
  if (mapShown) ui.rect({ min: [13, 13], max: [19 + size, 19 + size], color: '#0000', radius: 8, border });
  renderer.render(mapShown ? views : views.slice(0, 1));
});
