/** The kit in an app that has no Puppeteer, with Chromium standing in for a browser of the user's. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { chromiumFlags, findBrowser, launchBrowser } from '../conformance/cli/puppeteer.ts';
import { createApp } from './app.js';

const SCENES = `
  import { loadTexture, PerspectiveCamera, Scene } from 'diptych';
  const scene = (name, before = () => {}) => ({
    name,
    async build(renderer) {
      await before();
      return () => renderer.render(new Scene({ background: '#ff0000' }), new PerspectiveCamera());
    },
    probes: [{ at: [1, 1], is: [255, 0, 0], why: 'red' }],
  });
  const texture = (name) => loadTexture(new URL(name, import.meta.url).href);
  export const scenes = [
    scene('first'),
    scene('fetches/named', () => loadTexture(new URL('./named.png', import.meta.url).href)),
    scene('fetches/computed', () => texture('computed.png')),
    scene('error/logged', () => console.error('\\x1b[2Jlogged\\n9 passed, 0 failed')),
    scene('error/thrown', () => void setTimeout(() => { throw new Error('thrown'); })),
    scene('error/rejected', () => void Promise.reject(new Error('rejected'))),
    scene('hangs/waiting', () => new Promise(() => {})),
    scene('hangs/looping', () => { for (;;); }),
    scene('last'),
  ];`;

const png = PNG.sync.write(new PNG({ width: 1, height: 1 }));
const app = await createApp({ 'scenes.js': SCENES, 'named.png': png, 'computed.png': png });
const executable = await findBrowser('chromium');
const report = () => JSON.parse(readFileSync(join(app, 'conformance-report/report.json'), 'utf8'));
const failuresByScene = () => Object.fromEntries(report().scenes.map(({ name, failures }) => [name, failures]));

function chromium(gpu = 'software') {
  const profile = `--user-data-dir=${mkdtempSync(join(app, 'profile-'))}`;
  return ['--', executable, '--headless', profile, ...chromiumFlags(gpu)];
}

/** The processes whose command names the app's folder, as that of each browser here does. */
function processesOfApp() {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
  return lines.filter((line) => line.includes(app)).map((line) => line.trim().split(/\s+/, 2).map(Number));
}

/** Starts the kit. `until` resolves once its output matches, and `ended` once it has exited. */
function start(...args) {
  const bin = 'node_modules/.bin/diptych-conformance';
  const child = spawn(process.execPath, [bin, '--scene-file', 'scenes.js', ...args], { cwd: app });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  async function until(pattern) {
    while (!pattern.test(output)) await once(child.stdout, 'data');
    return pattern.exec(output)[0];
  }
  return { child, until, ended: once(child, 'close').then(([status]) => ({ status, output })) };
}

const kit = (...args) => start(...args).ended;

afterEach(() => expect(processesOfApp()).toEqual([]));

test('a browser command runs both backends, and the reports name the browser and each GPU', async () => {
  const { status } = await kit('--scenes', 'first|named', '--pictures', 'pictures', ...chromium());
  expect(report()).toMatchObject({
    passed: 2,
    browser: expect.stringMatching(/^Chrome \d+/),
    lanes: ['webgpu', 'webgl2'].map((name) => ({ name, gpu: expect.stringMatching(/swiftshader/i) })),
  });
  expect(status).toBe(0);
  for (const file of ['junit.xml', 'report.html']) {
    expect(readFileSync(join(app, 'conformance-report', file), 'utf8')).toMatch(/Chrome \d+[^]*SwiftShader/);
  }
  expect(readdirSync(join(app, 'pictures'))).toEqual(expect.arrayContaining(['first.webgpu.png', 'sheet-1.png']));
});

test('a lane that the browser lacks is left out by default, and stops the run if it was asked for', async () => {
  expect(await kit('--scenes', 'first', ...chromium('no-adapter'))).toEqual({
    status: 0,
    output: expect.stringMatching(/Not tested: webgpu[^]*no two backends were compared/),
  });
  expect(await kit('--lanes', 'webgpu,webgl2', ...chromium('no-adapter'))).toEqual({
    status: 2,
    output: expect.stringContaining('The lane webgpu does not start'),
  });
});

