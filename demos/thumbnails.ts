import { createRenderer } from 'diptych';
import { spyOnGraphics } from 'diptych/conformance';
import { loadGltf } from 'diptych/gltf';
import type { BackendName } from './shell/backends';
import { element } from './shell/element';
import { Page } from './shell/page';
import { facts } from './shell/panel';
import { Product } from './thumbnails/product';
import { acceptFiles } from './viewer/files';

const COUNT = 100;

// The spy stands behind the renderers' backs, and can take a device away as a driver crash would.
const spy = spyOnGraphics();
const page = new Page('thumbnails');
page.view.setAttribute('role', 'img');
page.view.setAttribute('aria-label', `${COUNT} turning products`);

// Each cell has an ordinary renderer of its own. Nothing here says that they share a device.
const cells = Array.from({ length: COUNT }, () => page.view.appendChild(element('div', { className: 'cell' })));
const renderers = await Promise.all(
  cells.map((target) => createRenderer({ ...page.options, target, toneMapping: 'neutral' })),
);
const products = cells.map((_, index) => new Product(index));

// The backend switch moves the first renderer, and the others follow it.
const [first, ...others] = renderers;
first.on('backendchange', ({ to }) => others.forEach((renderer) => renderer.switchBackend(to as BackendName)));

let losses = 0;
for (const renderer of renderers) {
  renderer.on('lost', () => losses++);
  for (const event of ['restored', 'backendchange', 'resize'] as const) renderer.on(event, page.redraw);
}

page.panel.button('Lose the device', () => page.atRest(first, () => spy.lose()));
acceptFiles(page.panel, async (files, drop) => {
  const model = await loadGltf(drop ?? files);
  for (const product of products) product.show(model.instantiate());
  page.redraw();
});
const figures = page.panel.add(element('div', { className: 'figures' }));

page.run(first, (seconds) => {
  products.forEach((product, index) => {
    product.turn(seconds);
    renderers[index].render(product.scene, product.camera);
  });
  const { GPUDevice: devices = 0, WebGL2RenderingContext: contexts = 0 } = spy.live();
  figures.replaceChildren(facts({
    'Canvases': COUNT,
    'Devices': devices + contexts,
    'GPU MB': (first.stats.gpuBytes / 1e6).toFixed(1),
    'Lost events': losses,
  }));
});
