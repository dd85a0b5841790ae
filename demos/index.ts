import { createRenderer, loadEnvironment, OrbitControls, PerspectiveCamera, type Progress } from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { element } from './shell/element';
import { Page } from './shell/page';
import { Exhibit } from './viewer/exhibit';
import { acceptFiles } from './viewer/files';
import { Selection } from './viewer/selection';

const page = new Page('index');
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

/** Nothing on show changes until its replacement has loaded, so a bad file costs only a message. */
async function open(files: File[], drop?: DataTransfer): Promise<void> {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  const panorama = files.find(({ name }) => /\.hdr$/i.test(name));
  const others = files.filter((file) => file !== panorama);
  page.notify();
  progressBar.removeAttribute('value');
  progressBar.hidden = false;
  try {
    // A drop can be read only during its event, so the model is asked for before anything is awaited.
    if (others.length) {
      exhibit.show(await loadGltf(drop ?? others, { signal, onProgress }));
      selection.select(undefined);
    }
    if (panorama) exhibit.light(await loadEnvironment(panorama, { signal }));
  } catch (error) {
    if (!signal.aborted) page.notify((error as Error).message);
  }
  if (!signal.aborted) progressBar.hidden = true;
  page.redraw();
}

acceptFiles(page.panel, open);
page.view.after(progressBar);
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
