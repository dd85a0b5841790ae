import { createRenderer, loadEnvironment, OrbitControls, PerspectiveCamera, type Progress } from 'diptych';
import { loadGltf, type GltfModel } from 'diptych/gltf';
import { element } from './shell/element';
import { intro } from './shell/intro';
import { Page } from './shell/page';
import { Exhibit } from './viewer/exhibit';
import { acceptFiles } from './viewer/files';
import { Selection } from './viewer/selection';

const page = new Page('index', intro());
const renderer = await createRenderer({ ...page.options, toneMapping: 'neutral' });
const camera = new PerspectiveCamera({ fov: 30 });
const controls = new OrbitControls(camera, page.view, { onChange: page.redraw });

const exhibit = new Exhibit(controls);
const selection = new Selection(page, renderer, exhibit.scene, controls);
const progressBar = element('progress', { ariaLabel: 'Loading', hidden: true });
let latest: AbortController | undefined;

function onProgress({ loaded, total }: Progress): void {
  if (total) progressBar.value = loaded / total;
}

/** Gives what the visitor should hear of the model. The panel lists every warning. */
function show(model: GltfModel): string[] {
  const warnings = model.warnings.slice(0, 1);
  if (model.bounds.min[0] > model.bounds.max[0]) {
    model.dispose();
    return [`"${model.name}" has nothing to draw: its scene holds no mesh.`, ...warnings];
  }
  exhibit.show(model);
  selection.select(undefined);
  return warnings;
}

/** Nothing on show changes until its replacement has loaded, so a bad file costs only a message. */
async function open(files: File[], drop?: DataTransfer): Promise<void> {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  const panoramas = files.filter(({ name }) => /\.hdr$/i.test(name));
  const others = files.filter((file) => !panoramas.includes(file));
  const messages = panoramas.slice(1).map(({ name }) => `"${name}" is left out. Only one panorama can be the light.`);
  page.notify();
  progressBar.removeAttribute('value');
  progressBar.hidden = false;
  try {
    // A drop can be read only during its event, so the model is asked for before anything is awaited.
    if (others.length) messages.push(...show(await loadGltf(drop ?? others, { signal, onProgress })));
    if (panoramas.length) exhibit.light(await loadEnvironment(panoramas[0], { signal }));
  } catch (error) {
    messages.unshift((error as Error).message);
  }
  page.redraw();
  if (signal.aborted) return;
  progressBar.hidden = true;
  if (messages.length) page.notify(messages.join('\n'));
}

acceptFiles(page.panel, open);
page.view.after(selection.caption, progressBar);
page.panel.button('Reset view', () => exhibit.resetView());
exhibit.details.addEventListener('change', () => selection.describe());
page.panel.add(exhibit.details);
page.panel.add(selection.details);
page.panel.slider('Exposure', { min: 0.1, max: 3, value: 1 }, (exposure) => (renderer.exposure = exposure));
page.panel.choice('Tone mapping', { neutral: 'Neutral', aces: 'ACES', none: 'None' }, (toneMapping) => {
  renderer.toneMapping = toneMapping;
});

page.run(renderer, (seconds, delta) => {
  exhibit.update(seconds, delta);
  selection.outline();
  renderer.render(exhibit.scene, camera);
});
