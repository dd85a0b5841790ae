import {
  Bloom, createRenderer, cylinder, defineEffect, defineMaterial, Group, OrbitControls, PerspectiveCamera, Primitive,
  sphere, Texture,
} from 'diptych';
import { coral, ivory } from './props/palette';
import { seededRandom } from './props/random';
import { Studio } from './props/studio';
import { knot } from './props/surfaces';
// The plugin in diptych/rollup turns each file into WGSL, GLSL and the types of its uniforms.
import dissolveSource from './shaders/dissolve.wgsl';
import engravingSource from './shaders/engraving.wgsl';
import rippleSource from './shaders/ripple.wgsl';
import { Page } from './shell/page';

const Ripple = defineMaterial(rippleSource);
const Dissolve = defineMaterial(dissolveSource);
const Engraving = defineEffect(engravingSource);

const random = seededRandom();
const data = new Uint8Array(4 * 32 * 4).map((_, i) => (i % 4 === 3 ? 255 : 256 * random()));
const noise = new Texture({ width: 32, height: 4, data, colorSpace: 'linear', wrap: 'repeat' });

const ripple = new Ripple({ uniforms: { trough: '#0b4f5c', crest: '#7fdcc8' }, maxDisplacement: 0.4 });
const dissolve = new Dissolve({ color: '#59616e', uniforms: { ember: [7, 1.1, 0.1] }, textures: { noise } });
dissolve.doubleSided = true;
const engraving = new Engraving();

const page = new Page('shaders');
const renderer = await createRenderer({ ...page.options, toneMapping: 'neutral' });
renderer.effects = [new Bloom({ threshold: 1.5, strength: 0.35 }), engraving];
const camera = new PerspectiveCamera({ fov: 30, position: [0, 2, 10] });
const controls = new OrbitControls(camera, page.view, { onChange: page.redraw });

const scene = new Studio();
const pieces = scene.add(new Group());
const plinth = cylinder({ radius: 0.95, height: 0.4, segments: 64 });
pieces.add(new Primitive(plinth, { material: coral, position: [-1.4, 0.2, 0] }));
pieces.add(new Primitive(plinth, { material: ivory, position: [1.4, 0.2, 0] }));
const ember = pieces.add(new Primitive(knot(0.22), { material: dissolve, position: [-1.4, 1.7, 0] }));
const orb = sphere({ radius: 1, segments: 128, rings: 64 });
pieces.add(new Primitive(orb, { material: ripple, position: [1.4, 1.7, 0] }));
scene.surround(pieces.worldBounds);
controls.frame(pieces.worldBounds, { margin: 0.85 });

// Setting a uniform uploads a few bytes, and compiles nothing.
page.panel.slider('Dissolve', { value: 0.42 }, (value) => (dissolve.uniforms.threshold = value));
page.panel.slider('Ripple', { max: 0.4, value: 0.22 }, (value) => (ripple.uniforms.height = value));
page.panel.slider('Engraving', { value: 0.25 }, (value) => (engraving.uniforms.coverage = value));

page.run(renderer, (seconds) => {
  ripple.uniforms.time = seconds;
  engraving.uniforms.pitch = 5 * renderer.pixelRatio;
  ember.transform.setEuler(0, 0.4 * seconds, 0);
  scene.focus(camera);
  renderer.render(scene, camera);
});
