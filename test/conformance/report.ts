/** What a run found, and its wording as a sentence, JSON, JUnit and HTML. It runs in a page and in Node. */

/** The browser that a run used, and what each lane drew on. */
export interface Platform {
  /** Such as `'Firefox 115 on Linux'`. */
  readonly browser: string;
  readonly userAgent: string;
  /** The lanes that ran. `gpu` is the name that the browser gives, which some browsers blur for privacy. */
  readonly lanes: readonly { readonly name: string; readonly gpu: string }[];
  /** The lanes that were left out because they don't start in this browser. */
  readonly missingLanes: readonly { readonly name: string; readonly reason: string }[];
}

/** A scene's result as plain data. Each `png` is a `data:` URL. */
export interface SceneReport {
  readonly name: string;
  readonly seconds: number;
  readonly failures: readonly string[];
  readonly pictures: readonly { readonly label: string; readonly png: string }[];
  readonly comparisons: readonly {
    readonly labels: readonly [string, string];
    readonly largest: number;
    readonly strays: number;
    readonly png?: string;
  }[];
}

export interface Report extends Platform {
  /** How the lanes were compared with each other. */
  readonly tolerance: 'exact' | 'edge';
  /** The other browser whose pictures these were compared with. */
  readonly reference?: string;
  /** How many scenes there are. */
  readonly total: number;
  /** How many of them were chosen to run. */
  readonly chosen: number;
  /** Why the run ended early, if it did. */
  readonly stopped?: string;
  readonly scenes: readonly SceneReport[];
}

/** A picture with its caption. */
export interface Figure {
  readonly label: string;
  readonly caption: string;
  readonly png: string;
}

const STYLE = `
  body { margin: 16px; background: #16181d; color: #dde1e8; font: 13px/1.4 system-ui, sans-serif }
  header { overflow-wrap: anywhere }
  dt { font-weight: bold }
  main { display: flex; flex-wrap: wrap; gap: 10px; align-items: start }
  section { padding: 8px; border-radius: 6px; background: #22252c; border-top: 3px solid #4cb782; max-width: 100% }
  section.failed { border-color: #f2555a }
  h2 { margin: 0 0 6px; font-size: 13px; contain: inline-size; overflow-wrap: anywhere }
  ul { margin: 6px 0 0; padding-left: 16px; color: #ffb3b5; contain: inline-size; overflow-wrap: anywhere }
  div { display: flex; flex-wrap: wrap; gap: 6px }
  figure { margin: 0 }
  figcaption { color: #9aa3b2; font-size: 11px; contain: inline-size }
  img { display: block; min-width: 128px; max-width: 384px; image-rendering: pixelated;
        background: repeating-conic-gradient(#777 0 25%, #999 0 50%) 0 0 / 16px 16px }`;

