import {
  createRenderer, Dashes, defineMaterial, Mesh, OrbitControls, PerspectiveCamera, pick, PointStyle, Primitive, Scene,
  Texture, UnlitMaterial,
} from 'diptych';
import rampSource from './cloud/ramp.wgsl';
import { survey } from './cloud/survey';
import { PEAK_LEVEL, riverAt, SIDE, Terrain, WATER_LEVEL } from './cloud/terrain';
import { element } from './shell/element';
import { Page } from './shell/page';
import { facts } from './shell/panel';

const COUNT = Math.round(Number(new URLSearchParams(location.search).get('points'))) || 5_000_000;
/** The middle of the survey, in metres. A float alone would round a northing to the nearest half metre. */
const [EASTING, NORTHING] = [612_345.67, 5_187_654.32];
const onMap = (x: number, y: number, z: number): [number, number, number] => [EASTING + x, y, z - NORTHING];

/** Each stop is its place from 0 to 1, and its colour. */
function ramp(stops: Record<number, string>): Texture {
  const source = element('canvas', { width: 256, height: 1 });
  const context = source.getContext('2d')!;
  const gradient = (context.fillStyle = context.createLinearGradient(0, 0, 256, 0));
  for (const [place, color] of Object.entries(stops)) gradient.addColorStop(Number(place), color);
  context.fillRect(0, 0, 256, 1);
  return new Texture({ source, wrap: 'clamp' });
}

const COLORINGS = {
  elevation: {
    uniforms: { measure: [1, 0, 0], range: [WATER_LEVEL, PEAK_LEVEL] },
    ramp: ramp({ 0: '#2350c8', 0.02: '#1fa3b8', 0.14: '#4fd18b', 0.34: '#e6e05a', 0.6: '#f2803c', 1: '#fff1ec' }),
  },
  canopy: {
    uniforms: { measure: [0, 0, 1], range: [0, 28] },
    ramp: ramp({ 0: '#565c74', 0.15: '#8a3fb8', 0.45: '#ff5c7a', 0.75: '#ffc04d', 1: '#ffffd0' }),
  },
  strength: { uniforms: { measure: [0, 1, 0], range: [0, 1] }, ramp: ramp({ 0: '#7d8aa8', 1: '#fff8ea' }) },
};

const page = new Page('cloud');
const renderer = await createRenderer(page.options);
const camera = new PerspectiveCamera({ fov: 42, near: 1, far: 8000, position: onMap(-360, WATER_LEVEL + 370, 740) });
const limits = { polar: [0, 1.5], distance: [5, 2500] } as const;
new OrbitControls(camera, page.view, { target: onMap(-10, WATER_LEVEL + 45, 10), limits, onChange: page.redraw });

// The points are measured from the middle of the survey, and their node carries its place on the map in doubles.
const scene = new Scene({ background: '#0d1117' });
const terrain = new Terrain();
const material = new (defineMaterial({ ...rampSource, lit: false }))({ maxDisplacement: 0 });
const cloud = scene.add(new Primitive(survey(terrain, COUNT), { material, position: onMap(0, 0, 0) }));

const path = Array.from({ length: 300 }, (_, i) => (i / 299 - 0.5) * SIDE).flatMap((x) => {
  const z = riverAt(x) - 20;
  return [x, terrain.heightAt(x, z) + 2, z];
});
const paint = new UnlitMaterial({ lineWidth: 2 });
const trail = cloud.add(new Primitive(new Mesh({ positions: path, topology: 'line-strip', material: paint })));

const pin = new UnlitMaterial({ pointSize: 10, pointStyle: new PointStyle({ shape: 'round' }), depthTest: false });
const marker = scene.add(new Primitive(new Mesh({ positions: [0, 0, 0], topology: 'points', material: pin })));
marker.visible = false;

page.panel.choice('Colour by', { elevation: 'Elevation', canopy: 'Canopy', strength: 'Strength' }, (name) => {
  Object.assign(material.uniforms, COLORINGS[name].uniforms);
  material.textures.ramp = COLORINGS[name].ramp;
});
const spacing = Math.ceil((18 * SIDE) / Math.sqrt(COUNT)) / 10;
page.panel.slider('Size in metres', { min: 0.1, max: 3 * spacing, step: 0.1, value: spacing }, (size) => {
  material.pointSize = size;
});
page.panel.toggle('Round points', true, (on) => {
  material.pointStyle = new PointStyle({ shape: on ? 'round' : 'square', units: 'world' });
});
page.panel.toggle('Trail', true, (on) => (trail.visible = on));

const reading = page.panel.add(element('div', { className: 'reading', role: 'status' }, facts({ Points: COUNT })));
const metres = (value: number): string => `${value.toLocaleString('en', { minimumFractionDigits: 3 })} m`;
let pressedAt = [0, 0];
page.view.addEventListener('pointerdown', ({ clientX, clientY }) => (pressedAt = [clientX, clientY]));
page.view.addEventListener('click', (event) => {
  const isDrag = Math.hypot(event.clientX - pressedAt[0], event.clientY - pressedAt[1]) > 4;
  const hit = !isDrag && pick(scene, camera, event, { filter: (node) => node === cloud });
  if (!hit) return;
  const [x, y, z] = hit.point;
  marker.transform.setPosition(x, y, z);
  marker.visible = true;
  reading.replaceChildren(facts({ Points: COUNT, Easting: metres(x), Northing: metres(-z), Elevation: metres(y) }));
  page.redraw();
});

page.run(renderer, (seconds) => {
  paint.dashes = new Dashes({ length: 9, gap: 6, offset: 8 * seconds });
  renderer.render(scene, camera);
});
