import {
  AmbientLight, createRenderer, cube, DirectionalLight, Fog, Mesh, OrbitControls, OrthographicCamera,
  PerspectiveCamera, plane, Primitive, Scene, StandardMaterial, Ui, UnlitMaterial,
} from 'diptych';
import { seededRandom } from './props/random';
import { BLOCK, Traffic } from './props/traffic';
import { Page } from './shell/page';

const HAZE = '#d9a48c';
const [EVERYWHERE, STREET, MAP] = [0b001, 0b010, 0b100];

const page = new Page('crowds');
const renderer = await createRenderer({ ...page.options, toneMapping: 'neutral' });
const ui = new Ui(renderer);
const camera = new PerspectiveCamera({ fov: 45, position: [14, 27, 52], far: 170 });
const limits = { polar: [0, 1.4], distance: [15, 90] } as const;
const controls = new OrbitControls(camera, page.view, { target: [0, 2, 0], limits, onChange: page.redraw });
const overhead = new OrthographicCamera({ position: [0, 40, 0], direction: [0, -1, 0] });

const scene = new Scene({ background: HAZE, fog: new Fog({ color: HAZE, near: 45, far: 150 }) });
scene.add(new AmbientLight({ color: '#8fa6d8', intensity: 0.5 }));
scene.add(new DirectionalLight({ color: '#ffd2a8', intensity: 3.2, direction: [-1, -0.6, 0.15] }));
scene.add(new Primitive(plane({ size: 2000, material: new UnlitMaterial({ color: '#252c3d' }) })));
const traffic = scene.add(new Traffic());
traffic.layers = STREET;

// Only the map's view includes this layer, so only the map shows where the camera looks.
const wedge = new Mesh({ positions: [0, 0, 0, 0.5, 0, -1, -0.5, 0, -1], colors: [1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 0] });
const beam = new UnlitMaterial({ color: '#ffd166', alphaMode: 'blend', depthTest: false });
const marker = scene.add(new Primitive(wedge, { material: beam, layers: MAP, scale: [90, 1, 90] }));

const box = cube();
const walls = ['#efe5d5', '#efe5d5', '#d9cdbb', '#df7b55', '#4f9f98'].map((color) => new StandardMaterial({ color }));
const buildings: Primitive[] = [];

/** Nine buildings make a block, and the blocks fill a square from the middle outwards. */
function addBuilding(i: number): Primitive {
  const random = seededRandom(i * i + 7919 * i);
  const block = Math.floor(i / 9);
  const ring = Math.floor((Math.sqrt(block) + 1) / 2);
  const angle = ring && (2 * Math.PI * (block - (2 * ring - 1) ** 2)) / (8 * ring);
  const side = Math.floor(angle / (Math.PI / 2) + 1e-6);
  const step = Math.round((angle / (Math.PI / 2) - side) * 2 * ring) - ring;
  const [column, row] = [[step, -ring], [ring, step], [-step, ring], [-ring, -step]][side];
  const x = BLOCK * (column + 0.5) + 1.4 * ((i % 3) - 1);
  const z = BLOCK * (row + 0.5) + 1.4 * ((Math.floor(i / 3) % 3) - 1);
  const downtown = Math.exp(-(x * x + z * z) / 500) + 0.3 * Math.max(Math.sin(x / 13) * Math.sin(z / 17), 0);
  const height = 0.4 + random() + 15 * downtown * random() ** 3;
  const material = walls[Math.floor(random() * walls.length)];
  return scene.add(new Primitive(box, { material, position: [x, height / 2, z], scale: [1.2, height, 1.2] }));
}

page.panel.slider('Buildings and cars', { min: 2000, max: 200_000, step: 2000, value: 40_000 }, (count) => {
  while (buildings.length < count / 2) buildings.push(addBuilding(buildings.length));
  for (const building of buildings.splice(count / 2)) scene.remove(building);
  const blocks = Math.ceil(Math.sqrt(buildings.length / 9));
  traffic.fill(count / 2, blocks);
  overhead.height = BLOCK * blocks;
});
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
