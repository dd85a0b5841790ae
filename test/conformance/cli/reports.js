import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {import('./suite.js').Result} Result */

const SCENES_PER_SHEET = 24;

const STYLE = `
  body { margin: 16px; background: #16181d; color: #dde1e8; font: 13px/1.4 system-ui, sans-serif }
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

/** Makes text safe in HTML and XML, the second of which forbids most control characters. */
function escape(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`).replace(/(?![\t\n])\p{Cc}/gu, '');
}

const failed = (results) => results.filter((result) => result.failures.length);

/** @param {Result[]} results */
export function summary(results) {
  return `${results.length - failed(results).length} passed, ${failed(results).length} failed`;
}

/** A result's pictures, then their differences. */
function figures({ pictures, comparisons }) {
  const differences = comparisons.filter(({ png }) => png).map(({ labels: [a, b], largest, png }) => ({
    label: `difference of ${b} from ${a}`,
    caption: `${b} differs by ${largest}/255`,
    png,
  }));
  return [...pictures, ...differences];
}

/** @param {Result[]} results */
function toHtml(results, heading) {
  const figure = ({ label, caption = label, png }) =>
    `<figure><img src="${png}" alt="${escape(label)}"><figcaption>${escape(caption)}</figcaption></figure>`;
  const sections = results.map((result) => `
<section${result.failures.length ? ' class="failed"' : ''}><h2>${escape(result.name)}</h2>
<div>${figures(result).map(figure).join('') || '<figure style="width: 256px"></figure>'}</div>
<ul>${result.failures.map((failure) => `<li>${escape(failure)}</li>`).join('')}</ul></section>`);
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Diptych conformance</title><style>${STYLE}</style>${heading}<main>${sections.join('')}</main></html>\n`;
}

/** @param {Result[]} results */
function toJunit(results) {
  const cases = results.map(({ name, seconds, failures }) => {
    const failure = failures.length
      ? `<failure message="${escape(failures[0])}">${escape(failures.join('\n'))}</failure>`
      : '';
    const names = `classname="${escape(name.split('/')[0])}" name="${escape(name)}"`;
    return `    <testcase ${names} time="${seconds}">${failure}</testcase>\n`;
  });
  const counts = `tests="${results.length}" failures="${failed(results).length}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="diptych-conformance" ${counts}>
${cases.join('')}  </testsuite>
</testsuites>\n`;
}

/**
 * Writes `report.json`, `junit.xml` and `report.html`, which holds its own pictures and lists failures first.
 * @param {Result[]} results
 * @param {{ browser: string, gpu: string }} environment
 */
export function writeReports(folder, results, environment) {
  const failures = failed(results);
  const passes = results.filter((result) => !failures.includes(result));
  const json = { ...environment, passed: passes.length, failed: failures.length, scenes: results };
  const heading = `<h1>${summary(results)}</h1><p>${escape(environment.browser)}, ${environment.gpu} GPU</p>`;
  const withoutPictures = (key, value) => (key === 'png' ? undefined : value);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'report.json'), JSON.stringify(json, withoutPictures, 2));
  writeFileSync(join(folder, 'junit.xml'), toJunit(results));
  writeFileSync(join(folder, 'report.html'), toHtml([...failures, ...passes], heading));
}

/**
 * Writes a scene's pictures and their differences as `<scene>.<label>.png`.
 * @param {Result} result
 */
export function writePictures(folder, result) {
  const slug = (text) => text.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/-$/, '');
  mkdirSync(folder, { recursive: true });
  for (const { label, png } of figures(result)) {
    writeFileSync(join(folder, `${slug(result.name)}.${slug(label)}.png`), Buffer.from(png.split(',')[1], 'base64'));
  }
}

/**
 * Writes labelled contact sheets, `sheet-1.png` and onwards.
 * @param {Result[]} results
 * @param {import('puppeteer').Browser} browser
 */
export async function writeContactSheets(folder, results, browser) {
  const page = await browser.newPage();
  await page.setViewport({ width: 1720, height: 100 });
  for (let sheet = 0; sheet * SCENES_PER_SHEET < results.length; sheet++) {
    await page.setContent(toHtml(results.slice(sheet * SCENES_PER_SHEET, (sheet + 1) * SCENES_PER_SHEET), ''));
    await page.screenshot({ path: join(folder, `sheet-${sheet + 1}.png`), fullPage: true });
  }
  await page.close();
}
