import {
  AmbientOcclusion, ClipCap, createRenderer, OrbitControls, Outline, PerspectiveCamera, pick, plane, Primitive, Scene,
  ShadowCatcherMaterial, studioEnvironment, type SceneNode,
} from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { blenderFiles } from './configurator/blender';
import { download } from './configurator/download';
import { element } from './shell/element';
import { Page } from './shell/page';

const page = new Page('configurator');
const renderer = await createRenderer({ ...page.options, alpha: true, toneMapping: 'neutral' });
const [occlusion, outline] = [new AmbientOcclusion({ radius: 0.3 }), new Outline({ color: '#2f8cff', width: 2.5 })];
renderer.effects = [occlusion, outline];
const camera = new PerspectiveCamera({ fov: 24, position: [2.5, 3.6, 10] });
const controls = new OrbitControls(camera, page.view, { limits: { polar: [0, 1.55] }, onChange: page.redraw });

// With no background and no light but the environment, the floor is nothing but a soft shadow on the page.
const scene = new Scene({ environment: studioEnvironment({ intensity: 1.1 }) });
const floor = scene.add(new Primitive(plane({ size: 12, material: new ShadowCatcherMaterial() })));
const model = await loadGltf(blenderFiles());
const product = scene.add(model.root);
product.clipCap = new ClipCap();
controls.frame(model.bounds, { margin: 0.98 });

const caption = element('p', { className: 'caption', role: 'status' });
page.view.after(caption);
function highlight(part?: SceneNode): void {
  if (part === outline.nodes[0]) return;
  outline.nodes = part ? [part] : [];
  caption.textContent = part?.name ?? '';
  page.redraw();
}
const partAt = (event: MouseEvent) => pick(scene, camera, event, { filter: (node) => node !== floor })?.node;
page.view.addEventListener('pointermove', (event) => event.buttons || highlight(partAt(event)));
page.view.addEventListener('pointerleave', () => highlight());
// A finger can't hover, so it taps.
page.view.addEventListener('click', (event) => controls.dragged || highlight(partAt(event)));

const save = page.panel.button('Download in 4K', async () => {
  highlight();
  save.disabled = true;
  try {
    const picture = await renderer.capture(scene, camera, { width: 3840, height: 2160 });
    await download(picture, `blender-${product.variant!.toLowerCase()}.png`);
  } finally {
    save.disabled = false;
  }
});
const finishes = Object.fromEntries(model.variants.map((name) => [name, name]));
page.panel.choice('Finish', finishes, (name) => product.selectVariant(name));
page.panel.choice('Page', { paper: 'Paper', night: 'Night', checks: 'Checks' }, (name) => {
  page.view.dataset.page = name;
});
page.panel.slider('Section', { value: 0 }, (share) => {
  product.clipPlanes = share ? [{ point: [0, 0, (1 - share) * model.bounds.max[2]], normal: [0, 0, -1] }] : [];
});
page.panel.toggle('Occlusion', true, (on) => (renderer.effects = on ? [occlusion, outline] : [outline]));

page.run(renderer, () => renderer.render(scene, camera));
