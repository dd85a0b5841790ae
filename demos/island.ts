import {
  AmbientLight, createRenderer, defineMaterial, DirectionalLight, Fog, OrbitControls, PerspectiveCamera, pick, plane,
  Primitive, Scene, Shadow, shareUniforms,
} from 'diptych';
import { Fox } from './island/fox';
import { Mist } from './island/mist';
import { palm, rock } from './island/scenery';
import { Terrain, type Tool } from './island/terrain';
import waterSource from './island/water.wgsl';
import { onDrag } from './shell/drag';
import { Page } from './shell/page';

const SKY = '#bfe6ee';
const Water = defineMaterial(waterSource);

const page = new Page('island');
const renderer = await createRenderer(page.options);
const camera = new PerspectiveCamera({ fov: 32, position: [2, 5.2, 14] });
const limits = { polar: [0, 1.45], distance: [4, 30] } as const;
const controls = new OrbitControls(camera, page.view, { limits, onChange: page.redraw });
controls.frame({ min: [-4, -1, -3], max: [4.4, 2.8, 4] }, { margin: 0.76, clip: false });

const scene = new Scene({ background: SKY, fog: new Fog({ color: SKY, near: 22, far: 70 }) });
scene.add(new AmbientLight({ color: '#bcd0ff', intensity: 0.68 }));
const sun = scene.add(new DirectionalLight({ color: '#ffedb4', intensity: 2.2, shadow: new Shadow({ cascades: 1 }) }));

const clock = shareUniforms({ time: 0 });
const water = new Water({ shared: clock });
scene.add(new Primitive(plane({ size: 200 }), { material: water, castShadow: false }));
const mist = scene.add(new Mist(clock));
const terrain = scene.add(new Terrain());
const fox = terrain.plant(new Fox(), 0.5, 1.3);
terrain.plant(palm(3.1, 0), -2.3, 1.4);
terrain.plant(palm(2.2, 2.8), -2.8, 0.2);
terrain.plant(palm(2.4, -0.6), 2.4, -1.2);
for (const [x, z, size] of [[3.9, 2.2, 0.75], [3.1, 3.1, 0.4], [-3.6, 3, 0.55], [-4.3, -1.2, 0.8], [2.7, 0.4, 0.25]]) {
  terrain.plant(rock(size), x, z);
}

let [tool, radius] = ['raise' as Tool, 0];
onDrag(page.view, controls, (press) => {
  const groundAt = (event: PointerEvent) => pick(scene, camera, event, { filter: (node) => node === terrain })?.point;
  // The bed of the deep sea can't be seen, so a press there turns the camera.
  if ((groundAt(press)?.[1] ?? -Infinity) < -0.5) return undefined;
  return {
    move(event) {
      const point = groundAt(event);
      if (point) terrain.brush(tool, point, radius);
      page.redraw();
    },
  };
});

const tools = { raise: 'Raise', lower: 'Lower', path: 'Path', flowers: 'Flowers' };
page.panel.choice('Brush', tools, (name) => (tool = name));
page.panel.slider('Brush size', { min: 0.3, max: 2, step: 0.1, value: 0.8 }, (value) => (radius = value));
page.panel.slider('Sun', { min: -150, max: 150, step: 1, value: -65 }, (degrees) => {
  sun.transform.setEuler(-0.8, (degrees * Math.PI) / 180, 0, 'YXZ');
});
page.panel.slider('Foam', { value: 0.5 }, (value) => (water.uniforms.foam = value));
page.panel.slider('Mist softness', { max: 2, value: 1 }, (value) => (mist.uniforms.softness = value));
page.panel.button('Start again', () => terrain.reset());

page.run(renderer, (seconds) => {
  clock.time = seconds;
  fox.animate(seconds);
  renderer.render(scene, camera);
});
