import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRY_POINTS, PAGE_ENTRY_POINTS } from '../../scripts/build/entry-points.js';
import { createApp, mustRun, run, tarball, tool } from './app.js';

const importAll = (entries) => Object.keys(entries).map((name, i) => `export * as e${i} from '${name}';`).join('');

const WRONG_USE = `
  import { PerspectiveCamera } from 'diptych';
  // @ts-expect-error: this fails if the types have decayed to any.
  new PerspectiveCamera({ fov: 'wide' });`;

const app = await createApp({
  'all.js': importAll(ENTRY_POINTS),
  'typed.ts': importAll(PAGE_ENTRY_POINTS) + WRONG_USE,
});

test('an install brings no other package', () => {
  expect(readdirSync(join(app, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['diptych']);
});

test('every entry point imports in Node, and says nothing', async () => {
  expect(await run(app, 'node', 'all.js')).toEqual({ status: 0, output: '' });
});

test.each([['esnext', 'bundler'], ['nodenext', 'nodenext']])(
  'types resolve in a strict project with the module setting %s',
  async (module, lookUp) => {
    const options = ['--strict', '--noEmit', '--target', 'es2022', '--module', module, '--moduleResolution', lookUp];
    expect(await run(app, tool('tsc'), ...options, 'typed.ts')).toEqual({ status: 0, output: '' });
  },
);

test('publint finds nothing', () => mustRun(app, tool('publint'), '--strict', tarball()));

test('arethetypeswrong finds nothing', () =>
  mustRun(app, tool('attw'), '--profile', 'esm-only', '--no-definitely-typed', tarball()));

test.each(['gl-matrix', 'twgl.js', '@gltf-transform/core', 'meshoptimizer', 'Draco', 'Basis'])(
  'the notices credit %s',
  (library) => {
    const notices = readFileSync(join(app, 'node_modules/diptych/dist/THIRD-PARTY-NOTICES.md'), 'utf8');
    expect(notices).toMatch(`## ${library}`);
  },
);

test('without Puppeteer, the conformance command says how to install it', async () => {
  expect(await run(app, 'npx', '--no', 'diptych-conformance')).toEqual({
    status: 2,
    output: expect.stringContaining('npm install --save-dev puppeteer'),
  });
});
