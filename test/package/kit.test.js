import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/build/entry-points.js';
import { createApp, run } from './app.js';

const OWN_SCENES = `
  import { PerspectiveCamera, Scene } from 'diptych';
  const build = (renderer) => () => renderer.render(new Scene({ background: '#ff0000' }), new PerspectiveCamera());
  export const scenes = [
    { name: 'mine/right', build, probes: [{ at: [1, 1], is: [255, 0, 0], why: 'red' }] },
    { name: 'mine/<wrong>', build, probes: [{ at: [1, 1], is: [0, 255, 0], why: 'green' }] },
    { name: 'mine/hangs', build: () => new Promise(() => {}), probes: [] },
    { name: 'mine/after-the-hang', build, probes: [] },
  ];`;

const app = await createApp({ 'my-scenes.js': OWN_SCENES });
cpSync(join(ROOT, 'test/package/backends'), join(app, 'backends'), { recursive: true });
symlinkSync(join(ROOT, 'node_modules/puppeteer'), join(app, 'node_modules/puppeteer'));

const kit = (...args) => run(app, 'npx', '--no', '--', 'diptych-conformance', ...args);
const report = (file) => readFileSync(join(app, 'conformance-report', file), 'utf8');
const failedScenes = () => JSON.parse(report('report.json')).scenes.filter((scene) => scene.failures.length);

test('a third backend, written on the public interface, is switched to and passes', async () => {
  const topics = '^(driver|orientation|blending|instancing|leaks|textures|ui)/';
  const { status } = await kit('--backend', './backends/tracer.js', '--scenes', topics);
  expect(failedScenes()).toEqual([]);
  expect(status).toBe(0);
  expect(report('report.html')).toContain('<figcaption>tracer</figcaption>');
});

test.each([
  ['upside-down', 'orientation/'],
  ['no-blending', 'blending/'],
  ['drops-last-instance', 'instancing/'],
  ['leaks-buffers', 'leaks/'],
])('the backend %s fails a scene of %s', async (backend, topic) => {
  const { status } = await kit('--backend', `./backends/${backend}.js`, '--scenes', `^${topic}`, '--resilience', 'off');
  expect(status).toBe(1);
  const blamed = failedScenes().flatMap((scene) => scene.failures.map((failure) => failure.split(/[ ,]/)[0]));
  expect(new Set(blamed)).toEqual(new Set([backend]));
});

test("a user's own scenes run, and each report tells which failed", async () => {
  const { status, output } = await kit('--scene-file', 'my-scenes.js', '--timeout', '10');
  expect(status).toBe(1);
  expect(output).toMatch(/^\[1\/4\] ok +mine\/right[^]*^2 passed, 2 failed$/m);
  expect(failedScenes().map(({ name }) => name)).toEqual(['mine/<wrong>', 'mine/hangs']);
  expect(report('junit.xml')).toMatch(/tests="4" failures="2"[^]*name="mine\/&#60;wrong&#62;"[^>]*><failure /);
  expect(report('report.html')).toContain('alt="difference of webgl2 from webgpu"');
  expect(report('report.html')).not.toMatch(/src="(?!data:)/);
});

test.each([
  [['--lanes', 'vulkan'], 'There is no lane "vulkan"'],
  [['--backend', 'missing.js'], 'There is no file "missing.js"'],
  [['--backend', 'my-scenes.js'], 'my-scenes.js exports no backend factory'],
  [['--scenes', 'no-such-scene'], "No scene's name matches"],
  [['--models', 'backends'], 'There is no .gltf or .glb file'],
])('%j is refused with its cause', async (args, cause) => {
  expect(await kit(...args)).toEqual({ status: 2, output: expect.stringContaining(cause) });
});
