import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { browserName } from '../conformance/browser-name.ts';
import { parseOptions } from '../conformance/cli/options.ts';
import { readScene } from '../conformance/cli/page-answers.ts';
import { writePictures } from '../conformance/cli/report-files.ts';
import { reportToHtml, reportToJunit, verdict } from '../conformance/report.ts';

const PNG = 'data:image/png;base64,AAAA';
const scene = (name, ...failures) => ({ name, seconds: 1, failures, pictures: [], comparisons: [] });
const lane = (name, gpu = 'Mali') => ({ name, gpu });

const REPORT = {
  browser: 'Chrome 92',
  userAgent: '',
  lanes: [lane('webgpu'), lane('webgl2')],
  missingLanes: [],
  tolerance: 'edge',
  total: 2,
  chosen: 2,
  scenes: [scene('a'), scene('b')],
};

test.each([
  [{}, 'All 2 scenes passed in Chrome 92, comparing webgpu and webgl2 on Mali.'],
  [
    { scenes: [scene('a'), scene('b', 'wrong')], lanes: [lane('webgpu', 'Arc'), lane('webgl2')] },
    '1 of 2 scenes failed in Chrome 92, comparing webgpu on Arc and webgl2 on Mali.',
  ],
  [{ total: 9 }, 'All 2 scenes chosen from 9 passed in Chrome 92, comparing webgpu and webgl2 on Mali.'],
  [
    { total: 9, chosen: 9, stopped: 'Stopped.' },
    'The run stopped after 2 of 9 scenes, with 2 passed and 0 failed, in Chrome 92, ' +
      'comparing webgpu and webgl2 on Mali.',
  ],
  [
    { lanes: [lane('webgl2')] },
    'All 2 scenes passed in Chrome 92, where only webgl2 on Mali ran, so no two backends were compared.',
  ],
  [
    { lanes: [lane('webgl2')], reference: 'Chrome 156' },
    'All 2 scenes passed in Chrome 92, comparing webgl2 on Mali with the pictures of Chrome 156.',
  ],
  [{ lanes: [], scenes: [] }, 'Nothing was tested, because no backend starts in Chrome 92.'],
])('the verdict claims no more than was done: %#', (changes, sentence) => {
  expect(verdict({ ...REPORT, ...changes })).toBe(sentence);
});

test.each([
  ['(Windows NT 6.1; rv:109.0) Gecko/20100101 Firefox/115.0', 'Firefox 115 on Windows'],
  ['(Linux; Android 10; K) AppleWebKit/537.36 Chrome/92.0.0.0 Mobile Safari/537.36', 'Chrome 92 on Android'],
  ['(Windows NT 10.0) AppleWebKit/537.36 Chrome/120.0.0.0 Safari/537.36 Edg/120.0.0.0', 'Edge 120 on Windows'],
  ['(iPhone; CPU iPhone OS 15_4 like Mac OS X) AppleWebKit/605.1.15 Version/15.4 Safari/604.1', 'Safari 15.4 on iOS'],
  ['(X11; Linux x86_64) AppleWebKit/605.1.15 Version/60.5 Safari/605.1.15', 'WebKit 605 on Linux'],
  ['', 'an unknown browser'],
])('the user agent "%s" is %s', (userAgent, name) => {
  expect(browserName(`Mozilla/5.0 ${userAgent}`)).toBe(name);
});

test.each([reportToHtml, reportToJunit])('%p keeps text from the page as text', (write) => {
  const text = '"><b>\x1b\ud800';
  const pictured = { ...scene(text, text), pictures: [{ label: text, png: PNG }] };
  const written = write({
    ...REPORT,
    browser: text,
    userAgent: text,
    lanes: [lane(text, text)],
    missingLanes: [{ name: text, reason: text }],
    stopped: text,
    scenes: [pictured],
  });
  expect(written).toContain('&#34;&#62;&#60;b&#62;');
  for (const part of ['<b>', '\x1b', '\ud800']) expect(written).not.toContain(part);
});

test('a run that stopped early is an error in JUnit', () => {
  expect(reportToJunit({ ...REPORT, chosen: 9, stopped: 'Gone.' })).toMatch(/errors="1"[^]*<error message="Gone\."/);
});

test("a scene's name can't choose where its picture goes", () => {
  const folder = mkdtempSync(join(tmpdir(), 'kit-pictures-'));
  for (const name of ['../../a', '..', 'é'.repeat(300)]) {
    writePictures(join(folder, 'in'), { ...scene(name), pictures: [{ label: '/b', png: PNG }] });
  }
  const written = readdirSync(folder, { recursive: true }).sort();
  rmSync(folder, { recursive: true });
  expect(written).toEqual(['in', ...['-a', 'unnamed', 'é'.repeat(60)].map((name) => join('in', `${name}.-b.png`))]);
});

test('an answer whose picture is not a PNG is refused', () => {
  const pictures = [{ label: 'a', png: 'picture.png' }];
  expect(() => readScene({ ...scene('a'), pictures })).toThrow('it lacks a PNG');
});

test("all that follows -- is the browser's command, untouched", () => {
  const { command, list } = parseOptions(['--list', '--', 'my browser', '--wait', '$HOME', '--']);
  expect({ command, list }).toEqual({ command: ['my browser', '--wait', '$HOME', '--'], list: true });
});

test.each([
  [['--'], "Give a browser's command"],
  [['--wait', '--', 'firefox'], 'Choose one way'],
  [['--wait', '--browser', 'firefox'], 'Choose one way'],
  [['--host', ''], '--host needs an address'],
  [['--port', '70000'], '--port is from 0 to 65535'],
  [['--gpu', 'fast'], '--gpu is one of software, real'],
])('the options %j are refused', (args, cause) => {
  expect(() => parseOptions(args)).toThrow(cause);
});