test('a file with a computed name is served only with --serve, and the failure says so', async () => {
  expect(await kit('--scenes', 'computed', ...chromium())).toEqual({
    status: 1,
    output: expect.stringMatching(/computed\.png, which is not served.*--serve/),
  });
  expect((await kit('--scenes', 'computed', '--serve', 'computed.png', ...chromium())).status).toBe(0);
});

test('errors and hangs fail their own scenes, and the run goes on', async () => {
  const options = ['--scenes', 'error|hangs|last', '--lanes', 'webgl2', '--timeout', '10'];
  const { status, output } = await kit(...options, ...chromium());
  expect(failuresByScene()).toEqual({
    'error/logged': [expect.stringMatching(/^Console: .*logged/)],
    'error/thrown': ['Uncaught: thrown'],
    'error/rejected': ['Uncaught: rejected'],
    'hangs/waiting': ['The scene did not finish in 10 s.'],
    'hangs/looping': ['The scene did not finish in 10 s.'],
    'last': [],
  });
  expect(status).toBe(1);
  expect(output).not.toContain('\x1b');
  expect(output.match(/^\d+ passed.*/gm)).toEqual(['1 passed, 5 failed']);
});

test('Ctrl+C keeps the results so far', async () => {
  const { child, until, ended } = start('--scenes', 'first|hangs', ...chromium());
  await until(/ok +first/);
  child.kill('SIGINT');
  expect(await ended).toEqual({ status: 130, output: expect.stringContaining('Interrupted by SIGINT') });
  expect(report()).toMatchObject({ passed: 1, verdict: expect.stringMatching(/^The run stopped after 1 of 3/) });
});

test('a browser that dies ends the run, and keeps the results so far', async () => {
  const { child, until, ended } = start('--scenes', 'first|hangs', ...chromium());
  await until(/ok +first/);
  const [browser] = processesOfApp().find(([, parent]) => parent === child.pid);
  process.kill(browser, 'SIGKILL');
  expect(await ended).toEqual({ status: 2, output: expect.stringContaining('The browser was ended by SIGKILL') });
  expect(report().passed).toBe(1);
});

test('--wait prints an address, and leaves the verdict in the browser that opens it', async () => {
  const { until, ended } = start('--scenes', 'first', '--wait');
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(await until(/http:\/\/127\.0\.0\.1:\d+\//));
    expect((await ended).status).toBe(0);
    expect(await page.$eval('[role=status]', (line) => line.textContent)).toBe(report().verdict);
  } finally {
    await browser.close();
  }
});

const node = (script, ...args) => ['--', process.execPath, '--eval', script, ...args];
const PRINT_ARGUMENTS = 'console.error(process.argv.slice(1).join("|")); process.exit(3)';

test.each([
  ['there is no Puppeteer', [], /Puppeteer is not installed.*--wait/],
  ['the command does not exist', ['--', 'no-such-browser'], /"no-such-browser"\. There is no such command/],
  ['the browser fails', node(PRINT_ARGUMENTS, '$HOME;'), /status 3\.\s+\$HOME;\|http:\/\/127\.0\.0\.1:\d+\/$/m],
  ['the browser fails with {url}', node(PRINT_ARGUMENTS, 'at={url}', 'b'), /at=http:\/\/127\.0\.0\.1:\d+\/\|b$/m],
  ['it never connects', ['--connect-timeout', '1', ...node('setInterval(Date, 99)', app)], /No browser opened/],
])('it stops with the cause when %s', async (_, args, cause) => {
  expect(await kit(...args)).toEqual({ status: 2, output: expect.stringMatching(cause) });
});

test('--restart-every starts the browser again between scenes, and loses none of them', async () => {
  const [, ...browser] = chromium();
  const counted = ['sh', '-c', 'echo start >> starts.txt; exec "$@"', 'sh', ...browser];
  const { status } = await kit('--scenes', 'first|named|last', '--restart-every', '2', '--', ...counted);
  expect([status, report().passed]).toEqual([0, 3]);
  expect(readFileSync(join(app, 'starts.txt'), 'utf8')).toBe('start\nstart\n');
});
