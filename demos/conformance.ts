import { ConformanceRunner, describePlatform, driverChecks, lanes, scenes } from 'diptych/conformance';
import { reportToHtml, reportToJson, verdict } from 'diptych/conformance';
import type { ConformanceScene, Report, SceneReport } from 'diptych/conformance';
import { BACKEND_LABELS, preferredBackends, rememberBackend } from './shell/backends';
import { element } from './shell/element';
import { Page } from './shell/page';
import { facts } from './shell/panel';

const page = new Page('conformance');
page.view.setAttribute('role', 'region');
page.view.setAttribute('aria-label', 'Results');
page.view.tabIndex = 0;
const container = document.body.appendChild(element('div', { className: 'workbench' }));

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

const tests = [...scenes.map(metered), ...driverChecks];

function card({ name, failures, pictures, comparisons: [comparison] }: SceneReport): HTMLElement {
  const figure = (caption: string, src: string): HTMLElement =>
    element('figure', {}, element('img', { src, alt: '' }), element('figcaption', {}, caption));
  const figures = pictures.map(({ label, png }) => figure(BACKEND_LABELS[label] ?? label, png));
  if (comparison?.png) figures.push(figure(`Off by ${comparison.largest}/255`, comparison.png));
  const messages = failures.map((failure) => element('p', {}, failure));
  const parts = [element('h2', {}, name), element('div', {}, ...figures), ...messages];
  return element('article', { className: failures.length ? 'result failed' : 'result' }, ...parts);
}

function showProgress(results: readonly SceneReport[], chosen: number): void {
  const failed = results.filter(({ failures }) => failures.length).length;
  progress.value = chosen ? results.length / chosen : 0;
  tally.replaceChildren(facts({ Passed: results.length - failed, Failed: failed, Remaining: chosen - results.length }));
}

function save(name: string, type: string, contents: string): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  element('a', { href, download: name }).click();
  // Safari reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The verdict, and the same report that the command line writes. */
function showReport(report: Report): void {
  const text = element('textarea', { readOnly: true, rows: 8, value: reportToJson(report) });
  text.setAttribute('aria-label', 'The report as JSON');
  const details = element('details', {}, element('summary', {}, 'The report as text'), text);
  const copyButton = element('button', {}, 'Copy report');
  copyButton.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text.value);
      copyButton.textContent = 'Copied';
    } catch {
      // A page has no clipboard over plain HTTP, so the visitor copies the selection.
      details.open = true;
      text.select();
    }
  };
  const saveButton = element('button', {}, 'Save report');
  saveButton.onclick = () => save('diptych-conformance.html', 'text/html', reportToHtml(report));
  sentence.textContent = verdict(report);
  reportControls.replaceChildren(copyButton, saveButton, details);
}

async function check(signal: AbortSignal): Promise<void> {
  const chosen = tests.filter(({ name }) => name.includes(filter.value.trim().toLowerCase()));
  const results: SceneReport[] = [];
  page.view.replaceChildren(chosen.length ? '' : `No scene has "${filter.value}" in its name.`);
  page.view.setAttribute('aria-busy', 'true');
  sentence.textContent = '';
  reportControls.replaceChildren();
  showProgress(results, chosen.length);

  // A backend that this device lacks is reported, and is no failure.
  const candidates = preferredBackends().map((backend) => lanes.find(({ name }) => name === backend)!);
  const platform = await describePlatform(candidates);
  const working = candidates.filter((lane) => platform.lanes.some(({ name }) => name === lane.name));
  const notices = platform.missingLanes.map(({ name, reason }) => `${BACKEND_LABELS[name]} is not tested. ${reason}`);
  page.notify(notices.join('\n'));
  page.status.choose(working[0]?.name);

  // Real GPUs may rasterise an edge differently under each API, so only the probes are held exactly.
  const runner = new ConformanceRunner({ lanes: working, edgeTolerant: true, stage: container });
  for (const test of working.length ? chosen : []) {
    if (signal.aborted) break;
    const result = await runner.run(test);
    results.push(result);
    page.view.append(card(result));
    showProgress(results, chosen.length);
  }
  runner.dispose();
  const stopped = signal.aborted && results.length < chosen.length ? 'The visitor stopped the run.' : undefined;
  showReport({ ...platform, tolerance: 'edge', total: tests.length, chosen: chosen.length, stopped, scenes: results });
  page.view.setAttribute('aria-busy', 'false');
}

let stopper = new AbortController();
let running = Promise.resolve();

/** Scenes count every device in the page, so a run waits for the last one to stop. */
function restart(): void {
  stopper.abort();
  stopper = new AbortController();
  const { signal } = stopper;
  running = running.then(() => (signal.aborted ? undefined : check(signal))).catch(console.error);
}

page.panel.button('Run again', restart);
page.panel.button('Stop', () => stopper.abort());
const filter = page.panel.add(element('input', { type: 'search', ariaLabel: 'Scene names', onchange: restart }));
filter.placeholder = 'Only scenes named…';
filter.value = new URLSearchParams(location.search).get('scenes') ?? '';
const progress = page.panel.add(element('progress', { ariaLabel: 'Scenes run' }));
const tally = page.panel.add(element('div', { className: 'summary' }));
const sentence = page.panel.add(element('p', { className: 'verdict', role: 'status' }));
const reportControls = page.panel.add(element('div', { className: 'report' }));
page.status.onSwitch = (backend) => {
  rememberBackend(backend);
  restart();
};
restart();