/** Makes text safe in HTML and XML. XML also forbids most control characters and unpaired surrogates. */
function escape(text: string): string {
  const withoutMarkup = text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  return withoutMarkup.replace(/(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '');
}

const hasFailed = (scene: SceneReport): boolean => scene.failures.length > 0;

function count({ scenes }: Report): { passed: number; failed: number } {
  const failed = scenes.filter(hasFailed).length;
  return { passed: scenes.length - failed, failed };
}

/** Such as `'122 passed, 2 failed'`. */
export function summary(report: Report): string {
  const { passed, failed } = count(report);
  return `${passed} passed, ${failed} failed`;
}

function listInWords(items: readonly string[]): string {
  if (items.length < 2) return items.join('');
  return `${items.slice(0, -1).join(', ')} and ${items[items.length - 1]}`;
}

const gpusOf = ({ lanes }: Platform): string[] => [...new Set(lanes.map(({ gpu }) => gpu))];

function describeOutcome(report: Report): string {
  const { passed, failed } = count(report);
  const { total, chosen, scenes } = report;
  const noun = chosen === 1 ? 'scene' : 'scenes';
  const scope = chosen < total ? `${chosen} ${noun} chosen from ${total}` : `${chosen} ${noun}`;
  if (scenes.length < chosen) {
    return `The run stopped after ${scenes.length} of ${scope}, with ${passed} passed and ${failed} failed,`;
  }
  if (failed) return `${failed} of ${scope} failed`;
  return chosen === 1 ? `${scope} passed` : `All ${scope} passed`;
}

function describeComparison(report: Report): string {
  const { lanes, reference } = report;
  const drawers = listInWords(gpusOf(report).map((gpu) => {
    const names = lanes.filter((lane) => lane.gpu === gpu).map(({ name }) => name);
    return `${listInWords(names)} on ${gpu}`;
  }));
  if (reference) return `comparing ${drawers} with the pictures of ${reference}`;
  if (lanes.length > 1) return `comparing ${drawers}`;
  return `where only ${drawers} ran, so no two backends were compared`;
}

/** One sentence: how many scenes passed, what was compared, and on which browser and GPU. */
export function verdict(report: Report): string {
  if (!report.lanes.length) return `Nothing was tested, because no backend starts in ${report.browser}.`;
  if (!report.chosen) return `Nothing was tested, because none of the ${report.total} scenes was chosen.`;
  return `${describeOutcome(report)} in ${report.browser}, ${describeComparison(report)}.`;
}

/** The facts that head a report, each with its name. */
function factsOf(report: Report): [name: string, value: string][] {
  const facts: [string, string][] = [['Browser', report.browser], ['User agent', report.userAgent]];
  for (const { name, gpu } of report.lanes) facts.push([`GPU of ${name}`, gpu]);
  for (const { name, reason } of report.missingLanes) facts.push([`Not tested: ${name}`, reason]);
  facts.push(['Tolerance', report.tolerance]);
  if (report.reference) facts.push(['Compared with', report.reference]);
  if (report.stopped) facts.push(['Stopped', report.stopped]);
  return facts;
}

/** A scene's pictures, then their differences. */
export function figuresOf({ pictures, comparisons }: SceneReport): Figure[] {
  const figures = pictures.map(({ label, png }) => ({ label, caption: label, png }));
  for (const { labels: [a, b], largest, png } of comparisons) {
    if (png) figures.push({ label: `difference of ${b} from ${a}`, caption: `${b} differs by ${largest}/255`, png });
  }
  return figures;
}

/** Everything but the pictures. */
export function reportToJson(report: Report): string {
  const json = { verdict: verdict(report), ...count(report), gpu: gpusOf(report).join('; '), ...report };
  return JSON.stringify(json, (key, value) => (key === 'png' ? undefined : value), 2);
}

function sceneToHtml(scene: SceneReport): string {
  const figures = figuresOf(scene).map(({ label, caption, png }) =>
    `<figure><img src="${escape(png)}" alt="${escape(label)}"><figcaption>${escape(caption)}</figcaption></figure>`);
  return `
<section${hasFailed(scene) ? ' class="failed"' : ''}><h2>${escape(scene.name)}</h2>
<div>${figures.join('') || '<figure style="width: 256px"></figure>'}</div>
<ul>${scene.failures.map((failure) => `<li>${escape(failure)}</li>`).join('')}</ul></section>`;
}

/** A page that holds its own pictures, and lists failures first. */
export function reportToHtml(report: Report): string {
  const scenes = [...report.scenes.filter(hasFailed), ...report.scenes.filter((scene) => !hasFailed(scene))];
  const facts = factsOf(report).map(([name, value]) => `<dt>${escape(name)}</dt><dd>${escape(value)}</dd>`);
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Diptych conformance</title><style>${STYLE}</style>
<header><h1>${summary(report)}</h1><p>${escape(verdict(report))}</p><dl>${facts.join('')}</dl></header>
<main>${scenes.map(sceneToHtml).join('')}</main></html>\n`;
}

function sceneToJunit({ name, seconds, failures }: SceneReport): string {
  const names = `classname="${escape(name.split('/')[0])}" name="${escape(name)}"`;
  const failure = failures.length
    ? `<failure message="${escape(failures[0])}">${escape(failures.join('\n'))}</failure>`
    : '';
  return `<testcase ${names} time="${seconds}">${failure}</testcase>`;
}

/** A test case for each scene. A run that stopped early gets one more, in error, so that it can't look complete. */
export function reportToJunit(report: Report): string {
  const cases = report.scenes.map(sceneToJunit);
  if (report.stopped) {
    cases.push(`<testcase classname="run" name="run/finishes"><error message="${escape(report.stopped)}"/></testcase>`);
  }
  const counts = `tests="${cases.length}" failures="${count(report).failed}" errors="${report.stopped ? 1 : 0}"`;
  const properties = factsOf(report).map(([name, value]) =>
    `<property name="${escape(name)}" value="${escape(value)}"/>`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="diptych-conformance" ${counts}>
    <properties>
      ${properties.join('\n      ')}
    </properties>
    ${cases.join('\n    ')}
  </testsuite>
</testsuites>\n`;
}
