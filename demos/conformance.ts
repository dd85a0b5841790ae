import { createRenderer } from 'diptych';
import { lanes, pictureToUrl, runScene, scenes } from 'diptych/conformance';
import type { ConformanceScene, Lane, Picture, SceneResult } from 'diptych/conformance';
import { BACKEND_LABELS, preferredBackends, rememberBackend } from './shell/backends';
import { element } from './shell/element';
import { Page } from './shell/page';
import { facts } from './shell/panel';

const page = new Page('conformance');
Object.assign(page.view, { role: 'region', ariaLabel: 'Results', tabIndex: 0 });
const stage = document.body.appendChild(element('div', { className: 'workbench' }));

/** The backends that start on this device, the chosen one first. A missing one is reported, and is no failure. */
async function workingLanes(): Promise<Lane[]> {
  const working: Lane[] = [];
  for (const backend of preferredBackends()) {
    try {
      (await createRenderer({ target: stage, backends: [backend] })).dispose();
      working.push(lanes.find(({ name }) => name === backend)!);
    } catch (error) {
      page.notify(`${BACKEND_LABELS[backend]} is not tested. ${(error as Error).message}`);
    }
  }
  return working;
}

/** The same scene, with its frames counted in the status bar. */
const metered = (scene: ConformanceScene): ConformanceScene => ({
  ...scene,
  async build(renderer) {
    const draw = await scene.build(renderer);
    return () => {
      const start = performance.now();
      draw();
      page.status.record(renderer, performance.now() - start, false);
    };
  },
});

function card({ name, failures, pictures, comparisons: [comparison] }: SceneResult): HTMLElement {
  const figure = (caption: string, picture: Picture): HTMLElement =>
    element('figure', {}, element('img', { src: pictureToUrl(picture), alt: '' }), element('figcaption', {}, caption));
  const figures = pictures.map(({ label, picture }) => figure(BACKEND_LABELS[label] ?? label, picture));
  if (comparison?.picture) figures.push(figure(`Off by ${comparison.largest}/255`, comparison.picture));
  const parts = [element('h2', {}, name), element('div', {}, ...figures), ...failures.map((f) => element('p', {}, f))];
  return element('article', { className: failures.length ? 'result failed' : 'result' }, ...parts);
}

async function check(signal: AbortSignal): Promise<void> {
  const chosen = scenes.filter(({ name }) => name.includes(filter.value.trim().toLowerCase()));
  const tally = { Passed: 0, Failed: 0, Remaining: chosen.length };
  page.view.replaceChildren(chosen.length ? '' : `No scene has "${filter.value}" in its name.`);
  page.view.ariaBusy = 'true';
  summary.replaceChildren(facts(tally));
  progress.value = 0;
  const working = await workingLanes();
  page.status.choose(working[0]?.name);
  for (const scene of working.length ? chosen : []) {
    if (signal.aborted) break;
    // Real GPUs may rasterise an edge differently under each API, so only the probes are held exactly.
    const result = await runScene(metered(scene), { lanes: working, edgeTolerant: true, stage });
    page.view.append(card(result));
    tally[result.failures.length ? 'Failed' : 'Passed']++;
    progress.value = 1 - --tally.Remaining / chosen.length;
    summary.replaceChildren(facts(tally));
  }
  page.view.ariaBusy = 'false';
}

let stopper = new AbortController();
let running = Promise.resolve();

/** Scenes count every device in the page, so a run waits for the last one to stop. */
function restart(): void {
  stopper.abort();
  const { signal } = (stopper = new AbortController());
  running = running.then(() => (signal.aborted ? undefined : check(signal))).catch(console.error);
}

page.panel.button('Run again', restart);
page.panel.button('Stop', () => stopper.abort());
const filter = page.panel.add(element('input', { type: 'search', ariaLabel: 'Scene names', onchange: restart }));
filter.placeholder = 'Only scenes named…';
filter.value = new URLSearchParams(location.search).get('scenes') ?? '';
const progress = page.panel.add(element('progress', { ariaLabel: 'Scenes run' }));
const summary = page.panel.add(element('div', { className: 'summary' }));
page.status.onSwitch = (backend) => {
  rememberBackend(backend);
  restart();
};
restart();
